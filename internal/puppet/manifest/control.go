package manifest

import (
	"maps"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/function"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/syntax"
	"github.com/nginxgen/nginxgen/source"
)

// A jump is return, next or break.
type jump struct {
	keyword string
	value   *value.Value
	// uncertainty is set if the jump may not happen. What follows it is then speculated.
	uncertainty *value.Problem
}

func (e *evaluator) block(x *syntax.Block) (result *value.Value) {
	for i, statement := range x.Statements {
		result = e.eval(statement)
		if e.jump == nil {
			continue
		}
		if uncertain := e.jump; uncertain.uncertainty != nil {
			e.jump = nil
			result = e.speculate(value.NewUnknown(*uncertain.uncertainty), func() { e.block(&syntax.Block{Statements: x.Statements[i+1:]}) })
			e.jump = uncertain
		}
		break
	}
	return result
}

// land ends a jump of one of the given keywords, and returns the value of the
// body that it left.
func (e *evaluator) land(result *value.Value, keywords ...string) *value.Value {
	for _, keyword := range keywords {
		if e.jump != nil && e.jump.keyword == keyword {
			result, e.jump = e.jump.value, nil
		}
	}
	return result
}

// speculate runs each branch, any of which may be the one that Puppet would run.
// What they assign becomes unknown. It returns cause, as the value of the whole.
func (e *evaluator) speculate(cause *value.Value, branches ...func()) *value.Value {
	outer, before := e.uncertainty, e.scope.variables
	if outer == nil {
		e.uncertainty = cause.Problem()
	}
	after := maps.Clone(before)
	if after == nil {
		after = map[string]*value.Value{}
	}
	var uncertain *jump
	e.speculations++
	for _, branch := range branches {
		e.spend(len(before), cause.Pos)
		e.scope.variables = maps.Clone(before)
		branch()
		for name := range e.scope.variables {
			if before[name] == nil {
				after[name] = cause
			}
		}
		if e.jump != nil && (uncertain == nil || uncertain.keyword == "next") {
			uncertain = &jump{e.jump.keyword, cause, cause.Problem()}
		}
		e.jump = nil
	}
	e.speculations--
	e.uncertainty, e.scope.variables, e.jump = outer, after, uncertain
	return cause
}

// certain reports whether the code being run does run. If it may not, what
// it is about to declare for nginx is an error.
func (e *evaluator) certain(pos source.Pos) bool {
	if e.uncertainty != nil {
		e.uncertainty.Report(e.report).Also(pos, "it decides whether nginx gets this")
	}
	return e.uncertainty == nil
}

func (e *evaluator) conditional(x *syntax.If) *value.Value {
	defer e.restoreCaptures(e.scope, e.scope.captures)
	otherwise := func() *value.Value {
		if x.Else == nil {
			return nil
		}
		return e.eval(x.Else)
	}
	switch test := e.eval(x.Test); {
	case test.Is(value.Unknown):
		return e.speculate(test, func() { e.eval(x.Then) }, func() { otherwise() })
	case test.Truthy():
		return e.eval(x.Then)
	}
	return otherwise()
}

func (e *evaluator) restoreCaptures(s *scope, captures *value.Value) { s.captures = captures }

// choose runs a case statement or a selector.
func (e *evaluator) choose(x *syntax.Case) *value.Value {
	defer e.restoreCaptures(e.scope, e.scope.captures)
	test := e.eval(x.Test)
	var fallback syntax.Expr
	for _, option := range x.Options {
		for i := range option.Matches {
			patterns, unknown := e.evalAll(option.Matches[i : i+1]) // none after the one that matches
			for _, pattern := range patterns {
				if pattern.Is(value.Default) {
					fallback = option.Then
				} else if matched := e.matches(test, pattern); matched.Is(value.Unknown) {
					unknown = matched
				} else if matched.Truthy() {
					return e.eval(option.Then)
				}
			}
			if unknown != nil {
				return e.speculateOptions(x, unknown)
			}
		}
	}
	switch {
	case fallback != nil:
		return e.eval(fallback)
	case x.Selector:
		return failed(x.Pos, []*value.Value{test}, "the selector has no entry for %s", test.Describe())
	}
	return nil
}

func (e *evaluator) speculateOptions(x *syntax.Case, cause *value.Value) *value.Value {
	branches := make([]func(), len(x.Options))
	for i, option := range x.Options {
		branches[i] = func() { e.eval(option.Then) }
	}
	e.scope.captures = cause
	return e.speculate(cause, branches...)
}

// matches compares v with one option of a case.
func (e *evaluator) matches(v, pattern *value.Value) *value.Value {
	pos := pattern.Pos
	if unknown := function.FirstUnknown(value.NewArray([]*value.Value{v, pattern}, pos)); unknown != nil && !pattern.Is(value.Type) {
		return unknown
	}
	var parts []value.Entry // of v, each with its pattern
	switch {
	case pattern.Is(value.Default):
	case pattern.Is(value.Type):
		return e.isInstance(v, pattern)
	case pattern.Is(value.Regexp) && v.Is(value.String):
		return e.matchRegexp(v, pattern)
	case pattern.Is(value.Array) && v.Is(value.Array) && len(v.Items) == len(pattern.Items):
		for i, item := range pattern.Items {
			parts = append(parts, value.Entry{Key: v.Items[i], Value: item})
		}
	case pattern.Is(value.Hash) && v.Is(value.Hash):
		for _, entry := range pattern.Entries {
			parts = append(parts, value.Entry{Key: orUndef(v.Get(entry.Key.Text), pos), Value: entry.Value})
		}
	default:
		return value.NewBool(e.read(pos, v, pattern) && equal(v, pattern), pos)
	}
	for _, part := range parts {
		if matched := e.matches(part.Key, part.Value); matched.Is(value.Unknown) || !matched.Truthy() {
			return matched
		}
	}
	return value.NewBool(true, pos)
}

func (e *evaluator) fail(c *invocation) *value.Value {
	if e.uncertainty == nil {
		message := ""
		for _, arg := range c.Args {
			message += " " + function.Print(arg, false)
		}
		e.noteSecrets(c.Pos, c.Args...)
		e.report.Errorf(report.Evaluation, c.Pos, "the manifest fails with %q", message[min(1, len(message)):])
	}
	return unknown(report.Evaluation, c.Pos, "the manifest fails here")
}
