package route

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/routing"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// content runs the phases after rewriting: limits, access, try_files, and the answer.
func (w *walk) content() routing.Outcome {
	w.admitted = true
	if outcome := w.checkLimits(); outcome != nil {
		return *outcome
	}
	if refusal := w.access(); refusal.by != nil {
		return w.deny(refusal.status, refusal.why, refusal.by)
	}
	if tries := w.block.Find("try_files"); tries != nil && len(tries.Args) > 1 {
		if outcome := w.tryFiles(tries); outcome != nil {
			return *outcome
		}
	}
	w.followEach("mirror")
	if outcome := w.ownFailure(); outcome != nil {
		return *outcome
	}
	// An if inherits its location's content handler, such as
	// proxy_pass. A nested location does not.
	for _, b := range []*model.Block{w.block, w.block.Enclosing(known.Location | known.Server)} {
		if pass := passOf(b); pass != nil {
			return w.pass(b, pass)
		}
		if d := w.handlerOf(b); d != nil && (b == w.block || w.block.Context != known.LimitExcept) {
			return w.endsAt(certain(d.Name), routing.Outcome{Kind: routing.Response, Text: d.Name + " answers"}, d)
		}
	}
	if pass := passOf(w.handler); pass != nil {
		return w.respond(500, "a later if has lost the settings of this "+pass.Name, pass)
	}
	return w.static()
}

// followEach traces the subrequests that the directives of a name make. They do not alter the route.
func (w *walk) followEach(name string) {
	if w.trace == nil || w.block.Setter(name) == nil {
		return
	}
	for d := range w.block.Setter(name).All(name) {
		if d.Arg(0) != "off" && d.Arg(0) != "" {
			w.follow(d, certain(d.Arg(0)))
		}
	}
}

// ownFailure returns the outcome of a fault that nginx itself may meet, if this walk has one.
func (w *walk) ownFailure() *routing.Outcome {
	if w.suffered > 0 || w.subrequest != "" || w.inErrorPage {
		return nil
	}
	for _, f := range []struct {
		status int
		fault  string
	}{
		{400, "the request is malformed"}, {412, "a precondition fails"}, {413, "the body is too large"}, {414, "the URL is too long"},
		{416, "the range is outside the file"}, {494, "a header is too large"}, {500, "nginx itself fails"},
	} {
		if w.suffers(f.fault, w.trace != nil && w.pageFor(f.status) != nil) {
			return new(w.respond(f.status, f.fault, w.block.Directive))
		}
	}
	return nil
}

// handlerOf returns the directive with which b answers by itself, or nil. Where a location has nothing
// to serve from, another module's directive is taken to be that.
func (r *Router) handlerOf(b *model.Block) *directive.Directive {
	return prepare(r, struct{ handled *model.Block }{b}, func() *directive.Directive {
		isBare := b.Context != known.Server && b.Setter("root", "alias") == nil && b.Find("try_files") == nil
		for _, d := range b.Body {
			isKnown := slices.Contains([]string{"stub_status", "empty_gif", "js_content", "perl", "echo"}, d.Name) || strings.HasPrefix(d.Name, "content_by_lua")
			if isKnown || isBare && IsOpaque(d) && len(known.Directives(d.Name)) == 0 {
				return d
			}
		}
		return nil
	})
}

func (w *walk) limitExcept() *model.Block {
	d := w.block.Find("limit_except")
	if d == nil {
		return nil
	}
	listed := strings.Fields(strings.ToUpper(strings.Join(d.Args, " ")))
	if slices.Contains(listed, "GET") {
		listed = append(listed, "HEAD")
	}
	w.trace.askAmong(w.methodText(), listed...)
	w.trace.noteUse(d)
	i := slices.IndexFunc(w.block.Blocks, func(b *model.Block) bool { return b.Context == known.LimitExcept })
	if i < 0 || slices.Contains(listed, w.method) {
		return nil
	}
	w.took(w.block.Blocks[i], d, "%s does not list %s, so its rules apply", arguments{d}, w.method)
	return w.block.Blocks[i]
}

// passOf returns the directive with which b itself passes requests on, or nil.
func passOf(b *model.Block) *directive.Directive {
	if b.Context == known.Server {
		return nil
	}
	for _, d := range slices.Backward(b.Body) {
		if model.IsPass(d.Name) {
			return d
		}
	}
	return nil
}
