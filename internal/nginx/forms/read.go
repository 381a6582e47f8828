// Package forms converts between data and the parts of a Variant. It is the only code that knows
// the shapes which YAML, JSON and manifests may give a directive parameter.
package forms

import (
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/schema/part"
	"github.com/nginxgen/nginxgen/source"
)

// Read returns the parts that v stands for, in its order. Messages call it by a name.
func Read(v *value.Value, name string, r *report.Report) []part.Part {
	return reader{name, r}.parts(v)
}

// Text returns a scalar as nginx text.
func Text(v *value.Value) source.Text {
	t := source.Text{Text: v.Text, Pos: v.Pos, Facts: v.Facts(), Secret: v.IsSecret()}
	if output := v.Rendered(); output != nil && !t.Secret {
		t.Pos, t.Lines = output.At(1, 0), true
	} else if v.Lines && !t.Secret {
		t.Pos, t.Lines = source.Pos{File: v.Pos.File, Line: v.Pos.Line + 1}, true
	}
	return t
}

// IsBlock reports whether v is a block as data.
func IsBlock(v *value.Value) bool {
	return len(v.Pairs()) == 2 && v.Get("block").IsScalar() && v.Get("body") != nil
}

// WarnOfRepeatedKeys warns of each key that a hash of directives has again.
func WarnOfRepeatedKeys(entries []value.Entry, decl *source.Decl, r *report.Report) {
	value.Repeats(entries, func(first, again value.Entry) {
		r.Warnf(report.RepeatedKey, again.Key.Pos, "the key %q is repeated; each is written, where Puppet kept only the last", again.Key.Text).
			In(decl).Also(first.Key.Pos, "first given here").
			Hint("Give the key an array of values, or write an array of lines.")
	})
}

// WarnOfNull warns of a key that a hash of directives gives no value.
func WarnOfNull(key *value.Value, r *report.Report) *report.Entry {
	return r.Warnf(report.NoEffect, key.Pos, "%q has no value, so nothing is written for it", key.Text).
		Hint("For a directive without arguments, give it ''.")
}

type reader struct {
	name   string
	report *report.Report
}

func (r reader) parts(v *value.Value) []part.Part {
	switch {
	case v.Is(value.Null): // an item that is only a comment, or an undef in a manifest
		return nil
	case v.Is(value.Array):
		return r.array(v.Items)
	case IsBlock(v):
		return []part.Part{part.Block{Head: Text(v.Get("block")), Body: r.parts(v.Get("body"))}}
	case v.Is(value.Hash):
		return r.hash(v.Entries, false)
	case v.Is(value.String):
		return []part.Part{part.Line(Text(v))}
	}
	r.report.Errorf(report.WrongType, v.Pos, "within %s, %s is not a directive", r.name, v.Describe())
	return nil
}

func (r reader) array(items []*value.Value) []part.Part {
	parts := make([]part.Part, 0, len(items))
	for _, item := range items {
		if item.Is(value.Array) {
			parts = append(parts, r.pair(item.Items)...)
		} else {
			parts = append(parts, r.parts(item)...)
		}
	}
	return parts
}

// pair reads [name, value], or [name, argument, …, value]. An array that does not
// start with a name is a list of lines, such as a YAML alias brings.
func (r reader) pair(items []*value.Value) []part.Part {
	isLine := func(v *value.Value) bool {
		return !v.IsScalar() || strings.HasSuffix(v.Text, ";") || len(items) != 2 && strings.Contains(v.Text, " ")
	}
	if len(items) < 2 || isLine(items[0]) {
		return r.array(items)
	}
	key := items[0].As(value.String, items[0].Text)
	for _, word := range value.Flatten(items[1 : len(items)-1]) {
		if !word.IsScalar() {
			r.report.Errorf(report.WrongType, word.Pos, "within %s, this must be text, not %s", r.name, word.Describe())
		}
		key.Text, key.Taint = key.Text+" "+word.Text, key.Taint.With(word.Taint)
	}
	return r.hash([]value.Entry{{Key: key, Value: items[len(items)-1]}}, false)
}

// hash reads the entries of one. It is inner if it is the value of a key.
func (r reader) hash(entries []value.Entry, isInner bool) []part.Part {
	WarnOfRepeatedKeys(entries, nil, r.report)
	parts := make([]part.Part, len(entries))
	for i, e := range entries {
		if e.Value.Is(value.Null) {
			WarnOfNull(e.Key, r.report)
		}
		isSoleArgument := !isInner && !strings.Contains(strings.TrimSpace(e.Key.Text), " ")
		parts[i] = part.Keyed{Key: Text(e.Key), Values: r.values(e.Value, e.Key.Pos.To(e.Value.Pos), isSoleArgument)}
	}
	return parts
}

// values reads what a key holds. A mistake in a scalar is reported at whole, which starts where
// its directive does, unless the scalar has lines of its own or is a secret.
func (r reader) values(v *value.Value, whole source.Pos, isSoleArgument bool) []part.Part {
	switch {
	case v.Is(value.Null):
		return nil
	case v.Is(value.Hash):
		return r.hash(v.Entries, true)
	case v.Is(value.Array):
		var parts []part.Part
		for _, item := range v.Items {
			parts = append(parts, r.values(item, item.Pos, isSoleArgument)...)
		}
		return parts
	case isSoleArgument && v.IsTrue():
		v = v.As(value.String, "on")
	case isSoleArgument && v.IsFalse():
		v = v.As(value.String, "off")
	}
	line := part.Line(Text(v))
	if !line.Lines && !line.Secret {
		line.Pos = whole.Or(v.Pos)
	}
	return []part.Part{line}
}
