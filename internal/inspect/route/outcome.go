package route

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/routing"
	"github.com/nginxgen/nginxgen/schema/directive"
)

func response(status int, why string) routing.Outcome {
	text := strconv.Itoa(status)
	if why != "" {
		text += ": " + why
	}
	return routing.Outcome{Kind: routing.Response, Status: status, Text: text}
}

func (w *walk) undecided(d *directive.Directive, what string) routing.Outcome {
	w.trace.cannotDecide("it depends on " + what)
	return w.finish(routing.Outcome{Kind: routing.Undecided, Text: "not known, since it depends on " + what}, d)
}

func (w *walk) redirect(status int, target text, d *directive.Directive) routing.Outcome {
	if w.trace != nil && w.pageFor(status) != nil { // the page is sent with it
		w.noteHeader("Location", target, d)
	}
	if outcome := w.errorPage(status); outcome != nil {
		return *outcome
	}
	target = w.absolute(target)
	return w.endsAt(target, routing.Outcome{Kind: routing.Response, Status: status, Redirect: target.text, Text: strconv.Itoa(status) + " to " + target.text}, d)
}

// deny is respond, for a request that is turned away.
func (w *walk) deny(status int, why string, d *directive.Directive) routing.Outcome {
	w.turnAway(d)
	return w.respond(status, why, d)
}

// turnAway notes that d denies the request.
func (w *walk) turnAway(d *directive.Directive) {
	if w.trace != nil && !w.denied {
		w.trace.Guard = d
	}
	w.denied = true
	w.trace.noteUse(d)
}

// isLedIn reports whether an error page has taken a request that was turned away to content after all.
// A page with a URI of its own is just a page, unless it is sent as a success or runs the application.
func (w *walk) isLedIn(outcome routing.Outcome, d *directive.Directive) bool {
	switch status := cmp.Or(outcome.Status, w.status); {
	case outcome.Kind == routing.Proxy && !w.onOwnPage:
		return true
	case outcome.Kind == routing.Refused || outcome.Kind == routing.Undecided || status >= 300:
		return false
	}
	return w.status != 0 || !w.onOwnPage || outcome.Kind == routing.Proxy && d.Name != "proxy_pass"
}

func isRedirect(status int) bool { return slices.Contains([]int{301, 302, 303, 307, 308}, status) }

// absolute returns the Location header that nginx sends for a target.
func (w *walk) absolute(target text) text {
	if i := slices.IndexFunc(target.atoms, func(a atom) bool { return a.term != nil || a.text != "" }); i >= 0 && target.atoms[i].term != nil {
		w.trace.askRegex(target.atoms[i].asText(), regex("^/"))
	}
	if !strings.HasPrefix(target.text, "/") {
		return target
	}
	for _, name := range []string{"absolute_redirect", "server_name_in_redirect", "port_in_redirect"} {
		if d := w.block.Effective(name); d != nil {
			w.trace.noteUse(d)
		}
	}
	if w.block.Is("absolute_redirect", "off") {
		return target
	}
	host, port := w.hostText(), ""
	if w.block.Is("server_name_in_redirect", "on") {
		host = w.variable("server_name")
	} else if w.host == "" {
		host = w.live("server_addr", nil)
	}
	if w.port != defaultPort(w.scheme) && !w.block.Is("port_in_redirect", "off") {
		port = ":" + w.port
	}
	return join(certain(w.scheme+"://"), host, certain(port), target)
}

// respond answers with one of nginx's own pages, unless error_page has another.
func (w *walk) respond(status int, why string, d *directive.Directive) routing.Outcome {
	if status == 408 || status == 444 || status == 499 {
		return w.finish(routing.Outcome{Kind: routing.Refused, Status: status, Text: "nginx closes the connection"}, d)
	}
	if outcome := w.errorPage(status); outcome != nil {
		return *outcome
	}
	return w.finish(response(visible(status), why), d)
}

