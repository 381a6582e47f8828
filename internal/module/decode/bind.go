package decode

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/suggest"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest"
	"github.com/nginxgen/nginxgen/internal/puppet/ptype"
	"github.com/nginxgen/nginxgen/source"
)

// bindAll checks each entry against its parameter.
func (d *decoder) bindAll(kind *param.Kind, decl *source.Decl, entries []value.Entry) []*param.Binding {
	if len(entries) == 0 {
		return nil
	}
	bindings := make([]*param.Binding, 0, len(entries))
	for _, e := range entries {
		s := d.spec(kind, decl, e.Key)
		if s == nil || s.Ignored || d.isTooNew(s, decl, e.Key) {
			continue
		}
		b := d.bind(s, decl, e)
		if i := slices.IndexFunc(bindings, func(earlier *param.Binding) bool { return earlier.Spec == s }); i >= 0 {
			d.repeated(value.Entry{Key: bindings[i].Key, Value: bindings[i].Value}, value.Entry{Key: b.Key, Value: b.Value}, "parameter")
			bindings[i] = b
		} else {
			bindings = append(bindings, b)
		}
	}
	return bindings
}

// spec returns the parameter that key names, or nil if there is none to bind.
func (d *decoder) spec(kind *param.Kind, decl *source.Decl, key *value.Value) *param.Spec {
	if !key.Usable(d.report) {
		return nil
	}
	name := strings.TrimPrefix(key.Text, kind.Prefix())
	s := kind.Spec(name)
	switch {
	case s != nil && s.Name != name:
		d.renamed(key, s.Key()).In(decl)
	case s != nil, manifest.IsMetaparameter(name), name == "name":
	default:
		d.unknown(kind, decl, key, name)
	}
	return s
}

func (d *decoder) renamed(key *value.Value, today string) *report.Entry {
	return d.report.Warnf(report.OldName, key.Pos, "%s is now called %s", key.Text, today).Replace(key.Text, today).CertainIf(true)
}

func (d *decoder) unknown(kind *param.Kind, decl *source.Decl, key *value.Value, name string) {
	severity := diag.Error
	if kind.Name == source.Class && strings.HasPrefix(key.Text, kind.Prefix()) {
		severity = diag.Warning // Hiera may hold any key
	}
	shown := key.Text
	if strings.Trim(shown, "abcdefghijklmnopqrstuvwxyz0123456789_:") != "" || key.IsSecret() {
		shown = fmt.Sprintf("%q", shown)
	}
	var e *report.Entry
	switch {
	case kind.Name == source.Settings:
		e = d.report.Add(severity, report.UnknownParameter, key.Pos, "there is no setting %s", shown)
	case severity == diag.Warning:
		const slips = 2
		e = d.report.Warnf(report.UnknownParameter, key.Pos, "nginx has no parameter %s", shown).
			In(source.Named(key.Text, nil)).RefuseIf(suggest.Within(min(slips, 1+len(name)/8), name, kind.Names()) != "")
	default:
		e = d.report.Add(severity, report.UnknownParameter, key.Pos, "%s has no parameter %s", decl, shown)
	}
	if meant := parameterLike(kind, name); meant != nil {
		e.Hint("Did you mean %s?", meant.Key()).Replace(key.Text, strings.TrimSuffix(key.Text, name)+meant.Name).CertainIf(suggest.IsOnlySlip(name, meant.Name, kind.Names()))
	} else if hint := alternative(kind, name); hint != "" {
		e.Hint("%s", hint)
	}
}

// parameterLike returns the parameter that someone who wrote an unknown one probably wants, or nil.
func parameterLike(kind *param.Kind, name string) *param.Spec {
	if kind.Name == source.Upstream && (name == "server" || name == "servers") { // nginx's own word for them
		return kind.Spec("members")
	}
	writers := kind.Specs
	if kind.Name == source.Server { // some of whose parameters are only passed on to its location
		writers = slices.Concat(writers, Kind(source.Location).Specs)
	}
	for _, s := range writers {
		if own := kind.Spec(s.Name); own != nil && (s.Directive == name || s.Name == string(kind.Name)+"_"+name) {
			return own
		}
	}
	return kind.Spec(suggest.Closest(name, kind.Names()))
}

// alternative returns where an unknown parameter might belong.
func alternative(kind *param.Kind, name string) string {
	if kind.Spec("locations") != nil && strings.IndexAny(name, "/~=^@") == 0 {
		return "A location goes under locations, indented one step further."
	}
	for _, other := range Kinds() {
		if s := other.Spec(name); s != nil && other.Prefix() != "" {
			return "It is set at the top level, as " + s.Key() + "."
		} else if s != nil {
			return "It is a parameter of a " + string(other.Name) + "."
		}
	}
	for _, s := range slices.Backward(kind.Specs) {
		if s.Quoting == param.Directives && s.Implied == "" && !s.IsConditional() {
			return "Any nginx directive can go in " + s.Key() + "."
		}
	}
	return ""
}

