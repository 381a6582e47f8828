package manifest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/function"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/syntax"
	"github.com/nginxgen/nginxgen/source"
)

// A class is one that has been included.
type class struct {
	scope *scope
	pos   source.Pos
	// uncertainty is set if it may not have been included after all.
	uncertainty *value.Problem
	// missing is set if its definition was not found, and configured if it was
	// declared with parameters.
	missing, configured bool
	// params are those that it was declared with, and pending is set until it runs.
	params  []value.Entry
	pending bool
}

// include runs a class, unless it has run. params is nil for a plain include.
func (e *evaluator) include(name string, params []value.Entry, pos source.Pos) *class {
	name = syntax.NormalName(name)
	if e.isNginxClass(name) {
		return e.includeNginx(name, params, pos)
	}
	c := e.add(name, params, pos)
	if !c.pending {
		return c
	}
	if e.uncertainty != nil && c.uncertainty == nil { // it is still to run for certain, later
		waiting := c
		c = &class{scope: waiting.scope.container.inner(waiting.scope.tags), pos: pos, uncertainty: e.uncertainty, params: waiting.params}
		c.scope.className, e.classes[name] = name, c
		defer func() { e.classes[name] = waiting }()
	}
	c.pending = false
	d := e.definition(syntax.Class, name)
	c.missing = d == nil
	if c.missing {
		e.reportMissing(syntax.Class, name, pos)
		return c
	}
	if d.Parent != "" {
		e.within(c.scope.container, pos, func() *value.Value { return e.inherit(c, d) })
	}
	e.within(c.scope, pos, func() *value.Value { return e.runBody(d, value.NewString(name, pos), c.params, c.pos) })
	return c
}

// add puts a class and its parents in the catalog without running them, as Puppet does
// with all those of one include before it runs the first.
func (e *evaluator) add(name string, params []value.Entry, pos source.Pos) *class {
	c := e.classes[name]
	switch {
	case c == nil || c.uncertainty != nil && e.uncertainty == nil:
		tags := tagsOf(append(value.NewHash(params, pos).Get("tag").Texts(), "class", name)...)
		c = &class{scope: e.scope.inner(tags), pos: pos, uncertainty: e.uncertainty, params: params, pending: true}
		c.scope.className, e.classes[name] = name, c
		if d := e.definition(syntax.Class, name); d != nil && d.Parent != "" && !e.isNginxClass(syntax.NormalName(d.Parent)) {
			e.add(syntax.NormalName(d.Parent), nil, d.Pos)
		}
	case len(params) > 0 && e.uncertainty == nil && !c.missing:
		e.report.Errorf(report.Repeated, pos, "the class %q is declared with parameters after it was included", name).Also(c.pos, "first included here")
	}
	return c
}

// includeEach adds every class, and then runs each. A class's value is its parameters.
func (e *evaluator) includeEach(classes []value.Entry) {
	for _, c := range classes {
		if name := syntax.NormalName(c.Key.Text); !e.isNginxClass(name) {
			e.add(name, c.Value.Pairs(), c.Key.Pos)
		} else if len(c.Value.Pairs()) > 0 {
			e.include(name, c.Value.Entries, c.Key.Pos)
		} else if name == "nginx" && e.classes[name] == nil {
			e.add(name, nil, c.Key.Pos)
		}
	}
	for _, c := range classes {
		e.include(c.Key.Text, nil, c.Key.Pos)
	}
}

// inherit runs the parent of c, and puts its variables and defaults under c's.
func (e *evaluator) inherit(c *class, d *syntax.Definition) *value.Value {
	parent := e.include(d.Parent, nil, d.Pos)
	for s := parent.scope; s != nil; s = s.outer {
		if s == c.scope {
			e.report.Errorf(report.Cycle, d.Pos, "the class %s inherits itself", d.Name)
			return nil
		}
	}
	c.scope.outer, c.scope.caller, c.missing = parent.scope, parent.scope, parent.missing
	return nil
}

// includeRequired includes a class that the caller named, and so must exist.
func (e *evaluator) includeRequired(name string) {
	if normal := syntax.NormalName(name); normal != "nginx" && e.definition(syntax.Class, normal) == nil {
		e.report.Errorf(report.MissingClass, source.Pos{}, "the class %q cannot be found", name).
			Hint("Give its manifest as an input, or its module's directory with --modulepath.")
		return
	}
	e.include(name, nil, source.Pos{})
}

