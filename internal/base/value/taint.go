package value

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/source"
)

// A Taint is what a scalar's origin means for its use. Most values have none.
type Taint struct {
	// Facts are the parts of the text that a host reported about itself, and
	// that hold nginx syntax. They may be arguments, and nothing more.
	Facts []string
	// Secret is set on decrypted text, and on text made from it.
	Secret bool
	// Sensitive is set on a secret that Puppet wraps, and so will not print.
	Sensitive bool
	// Problem is why the value must not reach nginx.
	Problem *Problem
	// Prefix is the text that an unknown string is known to start with.
	Prefix string

	// rendered is set on the output of a template.
	rendered *source.File
}

// A Problem is a mistake that matters only if its value reaches nginx.
type Problem struct {
	Code    diag.Code
	Pos     source.Pos
	Message report.Text
	Hint    string
	// Warning is set if the value is still usable, so that the problem is a warning.
	Warning bool
	// Refusal makes that warning a refusal.
	Refusal bool
}

// NewUnknown returns a value that could not be computed. Its problem is always an error.
func NewUnknown(problem Problem) *Value {
	problem.Warning, problem.Refusal = false, false
	return &Value{Kind: Unknown, Pos: problem.Pos, Taint: &Taint{Problem: &problem}}
}

// Report records the problem.
func (f *Problem) Report(r *report.Report) *report.Entry {
	severity := diag.Error
	if f.Warning {
		severity = diag.Warning
	}
	e := r.Add(severity, f.Code, f.Pos, "%s", f.Message).RefuseIf(f.Refusal)
	if f.Hint != "" {
		e.Hint("%s", f.Hint)
	}
	return e
}

// Problem returns why v itself must not reach nginx, or nil.
func (v *Value) Problem() *Problem {
	if v == nil || v.Taint == nil {
		return nil
	}
	return v.Taint.Problem
}

// Usable reports any problem of v itself, and whether v may reach nginx.
func (v *Value) Usable(r *report.Report) bool {
	problem := v.Problem()
	if problem != nil {
		problem.Report(r)
	}
	return problem == nil || problem.Warning
}

// IsSecret reports whether v itself holds decrypted text.
func (v *Value) IsSecret() bool { return v != nil && v.Taint != nil && v.Taint.Secret }

// IsSensitive reports whether Puppet would hold v in a Sensitive.
func (v *Value) IsSensitive() bool { return v != nil && v.Taint != nil && v.Taint.Sensitive }

// KnownPrefix returns all of a scalar's text, or as much of an unknown one's as is known.
func (v *Value) KnownPrefix() string {
	if v.Is(Unknown) {
		return v.Taint.Prefix
	}
	return v.String()
}

// Facts returns the parts of v's text that came from facts and hold nginx syntax.
func (v *Value) Facts() []string {
	if v == nil || v.Taint == nil {
		return nil
	}
	return v.Taint.Facts
}

// FactTaint returns the taint of text that a host reported: nil if it is harmless.
func FactTaint(text string) *Taint {
	if !strings.ContainsAny(text, ";{}#\"'\\\n\r") {
		return nil
	}
	return &Taint{Facts: []string{text}}
}

// With returns the taint of text made from texts with the taints t and other.
func (t *Taint) With(other *Taint) *Taint {
	if t == nil || other == nil || t == other {
		return cmp.Or(t, other)
	}
	facts := slices.Concat(t.Facts, other.Facts)
	slices.Sort(facts)
	problem := t.Problem
	if problem == nil || problem.Warning && other.Problem != nil && (!problem.Refusal || !other.Problem.Warning) {
		problem = other.Problem
	}
	return &Taint{Facts: slices.Compact(facts), Secret: t.Secret || other.Secret, Problem: problem}
}

// Taints returns the taint of text made from all of v.
func (v *Value) Taints() *Taint {
	var taint *Taint
	v.Find(func(node *Value) bool {
		taint = taint.With(node.Taint)
		return false
	})
	return taint
}
