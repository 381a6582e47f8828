package hiera

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/source"
)

// A Strategy is how the values of several levels become one.
type Strategy string

// The strategies of lookup_options.
const (
	First  Strategy = "first"
	Unique Strategy = "unique"
	Hash   Strategy = "hash"
	Deep   Strategy = "deep"
)

// A Merge is a strategy with its options.
type Merge struct {
	Strategy Strategy
	// Knockout is the prefix of an item that removes its namesake from a lower level.
	Knockout               string
	SortArrays, HashArrays bool
	// lowWins is version 3's "deep", as opposed to its "deeper".
	lowWins bool
}

// ParseMerge reads the name of a strategy, or a hash of strategy and options.
func ParseMerge(v *value.Value) (*Merge, *value.Problem) {
	if v.Is(value.Null) {
		return nil, nil
	}
	merge := &Merge{Strategy: Strategy(v.Text)}
	for _, e := range v.Entries {
		switch e.Key.Text {
		case "strategy":
			merge.Strategy = Strategy(e.Value.Text)
		case "knockout_prefix":
			merge.Knockout = e.Value.Text
		case "sort_merged_arrays":
			merge.SortArrays = e.Value.Truthy()
		case "merge_hash_arrays":
			merge.HashArrays = e.Value.Truthy()
		case "merge_debug":
		default:
			return nil, unknown(report.Hierarchy, e.Key.Pos, "%q is not one of strategy, knockout_prefix, sort_merged_arrays and merge_hash_arrays", e.Key.Text).Problem()
		}
	}
	if !slices.Contains([]Strategy{First, Unique, Hash, Deep}, merge.Strategy) {
		return nil, unknown(report.Hierarchy, v.Pos, "a merge must be first, unique, hash or deep, not %q", merge.Strategy).Problem()
	}
	return merge, nil
}

type merger struct {
	Merge
	*Data
	key string
	// inDirectives is set within a parameter whose items are lines of nginx text.
	inDirectives bool
	// keys are those that lead to the value being merged. Any of them can waive a mistake.
	keys *source.Decl
}

// reduce merges what find gives for each source, the highest first. It returns
// nil if none has the key.
func reduce[T any](m merger, sources []T, find func(T) *value.Value) *value.Value {
	var found []*value.Value
	for _, source := range sources {
		if v := find(source); v != nil && m.Strategy == First {
			return v
		} else if v != nil {
			found = append(found, v)
		}
	}
	if found == nil {
		return nil
	}
	m = m.within(m.key)
	switch v := found[0]; {
	case m.Strategy != Unique || v.Is(value.Unknown) || v.Is(value.Null):
	case len(sources) > 1:
		found[0] = value.NewArray(value.Flatten(v.List()), v.Pos)
	case v.Is(value.Array):
		found[0] = m.union(v, nil)
	}
	return m.mergeAll(found)
}

func (m merger) within(key string) merger {
	m.inDirectives = m.inDirectives || m.HoldsDirectives != nil && m.HoldsDirectives(key)
	if !m.inDirectives || m.keys == nil {
		m.keys = source.Named(key, m.keys)
	}
	return m
}

// merge is for the strategies hash and unique.
func (m merger) merge(high, low *value.Value) *value.Value {
	switch {
	case high.Is(value.Unknown) || low.Is(value.Null):
		return high
	case low.Is(value.Unknown) || high.Is(value.Null):
		return low
	}
	for _, v := range []*value.Value{high, low} {
		if v.Is(value.Hash) != (m.Strategy == Hash) {
			return unknown(report.Hierarchy, v.Pos, "%q is merged by %s, which cannot take %s", m.key, m.Strategy, v.Describe())
		}
	}
	if m.Strategy == Hash {
		return value.NewHash(value.Overlay(low.Entries, high.Entries), high.Pos)
	}
	return m.union(value.NewArray(value.Flatten(high.List()), high.Pos), value.Flatten(low.List()))
}

// union is Ruby's |. Where the items are lines, losing one changes their meaning.
func (m merger) union(array *value.Value, more []*value.Value) *value.Value {
	seen := map[string]*value.Value{}
	var items []*value.Value
	for _, item := range slices.Concat(array.Items, more) {
		id := item.Identity()
		switch first := seen[id]; {
		case first == nil:
			seen[id], items = item, append(items, item)
		case m.inDirectives && first.Pos != item.Pos:
			m.report.Refusef(report.MergedAway, item.Pos, "merging drops this line of directives, since it equals another").In(m.keys).
				Also(first.Pos, "this one is kept").
				Hint("Write each block as one string, which is kept whole.")
		}
	}
	return value.NewArray(items, array.Pos)
}

// deep follows the deep_merge gem, oddities and all.
func (m merger) deep(high, low *value.Value) *value.Value {
	switch {
	case high.Is(value.Null):
		return low
	case !low.Truthy():
		return high
	case low.Is(value.Unknown) && !high.IsScalar():
		return low
	case high.Is(value.Hash) && low.Is(value.Hash):
		return m.deepHashes(high, low)
	case high.Is(value.Hash) && len(high.Entries) == 0:
		return low
	case high.Is(value.Hash): // its first key replaces low with it, and the others meet themselves
		rest := m.withItself(value.NewHash(high.Entries[1:], high.Pos), true)
		return value.NewHash(slices.Concat(high.Entries[:1], rest.Entries), high.Pos)
	case high.Is(value.Array):
		return m.deepArrays(value.NewArray(high.Items, high.Pos), low) // not shared, even if both are one alias
	case m.knocksOut(high):
		return high.As(value.String, "")
	}
	return high
}

