package manifest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/limit"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/syntax"
	"github.com/nginxgen/nginxgen/source"
)

// A reference names a resource: Type[title].
type reference struct{ typeName, title string }

// A resource is one that has been declared, of any type.
type resource struct {
	typeName string
	title    *value.Value
	// params may hold the key *, for a splat that is unknown.
	params []value.Entry
	// tags are those that it has beyond its type, its title and its parameter tag.
	tags []string
	// scope is where it was declared.
	scope       *scope
	uncertainty *value.Problem
	// virtual is set until it is realized, and ran once its defined type has run.
	virtual, ran bool
	// generation counts the defined types that led to it.
	generation int
	exported   bool
	// origin is set if another host exported it.
	origin *Export
}

// A form says whether a declaration takes effect at once.
type form uint8

const (
	realized form = iota
	virtual       // @, until it is realized or collected
	exported      // @@, for any host to collect
)

// formOf returns the form of the signs before a type, and the type without them.
func formOf(typeName string) (form, string) {
	name := strings.TrimLeft(typeName, "@")
	return form(min(len(typeName)-len(name), int(exported))), name
}

func (r *resource) param(name string) *value.Value { return value.Last(r.params, name) }

// references returns what a value such as File['a', 'b'] refers to.
func references(v *value.Value) []reference {
	var refs []reference
	for _, item := range value.Flatten(v.List()) {
		typeName, _, _ := strings.Cut(item.Text, "[")
		for _, title := range value.Flatten(item.Items) {
			refs = append(refs, reference{presentName(typeName), title.Text})
		}
	}
	return refs
}

func presentName(typeName string) string {
	return strings.Replace(syntax.NormalName(typeName), "nginx::resource::vhost", "nginx::resource::server", 1)
}

func (e *evaluator) definedType(name string) *syntax.Definition {
	return e.definition(syntax.Define, name)
}

// attributes evaluates a resource's body, with each splat opened.
func (e *evaluator) attributes(list []syntax.Attribute) []value.Entry {
	params := make([]value.Entry, 0, len(list))
	for _, a := range list {
		switch v := e.eval(a.Value); {
		case a.Name.Text != "*":
			params = append(params, value.Entry{Key: a.Name, Value: v})
		case v.Is(value.Hash):
			params = append(params, v.Entries...)
		default:
			params = append(params, unknownSplat(v, a.Name.Pos))
		}
	}
	return params
}

// unknownSplat stands for parameters that should have come from the hash v.
func unknownSplat(v *value.Value, pos source.Pos) value.Entry {
	return value.Entry{
		Key:   value.NewString("*", pos),
		Value: failed(pos, []*value.Value{v}, "parameters must be a hash, not %s", v.Describe()),
	}
}

func (e *evaluator) resourceExpression(x *syntax.Resource) *value.Value {
	typ := e.eval(x.Type)
	type body struct {
		title  *value.Value
		params []value.Entry
	}
	var bodies []body
	var defaults []value.Entry
	for _, b := range x.Bodies {
		titles, params := e.eval(b.Title), e.attributes(b.Attributes)
		for _, title := range value.Flatten([]*value.Value{titles}) {
			if title.Is(value.Default) {
				defaults = params
			} else {
				bodies = append(bodies, body{placedAt(title, b.Title.Position()), params})
			}
		}
	}
	var declared []*value.Value
	how, _ := formOf(x.Signs)
	for _, b := range bodies {
		e.declare(typ, b.title, value.Overlay(defaults, b.params), how)
		declared = append(declared, parameterized(typ.As(value.Type, typ.Text), []*value.Value{b.title}))
	}
	return value.NewArray(declared, x.Pos)
}

