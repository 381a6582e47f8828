package manifest

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/internal/decode"
	"github.com/nginxgen/nginxgen/internal/manifest/function"
	"github.com/nginxgen/nginxgen/internal/report"
	"github.com/nginxgen/nginxgen/internal/source"
	"github.com/nginxgen/nginxgen/internal/value"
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
	// captures are $0, $1, … of the last match.
	captures *value.Value
}

func (s *scope) set(name string, v *value.Value) {
	if s.variables == nil {
		s.variables = map[string]*value.Value{}
	}
	s.variables[name] = v
}

// find returns a variable of s or of the scopes around it, short of stop.
func (s *scope) find(name string, stop *scope) *value.Value {
	for ; s != nil && s != stop; s = s.outer {
		if v := s.variables[name]; v != nil {
			return v
		}
	}
	return nil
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

// ambient returns the defaults for the resources that the module makes from others.
func (s *scope) ambient() decode.Ambient {
	var ambient decode.Ambient
	for outer := s; outer != nil; outer = outer.caller {
		for typeName := range outer.defaults {
			if kind, old := decode.ResourceKind(typeName); kind != nil && !old {
				if ambient == nil {
					ambient = decode.Ambient{}
				}
				ambient[kind] = s.defaultsFor(typeName)
			}
		}
	}
	return ambient
}

// lookup returns a variable as s sees it, or nil.
func (e *evaluator) lookup(s *scope, name string, pos source.Pos) *value.Value {
	if n, err := strconv.Atoi(name); err == nil {
		for ; s.captures == nil && s.isLambda; s = s.outer {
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
	if v := s.find(name, nil); v != nil {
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
// Puppet, with a flaw that shows if it reaches nginx.
func (e *evaluator) variable(name string, pos source.Pos) *value.Value {
	v := e.lookup(e.scope, name, pos)
	bare := strings.TrimPrefix(name, "::")
	switch {
	case v != nil && (bare != "facts" || e.Facts.Values != nil):
		return v
	case strings.Contains(bare, "::"), bare == name && bare != "facts" && !isLegacyFact(bare):
		flaw := value.Flaw{Code: report.Evaluation, Pos: pos, Mild: true, Message: fmt.Sprintf("$%s is not set, so it is undef here, as in Puppet", name)}
		return &value.Value{Pos: pos, Taint: &value.Taint{Flaw: &flaw}}
	}
	return e.missingFact("$"+name, pos)
}

func isLegacyFact(name string) bool {
	for prefix := range strings.FieldsSeq("fqdn hostname ipaddress osfamily operatingsystem processorcount lsbdist clientcert") {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return name == "domain" || name == "networking" || name == "os"
}

// missingFact returns a fact that the host lacks. It is undef, since manifests
// test for facts; but with no facts at all, there is no telling.
func (e *evaluator) missingFact(what string, pos source.Pos) *value.Value {
	flaw := value.Flaw{
		Code: report.MissingFact, Pos: pos, Message: "the host has no " + what,
		Hint: "Give the host's facts with --facts FILE, or this one with --fact NAME=VALUE.",
	}
	if e.Facts.Values == nil {
		flaw.Message = "no facts were given, so " + what + " is not known"
		return value.NewUnknown(flaw)
	}
	return &value.Value{Pos: pos, Taint: &value.Taint{Flaw: &flaw}}
}

func (e *evaluator) assign(name string, v *value.Value, pos source.Pos) {
	if earlier := e.scope.variables[name]; earlier != nil && !earlier.Is(value.Unknown) {
		v = unknown(report.Evaluation, pos, "$%s is assigned twice, which Puppet refuses", name)
	} else if earlier != nil {
		v = earlier
	}
	e.scope.set(name, v)
	e.Hiera.Assigned(name)
}
