package decode

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/mend"
	"github.com/nginxgen/nginxgen/internal/module/order"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/internal/puppet/ptype"
	"github.com/nginxgen/nginxgen/schema"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// lines returns the value of a directive parameter with its form normalised away.
// For any other parameter it returns nil.
func (d *decoder) lines(s *param.Spec, v *value.Value) *param.Lines {
	if s.Quoting != param.Directives || s.IsPassedOn() {
		return nil
	}
	lines := &param.Lines{}
	reader, sort := variantReader{spec: s, report: &lines.Mistakes}, s.Sort
	if d.site.Mends.Has(mend.WrittenOrder) {
		reader.unsorted = &lines.Unsorted
	}
	if d.site.AsWritten {
		sort = param.Unsorted
	}
	for _, line := range schema.Flatten(reader.parts(v, sort)...) {
		lines.Fragments = append(lines.Fragments, syntax.Fragment{Text: line.Text, Pos: line.Pos, Lines: line.Lines, Facts: line.Facts})
	}
	return lines
}

// A variantReader turns data into schema's Variant. It is the only code that knows
// the shapes which YAML and manifests may give a directive parameter.
type variantReader struct {
	spec   *param.Spec
	report *report.Report
	// unsorted, if set, keeps the written order. It gets a place where Puppet's means something else.
	unsorted *source.Pos
}

func (r variantReader) parts(v *value.Value, sort param.Sort) []schema.Part {
	head, body := v.Get("block"), v.Get("body")
	switch {
	case v.Is(value.Null): // an item that is only a comment, or an undef in a manifest
		return nil
	case v.Is(value.Array):
		return r.array(v.Items, sort)
	case len(v.Entries) == 2 && head.IsScalar() && body != nil:
		return []schema.Part{part(schema.BlockForm, head, r.parts(body, param.Unsorted))}
	case v.Is(value.Hash):
		WarnOfRepeatedKeys(v.Entries, nil, r.report)
		return r.keyed("", v.Entries, sort)
	}
	return []schema.Part{part(schema.LineForm, v, nil)}
}

func (r variantReader) array(items []*value.Value, sort param.Sort) []schema.Part {
	isNoPair := func(v *value.Value) bool { return len(v.Items) != 2 || !v.Items[0].IsScalar() }
	if sort == param.ByPairs && !slices.ContainsFunc(items, isNoPair) {
		pairs := make([]value.Entry, len(items))
		for i, item := range items {
			pairs[i] = value.Entry{Key: item.Items[0], Value: item.Items[1]}
		}
		return r.keyed("", pairs, sort)
	}
	parts := make([]schema.Part, 0, len(items))
	for _, item := range items {
		switch {
		case item.Is(value.Array):
			parts = append(parts, r.pair(item.Items)...)
		case item.Is(value.String), item.Is(value.Hash), item.Is(value.Null):
			parts = append(parts, r.parts(item, param.Unsorted)...)
		default:
			r.report.Errorf(report.WrongType, item.Pos, "within %s, %s is not a directive", r.spec.Key(), item.Describe())
		}
	}
	return parts
}

// pair reads [name, value], or [name, argument, …, value]. An array that does not
// start with a name is a list of lines, such as a YAML alias brings.
func (r variantReader) pair(items []*value.Value) []schema.Part {
	isLine := func(v *value.Value) bool {
		return !v.IsScalar() || strings.HasSuffix(v.Text, ";") || len(items) != 2 && strings.Contains(v.Text, " ")
	}
	if len(items) < 2 || isLine(items[0]) {
		return r.array(items, param.Unsorted)
	}
	key := items[0].As(value.String, items[0].Text)
	for _, word := range Scalars(r.spec, value.NewArray(items[1:len(items)-1], key.Pos), nil, r.report) {
		key.Text, key.Taint = key.Text+" "+word.Text, key.Taint.With(word.Taint)
	}
	return r.keyed("", []value.Entry{{Key: key, Value: items[len(items)-1]}}, param.Unsorted)
}

// keyed reads the entries of a hash. above is the keys of the hashes around it.
func (r variantReader) keyed(above string, entries []value.Entry, sort param.Sort) []schema.Part {
	if topLevel := above == ""; sort != param.Unsorted && !(topLevel && sort == param.BySubkeys) {
		entries = r.sorted(above, entries, topLevel && sort == param.AllowFirst)
	}
	parts := make([]schema.Part, len(entries))
	for i, e := range entries {
		if e.Value.Is(value.Null) {
			WarnOfNull(e.Key, r.report)
		}
		parts[i] = part(schema.KeyedForm, e.Key, r.values(strings.TrimSpace(above+" "+e.Key.Text), e.Key.Pos, e.Value, sort))
	}
	return parts
}

// values reads what a key holds. A mistake in a scalar is reported at start, where
// its directive begins, unless the scalar has lines of its own or is a secret.
func (r variantReader) values(keys string, start source.Pos, v *value.Value, sort param.Sort) []schema.Part {
	switch {
	case v.Is(value.Null):
		return nil
	case v.Is(value.Hash):
		WarnOfRepeatedKeys(v.Entries, nil, r.report)
		return r.keyed(keys, v.Entries, sort)
	case v.Is(value.Array):
		var parts []schema.Part
		for _, item := range v.Items {
			parts = append(parts, r.values(keys, item.Pos, item, sort)...)
		}
		return parts
	case (v.IsTrue() || v.IsFalse()) && !strings.Contains(keys, " "):
		v = v.As(value.String, ptype.OnOff(v.Truthy()))
	}
	line := part(schema.LineForm, v, nil)
	if !line.Lines && !v.IsSecret() {
		line.Pos = start.Or(v.Pos)
	}
	return []schema.Part{line}
}

// sorted returns the entries of a hash in Puppet's order.
func (r variantReader) sorted(above string, entries []value.Entry, allowFirst bool) []value.Entry {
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

func part(form schema.Form, text *value.Value, parts []schema.Part) schema.Part {
	p, f := schema.Part{Form: form, Parts: parts}, Fragment(text)
	p.Text, p.Pos, p.Lines, p.Facts = f.Text, f.Pos, f.Lines, f.Facts
	return p
}