// runBody binds the parameters of a class or a defined type, in the current
// scope, and runs it.
func (e *evaluator) runBody(d *syntax.Definition, title *value.Value, params []value.Entry, pos source.Pos) *value.Value {
	given := value.NewHash(params, pos)
	module, _, _ := strings.Cut(d.Name, "::")
	if e.scope.variables == nil {
		const ownVariables = 8
		e.scope.variables = make(map[string]*value.Value, len(d.Parameters)+ownVariables)
	}
	e.scope.set("module_name", value.NewString(module, pos))
	e.scope.set("caller_module_name", cmp.Or(e.scope.container.find("module_name"), undef(pos)))
	// Hiera is asked first, so its data sees neither the title nor another parameter.
	values := make([]*value.Value, len(d.Parameters))
	for i, p := range d.Parameters {
		values[i] = given.Get(p.Name)
		if values[i].Is(value.Null) && d.Keyword == syntax.Class {
			values[i] = cmp.Or(e.askHiera(d.Name+"::"+p.Name, nil, p.Pos), values[i])
		}
	}
	e.scope.set("title", title)
	e.scope.set("name", cmp.Or(given.Get("name"), title))
	names := append(make([]string, 0, 1+len(d.Parameters)), "name")
	for i, p := range d.Parameters {
		v := values[i]
		if v.Is(value.Null) && p.Default != nil {
			if problem := v.Problem(); problem == nil || problem.Warning {
				v = nil
			}
		}
		e.bind(p, cmp.Or(v, given.Get("*")), d)
		names = append(names, p.Name)
	}
	for _, param := range params {
		name := param.Key.Text
		if IsMetaparameter(name) {
			e.scope.set(name, param.Value)
		} else if name != "*" && !slices.Contains(names, name) {
			e.report.Warnf(report.UnknownParameter, param.Key.Pos, "%s has no parameter %q, so Puppet would refuse it", d.Name, name).Suggest(name, names)
		}
	}
	return e.land(e.eval(d.Body), "return", "next", "break")
}

// bind sets one parameter of d in the current scope. A nil v takes its default.
func (e *evaluator) bind(p syntax.Parameter, v *value.Value, d *syntax.Definition) {
	switch {
	case v != nil:
	case p.Default != nil:
		v = e.eval(p.Default)
	default:
		problem := value.Problem{Code: report.MissingParameter, Pos: p.Pos, Message: report.Textf("nothing gives $%s a value", p.Name)}
		if d.Keyword == syntax.Class {
			problem.Hint = "Set " + d.Name + "::" + p.Name + " in Hiera."
		}
		v = value.NewUnknown(problem)
	}
	if p.Type != nil && !p.Rest {
		v = e.conform(v, e.evalType(p.Type), "$"+p.Name)
	}
	e.scope.set(p.Name, v)
}

// classVariable returns $class::name, or nil if it is not set.
func (e *evaluator) classVariable(className, name string, pos source.Pos) *value.Value {
	c := e.classes[className]
	switch {
	case className == "nginx" || className == "nginx::config":
		return e.nginxVariable(name, pos)
	case className == "settings" && name == "environment":
		return e.Facts.Variable(name)
	case className == "settings":
		return beyond(pos, "only the Puppet server knows $settings::%s", name)
	case className == "nginx::params":
		defaults := e.Module.Variables(Declarations{})
		return cmp.Or(defaults[name], beyond(pos, "nginxgen does not know $nginx::params::%s", name))
	case c != nil && !c.pending:
		if v := c.scope.member(name); v != nil || !c.missing {
			return v
		}
	case e.definition(syntax.Class, className) != nil:
		return nil
	}
	return beyond(pos, "$%s::%s belongs to a class that cannot be found", className, name)
}

// runNode runs the node that matches the host: by name, else by regex, else default.
func (e *evaluator) runNode() {
	certname := value.NewString(strings.ToLower(e.Facts.Certname()), source.Pos{})
	var nodes []*syntax.Definition
	for _, program := range e.Programs {
		nodes = append(nodes, slices.DeleteFunc(slices.Clone(program.Definitions), func(d *syntax.Definition) bool { return d.Keyword != syntax.Node })...)
	}
	if len(nodes) == 0 {
		return
	}
	e.reportRepeatedNodes(nodes)
	isDefault := func(host *value.Value) bool { return !host.Is(value.Regexp) && host.Text == "default" }
	e.node = e.top.inner(nil)
	e.node.isGlobal = true
	e.scope = e.node
	for _, matches := range []func(*value.Value) bool{
		func(host *value.Value) bool {
			return !host.Is(value.Regexp) && strings.EqualFold(host.Text, certname.Text)
		},
		func(host *value.Value) bool {
			return host.Is(value.Regexp) && certname.Text != "" && e.matchRegexp(certname, host).IsTrue()
		},
		func(host *value.Value) bool { return isDefault(host) && (certname.Text != "" || len(nodes) == 1) },
	} {
		if i := slices.IndexFunc(nodes, func(d *syntax.Definition) bool { return slices.ContainsFunc(d.Hosts, matches) }); i >= 0 {
			e.node.tags = tagsOf("node", nodes[i].Hosts[slices.IndexFunc(nodes[i].Hosts, matches)].Text)
			if e.node.captures != nil { // those of the node's regex end with its body
				defer e.restoreCaptures(e.node, nil)
			}
			e.land(e.eval(nodes[i].Body), "return", "next", "break")
			return
		}
	}
	if certname.Text == "" {
		e.report.Errorf(report.MissingFact, nodes[0].Pos, "the host has no name to choose a node by").Hint("Give it with --node NAME, or --facts FILE.")
	} else {
		e.report.Errorf(report.Evaluation, nodes[0].Pos, "no node matches %q, and there is no node default", certname.Text)
	}
}

func (e *evaluator) reportRepeatedNodes(nodes []*syntax.Definition) {
	first := map[string]*syntax.Definition{}
	for _, d := range nodes {
		for _, host := range d.Hosts {
			name := strings.ToLower(function.Print(host, false))
			if other := first[name]; other != nil && other != d {
				e.report.Errorf(report.Repeated, d.Pos, "the node %q is defined twice, which Puppet refuses", host.Text).Also(other.Pos, "first defined here")
			}
			first[name] = d
		}
	}
}
