package lower

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/directive"
	"github.com/nginxgen/nginxgen/internal/param"
	"github.com/nginxgen/nginxgen/internal/pcre"
	"github.com/nginxgen/nginxgen/internal/report"
	"github.com/nginxgen/nginxgen/internal/source"
	"github.com/nginxgen/nginxgen/internal/value"
)

// An ordering is how Puppet sorts some items, and when their order matters.
type ordering[T any] struct {
	compare func(a, b T) int
	// sensitive picks the items whose place can matter, and clash says whether it
	// does for two of them.
	sensitive func(T) bool
	clash     func(a, b T) bool
}

// sort returns items in Puppet's order. If that changes the meaning of what was
// written, swapped holds two items that show it, as they were written.
func (o ordering[T]) sort(items []T) (sorted, swapped []T) {
	if slices.IsSortedFunc(items, o.compare) {
		return items, nil
	}
	sorted = slices.SortedStableFunc(slices.Values(items), o.compare)
	watched := slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !o.sensitive(item) })
	// Comparing all pairs of a long list would be slow; its neighbours will do.
	const reach = 32
	for i, a := range watched {
		for _, b := range watched[i+1 : min(i+1+reach, len(watched))] {
			if o.compare(a, b) > 0 && o.clash(a, b) {
				return sorted, []T{a, b}
			}
		}
	}
	return sorted, nil
}

func (l *lowerer) warnOfOrder(first, second source.Pos, format string, args ...any) *report.Entry {
	return l.report.Warnf(report.Order, second, format, args...).In(l.decl).
		Also(first, "this was written first").
		Hint("Set nginxgen::order: written to keep the order that you wrote.")
}

// byKey returns the entries of a hash whose order means nothing to nginx.
func (l *lowerer) byKey(entries []value.Entry) []value.Entry {
	if l.asWritten {
		return entries
	}
	return value.SortedByKey(entries)
}

// sortDirectives returns the entries of a directive parameter in Puppet's order.
func (l *lowerer) sortDirectives(s *param.Spec, prefix string, entries []value.Entry, allowFirst bool) []value.Entry {
	if l.asWritten {
		return entries
	}
	key := func(e value.Entry) string {
		if allowFirst && e.Key.Text == "allow" {
			return ""
		}
		return e.Key.Text
	}
	words := func(e value.Entry) []string {
		text := []string{prefix, e.Key.Text}
		e.Value.Find(func(v *value.Value) bool {
			text = append(text, v.Text)
			return false
		})
		return strings.Fields(strings.Join(text, " "))
	}
	sorted, swapped := ordering[value.Entry]{
		compare: func(a, b value.Entry) int { return cmp.Compare(key(a), key(b)) },
		sensitive: func(e value.Entry) bool {
			name, _, _ := strings.Cut(strings.TrimSpace(prefix+" "+e.Key.Text), " ")
			return directive.Phase(name) != ""
		},
		clash: func(a, b value.Entry) bool { return directivesClash(words(a), words(b)) },
	}.sort(entries)
	if swapped != nil {
		first, second := swapped[0].Key, swapped[1].Key
		l.warnOfOrder(first.Pos, second.Pos, "Puppet sorts %s by key, which puts %q before %q and changes what they do", s.Key(), second.Text, first.Text).
			Hint("An array of lines keeps its order too.")
	}
	return sorted
}

// directivesClash reports whether two directives, given as words, act otherwise
// when they swap places.
func directivesClash(a, b []string) bool {
	assigns := func(set, other []string) bool {
		return set[0] == "set" && len(set) > 1 && strings.Contains(strings.Join(other, " "), strings.TrimPrefix(set[1], "$"))
	}
	switch pair := a[0] + " " + b[0]; {
	case directive.Phase(a[0]) != directive.Phase(b[0]), pair == "allow allow", pair == "deny deny":
		return false
	case pair == "set set", pair == "set return", pair == "return set":
		return assigns(a, b) || assigns(b, a)
	case pair == "location location":
		return len(a) > 1 && len(b) > 1 && a[1][0] == '~' && b[1][0] == '~'
	}
	return true
}

// regexesOverlap reports whether one text might match both a and b.
func (l *lowerer) regexesOverlap(a, b directive.Match) bool {
	pair := [2]directive.Match{a, b}
	overlap, known := l.overlaps[pair]
	if !known {
		overlap = !pcre.Disjoint(a.Pattern, b.Pattern, a.Caseless || b.Caseless)
		l.overlaps[pair] = overlap
	}
	return overlap
}
