package value

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/source"
)

// SortedByKey returns entries in the byte order of their keys, repeats as written.
func SortedByKey(entries []Entry) []Entry {
	byKey := func(a, b Entry) int { return strings.Compare(a.Key.Text, b.Key.Text) }
	if slices.IsSortedFunc(entries, byKey) {
		return entries
	}
	return slices.SortedStableFunc(slices.Values(entries), byKey)
}

// Unique returns items without those that equal an earlier one.
func Unique(items []*Value) []*Value {
	seen := make(map[string]bool, len(items))
	var unique []*Value
	for _, item := range items {
		if id := item.Identity(); !seen[id] {
			seen[id] = true
			unique = append(unique, item)
		}
	}
	return unique
}

// Repeats calls found for each entry whose key an earlier entry has.
func Repeats(entries []Entry, found func(first, again Entry)) {
	const few = 8 // below this a scan beats a map
	if len(entries) <= few {
		for i, e := range entries {
			if j := slices.IndexFunc(entries[:i], func(earlier Entry) bool { return earlier.Key.Text == e.Key.Text }); j >= 0 {
				found(entries[j], e)
			}
		}
		return
	}
	seen := make(map[string]Entry, len(entries))
	for _, e := range entries {
		if first, ok := seen[e.Key.Text]; ok {
			found(first, e)
		} else {
			seen[e.Key.Text] = e
		}
	}
}

// Distinct calls found for each repeat, and returns the entries as Ruby reads them: a
// key has its first place and its last value.
func Distinct(entries []Entry, found func(first, again Entry)) []Entry {
	var last map[string]*Value
	Repeats(entries, func(first, again Entry) {
		found(first, again)
		if last == nil {
			last = map[string]*Value{}
		}
		last[again.Key.Text] = again.Value
	})
	if last == nil {
		return entries
	}
	var distinct []Entry
	seen := map[string]bool{}
	for _, e := range entries {
		if key := e.Key.Text; !seen[key] {
			seen[key], distinct = true, append(distinct, Entry{e.Key, cmp.Or(last[key], e.Value)})
		}
	}
	return distinct
}

// Overlay returns low with high laid over it, as Ruby's merge does: a key of
// high takes the place of that key in low, and new keys follow. All the repeats
// of a key go together.
func Overlay(low, high []Entry) []Entry {
	if len(low) == 0 || len(high) == 0 {
		return append(append(make([]Entry, 0, len(low)+len(high)), low...), high...)
	}
	over := GroupByKey(high)
	placed := make(map[string]bool, len(high))
	merged := make([]Entry, 0, len(low)+len(high))
	for _, e := range low {
		switch key := e.Key.Text; {
		case over[key] == nil:
			merged = append(merged, e)
		case !placed[key]:
			placed[key] = true
			merged = append(merged, over[key]...)
		}
	}
	for _, e := range high {
		if !placed[e.Key.Text] {
			merged = append(merged, e)
		}
	}
	return merged
}

// GroupByKey returns the entries of each key, in order.
func GroupByKey(entries []Entry) map[string][]Entry {
	groups := make(map[string][]Entry, len(entries))
	for i, e := range entries {
		if group := groups[e.Key.Text]; group != nil {
			groups[e.Key.Text] = append(group, e)
		} else {
			groups[e.Key.Text] = entries[i : i+1 : i+1]
		}
	}
	return groups
}

// Map returns v with change applied to each scalar, keys included. Whatever does
// not change is shared with v.
func (v *Value) Map(change func(*Value) *Value) *Value {
	if !v.Is(Array) && !v.Is(Hash) {
		return change(v)
	}
	mapped := v
	own := func() {
		if mapped == v {
			mapped = &Value{Kind: v.Kind, Pos: v.Pos, Items: slices.Clone(v.Items), Entries: slices.Clone(v.Entries)}
		}
	}
	for i, item := range v.Items {
		if changed := item.Map(change); changed != item {
			own()
			mapped.Items[i] = changed
		}
	}
	for i, e := range v.Entries {
		if changed := (Entry{e.Key.Map(change), e.Value.Map(change)}); changed != e {
			own()
			mapped.Entries[i] = changed
		}
	}
	if mapped == v {
		return v
	}
	return mapped.measured()
}

// With returns a copy of hash that has v at the end of a path of keys.
func With(hash *Value, path []string, v *Value) *Value {
	if len(path) == 0 {
		return v
	}
	key := &Value{Kind: String, Text: path[0], Taint: FactTaint(path[0])} // only facts are built in this way
	return NewHash(Overlay(hash.Pairs(), []Entry{{key, With(hash.Get(path[0]), path[1:], v)}}), source.Pos{})
}
