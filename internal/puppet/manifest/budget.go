package manifest

import (
	"github.com/nginxgen/nginxgen/internal/base/limit"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/function"
	"github.com/nginxgen/nginxgen/source"
)

// A budget is how much work an evaluation has done, toward its limits.
type budget struct {
	report              *report.Report
	steps, calls, depth int
	// exhausted is the value of every expression once a limit has been passed.
	exhausted *value.Value
}

func (b *budget) exhaust(pos source.Pos, format string, args ...any) *value.Value {
	if b.exhausted == nil {
		b.exhausted = unknown(report.Limit, pos, format, args...)
		b.exhausted.Problem().Report(b.report)
	}
	return b.exhausted
}

// spend counts steps, and reports whether evaluation may go on.
func (b *budget) spend(steps int, pos source.Pos) bool {
	b.steps += steps
	if b.steps > limit.Steps {
		b.exhaust(pos, "evaluation takes more than the limit of %d steps", limit.Steps)
	}
	return b.exhausted == nil
}

// made charges for a value that has just been built, and holds it to the limits.
func (b *budget) made(v *value.Value, pos source.Pos) *value.Value {
	const itemsPerStep, bytesPerStep = 2, 32
	switch {
	case v.Weight() > limit.Expansion:
		return b.exhaust(pos, "%v", function.ErrTooLarge)
	case v.Height() > limit.Nesting:
		return b.exhaust(pos, "data nests deeper than the limit of %d levels", limit.Nesting)
	case !b.spend((len(v.Items)+len(v.Entries))/itemsPerStep+len(v.Text)/bytesPerStep, pos):
		return b.exhausted
	}
	return v
}

// read charges for going all through values, as comparing or printing them does.
func (b *budget) read(pos source.Pos, values ...*value.Value) bool {
	const weightPerStep = 256
	weight := 0
	for _, v := range values {
		weight += v.Weight()
	}
	return b.spend(weight/weightPerStep, pos)
}
