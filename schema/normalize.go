package schema

import (
	"slices"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/nginx/forms"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/schema/part"
	"github.com/nginxgen/nginxgen/source"
)

// Normalize returns the directives that parts stand for. Every directive parameter goes through it,
// whether it came from data, a manifest or Go. The parts must close each block that they open, and
// no other. An error is a [diag.List], whose Field names the part.
func Normalize(parts ...Part) ([]*directive.Directive, error) {
	lines := part.Lines(parts...)
	if slices.ContainsFunc(lines, func(t source.Text) bool { return !t.Pos.Known() }) {
		parts = forms.Placed(parts, "parts")
		lines = part.Lines(parts...)
	}
	var mistakes report.Report
	if problem := forms.Unliteral(parts); problem != nil {
		problem.Report(&mistakes)
	}
	tree := syntax.NewBuilder(&mistakes)
	tree.AddLines(lines)
	body := tree.Finish()
	if _, err := mistakes.Verdict(true); err != nil {
		return nil, err
	}
	return body, nil
}
