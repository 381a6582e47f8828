package manifest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/syntax"
	"github.com/nginxgen/nginxgen/source"
)

// This file holds the functions that declare resources, or ask about them.

// createResources is create_resources(type, resources, defaults), or
// ensure_resources, which passes over those that are declared already.
func (e *evaluator) createResources(c *invocation) *value.Value {
	once := strings.HasSuffix(c.name, "ensure_resources")
	typ, resources, defaults := c.arg(0), c.arg(1), c.arg(2)
	how, name := formOf(typ.Text)
	if !typ.Is(value.Unknown) {
		typ = typ.As(value.String, name)
	}
	if !resources.Is(value.Hash) {
		cause := failed(c.Pos, []*value.Value{resources}, "resources must be a hash, not %s", resources.Describe())
		e.speculate(cause, func() {
			e.declare(typ, placedAt(cause.As(value.Unknown, ""), c.Pos), []value.Entry{unknownSplat(cause, c.Pos)}, how)
		})
	}
	for _, entry := range resources.Entries {
		if !once || e.byRef[reference{presentName(name), entry.Key.Text}] == nil {
			e.declare(typ, placedAt(entry.Key, c.Pos), value.Overlay(paramsOf(defaults, c.Pos), paramsOf(entry.Value, c.Pos)), how)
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
		if typ.Text == "class" && e.classes[syntax.NormalName(title.Text)] != nil || e.moduleDeclares(ref) {
			continue
		}
		if first == nil || first.uncertainty != nil || slices.ContainsFunc(params, differs) {
			e.declare(typ, placedAt(title, c.Pos), params, realized)
		}
	}
	return nil
}

// ensurePackages declares packages, which a later defined() may ask for.
func (e *evaluator) ensurePackages(c *invocation) *value.Value {
	names := value.Flatten(c.arg(0).List())
	for _, entry := range c.arg(0).Entries {
		names = append(names, entry.Key)
	}
	for _, name := range names {
		if first := e.byRef[reference{"package", name.Text}]; name.IsScalar() && (first == nil || first.uncertainty != nil) {
			e.declare(value.NewString("package", c.Pos), placedAt(name, c.Pos), nil, realized)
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
			if i := strings.LastIndex(name, "::"); v == nil && i > 1 { // here alone, a class also has the variables around it
				if class := e.classes[syntax.NormalName(name[1:i])]; class != nil && class.scope.variables["title"] != nil {
					v = e.lookup(class.scope, arg.Text[i+2:], c.Pos)
				}
			}
			if v == nil {
				v = e.omitted([]string{strings.TrimPrefix(arg.Text[1:], "::")}, c.Pos)
			}
			note(v != nil, v.Problem())
		case len(arg.Items) == 0:
			known := strings.HasPrefix(name+"::", "nginx::") || cmp.Or(e.definition(syntax.Class, name), e.definedType(name)) != nil
			note(known, nil)
			module, _, qualified := strings.Cut(name, "::")
			note(!qualified || !e.Modules.holds(module), beyond(c.Pos, "whether %q exists depends on modules that nginxgen cannot see", arg.Text).Problem())
		}
		for _, ref := range references(arg) {
			if class := e.classes[syntax.NormalName(ref.title)]; ref.typeName == "class" && class != nil {
				note(true, class.uncertainty)
			} else if r := e.byRef[ref]; r != nil {
				note(true, r.uncertainty)
			} else {
				note(e.moduleDeclares(ref), nil)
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
