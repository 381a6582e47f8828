package manifest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/limit"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/syntax"
)

// A reference names a resource: Type[title].
type reference struct{ typeName, title string }

// A resource is one that has been declared, of any type.
type resource struct {
	typeName string
	title    *value.Value
	// params may hold the key *, for a splat that is unknown.
	params []value.Entry
	// scope is where it was declared.
	scope       *scope
	uncertainty *value.Problem
	// virtual is set until it is realized, and ran once its defined type has run.
	virtual, ran bool
	// generation counts the defined types that led to it.
	generation int
}

func (r *resource) param(name string) *value.Value {
	return value.NewHash(r.params, r.title.Pos).Get(name)
}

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
	for _, b := range bodies {
		if !x.Exported { // an exported resource is for other hosts
			e.declare(typ, b.title, value.Overlay(defaults, b.params), x.Virtual)
		} else if strings.HasPrefix(presentName(typ.Text), "nginx::") {
			e.report.Warnf(report.Unsupported, x.Pos, "this resource is exported, and nginxgen collects none, not even on this host").
				Hint("List it in the data of the hosts that need it, or give them a compiled catalog.")
		}
		declared = append(declared, parameterized(typ.As(value.Type, typ.Text), []*value.Value{b.title}))
	}
	return value.NewArray(declared, x.Pos)
}

// declare makes one resource, or for the type class, includes one.
func (e *evaluator) declare(typ, title *value.Value, params []value.Entry, virtual bool) {
	const stepsForOne = 25
	pos := title.Pos.Or(typ.Pos)
	if !e.spend(stepsForOne+len(params), pos) {
		return
	}
	if typ.Is(value.Unknown) || typ.Text == "class" && title.Is(value.Unknown) {
		e.warnOfUnknownName(cmp.Or(typ.Problem(), title.Problem()), pos)
		return
	}
	if typ.Text == "class" {
		e.include(title.Text, params, pos)
		return
	}
	typeName, forNginx := e.nginxType(syntax.NormalName(typ.Text), typ.Pos)
	if forNginx && !e.certain(pos) {
		return
	}
	r := &resource{
		typeName: typeName, title: title, params: value.Overlay(e.scope.owner().defaultsFor(typeName), params),
		scope: e.scope.owner(), uncertainty: e.uncertainty, virtual: virtual, generation: e.generation,
	}
	ref := reference{typeName, title.Text}
	first := e.byRef[ref]
	if first != nil && forNginx && e.repeats(first, r) {
		return
	}
	if first == nil || first.uncertainty != nil {
		e.byRef[ref] = r
	}
	e.resources = append(e.resources, r)
}

func (e *evaluator) warnOfUnknownName(cause *value.Problem, pos source.Pos) {
	e.report.Warnf(report.MissingClass, pos, "the name of this class or type is not known, so whatever it declares for nginx is missing").
		Also(cause.Pos, "%s", cause.Message)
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
		e.runCollectors()
		progress = false
		for _, r := range slices.Clone(e.resources) {
			if !r.ran && !r.virtual {
				r.ran, progress = true, true
				e.runDefinedType(r)
			}
		}
	}
	e.applyOverrides(true)
	e.reportUnmetCollectors()
}

func (e *evaluator) runDefinedType(r *resource) {
	d := e.definedType(r.typeName)
	if d == nil {
		return
	}
	if r.generation >= limit.Calls {
		e.exhaust(r.title.Pos, "defined types nest deeper than the limit of %d; does one declare itself?", limit.Calls)
		return
	}
	outer := e.uncertainty
	e.uncertainty, e.generation = cmp.Or(outer, r.uncertainty), r.generation+1
	e.within(&scope{outer: e.node, caller: r.scope}, r.title.Pos, func() *value.Value { return e.runBody(d, r.title, r.params, r.title.Pos) })
	e.uncertainty = outer
}

