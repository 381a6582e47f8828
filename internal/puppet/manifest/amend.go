package manifest

import (
	"cmp"
	"slices"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/function"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/syntax"
	"github.com/nginxgen/nginxgen/source"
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
	scope        *scope
	generation   int
	// awaitsFiles is set until it has asked for the files that other hosts export.
	awaitsFiles bool
	// taken holds those that it has selected, or may have.
	taken map[*resource]bool
	found bool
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
	if r.ran && len(c.params) > 0 && (e.isForNginx(r.typeName) || !realizes && e.definedType(r.typeName) != nil) {
		e.report.Warnf(report.NoEffect, c.pos, "Puppet ignores or refuses this change, since it is made after %s %q has run", r.typeName, r.title.Text).
			Hint("Make it in a class, after the declaration.")
		return
	}
	r.tags = append(r.tags, tagsOf(r.param("tag").Texts()...)...) // a tag is never taken away
	for _, p := range c.params {
		current := r.param(p.Key.Text)
		if current != nil && r.scope.isDefault(r.typeName, p) { // Puppet takes it for the default, which yields
			continue
		}
		if current != nil && c.appends[p.Key.Text] {
			p.Value = value.NewArray(value.Flatten([]*value.Value{current, p.Value}), p.Value.Pos)
		}
		r.params = value.Overlay(r.params, []value.Entry{p})
	}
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
		if r := e.byRef[ref]; r != nil && r.uncertainty == nil {
			e.apply(c, r, false)
		} else {
			e.overrides = append(e.overrides, override{change: c, target: ref})
		}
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

// applyOverrides realizes the resources that have been declared. An override that came
// before its resource waits for the end, when one for nginx that has none is an error.
func (e *evaluator) applyOverrides(atEnd bool) {
	e.overrides = slices.DeleteFunc(e.overrides, func(o override) bool {
		r := e.byRef[o.target]
		if !atEnd && !o.realizes && (r == nil || r.uncertainty == nil) {
			return false
		}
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
		selects: e.query(x.Query), equals: value.NewHash(e.equalities(x.Query), x.Pos), exportedOnly: x.Exported, scope: e.scope.owner(),
		taken: map[*resource]bool{}, generation: e.generation,
	}
	e.collectors = append(e.collectors, c)
	// Only files under conf_dir matter, and that is not settled until the classes have run.
	if c.awaitsFiles = x.Exported && e.Peers != nil && WritesFile(c.typeName); x.Exported && !c.awaitsFiles {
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
		candidates := []*value.Value{orUndef(actual, test.Pos)}
		if actual.Is(value.Array) && test.Op == "==" { // != does not look into an array
			candidates = actual.Items
		}
		found := e.member(wanted, value.NewArray(candidates, test.Pos), test.Pos)
		if wanted.Is(value.Unknown) {
			found = wanted
		}
		if test.Op == "!=" {
			return not(found)
		}
		return found
	}
}

// runCollectors reports whether any selected a resource. Each asks again about those
// that it has passed over, since their parameters and tags may have changed.
func (e *evaluator) runCollectors() (progress bool) {
	if len(e.collectors) == 0 {
		return false
	}
	for _, c := range e.collectors {
		if c.awaitsFiles {
			c.awaitsFiles = false
			e.collectFromPeers(c)
		}
	}
	declared := newIndex(e.resources)
	for _, c := range e.collectors {
		candidates := declared.candidates(c.typeName, c.equals.Entries)
		e.spend(len(candidates), c.pos)
		for _, r := range candidates {
			if e.exhausted == nil && !c.taken[r] && (r.virtual || len(c.appends) > 0) && (r.exported || !c.exportedOnly) && e.offer(c, r) {
				c.taken[r], progress = true, true
				declared.update(r)
			}
		}
	}
	return progress
}

// offer changes r if c may select it, and reports whether it did.
func (e *evaluator) offer(c *collector, r *resource) bool {
	selected, made := c.selects(r), c.change
	if !selected.Truthy() {
		return false
	}
	if len(c.appends) > 0 { // with any attribute come the defaults that the collector sees
		made.params = value.Overlay(c.scope.defaultsFor(c.typeName), c.params)
	}
	if selected.Is(value.Unknown) {
		uncertain := change{pos: c.pos, uncertainty: selected.Problem()}
		for _, p := range made.params {
			uncertain.params = append(uncertain.params, value.Entry{Key: p.Key, Value: selected})
		}
		made = uncertain
	} else {
		c.found = true
	}
	e.apply(made, r, true)
	return true
}
