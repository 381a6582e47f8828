package route

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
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
	w.cannotDecide("it depends on " + what)
	return w.finish(routing.Outcome{Kind: routing.Undecided, Text: "not known, since it depends on " + what}, d)
}

func (w *walk) redirect(status int, target text, d *directive.Directive) routing.Outcome {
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

// turnAway notes that d denies the request, unless it denies only an error page.
func (w *walk) turnAway(d *directive.Directive) {
	if w.status == 0 {
		w.denied = true
		w.noteGuard(d)
	}
}

func isRedirect(status int) bool { return slices.Contains([]int{301, 302, 303, 307, 308}, status) }

// absolute returns the Location header that nginx sends for a target.
func (w *walk) absolute(target text) text {
	if i := slices.IndexFunc(target.atoms, func(a atom) bool { return a.origin != nil || a.text != "" }); i >= 0 && target.atoms[i].origin != nil {
		w.askRegex(target.atoms[i].asText(), model.Match{Kind: model.Regex, Pattern: "^/"})
	}
	if !strings.HasPrefix(target.text, "/") || w.block.Effective("absolute_redirect").Arg(0) == "off" {
		return target
	}
	host, port := w.hostText(), ""
	if w.block.Effective("server_name_in_redirect").Arg(0) == "on" {
		host = w.variable("server_name")
	} else if w.host == "" {
		host = unknown("$server_addr")
	}
	if w.port != defaultPort(w.scheme) && w.block.Effective("port_in_redirect").Arg(0) != "off" {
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
	w.inErrorPage, w.status = w.block.Effective("recursive_error_pages").Arg(0) != "on", visible(status)
	answer, overrides := strings.CutPrefix(d.Args[len(d.Args)-2], "=")
	if overrides {
		w.status, _ = strconv.Atoi(answer) // with = alone, the page decides
	}
	target := w.valueOf(d, d.Last())
	w.took(w.block, d, "%d is answered by %s", status, target.text)
	switch {
	case strings.HasPrefix(target.text, "/"):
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

// finish adds to an outcome where it was decided, and what is in force there.
func (w *walk) finish(outcome routing.Outcome, d *directive.Directive) routing.Outcome {
	outcome.Denied, outcome.Password = w.denied, w.asksPassword
	outcome.Position = report.Position(w.block.Where(d))
	if w.trace != nil {
		w.noteUse(d)
		if outcome.Kind != routing.Undecided && outcome.Kind != routing.Refused {
			outcome.Status = cmp.Or(outcome.Status, w.status)
			w.noteHeaders(outcome.Status, d)
		}
		return outcome
	}
	if outcome.Kind != routing.Undecided && outcome.Kind != routing.Refused {
		if outcome.Status == 0 && w.status != 0 {
			outcome.Status = w.status
			outcome.Text += fmt.Sprintf(", with the status %d", w.status)
		}
		outcome.Headers = w.headersFor(outcome.Status)
		if d.Name == "proxy_pass" {
			outcome.Headers = append(outcome.Headers, w.inForce("proxy_set_header")...)
		}
		if w.admitted {
			outcome.Access = slices.Concat(w.inForce("satisfy"), w.inForce("allow", "deny"), w.inForce("auth_basic"), w.inForce("auth_request"))
		}
	}
	if len(w.unread) > 0 {
		outcome.Text += ", unless an unread include changes that"
	}
	for _, field := range []*string{&outcome.Text, &outcome.Redirect, &outcome.Path, &outcome.Upstream, &outcome.URI, &outcome.Body} {
		*field = w.hide(*field)
		if w.secrets.At(d.Pos) && *field != "" {
			*field = report.Hidden
		}
	}
	return outcome
}

// headersFor returns the add_header directives in force. An error gets only those
// that are marked always.
func (w *walk) headersFor(status int) []routing.Step {
	var steps []routing.Step
	for _, d := range w.block.AddedHeaders() {
		if getsAllHeaders(status) || d.Arg(2) == "always" {
			steps = append(steps, w.stepAt(w.block, d, "%s", arguments(d)))
		}
	}
	return steps
}

func getsAllHeaders(status int) bool {
	return isRedirect(status) || slices.Contains([]int{0, 200, 201, 204, 206, 304}, status)
}

// inForce returns the named directives that the current block has or inherits.
func (w *walk) inForce(names ...string) []routing.Step {
	var steps []routing.Step
	if b := w.block.Setter(names...); b != nil {
		for _, d := range b.Body {
			if slices.Contains(names, d.Name) {
				steps = append(steps, w.stepAt(b, d, "%s", arguments(d)))
			}
		}
	}
	return steps
}
