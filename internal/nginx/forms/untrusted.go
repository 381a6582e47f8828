package forms

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/schema/part"
)

// This file holds what keeps untrusted text to what its caller allows.

// Unliteral returns why nginx would not take some literal argument as it is, or nil.
func Unliteral(parts []part.Part) *value.Problem {
	for _, p := range parts {
		var problem *value.Problem
		switch p := p.(type) {
		case part.Keyed:
			problem = Unliteral(p.Values)
		case part.Block:
			problem = Unliteral(p.Body)
		case part.Literal:
			if slices.ContainsFunc(p.Args, hasVariable) {
				problem = &value.Problem{Code: report.InvalidValue, Pos: p.Pos, Message: report.Textf("nginx would expand a variable in this literal argument, and has no way to escape its $")}
			}
		}
		if problem != nil {
			return problem
		}
	}
	return nil
}

// hasVariable reports whether anything follows a $. One at the end anchors a regex.
func hasVariable(arg string) bool { return strings.Contains(strings.TrimSuffix(arg, "$"), "$") }

// Unlisted returns the mistake of the first directive, at any depth, whose name is not listed, or nil.
func Unlisted(body []*directive.Directive, names []string) (problem *value.Problem) {
	directive.Walk(body, func(d *directive.Directive) {
		if problem == nil && d.Form != directive.Comment && !slices.Contains(names, d.Name) {
			problem = &value.Problem{
				Code: report.InvalidValue, Pos: d.Pos, Message: report.Textf("the directive %q is not allowed here", d.Name),
				Hint: "These are: " + cmp.Or(strings.Join(names, ", "), "none") + ".",
			}
		}
	})
	return problem
}
