package lower

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/limit"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/internal/module/mend"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/module/release"
	"github.com/nginxgen/nginxgen/internal/nginx/forms"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/schema"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/schema/part"
	"github.com/nginxgen/nginxgen/schema/section"
	"github.com/nginxgen/nginxgen/source"
)

// An emitter writes parameters as directives, as their declarations in schema say.
// It knows nothing of any one kind.
type emitter struct {
	report *report.Report
	out    *syntax.Builder
	decode.Style
	release release.Profile
	// decl is the declaration being lowered.
	decl *source.Decl
	// used holds the keys of the parameters that had an effect.
	used map[*value.Value]bool
	// shared holds the directives of defaults, which are made once.
	shared map[*param.Binding][]*directive.Directive
	// room is what is left of limit.Output, and largest the value that is most to blame.
	room    *limit.Budget
	largest *value.Value
	risks   []mend.Risk
	// server is the declaration whose block is open, or nil.
	server *source.Decl
}

// section writes parameters, and ends a section of the open block after them.
func (e *emitter) section(name section.Name, fields ...param.Field) {
	e.put(fields...)
	e.out.EndSection(name)
}

// put writes each parameter that is set, as its declaration in schema says.
func (e *emitter) put(fields ...param.Field) {
	if e.room.IsSpent() {
		return
	}
	for _, f := range fields {
		b := e.use(f)
		switch {
		case b == nil:
		case b.Spec.Quoting == param.Raw:
			e.out.Within(e.decl).AddRaw(e.rawFragments(b))
		case b.Spec.Quoting == param.Directives:
			e.variant(b.Directives)
		case b.Rank != param.Builtin:
			e.statements(b, e.out.Add)
		default:
			e.out.Add(e.made(f)...)
		}
	}
}

// variant writes a directive parameter.
func (e *emitter) variant(v *param.Variant) {
	e.report.MergeIn(&v.Mistakes, e.decl)
	if body, err := schema.Normalize(v.Parts...); err == nil {
		e.out.Add(body...)
	} else {
		// A block may open in one parameter and close in another, so only the open block can tell a mistake.
		e.out.Within(e.decl).AddLines(part.Lines(v.Parts...))
	}
	if v.Unsorted.Known() {
		e.risk(mend.WrittenOrder, v.Unsorted, "Put the keys in the order that is meant, as an array of lines.")
	}
}

// made returns the directives of a parameter that is no nginx text, and does not write them.
// The result of a default is shared, so it must not be changed.
func (e *emitter) made(f param.Field) []*directive.Directive {
	b := e.use(f)
	made, seen := e.shared[b]
	if b == nil || seen {
		return made
	}
	e.statements(b, func(d ...*directive.Directive) { made = append(made, d...) })
	if b.Rank == param.Builtin {
		for _, d := range made {
			d.Author = source.ByDefault
		}
		e.shared[b] = slices.Clip(made)
	}
	return slices.Clip(made)
}

// risk notes that a mend has acted at pos, in a way that might let a request in.
func (e *emitter) risk(m mend.Mend, pos source.Pos, hint string) {
	e.risks = append(e.risks, mend.Risk{Mend: m, Pos: pos, Decl: e.decl, Server: e.server, Hint: hint})
}

// extras writes the parameters of d that are tagged extra, in the order of its struct.
func (e *emitter) extras(kind source.Kind, d param.Declaration) {
	in := decode.Kind(kind).Instance(d)
	for _, s := range in.Kind.Extras {
		if in.Binding(s) != nil && s.Unmet(in.Value) == nil {
			e.put(in.Field(s))
		}
	}
}

// use notes that f has an effect, and returns it, or nil if it is not set.
func (e *emitter) use(f param.Field) *param.Binding {
	b := param.BindingOf(f)
	if b == nil || b.Value.Is(value.Null) {
		return nil
	}
	if b.Key != nil {
		if b.IsBorrowed || b.Spec.IsConditional() { // no other can be reported as unused
			e.used[b.Key] = true
		}
		e.weigh(b.Value)
	}
	return b
}

// reserve counts some directives before they are made, and reports whether there is room for them.
func (e *emitter) reserve(directives int) bool { return e.room.Spend(directives * limit.DirectiveSize) }

func (e *emitter) weigh(v *value.Value) {
	if v.Weight() > e.largest.Weight() {
		e.largest = v
	}
}

// value is use for a parameter that lowering writes in its own way.
func (e *emitter) value(f param.Field) *value.Value {
	if b := e.use(f); b != nil {
		return b.Value
	}
	return nil
}

// is reports whether f is true or on.
func (e *emitter) is(f param.Field) bool { return isOn(e.value(f)) }

func isOn(v *value.Value) bool {
	truth, _ := value.ParseBool(v.String())
	return truth
}

