package lower

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/decode"
	"github.com/nginxgen/nginxgen/internal/directive"
	"github.com/nginxgen/nginxgen/internal/param"
	"github.com/nginxgen/nginxgen/internal/report"
	"github.com/nginxgen/nginxgen/internal/source"
	"github.com/nginxgen/nginxgen/internal/value"
)

// put writes each parameter that is set, as its declaration in schema says.
func (l *lowerer) put(fields ...param.Field) {
	for _, f := range fields {
		b := l.use(f)
		switch {
		case b == nil:
		case b.Spec.Quoting == param.Raw:
			l.out.AddRaw(l.rawFragments(b))
		case b.Spec.Quoting == param.Directives:
			l.out.AddLines(l.normalize(b))
		case b.Rank != param.Builtin:
			l.statements(b, l.out.Add)
		default:
			made, known := l.shared[b]
			if !known {
				l.statements(b, func(d ...*directive.Directive) { made = append(made, d...) })
				l.shared[b] = made
			}
			l.out.Add(made...)
		}
	}
}

// extras writes the parameters of d that are tagged extra, in the order of its struct.
func (l *lowerer) extras(kind string, d param.Declaration) {
	in := decode.Kind(kind).Instance(d)
	for _, s := range in.Kind.Extras {
		l.put(in.Field(s))
	}
}

// use notes that f has an effect, and returns it, or nil if it is not set.
func (l *lowerer) use(f param.Field) *param.Binding {
	if !f.IsSet() {
		return nil
	}
	b := param.BindingOf(f)
	if b.Key != nil {
		l.used[b.Key] = true
	}
	return b
}

// value is use for a parameter that lowering writes in its own way.
func (l *lowerer) value(f param.Field) *value.Value {
	if b := l.use(f); b != nil {
		return b.Value
	}
	return nil
}

// is reports whether f is true or on.
func (l *lowerer) is(f param.Field) bool { return isOn(l.value(f)) }

func isOn(v *value.Value) bool {
	truth, _ := value.ParseBool(v.String())
	return truth
}

func (l *lowerer) statements(b *param.Binding, emit func(...*directive.Directive)) {
	s, v := b.Spec, b.Value
	switch s.Shape {
	case param.Flag:
		if isOn(v) {
			emit(directive.New(v.Pos, s.Directive))
		}
	case param.IfOn:
		if isOn(v) {
			emit(directive.New(v.Pos, s.Directive, "on"))
		}
	case param.Keyed:
		l.keyed(s, l.byKey(v.Entries), emit)
	case param.Each:
		for _, item := range l.items(b) {
			if args := l.appendArgs(nil, s, item); len(args) > 0 {
				args[0] = s.Prefix + args[0]
				emit(directive.New(item.Pos, s.Directive, args...))
			}
		}
	case param.Path:
		if args := l.appendAll(nil, b); len(args) > 0 {
			dir, levels := cutLevels(args[0])
			emit(directive.New(v.Pos, s.Directive, slices.Concat([]string{dir}, levels, args[1:])...))
		}
	default:
		if args := l.appendAll(nil, b); len(args) > 0 {
			emit(directive.New(v.Pos, s.Directive, args...))
		}
	}
}

// cutLevels splits "/var/tmp 1 2" into a directory and its levels of subdirectories.
func cutLevels(text string) (dir string, levels []string) {
	if i := strings.IndexByte(text, ' '); i > 0 && strings.Trim(text[i:], " 0123456789") == "" {
		return text[:i], strings.Fields(text[i:])
	}
	return text, nil
}

// keyed writes one directive for each entry, with the key as its first argument.
func (l *lowerer) keyed(s *param.Spec, entries []value.Entry, emit func(...*directive.Directive)) {
	l.warnOfRepeatedKeys(entries)
	for _, e := range entries {
		if e.Value.Is(value.Null) {
			l.warnOfNull(e.Key)
		}
		for _, item := range l.scalars(s, e.Value) {
			args := l.appendWords(nil, s, e.Key)
			if text, optional := strings.CutSuffix(item.Text, " if_not_empty"); s.Quoting == param.Words {
				args = l.appendWords(args, s, item)
			} else if args = append(args, l.word(s, item.As(value.String, text))); optional {
				args = append(args, "if_not_empty")
			}
			emit(directive.New(e.Key.Pos, s.Directive, args...))
		}
	}
}

