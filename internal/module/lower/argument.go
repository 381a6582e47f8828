package lower

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/module/release"
	"github.com/nginxgen/nginxgen/internal/nginx/forms"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/source"
)

// items returns the scalars of a parameter. false, where the type has it, is none.
func (e *emitter) items(b *param.Binding) []*value.Value {
	if b == nil || !b.Value.Truthy() {
		return nil
	}
	if b.Spec.IsGuard() && e.Refuses && b.Value.Is(value.Array) {
		if undef := b.Value.Find(func(v *value.Value) bool { return v.Is(value.Null) }); undef != nil {
			e.refuseEmptyGuard(b.Spec, undef)
		}
	}
	if b.Spec.Unique && !(e.release.Has(release.RepeatedAccessRules) && b.Spec.Kind.Name == source.Location) {
		return value.Unique(e.scalars(b.Spec, b.Value))
	}
	return e.scalars(b.Spec, b.Value)
}

func (e *emitter) scalars(s *param.Spec, v *value.Value) []*value.Value {
	return decode.Scalars(s, v, e.decl, e.report)
}

// appendAll appends the arguments of every item of a parameter.
func (e *emitter) appendAll(args []string, b *param.Binding) []string {
	for _, item := range e.items(b) {
		args = e.appendArgs(args, b.Spec, item)
	}
	return args
}

// appendArgs appends the arguments of one scalar, by the parameter's quoting.
func (e *emitter) appendArgs(args []string, s *param.Spec, v *value.Value) []string {
	switch s.Quoting {
	case param.Text:
		return append(args, v.Text)
	case param.Quoted:
		return append(args, within(`"`, v.Text))
	case param.SingleQuoted:
		return append(args, within(`'`, v.Text))
	}
	if strings.TrimSpace(v.Text) == "" && s.IsGuard() && e.Refuses {
		e.refuseEmptyGuard(s, v)
		if s.Directive != "auth_basic_user_file" {
			return args
		}
	}
	// Without its file of passwords nginx lets everyone in, so an empty one is written.
	if strings.TrimSpace(v.Text) == "" && s.Directive != "auth_basic_user_file" {
		e.report.Warnf(report.NoEffect, v.Pos, "an empty value of %s writes nothing", s.Key()).In(e.decl)
		return args
	}
	if s.Quoting == param.Words {
		return e.appendWords(args, s, v)
	}
	return append(args, e.word(s, v))
}

func (e *emitter) refuseEmptyGuard(s *param.Spec, v *value.Value) {
	e.report.Refusef(report.EmptyGuard, v.Pos, "%s is meant to keep clients out, and this value of it is empty", s.Key()).In(e.decl).
		Hint("Give it a value, or remove it. If it comes from a lookup, that has found nothing.")
}

// within returns text as nginx reads it between quotes. Text that would break
// out of them is literal, unless it brings its own.
func within(mark, text string) string {
	if arg, ok := syntax.OneWord(mark + text + mark); ok {
		return arg
	}
	return syntax.Word(text)
}

func (e *emitter) word(s *param.Spec, v *value.Value) string {
	arg, ok := syntax.OneWord(v.Text)
	if ok {
		return arg
	}
	if strings.HasSuffix(v.Text, ";") || strings.Contains(v.Text, "; ") && s.Shape != param.Keyed {
		e.report.Warnf(report.InvalidValue, v.Pos, "%s is one argument, so its semicolon is written as text", s.Key()).In(e.decl).
			Hint("Remove the semicolon, or put quotes within the value to keep it.")
	}
	return v.Text
}

func (e *emitter) appendWords(args []string, s *param.Spec, v *value.Value) []string {
	args, err := syntax.AppendWords(args, v.Text)
	if err != nil {
		e.report.Errorf(report.InvalidValue, v.Pos, "%s holds the arguments of one directive, and here %v", s.Key(), err).In(e.decl).
			Hint("Put that argument in quotes, or write whole directives in a directive parameter.")
	}
	return args
}

// words appends the arguments that a parameter spells, if it is set.
func (e *emitter) words(args []string, f param.Field) []string {
	b := e.use(f)
	for _, item := range e.items(b) {
		args = e.appendWords(args, b.Spec, item)
	}
	return args
}

// option appends name and the value of a parameter, if it is set: "levels=1:2".
func (e *emitter) option(args []string, name string, f param.Field) []string {
	first := len(args)
	args = e.words(args, f)
	if len(args) > first {
		args[first] = name + args[first]
	}
	return args
}

// distinct returns a copy of entries whose keys must differ, and reports those that do not.
func (e *emitter) distinct(s *param.Spec, entries []value.Entry) []value.Entry {
	return slices.Clone(value.Distinct(entries, func(first, again value.Entry) {
		add := e.report.Waivablef
		if value.Equal(first.Value, again.Value) {
			add = e.report.Warnf
		}
		add(report.Repeated, again.Key.Pos, "%s has the key %q twice", s.Key(), again.Key.Text).In(e.decl).Also(first.Key.Pos, "first given here")
	}))
}

func (e *emitter) rawFragments(b *param.Binding) []source.Text {
	var fragments []source.Text
	for _, line := range e.scalars(b.Spec, b.Value) {
		fragments = append(fragments, forms.Text(line))
	}
	return fragments
}
