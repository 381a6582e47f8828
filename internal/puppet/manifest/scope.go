package manifest

import (
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/limit"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/function"
	"github.com/nginxgen/nginxgen/source"
)

// A scope holds the variables of a class, a resource, a function or a lambda.
type scope struct {
	variables map[string]*value.Value
	// outer is where other variables are looked for.
	outer *scope
	// caller is where resource defaults are inherited from: Puppet scopes those
	// by who declared whom.
	caller   *scope
	defaults map[string][]value.Entry
	isLambda bool
	// isGlobal is set for the top scope and the node's.
	isGlobal bool
	// tags are those of the class or the node, resource is the one whose defined type
	// runs here, and container is where either was declared. All pass their tags on to
	// what is declared here.
	tags      []string
	resource  *resource
	container *scope
	// className is set for a class.
	className string
	// isPartial is set if Puppet would have more variables here than are known.
	isPartial bool
	// fromPeer is set for a resource that another host exported.
	fromPeer bool
	// captures are $0, $1, … of the last match.
	captures *value.Value
}

func (s *scope) set(name string, v *value.Value) {
	if s.variables == nil {
		s.variables = map[string]*value.Value{}
	}
	s.variables[name] = v
}

// find returns a variable of s or of the scopes around it.
func (s *scope) find(name string) *value.Value {
	for ; s != nil; s = s.outer {
		if v := s.variables[name]; v != nil {
			return v
		}
	}
	return nil
}

// member returns a variable of a class or of those that it inherits.
func (s *scope) member(name string) *value.Value {
	for ; !s.isGlobal; s = s.outer {
		if v := s.variables[name]; v != nil {
			return v
		}
	}
	return nil
}

// global returns the node's scope if s was reached from it, and otherwise the top scope.
func (s *scope) global() *scope {
	for !s.isGlobal {
		s = s.outer
	}
	return s
}

// inner returns the scope of a class or a resource that is declared in s.
func (s *scope) inner(tags []string) *scope {
	return &scope{outer: s.global(), caller: s.owner(), container: s.owner(), tags: tags}
}

// owner returns the nearest scope that is no lambda's.
func (s *scope) owner() *scope {
	for s.isLambda {
		s = s.outer
	}
	return s
}

// defaultsFor returns the resource defaults that s sees for a type.
func (s *scope) defaultsFor(typeName string) []value.Entry {
	if s == nil {
		return nil
	}
	inherited := s.caller.defaultsFor(typeName)
	if s.defaults[typeName] == nil {
		return inherited
	}
	return value.Overlay(inherited, s.defaults[typeName])
}

// isDefault reports whether s, or any scope that it takes defaults from, has p as one.
func (s *scope) isDefault(typeName string, p value.Entry) bool {
	for ; s != nil && !p.Value.Is(value.Unknown); s = s.caller {
		if v := (&value.Value{Entries: s.defaults[typeName]}).Get(p.Key.Text); v != nil && value.Equal(v, p.Value) {
			return true
		}
	}
	return false
}

// allDefaults returns the resource defaults that s sees, for every type.
func (s *scope) allDefaults() ResourceDefaults {
	var all ResourceDefaults
	for outer := s; outer != nil; outer = outer.caller {
		for typeName := range outer.defaults {
			if all == nil {
				all = ResourceDefaults{}
			}
			all[typeName] = s.defaultsFor(typeName)
		}
	}
	return all
}

// lookup returns a variable as s sees it, or nil.
func (e *evaluator) lookup(s *scope, name string, pos source.Pos) *value.Value {
	if name != "" && name[0] <= '9' && strings.Trim(name, "0123456789") == "" {
		n, _ := strconv.Atoi(name)
		for ; s.captures == nil && s.outer != nil; s = s.outer {
		}
		if s.captures.Is(value.Unknown) {
			return s.captures
		}
		return orUndef(function.Item(s.captures.List(), int64(n)), pos)
	}
	name, absolute := strings.CutPrefix(name, "::")
	if i := strings.LastIndex(name, "::"); i >= 0 {
		return e.classVariable(name[:i], name[i+2:], pos)
	}
	if absolute {
		s = e.top
	}
	if v := s.find(name); v != nil {
		return v
	}
	return e.Facts.Variable(name)
}

func orUndef(v *value.Value, pos source.Pos) *value.Value {
	if v == nil {
		return undef(pos)
	}
	return v
}

// variable returns the value of $name. One that is not set is undef, as in
// Puppet, with a problem that shows if it reaches nginx.
func (e *evaluator) variable(name string, pos source.Pos) *value.Value {
	v := e.lookup(e.scope, name, pos)
	bare := strings.TrimPrefix(name, "::")
	switch {
	case v != nil && (bare != "facts" || e.Facts.Values != nil):
		return v
	case e.scope.isPartial:
		return beyond(pos, "nginxgen does not know $%s within the nginx module", name)
	}
	if unknown := e.omitted([]string{bare}, pos); unknown != nil {
		return unknown
	}
	if strings.Contains(bare, "::") || bare == name && bare != "facts" && !isLegacyFact(bare) {
		problem := value.Problem{Code: report.Evaluation, Pos: pos, Warning: true, Message: report.Textf("$%s is not set, so it is undef here, as in Puppet", name)}
		return &value.Value{Pos: pos, Taint: &value.Taint{Problem: &problem}}
	}
	return e.lacking("$"+name, pos)
}

func (e *evaluator) assign(name string, v *value.Value, pos source.Pos) {
	if earlier := e.scope.variables[name]; earlier != nil && !earlier.Is(value.Unknown) {
		v = unknown(report.Evaluation, pos, "$%s is assigned twice, which Puppet refuses", name)
	} else if earlier == nil && e.scope == e.top && e.Facts.IsFromPuppet() && e.Facts.Values.Get(name) != nil {
		v = unknown(report.Evaluation, pos, "$%s is a fact of this host, so Puppet refuses to assign it here", name)
	} else if earlier != nil {
		v = earlier
	}
	e.scope.set(name, v)
}

// within runs the body of a class, a defined type or a function in its scope.
func (e *evaluator) within(s *scope, pos source.Pos, body func() *value.Value) *value.Value {
	if e.calls >= limit.Calls {
		return e.exhaust(pos, "calls nest deeper than the limit of %d; does something call itself?", limit.Calls)
	}
	outer := e.scope
	e.scope = s
	e.calls++
	result := body()
	e.calls--
	e.scope = outer
	return result
}