// bind returns e as a value of parameter s. After a mistake the value is undef,
// and keeps its Key so that it is not also reported as missing.
func (d *decoder) bind(s *param.Spec, decl *source.Decl, e value.Entry) *param.Binding {
	b := &param.Binding{Spec: s, Key: e.Key, Rank: param.Given}
	v := e.Value
	if s.Of == nil && !d.values.Spend(v.Weight()) || !d.usable(s, decl, e) {
		return b
	}
	if s.OnOff && (v.IsTrue() || v.IsFalse()) {
		v = v.As(value.String, ptype.OnOff(v.Truthy()))
	}
	coerced, mismatch := s.Type.Coerce(v)
	if mismatch != nil && v.Is(value.Array) && v.Height() > 1 { // the module's templates join nested arrays as one
		if flat, still := s.Type.Coerce(value.NewArray(value.Flatten(v.Items), v.Pos)); still == nil {
			coerced, mismatch = flat, nil
		}
	}
	switch {
	case mismatch == nil:
		b.Value, b.Directives = coerced, d.variant(s, coerced)
	case (v.Is(value.Null) || v.IsFalse()) && !s.Required:
		b.Value = v.As(value.Null, "")
	default:
		d.wrongType(s, decl, v, mismatch)
	}
	return b
}

// usable reports what must not reach nginx in e, and notes where secrets are.
func (d *decoder) usable(s *param.Spec, decl *source.Decl, e value.Entry) bool {
	if s.Of == nil {
		unusable, _ := d.inspect(decl, e.Key, e.Value)
		return !unusable
	}
	return e.Value.Usable(d.report) // the declarations within are inspected in their turn
}

func (d *decoder) inspect(decl *source.Decl, key, v *value.Value) (unusable, secret bool) {
	if problem := v.Problem(); problem != nil {
		e := problem.Report(d.report).Also(key.Pos, "it reaches nginx here")
		if problem.Refusal || problem.Pos.Known() && problem.Pos.File.FromGo {
			e.In(decl)
		}
		unusable = !problem.Warning
	}
	secret = v.IsSecret()
	within := func(key, v *value.Value) {
		f, s := d.inspect(decl, key, v)
		unusable, secret = unusable || f, secret || s
	}
	for _, item := range v.Items {
		within(key, item)
	}
	for _, e := range v.Entries {
		within(key, e.Key)
		within(e.Key, e.Value)
	}
	if v.IsSecret() {
		d.report.Secrets.Add(v.Text)
	}
	if secret {
		d.report.Secrets.UsedAt(key.Pos)
		d.report.Secrets.UsedAt(v.Pos)
	}
	return unusable, secret
}

func (d *decoder) wrongType(s *param.Spec, decl *source.Decl, whole *value.Value, m *ptype.Mismatch) {
	var e *report.Entry
	switch {
	case m.Problem != "":
		e = d.report.Errorf(report.WrongType, m.Value.Pos, "%s %s", s.Key(), m.Problem)
		var keys []string
		for _, f := range m.Type.Fields {
			keys = append(keys, f.Key)
		}
		e.In(decl).Hint("Its keys are %s.", strings.Join(keys, ", "))
		return
	case m.Value != whole:
		e = d.report.Errorf(report.WrongType, m.Value.Pos, "within %s, this must be %s, not %s", s.Key(), m.Type.Spelled(), m.Value.Describe())
	default:
		m.Type = s.Type
		e = d.report.Errorf(report.WrongType, m.Value.Pos, "%s must be %s, not %s", s.Key(), s.Type.Spelled(), m.Value.Describe())
	}
	e.In(decl)
	switch forms := m.Type.Forms(); {
	case m.Value.Is(value.Hash) && m.Value != whole && m.Type.Core().Base == ptype.String:
		e.Hint(`YAML reads text that holds ": " as a hash. Put it in quotes.`)
	case m.Value.Is(value.String) && m.Value.Text == "" && m.Value != whole && m.Type.Core().Base == ptype.String:
		e.Hint(`For nginx's empty string, write "''".`)
	case len(forms) > 1:
		e.Hint("Any of these would do:\n- %s", strings.Join(forms, "\n- "))
	case m.Value == whole && s.Example() != "":
		e.Hint("For example, %s: %s", s.Key(), s.Example())
	default:
		e.Hint("It takes %s.", forms[0])
	}
}

// withoutRepeats reports the titles that are repeated, and keeps of each what Puppet does.
func (d *decoder) withoutRepeats(entries []value.Entry, what string) []value.Entry {
	return value.Distinct(entries, func(first, again value.Entry) { d.repeated(first, again, what) })
}

func (d *decoder) repeated(first, again value.Entry, what string) {
	if value.Equal(first.Value, again.Value) {
		d.report.Warnf(report.Repeated, again.Key.Pos, "%s %q is given twice, the same both times", what, again.Key.Text).
			Also(first.Key.Pos, "first given here")
		return
	}
	d.report.Waivablef(report.Repeated, again.Key.Pos, "%s %q is given twice", what, again.Key.Text).
		Also(first.Key.Pos, "first given here").
		Hint("Puppet would keep the last without a word. Remove one, or join them.")
}
