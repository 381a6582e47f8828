package manifest

import (
	"cmp"
	"slices"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/function"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/syntax"
)

// A change is attributes that are to be laid over a resource's own.
type change struct {
	pos         source.Pos
	params      []value.Entry
	appends     map[string]bool
	uncertainty *value.Problem
}

// An override is Type[title] { … }, or with no attributes, realize(Type[title]).
type override struct {
	change
	target   reference
	realizes bool
}

// A collector is Type <| query |> { … }.
type collector struct {
	change
	typeName string
	selects  func(*resource) *value.Value
	// equals holds the parameters that the query fixes to one value.
	equals *value.Value
	// exportedOnly is set for <<| |>>.
	exportedOnly bool
	seen         int // of the evaluator's resources
	found        bool
}

// changeOf evaluates attributes. While speculating, each value is unknown.
func (e *evaluator) changeOf(attributes []syntax.Attribute, pos source.Pos) change {
	c := change{pos: pos, appends: map[string]bool{}, uncertainty: e.uncertainty}
	for _, a := range attributes {
		c.appends[a.Name.Text] = a.Appends
	}
	for _, p := range e.attributes(attributes) {
		if e.uncertainty != nil {
			p.Value = value.NewUnknown(*e.uncertainty)
		}
		if !IsMetaparameter(p.Key.Text) || p.Key.Text == "tag" {
			c.params = append(c.params, p)
		}
	}
	return c
}

func (e *evaluator) apply(c change, r *resource, realizes bool) {
	if realizes && r.virtual {
		r.virtual, r.uncertainty = false, cmp.Or(r.uncertainty, c.uncertainty)
		if r.uncertainty != nil && e.isForNginx(r.typeName) {
			r.uncertainty.Report(e.report).Also(r.title.Pos, "it decides whether nginx gets this")
		}
	}
	params := slices.Clone(c.params)
	for i, p := range params {
		if c.appends[p.Key.Text] {
			params[i].Value = value.NewArray(value.Flatten(slices.Concat(r.param(p.Key.Text).List(), p.Value.List())), p.Value.Pos)
		}
	}
	r.params = value.Overlay(r.params, params)
}

// amend runs resource defaults or an override.
func (e *evaluator) amend(x *syntax.Amendment) {
	target, c := e.eval(x.Target), e.changeOf(x.Attributes, x.Pos)
	if target.Is(value.Type) && len(target.Items) == 0 {
		s, typeName := e.scope.owner(), presentName(target.Text)
		if s.defaults == nil {
			s.defaults = map[string][]value.Entry{}
		}
		s.defaults[typeName] = value.Overlay(s.defaults[typeName], c.params)
		return
	}
	if target.Is(value.Unknown) && len(c.params) > 0 && e.namesNginxType(x.Target) {
		target.Problem().Report(e.report).Also(x.Pos, "it decides which declaration this changes")
	}
	for _, ref := range references(target) {
		e.overrides = append(e.overrides, override{change: c, target: ref})
	}
}

func (e *evaluator) namesNginxType(x syntax.Expr) bool {
	if index, ok := x.(*syntax.Index); ok {
		typ, ok := index.X.(*syntax.TypeName)
		return ok && e.isForNginx(syntax.NormalName(typ.Name))
	}
	return false
}

func (e *evaluator) realize(c *invocation) *value.Value {
	for _, ref := range references(value.NewArray(c.Args, c.Pos)) {
		e.overrides = append(e.overrides, override{change{pos: c.Pos, uncertainty: e.uncertainty}, ref, true})
	}
	return nil
}

// applyOverrides applies those whose resource has been declared. At the end, any
// other that is for nginx is an error.
func (e *evaluator) applyOverrides(atEnd bool) {
	e.overrides = slices.DeleteFunc(e.overrides, func(o override) bool {
		r := e.byRef[o.target]
		if r != nil {
			e.apply(o.change, r, o.realizes)
		} else if atEnd && len(o.params) > 0 && (e.isForNginx(o.target.typeName) || o.target == reference{"class", "nginx"}) {
			e.cannotAmend(o.pos, "override")
		}
		return r != nil
	})
}