func (m merger) knocksOut(v *value.Value) bool {
	return m.Knockout != "" && v.Is(value.String) && strings.HasPrefix(v.Text, m.Knockout)
}

func (m merger) deepHashes(high, low *value.Value) *value.Value {
	lows := value.GroupByKey(low.Entries)
	merged := make([]value.Entry, len(high.Entries))
	for i, e := range high.Entries {
		inner := m.within(e.Key.Text)
		if under := together(lows[e.Key.Text]); under.Truthy() {
			e.Value = inner.deep(e.Value, under)
		} else {
			e.Value = inner.withItself(e.Value, false)
		}
		delete(lows, e.Key.Text)
		merged[i] = e
	}
	return value.NewHash(value.Overlay(low.Entries, merged), high.Pos)
}

// withItself returns a value that no lower level has. The gem merges it with a
// shallow copy of itself, so that below the top both sides are one shared object.
func (m merger) withItself(v *value.Value, shared bool) *value.Value {
	switch {
	case v.Is(value.Hash):
		entries := slices.Clone(v.Entries)
		for i, e := range entries {
			entries[i].Value = m.within(e.Key.Text).withItself(e.Value, true)
		}
		return value.NewHash(entries, v.Pos)
	case !v.Is(value.Array):
		return m.deep(v, v)
	}
	if i := slices.IndexFunc(v.Items, m.knocksOut); i >= 0 {
		m.report.Warnf(report.MergedAway, v.Items[i].Pos, "this knockout removes nothing from a lower level, and may lose the items beside it").
			Hint("As in Puppet, it acts only on the next level that has %s, and that one lacks this array.", m.key)
	}
	if shared {
		v = value.NewArray(m.knockOutInPlace(v.Items), v.Pos)
	}
	return m.deepArrays(v, v)
}

// knockOutInPlace returns what is left when Ruby deletes from the array that it is
// going through, which makes it pass over some items and lose others.
func (m merger) knockOutInPlace(items []*value.Value) []*value.Value {
	if slices.ContainsFunc(items, func(v *value.Value) bool { return m.knocksOut(v) && v.Text == m.Knockout }) {
		return nil
	}
	items = slices.Clone(items)
	kept := 0
	for i := 0; i < len(items); i++ {
		item := items[i]
		if !m.knocksOut(item) {
			items[kept] = item
			kept++
			continue
		}
		items = slices.DeleteFunc(items, func(v *value.Value) bool {
			return v.Is(value.String) && (v.Text == item.Text || m.Knockout+v.Text == item.Text)
		})
	}
	return items[:min(kept, len(items))]
}

// together returns the values of a repeated key as one, for a higher level to
// merge with or replace.
func together(entries []value.Entry) *value.Value {
	if len(entries) == 0 {
		return nil
	}
	first := entries[0].Value
	if len(entries) == 1 {
		return first
	}
	all := &value.Value{Kind: value.Array, Pos: first.Pos}
	if !slices.ContainsFunc(entries, func(e value.Entry) bool { return !e.Value.Is(value.Hash) }) {
		all.Kind = value.Hash
	}
	for _, e := range entries {
		if all.Kind == value.Hash {
			all.Entries = append(all.Entries, e.Value.Entries...)
		} else {
			all.Items = append(all.Items, e.Value.List()...)
		}
	}
	return all
}

func (m merger) deepArrays(high, low *value.Value) *value.Value {
	highs := slices.DeleteFunc(slices.Clone(high.Items), m.knocksOut)
	if !low.Is(value.Array) {
		return value.NewArray(highs, high.Pos)
	}
	knocked := map[string]bool{}
	for _, item := range high.Items {
		if m.knocksOut(item) {
			knocked[item.Text], knocked[strings.TrimPrefix(item.Text, m.Knockout)] = true, true
		}
	}
	lows := slices.DeleteFunc(slices.Clone(low.Items), func(item *value.Value) bool {
		return knocked[""] || item.Is(value.String) && knocked[item.Text] // the prefix alone clears the array
	})
	isNoHash := func(v *value.Value) bool { return !v.Is(value.Hash) }
	var merged []*value.Value
	if m.HashArrays && !slices.ContainsFunc(slices.Concat(highs, lows), isNoHash) {
		merged = append(lows, highs[min(len(lows), len(highs)):]...)
		for i := range min(len(lows), len(highs)) {
			if high == low {
				merged[i] = m.withItself(highs[i], true)
			} else {
				merged[i] = m.deep(highs[i], lows[i])
			}
		}
	} else {
		merged = m.union(value.NewArray(lows, low.Pos), highs).Items
	}
	if m.SortArrays {
		slices.SortStableFunc(merged, compare)
	}
	return value.NewArray(merged, high.Pos)
}

// compare is Ruby's <=>, with an order too for what Ruby cannot compare.
func compare(a, b *value.Value) int {
	isNumber := func(v *value.Value) bool { return v.Is(value.Int) || v.Is(value.Float) }
	if isNumber(a) && isNumber(b) {
		return cmp.Compare(a.Float(), b.Float())
	}
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Text, b.Text), slices.CompareFunc(a.Items, b.Items, compare))
}