// visible returns the status that a client sees, which differs for nginx's internal codes.
func visible(status int) int {
	if 494 <= status && status <= 497 {
		return 400
	}
	return status
}

// pageFor returns the error_page that would answer a status now, or nil.
func (w *walk) pageFor(status int) *directive.Directive {
	if b := w.block.Setter("error_page"); b != nil && !w.inErrorPage {
		for d := range b.All("error_page") {
			if len(d.Args) > 1 && slices.Contains(d.Args[:len(d.Args)-1], strconv.Itoa(status)) {
				return d
			}
		}
	}
	return nil
}

func (w *walk) errorPage(status int) *routing.Outcome {
	d := w.pageFor(status)
	if d == nil {
		return nil
	}
	w.inErrorPage, w.status = !w.block.Is("recursive_error_pages", "on"), visible(status)
	answer, overrides := strings.CutPrefix(d.Args[len(d.Args)-2], "=")
	if overrides {
		w.status, _ = strconv.Atoi(answer) // with = alone, the page decides
	}
	target := w.trace.settled(w.valueOf(d, d.Last()))
	w.trace.askRegex(target, regex("^[/@]"))
	w.took(w.block, d, "%d is answered by %s", status, target.text)
	switch {
	case strings.HasPrefix(target.text, "/"):
		w.onOwnPage = w.onOwnPage || !strings.Contains(d.Last(), "uri")
		if w.method != "HEAD" {
			w.method, w.methodFixed = "GET", true
		}
		return new(w.jump(target))
	case strings.HasPrefix(target.text, "@"):
		return new(w.jump(target))
	case !target.known && strings.HasPrefix(target.text, "$"):
		return new(w.undecided(d, target.text))
	}
	w.inErrorPage = true
	if !overrides || !isRedirect(w.status) {
		w.status = 302
	}
	return new(w.redirect(w.status, target, d))
}

// endsAt notes where a request goes, and then finishes as usual.
func (w *walk) endsAt(destination text, outcome routing.Outcome, d *directive.Directive) routing.Outcome {
	if w.trace != nil {
		w.trace.Destination = Value{Text: destination.text, Form: destination.form(), Sources: []*directive.Directive{d}, value: destination}
	}
	return w.finish(outcome, d)
}

// finish adds to an outcome where it was decided, and what is in force there.
func (w *walk) finish(outcome routing.Outcome, d *directive.Directive) routing.Outcome {
	outcome.Denied, outcome.Password = w.denied && !w.isLedIn(outcome, d), w.asksPassword && !w.denied
	outcome.Position = report.Position(w.block.Where(d))
	w.trace.noteUse(d)
	if outcome.Kind != routing.Undecided && outcome.Kind != routing.Refused {
		if outcome.Status == 0 && w.status != 0 {
			outcome.Status = w.status
			if w.story != nil {
				outcome.Text += fmt.Sprintf(", with the status %d", w.status)
			}
		}
		w.noteResponse(outcome)
	}
	if w.story != nil {
		w.story.conclude(&outcome, w.block, d, w.admitted)
	}
	return outcome
}

// noteResponse notes all that shapes a response on its way out.
func (w *walk) noteResponse(outcome routing.Outcome) {
	if w.trace == nil || w.subrequest != "" {
		return
	}
	w.noteResponseHeaders(outcome.Status)
	w.noteSettings(w.block, known.OnAny)
	hasContent := outcome.Kind != routing.Response || outcome.Status < 300 && outcome.Status != 204 || outcome.Body != ""
	if hasContent || outcome.Status >= 400 {
		w.noteSettings(w.block, known.OnBody)
	}
	if hasContent && outcome.Kind != routing.Proxy {
		w.noteSettings(w.block, known.OnTyped)
	}
	if hasContent {
		w.followEach("add_before_body")
		w.followEach("add_after_body")
	}
	w.followEach("post_action")
}

func getsAllHeaders(status int) bool {
	return isRedirect(status) || slices.Contains([]int{0, 200, 201, 204, 206, 304}, status)
}
