package decode

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/mend"
	"github.com/nginxgen/nginxgen/internal/module/order"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/nginx/forms"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// variant returns the parts of a directive parameter. For any other parameter it returns nil.
func (d *decoder) variant(s *param.Spec, v *value.Value) *param.Variant {
	if s.Quoting != param.Directives || s.IsPassedOn() {
		return nil
	}
	variant := &param.Variant{}
	if s.Sort != param.Unsorted && !d.site.AsWritten {
		sorter := sorter{spec: s, report: &variant.Mistakes}
		if d.site.Mends.Has(mend.WrittenOrder) {
			sorter.unsorted = &variant.Unsorted
		}
		v = sorter.whole(v)
	}
	variant.Parts = forms.Read(v, s.Key(), &variant.Mistakes)
	return variant
}

// A sorter puts the hashes of a directive parameter in the order that the module gives them.
type sorter struct {
	spec   *param.Spec
	report *report.Report
	// unsorted, if set, keeps the written order. It gets a place where Puppet's means something else.
	unsorted *source.Pos
}

func (r sorter) whole(v *value.Value) *value.Value {
	isNoPair := func(v *value.Value) bool { return len(v.Items) != 2 || !v.Items[0].IsScalar() }
	switch {
	case v.Is(value.Hash) && !forms.IsBlock(v):
		return value.NewHash(r.hash("", v.Entries), v.Pos)
	case r.spec.Sort != param.ByPairs || !v.Is(value.Array) || slices.ContainsFunc(v.Items, isNoPair):
		return v
	}
	var pairs []value.Entry
	for _, item := range v.Items {
		pairs = append(pairs, value.Entry{Key: item.Items[0], Value: item.Items[1]})
	}
	var items []*value.Value
	for _, e := range r.hash("", pairs) {
		items = append(items, value.NewHash([]value.Entry{e}, e.Key.Pos))
	}
	return value.NewArray(items, v.Pos)
}

// hash sorts the entries of one, and the hashes within. above is the keys of the hashes around it.
func (r sorter) hash(above string, entries []value.Entry) []value.Entry {
	if isTop := above == ""; !isTop || r.spec.Sort != param.BySubkeys {
		entries = r.sorted(above, entries, isTop && r.spec.Sort == param.AllowFirst)
	}
	entries = slices.Clone(entries)
	for i, e := range entries {
		entries[i].Value = r.within(strings.TrimSpace(above+" "+e.Key.Text), e.Value)
	}
	return entries
}

func (r sorter) within(keys string, v *value.Value) *value.Value {
	switch {
	case v.Is(value.Hash):
		return value.NewHash(r.hash(keys, v.Entries), v.Pos)
	case v.Height() > 1:
		items := make([]*value.Value, len(v.Items))
		for i, item := range v.Items {
			items[i] = r.within(keys, item)
		}
		return value.NewArray(items, v.Pos)
	}
	return v
}

// sorted returns the entries of a hash in Puppet's order.
func (r sorter) sorted(above string, entries []value.Entry, allowFirst bool) []value.Entry {
	key := func(e value.Entry) string {
		if allowFirst && e.Key.Text == "allow" {
			return ""
		}
		return e.Key.Text
	}
	// All the words of an entry, read as one directive, are enough to tell what it does.
	roughly := func(e value.Entry) *directive.Directive {
		words := strings.Fields(above + " " + e.Key.Text)
		e.Value.Find(func(v *value.Value) bool {
			words = append(words, strings.Fields(v.Text)...)
			return false
		})
		d := &directive.Directive{Name: cmp.Or(words...), Args: words[min(1, len(words)):]}
		if d.Name == "location" {
			d.Args = d.Args[:min(1, len(d.Args))] // the modifier alone tells a regex
		}
		return d
	}
	sorted, swapped := order.Rule[value.Entry]{
		Compare:   func(a, b value.Entry) int { return cmp.Compare(key(a), key(b)) },
		Sensitive: func(e value.Entry) bool { return model.GroupOf("", roughly(e)).DecidesRequests() },
		Clash:     func(a, b value.Entry) bool { return model.SwapChangesRequests(roughly(a), roughly(b)) },
	}.Sort(entries)
	if r.unsorted != nil {
		if swapped != nil {
			*r.unsorted = swapped[0].Key.Pos
		}
		return allowBeforeDenyAll(entries)
	}
	if swapped != nil {
		first, second := swapped[0].Key, swapped[1].Key
		order.Warn(r.report, first.Pos, second.Pos, "Puppet sorts %s by key, which puts %q before %q and changes what they do", r.spec.Key(), second.Text, first.Text).
			Hint("An array of lines keeps its order too.")
	}
	return sorted
}

// allowBeforeDenyAll returns entries as written, but that an allow still acts after a deny of all, as
// it does in Puppet. Nobody writes one in order to have it ignored.
func allowBeforeDenyAll(entries []value.Entry) []value.Entry {
	deny := slices.IndexFunc(entries, func(e value.Entry) bool { return e.Key.Text == "deny" && slices.Contains(e.Value.Texts(), "all") })
	if deny < 0 {
		return entries
	}
	var allows, others []value.Entry
	for _, e := range entries[deny:] {
		if e.Key.Text == "allow" {
			allows = append(allows, e)
		} else {
			others = append(others, e)
		}
	}
	return slices.Concat(entries[:deny], allows, others)
}