func (e *emitter) statements(b *param.Binding, emit func(...*directive.Directive)) {
	s, v := b.Spec, b.Value
	switch s.Shape {
	case param.Flag:
		if isOn(v) {
			emit(syntax.Statement(v.Pos, s.Directive))
		}
	case param.IfOn:
		if isOn(v) {
			emit(syntax.Statement(v.Pos, s.Directive, "on"))
		}
	case param.Keyed:
		entries := v.Entries
		if s.Directive != "error_page" || !e.KeepsOrder() { // the first page for a status wins
			entries = e.byKey(entries)
		}
		e.keyed(s, entries, emit)
	case param.Each:
		if v.Is(value.Hash) {
			e.keyed(s, e.byKey(v.Entries), emit)
			return
		}
		for _, item := range e.items(b) {
			if args := e.appendArgs(nil, s, item); len(args) > 0 {
				args[0] = s.Prefix + e.logFile(s, args[0])
				emit(syntax.Statement(item.Pos, s.Directive, args...))
			}
		}
	case param.Path:
		if args := e.appendAll(nil, b); len(args) > 0 {
			dir, levels := cutLevels(args[0])
			emit(syntax.Statement(v.Pos, s.Directive, slices.Concat([]string{dir}, levels, args[1:])...))
		}
	default:
		if args := e.appendAll(nil, b); len(args) > 0 {
			emit(syntax.Statement(v.Pos, s.Directive, args...))
		}
	}
}

// logFile returns the first argument of a directive, with the name of a file that discards in place
// of an error log that is off.
func (e *emitter) logFile(s *param.Spec, arg string) string {
	if s.Directive == "error_log" && arg == "off" && (e.Mends.Has(mend.NoErrorLog) || s.Ours) {
		return "/dev/null"
	}
	return arg
}

// cutLevels splits "/var/tmp 1 2" into a directory and its levels of subdirectories.
func cutLevels(text string) (dir string, levels []string) {
	if i := strings.IndexByte(text, ' '); i > 0 && strings.Trim(text[i:], " 0123456789") == "" {
		return text[:i], strings.Fields(text[i:])
	}
	return text, nil
}

// keyed writes one directive for each entry, with the key as its first argument.
func (e *emitter) keyed(s *param.Spec, entries []value.Entry, emit func(...*directive.Directive)) {
	forms.WarnOfRepeatedKeys(entries, e.decl, e.report)
	for _, entry := range entries {
		if entry.Value.Is(value.Null) {
			forms.WarnOfNull(entry.Key, e.report).In(e.decl)
		}
		for _, item := range e.scalars(s, entry.Value) {
			args := e.appendWords(nil, s, entry.Key)
			if text, optional := strings.CutSuffix(item.Text, " if_not_empty"); s.Quoting == param.Words {
				args = e.appendWords(args, s, item)
			} else if args = append(args, e.word(s, item.As(value.String, text))); optional {
				args = append(args, "if_not_empty")
			}
			emit(syntax.Statement(entry.Key.Pos, s.Directive, args...))
		}
	}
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

// enter makes d the declaration being lowered, until the returned func is called.
func (e *emitter) enter(d param.Declaration) (leave func()) {
	outer := e.decl
	e.decl = param.Decl(d)
	return func() { e.decl = outer }
}

// begin opens the block of the declaration being lowered.
func (e *emitter) begin(name string, args ...string) *directive.Directive {
	e.room.Spend(e.out.TakeSize())
	block := e.out.Begin(e.decl.Pos, name, args...)
	block.Decl = e.decl
	return block
}

// add writes a statement.
func (e *emitter) add(pos source.Pos, name string, args ...string) {
	e.out.Add(syntax.Statement(pos, name, args...))
}

// addDefault writes a statement that nobody asked for.
func (e *emitter) addDefault(name string, args ...string) {
	d := syntax.Statement(source.Pos{}, name, args...)
	d.Author = source.ByDefault
	e.out.Add(d)
}

func (e *emitter) conflict(a, b param.Field) *report.Entry {
	first, second := param.BindingOf(a), param.BindingOf(b)
	return e.report.Errorf(report.Conflict, second.Value.Pos, "%s cannot have both %s and %s", e.decl, first.Spec.Name, second.Spec.Name).
		Also(first.Value.Pos, "%s is set here", first.Spec.Name)
}

func (e *emitter) requireForTLS(cause param.Field, cert, key param.Field) {
	var missing []string
	for i, f := range []param.Field{cert, key} {
		if !f.IsSet() || param.Value(f).Is(value.Bool) && param.Value(f).Truthy() {
			missing = append(missing, []string{"ssl_cert", "ssl_key"}[i])
		}
	}
	if missing != nil {
		e.report.Errorf(report.MissingParameter, param.Pos(cause), "%s uses TLS, so it needs %s", e.decl, strings.Join(missing, " and ")).
			Hint("Give the path of each file on the host.")
	}
}

// byKey returns the entries of a hash whose order means nothing to nginx.
func (e *emitter) byKey(entries []value.Entry) []value.Entry {
	if e.AsWritten {
		return entries
	}
	return value.SortedByKey(entries)
}
