package manifest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/syntax"
	"github.com/nginxgen/nginxgen/source"
)

// This file runs what manifests ask of the nginx module.

func (e *evaluator) isForNginx(typeName string) bool { return e.Module.ResourceType(typeName) != "" }

// isNginxClass reports whether a class is the module's, and not one that the user adds to it.
func (e *evaluator) isNginxClass(name string) bool {
	return name == "nginx" || strings.HasPrefix(name, "nginx::") && e.definition(syntax.Class, name) == nil
}

// hieraEntries looks up, from a scope, every key that starts with prefix.
func (e *evaluator) hieraEntries(prefix string, s *scope) []value.Entry {
	outer := e.scope
	e.scope = s
	e.Hiera.Refresh()
	entries := e.Hiera.Entries(prefix)
	e.scope = outer
	return entries
}

func (e *evaluator) includeNginx(name string, params []value.Entry, pos source.Pos) *class {
	c := e.classes[name]
	if c == nil {
		c = e.add(name, nil, pos)
	}
	if e.uncertainty == nil {
		c.uncertainty = nil
	}
	switch name {
	case "nginx", "nginx::config":
		e.configureNginx(c, name, params, pos)
		if c.pending && name == "nginx" {
			c.pending, e.nginxValues = false, nil
			e.nginxData, e.nginxDefaults = e.hieraEntries("nginx::", c.scope), c.scope.allDefaults()
		}
	case "nginx::params", "nginx::package", "nginx::service":
	default:
		if !strings.HasPrefix(name, "nginx::package::") {
			e.incomplete = true
			e.report.Warnf(report.MissingClass, pos, "%q is no class of the nginx module, so whatever it declares is missing", name).
				Hint("Give its manifest as an input.")
		}
	}
	c.pending = false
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
	declared, data := value.NewHash(e.nginxParams, source.Pos{}), e.nginxData
	if data == nil {
		data = e.hieraEntries("nginx::", e.node)
	}
	fromHiera := slices.DeleteFunc(slices.Clone(data), func(entry value.Entry) bool {
		name := strings.TrimPrefix(entry.Key.Text, "nginx::")
		return cmp.Or(declared.Get(entry.Key.Text), declared.Get(name)) != nil || e.lookedUp[entry.Key.Text] && !e.Module.Takes(name)
	})
	return Declarations{
		Class: append(fromHiera, e.nginxParams...), Settings: e.hieraEntries("nginxgen::", e.node),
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

// moduleDeclares reports whether the module has made a resource by now: for the class,
// from its collections, or within another resource.
func (e *evaluator) moduleDeclares(ref reference) bool {
	if e.isForNginx(ref.typeName) && e.withinNginxResource(ref) {
		return true
	}
	if nginx := e.classes["nginx"]; nginx == nil || nginx.pending {
		return false
	}
	if collection := e.Module.Collection(ref.typeName); collection != "" {
		return e.nginxVariable(collection, source.Pos{}).Get(ref.title) != nil
	}
	e.nginxVariable("conf_dir", source.Pos{})
	return e.Module.Declares(ref.typeName, ref.title, e.nginxValues)
}

// withinNginxResource reports whether a server or an upstream that has run holds ref.
// As defined types, they run only after all classes.
func (e *evaluator) withinNginxResource(ref reference) bool {
	parameter := map[string]string{"nginx::resource::location": "locations", "nginx::resource::upstream::member": "members"}[ref.typeName]
	if e.generation == 0 || parameter == "" || !e.spend(len(e.resources)/16, source.Pos{}) {
		return false
	}
	holds := func(title string, params *value.Value) bool {
		return params.Dig(parameter, ref.title) != nil ||
			parameter == "locations" && ref.title == title+"-default" && !params.Get("use_default_location").IsFalse()
	}
	parent := map[string]string{"locations": "nginx::resource::server", "members": "nginx::resource::upstream"}[parameter]
	if e.classes["nginx"] != nil && slices.ContainsFunc(e.nginxVariable(e.Module.Collection(parent), source.Pos{}).Entries, func(d value.Entry) bool { return holds(d.Key.Text, d.Value) }) {
		return true
	}
	return slices.ContainsFunc(e.resources, func(r *resource) bool {
		return r.ran && r.typeName == parent && holds(r.title.Text, &value.Value{Entries: r.params})
	})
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

// fileResources returns the resources that write files, and the changes to such
// resources as the module may have declared.
func (e *evaluator) fileResources() (files []Resource) {
	for _, r := range e.resources {
		if WritesFile(r.typeName) && !r.virtual && e.exhausted == nil {
			files = append(files, Resource{Type: r.typeName, Title: r.title, Params: r.params, Uncertainty: r.uncertainty})
		}
	}
	amend := func(ref reference, c change) {
		if (ref.typeName == "file" || ref.typeName == "concat") && e.byRef[ref] == nil && len(c.params) > 0 {
			files = append(files, Resource{Type: "file", Title: value.NewString(ref.title, c.pos), Params: c.params, Uncertainty: c.uncertainty, Amends: true})
		}
	}
	for _, o := range e.overrides {
		amend(o.target, o.change)
	}
	for _, c := range e.collectors {
		if title := cmp.Or(c.equals.Get("title"), c.equals.Get("path")); title != nil && !c.found {
			amend(reference{c.typeName, title.Text}, c.change)
		}
	}
	return files
}
