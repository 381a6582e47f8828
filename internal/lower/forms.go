package lower

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/directive"
	"github.com/nginxgen/nginxgen/internal/param"
	"github.com/nginxgen/nginxgen/internal/ptype"
	"github.com/nginxgen/nginxgen/internal/report"
	"github.com/nginxgen/nginxgen/internal/source"
	"github.com/nginxgen/nginxgen/internal/value"
)

// A normalizer reduces every form of a directive parameter to lines of nginx
// text. Nothing after it knows which form the user chose.
type normalizer struct {
	*lowerer
	spec  *param.Spec
	lines []directive.Fragment
}

func (l *lowerer) normalize(b *param.Binding) []directive.Fragment {
	n := normalizer{lowerer: l, spec: b.Spec}
	n.anyForm(b.Value, b.Spec.Sort)
	return n.lines
}

func (n *normalizer) anyForm(v *value.Value, sort param.Sort) {
	switch {
	case v.Is(value.Null):
	case v.Is(value.Hash):
		n.hash(v, sort)
	case v.Is(value.Array):
		n.array(v.Items, sort)
	default:
		n.lines = append(n.lines, fragment(v))
	}
}

func (n *normalizer) hash(v *value.Value, sort param.Sort) {
	if head := v.Get("block"); len(v.Entries) == 2 && head.IsScalar() && v.Get("body") != nil {
		n.line(directive.Fragment{}, head, "{")
		n.anyForm(v.Get("body"), param.Unsorted)
		n.lines = append(n.lines, directive.Fragment{Text: "}", Pos: head.Pos})
		return
	}
	n.warnOfRepeatedKeys(v.Entries)
	n.entries(directive.Fragment{}, v.Entries, sort)
}

// entries writes each key before its value. prefix is the keys above them.
func (n *normalizer) entries(prefix directive.Fragment, entries []value.Entry, sort param.Sort) {
	topLevel := prefix.Text == ""
	if sort != param.Unsorted && !(topLevel && sort == param.BySubkeys) {
		entries = n.sortDirectives(n.spec, prefix.Text, entries, topLevel && sort == param.AllowFirst)
	}
	for _, e := range entries {
		if e.Value.Is(value.Null) {
			n.warnOfNull(e.Key)
		}
		n.arguments(joined(prefix, e.Key), e.Value, sort)
	}
}

// arguments writes prefix once for each scalar in v.
func (n *normalizer) arguments(prefix directive.Fragment, v *value.Value, sort param.Sort) {
	switch {
	case v.Is(value.Null):
	case v.Is(value.Hash):
		n.warnOfRepeatedKeys(v.Entries)
		n.entries(prefix, v.Entries, sort)
	case v.Is(value.Array):
		for _, item := range v.Items {
			prefix.Pos = item.Pos
			n.arguments(prefix, item, sort)
		}
	case (v.IsTrue() || v.IsFalse()) && !strings.Contains(strings.TrimSpace(prefix.Text), " "):
		n.line(prefix, v.As(value.String, ptype.OnOff(v.Truthy())), "")
	default:
		n.line(prefix, v, "")
	}
}

func (n *normalizer) array(items []*value.Value, sort param.Sort) {
	if sort == param.ByPairs && !slices.ContainsFunc(items, func(item *value.Value) bool { return !isPair(item) }) {
		pairs := make([]value.Entry, len(items))
		for i, item := range items {
			pairs[i] = value.Entry{Key: item.Items[0], Value: item.Items[1]}
		}
		n.entries(directive.Fragment{}, pairs, sort)
		return
	}
	for _, item := range items {
		switch {
		case item.Is(value.String):
			n.lines = append(n.lines, fragment(item))
		case item.Is(value.Hash):
			n.hash(item, param.Unsorted)
		case item.Is(value.Array):
			n.tuple(item.Items)
		case item.Is(value.Null): // an item that is only a comment, or an undef in a manifest
		default:
			n.report.Errorf(report.WrongType, item.Pos, "within %s, %s is not a directive", n.spec.Key(), item.Describe()).In(n.decl)
		}
	}
}