// declare makes one resource, or for the type class, includes one.
func (e *evaluator) declare(typ, title *value.Value, params []value.Entry, how form) {
	const stepsForOne = 25
	pos := title.Pos.Or(typ.Pos)
	if !e.spend(stepsForOne+len(params), pos) {
		return
	}
	if typ.Is(value.Unknown) || typ.Text == "class" && title.Is(value.Unknown) {
		e.reportUnknownName(cmp.Or(typ.Problem(), title.Problem()), pos)
		return
	}
	if typ.Text == "class" {
		e.include(title.Text, params, pos)
		return
	}
	typeName, forNginx := e.nginxType(syntax.NormalName(typ.Text), typ.Pos)
	if forNginx && how != exported && !e.certain(pos) {
		return
	}
	r := &resource{
		typeName: typeName, title: title, params: value.Overlay(e.scope.owner().defaultsFor(typeName), params),
		scope: e.scope.owner(), uncertainty: e.uncertainty, virtual: how != realized, exported: how == exported, generation: e.generation,
	}
	e.record(r)
}

// record adds a resource to the catalog, unless it is there.
func (e *evaluator) record(r *resource) {
	ref := reference{r.typeName, r.title.Text}
	first := e.byRef[ref]
	certain := first != nil && first.uncertainty == nil && r.uncertainty == nil
	if certain && (e.isForNginx(r.typeName) || e.definedType(r.typeName) != nil) && e.repeats(first, r) {
		return
	}
	if first == nil || first.uncertainty != nil {
		e.byRef[ref] = r
	}
	e.resources = append(e.resources, r)
}

// repeats reports, and returns, whether two resources of one title clash. The
// parent of a location or a member scopes its title.
func (e *evaluator) repeats(first, again *resource) bool {
	parent := map[string]string{"nginx::resource::location": "server", "nginx::resource::upstream::member": "upstream"}[first.typeName]
	if first.title.Is(value.Unknown) || !value.Equal(first.param(parent), again.param(parent)) {
		return false
	}
	severity := diag.Error
	if value.Equal(value.NewHash(first.params, source.Pos{}), value.NewHash(again.params, source.Pos{})) {
		severity = diag.Warning
	}
	e.report.Add(severity, report.Repeated, again.title.Pos, "%s %q is declared twice", again.typeName, again.title.Text).
		Also(first.title.Pos, "first declared here")
	return true
}

// finish runs defined types, as Puppet does once all classes have run, until
// they and the collectors have nothing more to add.
func (e *evaluator) finish() {
	for progress := true; progress && e.exhausted == nil; {
		e.applyOverrides(false)
		progress = e.runCollectors()
		for _, r := range slices.Clone(e.resources) {
			if !r.ran && !r.virtual {
				r.ran, progress = true, true
				e.runDefinedType(r)
			}
		}
	}
	e.applyOverrides(true)
}

func (e *evaluator) runDefinedType(r *resource) {
	if e.isForNginx(r.typeName) {
		return
	}
	outer := e.uncertainty
	defer func() { e.uncertainty = outer }()
	e.uncertainty = cmp.Or(outer, r.uncertainty)
	d := e.definedType(r.typeName)
	if d == nil {
		if !strings.HasPrefix(r.typeName, "nginx::") { // those were reported where they were declared
			e.reportMissing(syntax.Define, r.typeName, r.title.Pos)
		}
		return
	}
	if r.generation >= limit.Calls {
		e.exhaust(r.title.Pos, "defined types nest deeper than the limit of %d; does one declare itself?", limit.Calls)
		return
	}
	e.generation = r.generation + 1
	inner := r.scope.inner(nil)
	inner.resource, inner.fromPeer = r, r.origin != nil
	e.within(inner, r.title.Pos, func() *value.Value { return e.runBody(d, r.title, r.params, r.title.Pos) })
	var defaults []value.Entry
	for _, p := range d.Parameters {
		if v := inner.variables[p.Name]; !v.Is(value.Null) && p.Default != nil && r.param(p.Name).Is(value.Null) {
			defaults = append(defaults, value.Entry{Key: value.NewString(p.Name, p.Pos), Value: v})
		}
	}
	r.params = value.Overlay(r.params, defaults) // collectors see them from now on
}
