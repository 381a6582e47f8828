package route

import (
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// A walk is one run of a request through nginx's phases, in one world. It has a story if it is to
// explain that request, or a trace if it is to stand for all that are like it.
type walk struct {
	*Router
	request
	*world
	story *story
	trace *tracer

	server *model.Block
	// first is the server whose settings nginx used before it had read Host.
	first *model.Block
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
	// subrequest says what a subrequest is for, such as "auth_request". No access rule applies to one.
	subrequest string
	// suffered counts the faults that have happened, and passes the times it has gone to an upstream.
	suffered, passes int

	variables map[string]text
	captures  []text
	// behindCaptures note the deferred tests that may have replaced the captures.
	behindCaptures []func(*Question)
	matches        int // counts regex matches, each of which replaces the captures
	quoting        quoting
	depth          int // of maps within maps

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
	// status is the status of the error page being served, or 0. onOwnPage is set if that page has
	// a URI of its own, and not the request's.
	status                 int
	inErrorPage, onOwnPage bool
}

func (w *walk) location() *model.Block { return w.block.Enclosing(known.Location) }

// took records a step that nginx takes.
func (w *walk) took(b *model.Block, d *directive.Directive, format string, args ...any) {
	w.trace.noteUse(d)
	w.story.took(b, d, format, args...)
}

// tookWhole is took, for a step that says what the directive does.
func (w *walk) tookWhole(b *model.Block, d *directive.Directive) { w.took(b, d, "%s", arguments{d}) }

// enterBlock notes what the current block holds that is not followed.
func (w *walk) enterBlock() {
	w.story.noteIncludes(w.block)
	w.noteOpaque(w.block)
}
