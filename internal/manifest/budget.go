package manifest

import (
	"github.com/nginxgen/nginxgen/internal/limit"
	"github.com/nginxgen/nginxgen/internal/manifest/function"
	"github.com/nginxgen/nginxgen/internal/report"
	"github.com/nginxgen/nginxgen/internal/source"
	"github.com/nginxgen/nginxgen/internal/value"
)

// A budget is how much work an evaluation has done, toward its limits.
type budget struct {
	steps, calls, depth int
	// exhausted is the value of every expression once a limit has been passed.
	exhausted *value.Value
}

func (e *evaluator) exhaust(pos source.Pos, format string, args ...any) *value.Value {
	if e.exhausted == nil {
		e.exhausted = unknown(report.Limit, pos, format, args...)
		e.exhausted.Flaw().Report(e.report)
	}
	return e.exhausted
}

// spend counts steps, and reports whether evaluation may go on.
func (e *evaluator) spend(steps int, pos source.Pos) bool {
	if e.steps += steps; e.steps > limit.Steps {
		e.exhaust(pos, "evaluation takes more than the limit of %d steps", limit.Steps)
	}
	return e.exhausted == nil
}

// made charges for a value that has just been built, and holds it to the limits.
func (e *evaluator) made(v *value.Value, pos source.Pos) *value.Value {
	const itemsPerStep, bytesPerStep = 2, 32
	switch {
	case v.Weight() > limit.Expansion:
		return e.exhaust(pos, "%v", function.ErrTooLarge)
	case v.Height() > limit.Nesting:
		return e.exhaust(pos, "data nests deeper than the limit of %d levels", limit.Nesting)
	case !e.spend((len(v.Items)+len(v.Entries))/itemsPerStep+len(v.Text)/bytesPerStep, pos):
		return e.exhausted
	}
	return v
}

// read charges for going all through values, as comparing or printing them does.
func (e *evaluator) read(pos source.Pos, values ...*value.Value) bool {
	const weightPerStep = 256
	weight := 0
	for _, v := range values {
		weight += v.Weight()
	}
	return e.spend(weight/weightPerStep, pos)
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
