package manifest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/internal/base/value"
)

// This file runs what manifests ask of the nginx module.

func (e *evaluator) isForNginx(typeName string) bool { return e.Module.ResourceType(typeName) != "" }

func (e *evaluator) includeNginx(name string, params []value.Entry, pos source.Pos) *class {
	c := e.classes[name]
	if c == nil {
		c = &class{scope: &scope{outer: e.node, caller: e.scope.owner()}, pos: pos, uncertainty: e.uncertainty}
		e.classes[name] = c
	}
	if e.uncertainty == nil {
		c.uncertainty = nil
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
		c.scope.variables = e.Module.Variables(Declarations{})
	}
	return c
}

func (e *evaluator) configureNginx(c *class, name string, params []value.Entry, pos source.Pos) {
	params = slices.DeleteFunc(slices.Clone(params), func(p value.Entry) bool {
		return IsMetaparameter(p.Key.Text) || e.Module.Ignores(p.Key.Text) || p.Value.Is(value.Null) && p.Value.Problem() == nil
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
func (e *evaluator) classInput() Declarations {
	declared := value.NewHash(e.nginxParams, source.Pos{})
	fromHiera := slices.DeleteFunc(e.Hiera.Entries("nginx::"), func(entry value.Entry) bool {
		return cmp.Or(declared.Get(entry.Key.Text), declared.Get(strings.TrimPrefix(entry.Key.Text, "nginx::"))) != nil
	})
	return Declarations{
		Class: append(fromHiera, e.nginxParams...), Settings: e.Hiera.Entries("nginxgen::"),
	}
}

func (e *evaluator) nginxVariable(name string, pos source.Pos) *value.Value {
	if e.nginxValues == nil {
		e.nginxValues = map[string]*value.Value{} // for Hiera's data that refers back to the class
		in := e.classInput()
		e.nginxValues = e.Module.Variables(in)
		for _, p := range in.Class {
			key := strings.TrimPrefix(p.Key.Text, "nginx::")
			if e.nginxValues[key] == nil || p.Value.Problem() != nil {
				e.nginxValues[key] = p.Value
			}
		}
	}
	return cmp.Or(e.nginxValues[name], beyond(pos, "nginxgen does not know $nginx::%s", name))
}

// declaresInHiera reports whether the class's collections hold a resource.
func (e *evaluator) declaresInHiera(ref reference) bool {
	collection := e.Module.Collection(ref.typeName)
	return collection != "" && e.classes["nginx"] != nil && e.nginxVariable(collection, source.Pos{}).Get(ref.title) != nil
}

// located gives the position of its parameter to each value that has none, as
// a fact does not. A splat that is unknown is reported, since it could be anything.
func (e *evaluator) located(params []value.Entry) []value.Entry {
	var placed []value.Entry
	for _, p := range params {
		if p.Key.Text == "*" {
			p.Value.Problem().Report(e.report).Also(p.Key.Pos, "it reaches nginx here")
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
func (e *evaluator) nginxResources() []Resource {
	var declared []Resource
	for _, r := range e.resources {
		if e.isForNginx(r.typeName) && !r.virtual && e.exhausted == nil {
			declared = append(declared, Resource{Type: r.typeName, Title: r.title, Params: e.located(r.params), Defaults: r.scope.allDefaults()})
		}
	}
	return declared
}

// nginxType returns today's name of a resource type, and whether it is the module's.
func (e *evaluator) nginxType(typeName string, pos source.Pos) (string, bool) {
	today := e.Module.ResourceType(typeName)
	switch {
	case today != "" && today != typeName:
		e.report.Warnf(report.OldName, pos, "%s is now called %s", typeName, today)
	case today == "" && strings.HasPrefix(typeName, "nginx::") && e.definedType(typeName) == nil:
		e.report.Errorf(report.Unsupported, pos, "the nginx module has no type %q", typeName).Suggest(typeName, e.Module.ResourceTypes())
	}
	return cmp.Or(today, typeName), today != ""
}