// createResources is create_resources(type, resources, defaults), or
// ensure_resources, which passes over those that are declared already.
func (e *evaluator) createResources(c *invocation) *value.Value {
	once := strings.HasSuffix(c.name, "ensure_resources")
	typ, resources, defaults := c.arg(0), c.arg(1), c.arg(2)
	name, virtual := strings.CutPrefix(typ.Text, "@")
	if strings.HasPrefix(name, "@") {
		return nil
	}
	if !typ.Is(value.Unknown) {
		typ = typ.As(value.String, name)
	}
	if !resources.Is(value.Hash) {
		cause := failed(c.Pos, []*value.Value{resources}, "resources must be a hash, not %s", resources.Describe())
		e.speculate(cause, func() {
			e.declare(typ, placedAt(cause.As(value.Unknown, ""), c.Pos), []value.Entry{unknownSplat(cause, c.Pos)}, virtual)
		})
	}
	for _, entry := range resources.Entries {
		if !once || e.byRef[reference{presentName(name), entry.Key.Text}] == nil {
			e.declare(typ, placedAt(entry.Key, c.Pos), value.Overlay(paramsOf(defaults, c.Pos), paramsOf(entry.Value, c.Pos)), virtual)
		}
	}
	return nil
}

func paramsOf(hash *value.Value, pos source.Pos) []value.Entry {
	if hash.Is(value.Hash) || hash.Is(value.Null) {
		return hash.Pairs()
	}
	return []value.Entry{unknownSplat(hash, hash.Pos.Or(pos))}
}

// ensureResource declares each title, unless it is there with those parameters.
func (e *evaluator) ensureResource(c *invocation) *value.Value {
	typ, params := c.arg(0), paramsOf(c.arg(2), c.Pos)
	for _, title := range value.Flatten([]*value.Value{c.arg(1)}) {
		ref := reference{presentName(typ.Text), title.Text}
		first := e.byRef[ref]
		differs := func(p value.Entry) bool { return !value.Equal(first.param(p.Key.Text), p.Value) }
		if typ.Text == "class" && e.classes[syntax.NormalName(title.Text)] != nil || e.declaresInHiera(ref) {
			continue
		}
		if first == nil || first.uncertainty != nil || slices.ContainsFunc(params, differs) {
			e.declare(typ, placedAt(title, c.Pos), params, false)
		}
	}
	return nil
}

// defined reports whether any argument names something that exists.
func (e *evaluator) defined(c *invocation) *value.Value {
	result := value.NewBool(false, c.Pos)
	note := func(exists bool, uncertainty *value.Problem) {
		if exists && uncertainty == nil {
			result = value.NewBool(true, c.Pos)
		} else if exists && !result.IsTrue() {
			result = value.NewUnknown(*uncertainty)
		}
	}
	for _, arg := range value.Flatten(c.Args) {
		name := syntax.NormalName(arg.Text)
		switch {
		case arg.Is(value.Unknown):
			note(true, arg.Problem())
		case strings.HasPrefix(name, "$"):
			v := e.lookup(e.scope, arg.Text[1:], c.Pos)
			note(v != nil, v.Problem())
		case len(arg.Items) == 0:
			known := strings.HasPrefix(name+"::", "nginx::") || cmp.Or(e.definition(syntax.Class, name), e.definedType(name)) != nil
			note(known, nil)
			note(!e.Modules.holds(name), beyond(c.Pos, "whether %q exists depends on modules that nginxgen cannot see", arg.Text).Problem())
		}
		for _, ref := range references(arg) {
			if class := e.classes[syntax.NormalName(ref.title)]; ref.typeName == "class" && class != nil {
				note(true, class.uncertainty)
			} else if r := e.byRef[ref]; r != nil {
				note(true, r.uncertainty)
			} else {
				note(e.declaresInHiera(ref), nil)
			}
		}
	}
	return result
}

// getParam returns a parameter as it was given to a resource.
func (e *evaluator) getParam(c *invocation) *value.Value {
	for _, ref := range references(c.arg(0)) {
		if r := e.byRef[ref]; r != nil && r.uncertainty == nil && !c.arg(1).Is(value.Unknown) {
			return cmp.Or(r.param(c.arg(1).Text), r.param("*"), value.NewString("", c.Pos))
		}
	}
	return beyond(c.Pos, "getparam asks for a resource that nginxgen has not seen declared")
}