func isPair(v *value.Value) bool { return len(v.Items) == 2 && v.Items[0].IsScalar() }

// tuple writes [name, value], or [name, argument, …, value]. An array that does
// not start with a name is a list of lines, such as an alias brings.
func (n *normalizer) tuple(items []*value.Value) {
	isLine := func(v *value.Value) bool {
		return !v.IsScalar() || strings.HasSuffix(v.Text, ";") || len(items) != 2 && strings.Contains(v.Text, " ")
	}
	if len(items) < 2 || isLine(items[0]) {
		n.array(items, param.Unsorted)
		return
	}
	var prefix directive.Fragment
	for _, word := range n.scalars(n.spec, value.NewArray(items[:len(items)-1], source.Pos{})) {
		prefix = joined(prefix, word)
	}
	prefix.Pos = items[0].Pos
	if items[len(items)-1].Is(value.Null) {
		n.warnOfNull(items[0])
	}
	n.arguments(prefix, items[len(items)-1], param.Unsorted)
}

// line writes prefix, v and suffix as one line.
func (n *normalizer) line(prefix directive.Fragment, v *value.Value, suffix string) {
	line := joined(prefix, v)
	if suffix != "" {
		line.Text += " " + suffix
	}
	if own := fragment(v); own.Lines {
		line.Pos, line.Lines = own.Pos, true
	} else if !v.IsSecret() {
		line.Pos = prefix.Pos.Or(v.Pos)
	}
	n.lines = append(n.lines, line)
}

func joined(prefix directive.Fragment, v *value.Value) directive.Fragment {
	next := directive.Fragment{Text: v.Text, Pos: v.Pos, Facts: slices.Concat(prefix.Facts, v.Facts())}
	if prefix.Text != "" {
		next.Text = prefix.Text + " " + v.Text
	}
	return next
}

func fragment(v *value.Value) directive.Fragment {
	f := directive.Fragment{Text: v.Text, Pos: v.Pos, Facts: v.Facts()}
	if v.Lines && !v.IsSecret() {
		f.Pos, f.Lines = source.Pos{File: v.Pos.File, Line: v.Pos.Line + 1}, true
	}
	return f
}

func (l *lowerer) rawFragments(b *param.Binding) []directive.Fragment {
	var fragments []directive.Fragment
	for _, line := range l.scalars(b.Spec, b.Value) {
		fragments = append(fragments, fragment(line))
	}
	return fragments
}

func (l *lowerer) warnOfRepeatedKeys(entries []value.Entry) {
	value.Repeats(entries, func(first, again value.Entry) {
		l.report.Warnf(report.RepeatedKey, again.Key.Pos, "the key %q is repeated; each is written, where Puppet kept only the last", again.Key.Text).
			In(l.decl).Also(first.Key.Pos, "first given here").
			Hint("Give the key an array of values, or write an array of lines.")
	})
}

func (l *lowerer) warnOfNull(key *value.Value) {
	l.report.Warnf(report.NoEffect, key.Pos, "%q has no value, so nothing is written for it", key.Text).In(l.decl).
		Hint("For a directive without arguments, give it ''.")
}

// distinct returns entries whose keys must differ, and reports those that do not.
func (l *lowerer) distinct(s *param.Spec, entries []value.Entry) []value.Entry {
	repeats := map[*value.Value]bool{}
	value.Repeats(entries, func(first, again value.Entry) {
		repeats[again.Key] = true
		add := l.report.Errorf
		if value.Equal(first.Value, again.Value) {
			add = l.report.Warnf
		}
		add(report.Repeated, again.Key.Pos, "%s has the key %q twice", s.Key(), again.Key.Text).In(l.decl).Also(first.Key.Pos, "first given here")
	})
	return slices.DeleteFunc(slices.Clone(entries), func(e value.Entry) bool { return repeats[e.Key] })
}