func (e *evaluator) cannotAmend(pos source.Pos, what string) {
	e.report.Errorf(report.Unsupported, pos, "this %s may reach resources that only Puppet can see", what).
		Hint("Set the parameters where the resources are declared, or give a compiled catalog as the input.")
}

func (e *evaluator) collect(x *syntax.Collector) {
	c := &collector{
		change: e.changeOf(x.Attributes, x.Pos), typeName: presentName(e.eval(x.Type).Text),
		selects: e.query(x.Query), equals: value.NewHash(e.equalities(x.Query), x.Pos), exportedOnly: x.Exported,
	}
	if e.collectors = append(e.collectors, c); x.Exported {
		e.collectFromPeers(c)
	}
}

// equalities returns the tests a == b that all of a query's results must pass.
func (e *evaluator) equalities(x syntax.Expr) []value.Entry {
	switch test, _ := x.(*syntax.Binary); {
	case test != nil && test.Op == "==":
		return []value.Entry{{Key: e.eval(test.X), Value: e.eval(test.Y)}}
	case test != nil && test.Op == "and":
		return append(e.equalities(test.X), e.equalities(test.Y)...)
	}
	return nil
}

// query returns the test that a collector puts to each resource.
func (e *evaluator) query(x syntax.Expr) func(*resource) *value.Value {
	if group, ok := x.(*syntax.Block); ok && len(group.Statements) == 1 {
		return e.query(group.Statements[0])
	}
	test, ok := x.(*syntax.Binary)
	if !ok {
		return func(*resource) *value.Value { return value.NewBool(true, source.Pos{}) }
	}
	if test.Op == "and" || test.Op == "or" {
		first, second := e.query(test.X), e.query(test.Y)
		return func(r *resource) *value.Value {
			if v := first(r); v.Is(value.Unknown) || v.Truthy() == (test.Op == "or") {
				return v
			}
			return second(r)
		}
	}
	name, wanted := e.eval(test.X).Text, e.eval(test.Y)
	return func(r *resource) *value.Value {
		actual := r.param(name)
		if name == "tag" && test.Op == "==" && function.FirstUnknown(wanted) == nil {
			return r.hasTag(wanted, test.Pos)
		}
		if name == "title" || name == "name" && actual == nil {
			actual = r.title
		}
		found := e.member(wanted, value.NewArray(append(slices.Clip(actual.List()), orUndef(actual, test.Pos)), test.Pos), test.Pos)
		if wanted.Is(value.Unknown) {
			found = wanted
		}
		if test.Op == "!=" {
			return not(found)
		}
		return found
	}
}

func (e *evaluator) runCollectors() {
	for _, c := range e.collectors {
		e.spend(len(e.resources)-c.seen, c.pos)
		for ; c.seen < len(e.resources) && e.exhausted == nil; c.seen++ {
			r := e.resources[c.seen]
			if r.typeName != c.typeName || !r.virtual && len(c.params) == 0 || c.exportedOnly && !r.exported {
				continue
			}
			switch selected := c.selects(r); {
			case selected.Is(value.Unknown):
				uncertain := change{pos: c.pos, uncertainty: selected.Problem()}
				for _, p := range c.params {
					uncertain.params = append(uncertain.params, value.Entry{Key: p.Key, Value: selected})
				}
				e.apply(uncertain, r, true)
			case selected.Truthy():
				c.found = true
				e.apply(c.change, r, true)
			}
		}
	}
}

// reportUnmetCollectors refuses those that might change what the module declares
// for itself, from Hiera or within a server.
func (e *evaluator) reportUnmetCollectors() {
	for _, c := range e.collectors {
		if e.isForNginx(c.typeName) && len(c.params) > 0 && !c.exportedOnly && !(c.equals.Get("title") != nil && c.found) {
			e.cannotAmend(c.pos, "collector")
		}
	}
}
