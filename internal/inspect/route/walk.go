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

// A walk is one run of a request through the configuration, with one choice at each fork.
type walk struct {
	*Router
	request
	routing.Branch
	choices []bool
	forks   []fork
	// disk holds what each path cannot be, given the forks so far.
	disk map[string]fileKind

	server *model.Block
	// block is the one whose settings are in force: a server, a location or an if.
	block *model.Block
	// handler is the location, or the last if within it that passes requests on.
	handler *model.Block

	// uri is the normalised path, and args the query.
	uri, args text
	// sent is the target, and methodFixed is set once nginx has replaced the method.
	sent        text
	methodFixed bool
	// denied is set once the request has been turned away, and asksPassword once it needs one.
	denied, asksPassword bool
	// probe and trace are set in a trace, which records no steps.
	probe    *Probe
	trace    *Answer
	received *reception
	// forksOnPassword is set if a client that lacks a password may get more than a plain 401.
	forksOnPassword bool
	// isSubrequest is set for one of auth_request, which no access rule applies to.
	isSubrequest bool

	variables map[string]text
	captures  []text
	matches   int // counts regex matches, each of which replaces the captures
	quoting   quoting
	depth     int // of maps within maps

	// internal is set once nginx itself has sent the request on, and altered once
	// that has changed its path or query.
	internal, altered bool
	// moved is set while a rewrite calls for a new search.
	moved bool
	// detached is set when the URI no longer follows from the location's prefix.
	detached bool
	// extendsAlias is set when try_files has found the URI beneath a regex's alias.
	extendsAlias bool
	// admitted is set once the request has reached the access rules of its block.
	admitted bool
	changes  int
	// status is the status of the error page being served, or 0.
	status      int
	inErrorPage bool

	// unread are the includes met so far whose files cannot be read.
	unread []*directive.Directive
	// derived holds the values that were made from secrets.
	derived report.Secrets
}

// follow returns the walk that makes the given choices at its first forks.
func (r *Router) follow(sent request, choices []bool) *walk {
	w := &walk{Router: r, request: sent, choices: choices, variables: map[string]text{}, disk: map[string]fileKind{}}
	w.Steps = []routing.Step{}
	w.Outcome = w.run()
	w.Server, w.Location = w.describe(w.server), w.describe(w.location())
	return w
}

func (w *walk) location() *model.Block { return w.block.Enclosing(known.Location) }

func (w *walk) stepAt(b *model.Block, d *directive.Directive, format string, args ...any) routing.Step {
	step := routing.Step{Kind: d.Name, Text: w.hide(fmt.Sprintf(format, args...)), Position: report.Position(b.Where(d))}
	if w.secrets.At(d.Pos) {
		step.Text = report.Hidden
	}
	return step
}

// took records a step that nginx takes. The method passed records one that it skips.
func (w *walk) took(b *model.Block, d *directive.Directive, format string, args ...any) {
	w.noteUse(d)
	if w.trace == nil {
		w.Steps = append(w.Steps, w.stepAt(b, d, format, args...))
	}
}

// tookWhole is took, for a step that says what the directive does.
func (w *walk) tookWhole(b *model.Block, d *directive.Directive) {
	w.noteUse(d)
	if w.trace == nil {
		w.took(b, d, "%s", arguments(d))
	}
}

func (w *walk) passed(b *model.Block, d *directive.Directive, format string, args ...any) {
	if w.trace == nil {
		w.took(b, d, format, args...)
		w.Steps[len(w.Steps)-1].Passed = true
	}
}

// noteIncludes records the includes left in b. Those that could be read have already
// been replaced by their contents.
func (w *walk) noteIncludes(b *model.Block) {
	for d := range b.All("include") {
		if !known.IsStock(d.Arg(0)) && !slices.Contains(w.unread, d) {
			w.unread = append(w.unread, d)
			w.passed(b, d, "%s: unread, so whatever it holds is left out", arguments(d))
		}
	}
}

// conceal hides a value from here on, if d made it from a secret.
func (w *walk) conceal(d *directive.Directive, value string) {
	w.noteUse(d)
	if w.secrets.At(d.Pos) {
		for _, form := range []string{value, escape(value, ""), escape(value, "&+;")} {
			w.derived.Add(form)
		}
	}
}

func (w *walk) hide(text string) string { return w.secrets.Hide(w.derived.Hide(text)) }

func (w *walk) describe(b *model.Block) *routing.Block {
	if b == nil {
		return nil
	}
	block := &routing.Block{Title: w.hide(Title(b)), Position: report.Position(b.Where(b.Directive))}
	if b.Decl == nil && w.secrets.At(b.Pos) {
		block.Title = report.Hidden
	}
	return block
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

func arguments(d *directive.Directive) string {
	return string(quote.AppendArgs(nil, syntax.HeadArgs(d)))
}