// items returns the scalars of a parameter. false, where the type has it, is none.
func (l *lowerer) items(b *param.Binding) []*value.Value {
	if b == nil || !b.Value.Truthy() {
		return nil
	}
	if b.Spec.Unique {
		return value.Unique(l.scalars(b.Spec, b.Value))
	}
	return l.scalars(b.Spec, b.Value)
}

// scalars returns v as a flat list, and reports what in it is no scalar.
func (l *lowerer) scalars(s *param.Spec, v *value.Value) []*value.Value {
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
			e := l.report.Errorf(report.WrongType, item.Pos, "within %s, this must be text, not %s", s.Key(), item.Describe()).In(l.decl)
			if item.Is(value.Hash) && s.Example != "" {
				e.Hint(`YAML reads text that holds ": " as a hash. For example, %s: %s`, s.Key(), s.Example)
			}
		case s.Quoting != param.Raw: // where YAML makes an undef of a line that is only a comment
			l.report.Warnf(report.NoEffect, item.Pos, "an undef within %s writes nothing", s.Key()).In(l.decl)
		}
	}
	return scalars
}

// appendAll appends the arguments of every item of a parameter.
func (l *lowerer) appendAll(args []string, b *param.Binding) []string {
	for _, item := range l.items(b) {
		args = l.appendArgs(args, b.Spec, item)
	}
	return args
}

// appendArgs appends the arguments of one scalar, by the parameter's quoting.
func (l *lowerer) appendArgs(args []string, s *param.Spec, v *value.Value) []string {
	switch s.Quoting {
	case param.Text:
		return append(args, v.Text)
	case param.Quoted:
		return append(args, within(`"`, v.Text))
	case param.SingleQuoted:
		return append(args, within(`'`, v.Text))
	}
	// Without its file of passwords nginx lets everyone in, so an empty one is written.
	if strings.TrimSpace(v.Text) == "" && s.Directive != "auth_basic_user_file" {
		l.report.Warnf(report.NoEffect, v.Pos, "an empty value of %s writes nothing", s.Key()).In(l.decl)
		return args
	}
	if s.Quoting == param.Words {
		return l.appendWords(args, s, v)
	}
	return append(args, l.word(s, v))
}

// within returns text as nginx reads it between quotes. Text that would break
// out of them is literal, unless it brings its own.
func within(quote, text string) string {
	if arg, ok := directive.OneWord(quote + text + quote); ok {
		return arg
	}
	return directive.Word(text)
}

func (l *lowerer) word(s *param.Spec, v *value.Value) string {
	arg, ok := directive.OneWord(v.Text)
	if ok {
		return arg
	}
	if strings.HasSuffix(v.Text, ";") || strings.Contains(v.Text, "; ") && s.Shape != param.Keyed {
		l.report.Warnf(report.InvalidValue, v.Pos, "%s is one argument, so its semicolon is written as text", s.Key()).In(l.decl).
			Hint("Remove the semicolon, or put quotes within the value to keep it.")
	}
	return v.Text
}

func (l *lowerer) appendWords(args []string, s *param.Spec, v *value.Value) []string {
	args, err := directive.AppendWords(args, v.Text)
	if err != nil {
		l.report.Errorf(report.InvalidValue, v.Pos, "%s holds the arguments of one directive, and here %v", s.Key(), err).In(l.decl).
			Hint("Put that argument in quotes, or write whole directives in a directive parameter.")
	}
	return args
}

// words appends the arguments that a parameter spells, if it is set.
func (l *lowerer) words(args []string, f param.Field) []string {
	b := l.use(f)
	for _, item := range l.items(b) {
		args = l.appendWords(args, b.Spec, item)
	}
	return args
}

// option appends name and the value of a parameter, if it is set: "levels=1:2".
func (l *lowerer) option(args []string, name string, f param.Field) []string {
	first := len(args)
	if args = l.words(args, f); len(args) > first {
		args[first] = name + args[first]
	}
	return args
}

// posOf returns where the first of fields that was written anywhere was.
func posOf(fields ...param.Field) source.Pos {
	for _, f := range fields {
		if pos := param.Pos(f); pos.Known() {
			return pos
		}
	}
	return source.Pos{}
}
