package decode

import (
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/source"
)

// The module gives many parameters a loose type such as Array or Hash. This file
// reads what those hold.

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
