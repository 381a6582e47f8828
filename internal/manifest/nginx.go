package manifest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/decode"
	"github.com/nginxgen/nginxgen/internal/report"
	"github.com/nginxgen/nginxgen/internal/source"
	"github.com/nginxgen/nginxgen/internal/value"
)

// This file stands in for the nginx module, whose own manifests are never run.

func (e *evaluator) includeNginx(name string, params []value.Entry, pos source.Pos) *class {
	c := e.classes[name]
	if c == nil {
		c = &class{scope: &scope{outer: e.node, caller: e.scope.owner()}, pos: pos, doubt: e.doubt}
		e.classes[name] = c
	}
	if e.doubt == nil {
		c.doubt = nil
	}
	switch name {
	case "nginx", "nginx::config":
		e.configureNginx(c, name, params, pos)
	case "nginx::params", "nginx::package", "nginx::service":
	default:
		if !strings.HasPrefix(name, "nginx::package::") {
			e.report.Warnf(report.MissingClass, pos, "%q is no class of the nginx module, so whatever it declares is missing", name).
				Hint("Give its manifest as an input.")
		}
	}
	// A class that inherits this one sees its variables.
	if name == "nginx::params" && c.scope.variables == nil {
		c.scope.variables = decode.ClassValues(decode.Input{Facts: e.Facts.Values, ConfDir: e.ConfDir})
	}
	return c
}

func (e *evaluator) configureNginx(c *class, name string, params []value.Entry, pos source.Pos) {
	params = slices.DeleteFunc(slices.Clone(params), func(p value.Entry) bool {
		s := decode.Kind("nginx").Spec(p.Key.Text)
		return decode.IsMetaparameter(p.Key.Text) || s != nil && s.Ignored || p.Value.Is(value.Null) && p.Value.Flaw() == nil
	})
	if len(params) == 0 || !e.certain(pos) {
		return
	}
	if c.configured {
		e.report.Errorf(report.Repeated, pos, "the class %s is declared twice", name).Also(c.pos, "first declared here")
		return
	}
	c.configured, c.pos, e.nginxValues = true, pos, nil
	for _, p := range e.located(params) {
		if name != "nginx" {
			p.Key = p.Key.As(value.String, name+"::"+p.Key.Text)
		}
		e.nginxParams = append(e.nginxParams, p)
	}
}

// classInput returns the class's parameters: the manifest's, over Hiera's.
func (e *evaluator) classInput() decode.Input {
	declared := value.NewHash(e.nginxParams, source.Pos{})
	fromHiera := slices.DeleteFunc(e.Hiera.Entries("nginx::"), func(entry value.Entry) bool {
		return cmp.Or(declared.Get(entry.Key.Text), declared.Get(strings.TrimPrefix(entry.Key.Text, "nginx::"))) != nil
	})
	return decode.Input{
		Class: append(fromHiera, e.nginxParams...), Settings: e.Hiera.Entries("nginxgen::"),
		Facts: e.Facts.Values, ConfDir: e.ConfDir,
	}
}

func (e *evaluator) nginxVariable(name string, pos source.Pos) *value.Value {
	if e.nginxValues == nil {
		e.nginxValues = map[string]*value.Value{} // for Hiera's data that refers back to the class
		in := e.classInput()
		e.nginxValues = decode.ClassValues(in)
		for _, p := range in.Class {
			key := strings.TrimPrefix(p.Key.Text, "nginx::")
			if e.nginxValues[key] == nil || p.Value.Flaw() != nil {
				e.nginxValues[key] = p.Value
			}
		}
	}
	return cmp.Or(e.nginxValues[name], beyond(pos, "nginxgen does not know $nginx::%s", name))
}

// declaresInHiera reports whether the class's collections hold a resource.
func (e *evaluator) declaresInHiera(ref reference) bool {
	kind, _ := decode.ResourceKind(ref.typeName)
	if kind == nil || e.classes["nginx"] == nil {
		return false
	}
	for _, s := range decode.Kind("nginx").Specs {
		if s.Of == kind && s.IsCollection() {
			return e.nginxVariable(s.Name, source.Pos{}).Get(ref.title) != nil
		}
	}
	return false
}

// located gives the position of its parameter to each value that has none, as
// a fact does not. A splat that is unknown is reported, since it could be anything.
func (e *evaluator) located(params []value.Entry) []value.Entry {
	var placed []value.Entry
	for _, p := range params {
		if p.Key.Text == "*" {
			p.Value.Flaw().Report(e.report).Also(p.Key.Pos, "it reaches nginx here")
			continue
		}
		e.read(p.Key.Pos, p.Value)
		placed = append(placed, value.Entry{Key: p.Key, Value: p.Value.Map(func(v *value.Value) *value.Value { return placedAt(v, p.Key.Pos) })})
	}
	return placed
}

func placedAt(v *value.Value, pos source.Pos) *value.Value {
	if v.Pos.Known() {
		return v
	}
	placed := *v
	placed.Pos = pos
	return &placed
}

// nginxResources returns the declarations for nginx, in the order that they were made.
func (e *evaluator) nginxResources() []decode.Resource {
	var declared []decode.Resource
	for _, r := range e.resources {
		if kind, _ := decode.ResourceKind(r.typeName); kind != nil && !r.virtual && e.exhausted == nil {
			declared = append(declared, decode.Resource{Kind: kind, Title: r.title, Params: e.located(r.params), Ambient: r.scope.ambient()})
		}
	}
	return declared
}

// nginxType returns today's name of a resource type, and whether it is the module's.
func (e *evaluator) nginxType(typeName string, pos source.Pos) (string, bool) {
	kind, old := decode.ResourceKind(typeName)
	switch {
	case old:
		e.report.Warnf(report.OldName, pos, "%s is now called nginx::resource::%s", typeName, kind.Name)
		return "nginx::resource::" + kind.Name, true
	case kind == nil && strings.HasPrefix(typeName, "nginx::") && e.definedType(typeName) == nil:
		e.report.Errorf(report.Unsupported, pos, "the nginx module has no type %q", typeName).Suggest(typeName, decode.ResourceTypes())
	}
	return typeName, kind != nil
}
