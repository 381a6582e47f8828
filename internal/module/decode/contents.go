package decode

import (
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
)

// The module gives many parameters a loose type such as Array or Hash. This file
// reads what those hold.

// Fragment returns a scalar as nginx text.
func Fragment(v *value.Value) syntax.Fragment {
	f := syntax.Fragment{Text: v.Text, Pos: v.Pos, Facts: v.Facts()}
	if output := v.Rendered(); output != nil && !v.IsSecret() {
		f.Pos, f.Lines = output.At(1, 0), true
	} else if v.Lines && !v.IsSecret() {
		f.Pos, f.Lines = source.Pos{File: v.Pos.File, Line: v.Pos.Line + 1}, true
	}
	return f
}

// Scalars returns v as a flat list, and reports what in it is no scalar.
func Scalars(s *param.Spec, v *value.Value, decl *source.Decl, r *report.Report) []*value.Value {
	if v.IsScalar() {
		return []*value.Value{v}
	}
	flat := value.Flatten(v.List())
	scalars := flat[:0]
	for _, item := range flat {
		switch {
		case item.IsScalar():
			scalars = append(scalars, item)
		case !item.Is(value.Null):
			e := r.Errorf(report.WrongType, item.Pos, "within %s, this must be text, not %s", s.Key(), item.Describe()).In(decl)
			if item.Is(value.Hash) && s.Example() != "" {
				e.Hint(`YAML reads text that holds ": " as a hash. For example, %s: %s`, s.Key(), s.Example())
			}
		case s.Quoting != param.Raw: // in raw text, an undef is a line that is only a YAML comment
			r.Warnf(report.NoEffect, item.Pos, "an undef within %s writes nothing", s.Key()).In(decl)
		}
	}
	return scalars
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
