package route

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/quote"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/routing"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// A story is the steps of one walk, told for a reader. A walk that only traces has a nil story,
// which tells nothing.
type story struct {
	routing.Branch
	secrets *report.Secrets
	// derived holds the values that were made from secrets.
	derived report.Secrets
	// unread are the includes met so far whose files cannot be read.
	unread []*directive.Directive
}

func (s *story) length() int {
	if s == nil {
		return 0
	}
	return len(s.Steps)
}

func (s *story) stepAt(b *model.Block, d *directive.Directive, format string, args ...any) routing.Step {
	step := routing.Step{Kind: d.Name, Text: s.hide(fmt.Sprintf(format, args...)), Position: report.Position(b.Where(d))}
	if s.secrets.At(d.Pos) {
		step.Text = report.Hidden
	}
	return step
}

func (s *story) took(b *model.Block, d *directive.Directive, format string, args ...any) {
	if s != nil {
		s.Steps = append(s.Steps, s.stepAt(b, d, format, args...))
	}
}

// passed records a step that nginx considers, and does not take.
func (s *story) passed(b *model.Block, d *directive.Directive, format string, args ...any) {
	if s != nil {
		s.took(b, d, format, args...)
		s.Steps[len(s.Steps)-1].Passed = true
	}
}

const unlessUnread = ", unless an unread include changes that"

// noteIncludes records the includes left in b. Those that could be read have already
// been replaced by their contents.
func (s *story) noteIncludes(b *model.Block) {
	if s == nil {
		return
	}
	for d := range b.All("include") {
		if !known.IsStock(d.Arg(0)) && !slices.Contains(s.unread, d) {
			s.unread = append(s.unread, d)
			s.passed(b, d, "%s: unread, so whatever it holds is left out", arguments{d})
		}
	}
}

// conceal hides a value from here on, if d made it from a secret.
func (s *story) conceal(d *directive.Directive, value string) {
	if s != nil && s.secrets.At(d.Pos) {
		for _, form := range []string{value, escape(value, ""), escape(value, "&+;")} {
			s.derived.Add(form)
		}
	}
}

func (s *story) hide(text string) string { return s.secrets.Hide(s.derived.Hide(text)) }

func (s *story) describe(b *model.Block) *routing.Block {
	if b == nil {
		return nil
	}
	block := &routing.Block{Title: s.hide(Title(b)), Position: report.Position(b.Where(b.Directive))}
	if b.Decl == nil && s.secrets.At(b.Pos) {
		block.Title = report.Hidden
	}
	return block
}

// conclude adds to an outcome the directives that are in force in b, where d has decided it.
func (s *story) conclude(outcome *routing.Outcome, b *model.Block, d *directive.Directive, admitted bool) {
	if outcome.Kind != routing.Undecided && outcome.Kind != routing.Refused {
		for _, header := range b.AddedHeaders() {
			if getsAllHeaders(outcome.Status) || header.Arg(2) == "always" {
				outcome.Headers = append(outcome.Headers, s.stepAt(b, header, "%s", arguments{header}))
			}
		}
		if d.Name == "proxy_pass" {
			outcome.Headers = append(outcome.Headers, s.inForce(b, "proxy_set_header")...)
		}
		if admitted {
			outcome.Access = slices.Concat(s.inForce(b, "satisfy"), s.inForce(b, "allow", "deny"), s.inForce(b, "auth_basic"), s.inForce(b, "auth_request"))
		}
	}
	if len(s.unread) > 0 {
		outcome.Text += unlessUnread
	}
	for _, field := range []*string{&outcome.Text, &outcome.Redirect, &outcome.Path, &outcome.Upstream, &outcome.URI, &outcome.Body} {
		*field = s.hide(*field)
		if s.secrets.At(d.Pos) && *field != "" {
			*field = report.Hidden
		}
	}
}

// inForce returns the named directives that a block has or inherits.
func (s *story) inForce(b *model.Block, names ...string) (steps []routing.Step) {
	b = b.Setter(names...)
	if b == nil {
		return nil
	}
	for _, d := range b.Body {
		if slices.Contains(names, d.Name) {
			steps = append(steps, s.stepAt(b, d, "%s", arguments{d}))
		}
	}
	return steps
}

// Title returns that of a block's declaration, or else a server's first name or a location's match.
func Title(b *model.Block) string {
	switch {
	case b.Decl != nil:
		return b.Decl.Title
	case b.Context == known.Server:
		return b.Find("server_name").Arg(0)
	}
	return strings.Join(b.Args, " ")
}

// arguments spells those of a directive, and only if a story prints them.
type arguments struct{ of *directive.Directive }

func (a arguments) String() string { return string(quote.AppendArgs(nil, syntax.HeadArgs(a.of))) }
