package decode

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/hiera"
	"github.com/nginxgen/nginxgen/source"
)

// Unite returns the data of several files as if it were written in one. No file ranks
// above another: collections are joined, and whatever else two of them give is an error.
func Unite(roots []*value.Value, r *report.Report) *value.Value {
	var all, united []value.Entry
	for _, root := range roots {
		hiera.CheckRoot(root, r)
		all = append(all, root.Pairs()...)
	}
	groups := value.GroupByKey(all)
	for _, e := range all {
		switch group := groups[e.Key.Text]; {
		case group[0].Key != e.Key:
		case len(group) == 1:
			united = append(united, e)
		case isJoined(e.Key.Text):
			united = append(united, value.Entry{Key: e.Key, Value: joined(group, r)})
		case strings.HasPrefix(e.Key.Text, "nginx::") || strings.HasPrefix(e.Key.Text, "nginxgen::"):
			united = append(united, distinctAcrossFiles(group, r)...)
		default: // Hiera reports these if they are looked up
			united = append(united, group...)
		}
	}
	return value.NewHash(united, source.Pos{})
}

// isJoined reports whether each file may add its own part to a key.
func isJoined(key string) bool {
	return HoldsDeclarations(key) || slices.Contains([]string{"lookup_options", "nginxgen::allow", "nginxgen::expect", "nginxgen::external"}, key)
}

func joined(group []value.Entry, r *report.Report) *value.Value {
	key, pos := group[0].Key.Text, group[0].Value.Pos
	var entries []value.Entry
	var items []*value.Value
	for _, e := range group {
		switch {
		case key == "nginxgen::allow" || key == "nginxgen::expect":
			items = append(items, e.Value.List()...)
		case e.Value.Is(value.Hash) || e.Value.Is(value.Null):
			entries = append(entries, e.Value.Entries...)
		default:
			r.Errorf(report.WrongType, e.Value.Pos, "to be joined with that of another file, %s must be a hash, not %s", key, e.Value.Describe())
		}
	}
	switch {
	case items != nil:
		return value.NewArray(items, pos)
	case entries == nil:
		return group[0].Value
	case key == "nginxgen::external":
		lists := value.GroupByKey(entries)
		entries = value.Distinct(entries, func(_, _ value.Entry) {})
		for i, e := range entries {
			var names []*value.Value
			for _, list := range lists[e.Key.Text] {
				names = append(names, list.Value.List()...)
			}
			entries[i].Value = value.NewArray(names, e.Value.Pos)
		}
	}
	return value.NewHash(distinctAcrossFiles(entries, r), pos)
}

func distinctAcrossFiles(entries []value.Entry, r *report.Report) []value.Entry {
	return value.Distinct(entries, func(first, again value.Entry) {
		e := r.Waivablef(report.Repeated, again.Key.Pos, "%q is given twice", again.Key.Text).Also(first.Key.Pos, "first given here")
		if again.Value.IsScalar() && value.Equal(first.Value, again.Value) {
			e.Hint("A setting in one of these files holds for them all, so remove either.")
		} else {
			e.Hint("These files are peers, so neither one wins. Remove one.")
		}
	})
}
