package manifest

import (
	"cmp"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/facts"
	"github.com/nginxgen/nginxgen/internal/puppet/hiera"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/syntax"
	"github.com/nginxgen/nginxgen/source"
)

// This file says what a fact is that the host's facts do not hold.

// missingFact returns the value of such a fact.
func (e *evaluator) missingFact(path []string, pos source.Pos) *value.Value {
	return cmp.Or(e.omitted(path, pos), e.lacking("fact "+strings.Join(path, "."), pos))
}

// omitted returns an unknown value if the host may have the fact all the same, and otherwise nil.
func (e *evaluator) omitted(path []string, pos source.Pos) *value.Value {
	if len(path) == 0 || strings.Contains(path[0], "::") || !e.Facts.MayOmit(path...) {
		return nil
	}
	return value.NewUnknown(facts.Omitted(strings.Join(path, "."), pos))
}

// lacking returns a fact that the host lacks. It is undef, since manifests
// test for facts; but with no facts at all, there is no telling.
func (e *evaluator) lacking(what string, pos source.Pos) *value.Value {
	problem := value.Problem{
		Code: report.MissingFact, Pos: pos, Message: report.Textf("the host has no %s", what),
		Hint: "Give the host's facts with --facts FILE, or this one with --fact NAME=VALUE.",
	}
	if e.Facts.Values == nil {
		problem.Message = report.Textf("no facts were given, so %s is not known", what)
		return value.NewUnknown(problem)
	}
	return &value.Value{Pos: pos, Taint: &value.Taint{Problem: &problem}}
}

// orMissingFact returns v, the value of x, unless x asks for a fact and does not find it.
func (e *evaluator) orMissingFact(x syntax.Expr, v *value.Value) *value.Value {
	switch {
	case v.Is(value.Null) && v.Problem() == nil:
		if path, isFact := factPath(x); isFact {
			return e.missingFact(path, x.Position())
		}
	case v.IsFalse():
		if path, isFact := factPath(asIndex(x)); isFact {
			return cmp.Or(e.omitted(path, x.Position()), v)
		}
	}
	return v
}

// asIndex returns hash[key] for a test of whether a hash has a key, and nil for anything else.
func asIndex(x syntax.Expr) syntax.Expr {
	if test, ok := x.(*syntax.Binary); ok && test.Op == "in" {
		return &syntax.Index{X: test.Y, Keys: []syntax.Expr{test.X}}
	}
	if call, ok := x.(*syntax.Call); ok && call.Name == "has_key" && len(call.Args) == 2 {
		return &syntax.Index{X: call.Args[0], Keys: call.Args[1:]}
	}
	return nil
}

// factPath returns the keys that lead to the fact that x reads, if it reads one.
func factPath(x syntax.Expr) (path []string, isFact bool) {
	var operand syntax.Expr
	var keys []syntax.Expr
	isDotted := false
	switch x := x.(type) {
	case *syntax.Variable:
		name := strings.TrimPrefix(x.Name, "::")
		if name == "trusted" || name == "server_facts" {
			return []string{name}, true
		}
		return nil, name == "facts"
	case *syntax.Index:
		operand, keys = x.X, x.Keys
	case *syntax.Call:
		if isDotted = x.Name == "get" && len(x.Args) == 2; isDotted || x.Name == "dig" && len(x.Args) > 0 {
			operand, keys = x.Args[0], x.Args[1:]
		}
	}
	if operand == nil {
		return nil, false
	}
	if path, isFact = factPath(operand); !isFact {
		return nil, false
	}
	for _, key := range keys {
		if text, ok := key.(*syntax.Interpolation); ok && len(text.Parts) == 1 {
			key = text.Parts[0]
		}
		switch literal, ok := key.(*syntax.Literal); {
		case !ok:
			path = append(path, facts.AnyKey)
		case isDotted:
			path = append(path, hiera.SplitKey(literal.Value.Text)...)
		default:
			path = append(path, literal.Value.Text)
		}
	}
	return path, true
}

func isLegacyFact(name string) bool {
	for prefix := range strings.FieldsSeq("fqdn hostname ipaddress osfamily operatingsystem processorcount lsbdist clientcert") {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return name == "domain" || name == "networking" || name == "os"
}
