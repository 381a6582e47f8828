package conf

import (
	"slices"

	"github.com/nginxgen/nginxgen/internal/base/limit"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/schema/section"
)

// An Included is a file that an include reads.
type Included struct {
	Path string
	Body []*directive.Directive
}

// A Resolver returns the files that an include reads, in order. If keep is set,
// the include stays after them, because it may read others too.
type Resolver func(include *directive.Directive) (files []Included, keep bool)

// Expand returns body with included files in place of their includes. Blocks
// that hold no include are shared with body.
func Expand(body []*directive.Directive, resolve Resolver, r *report.Report) []*directive.Directive {
	e := expander{resolve: resolve, report: r, read: map[string]bool{}}
	expanded, _ := e.expand(body, new(section.Spans))
	return expanded
}

type expander struct {
	resolve Resolver
	report  *report.Report
	chain   []string
	read    map[string]bool
	// repeated counts the directives that reading a file again has added.
	repeated int
	stopped  bool
}

// expand replaces the includes in body, and moves the section ends in spans to match.
func (e *expander) expand(body []*directive.Directive, spans *section.Spans) (expanded []*directive.Directive, changed bool) {
	grown := 0
	for i, d := range body {
		replacement, replaced := e.replace(d)
		if replaced && len(replacement) != 1 {
			*spans = spans.Replaced(i+grown, len(replacement))
			grown += len(replacement) - 1
		}
		switch {
		case replaced && !changed:
			changed = true
			expanded = append(append(make([]*directive.Directive, 0, len(body)+len(replacement)), body[:i]...), replacement...)
		case replaced:
			expanded = append(expanded, replacement...)
		case changed:
			expanded = append(expanded, d)
		}
	}
	if !changed {
		return body, false
	}
	return expanded, true
}

func (e *expander) replace(d *directive.Directive) ([]*directive.Directive, bool) {
	if d.Form == directive.Block {
		spans := d.Sections
		body, changed := e.expand(d.Body, &spans)
		if !changed {
			return nil, false
		}
		block := *d
		block.Body, block.Sections = body, spans
		return []*directive.Directive{&block}, true
	}
	if d.Name != "include" || d.Form != directive.Statement || len(d.Args) != 1 || e.stopped {
		return nil, false
	}
	files, keep := e.resolve(d)
	var included []*directive.Directive
	for _, file := range files {
		if !e.mayRead(d, file) {
			break
		}
		e.chain = append(e.chain, file.Path)
		body, _ := e.expand(file.Body, new(section.Spans))
		e.chain = e.chain[:len(e.chain)-1]
		included = append(included, body...)
	}
	if keep {
		included = append(included, d)
	}
	return included, len(files) > 0 || !keep
}

func (e *expander) mayRead(include *directive.Directive, file Included) bool {
	if e.read[file.Path] {
		// Following an include costs far more than copying a directive.
		const costOfAnInclude = 10
		e.repeated += costOfAnInclude
		directive.Walk(file.Body, func(*directive.Directive) { e.repeated++ })
	}
	e.read[file.Path] = true
	switch {
	case e.stopped:
	case slices.Contains(e.chain, file.Path):
		e.report.Errorf(report.Cycle, include.Pos, "%q includes itself", file.Path)
	case len(e.chain) >= limit.IncludeDepth:
		e.report.Errorf(report.Limit, include.Pos, "includes nest deeper than the limit of %d files", limit.IncludeDepth)
	case e.repeated > limit.Included:
		e.report.Errorf(report.Limit, include.Pos, "includes expand past the limit of %d directives", limit.Included)
	default:
		return true
	}
	e.stopped = true
	return false
}
