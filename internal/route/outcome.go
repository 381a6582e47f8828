package route

import (
	"slices"
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/internal/directive"
	"github.com/nginxgen/nginxgen/internal/report"
	"github.com/nginxgen/nginxgen/routing"
)

func response(status int, why string) routing.Outcome {
	text := strconv.Itoa(status)
	if why != "" {
		text += ": " + why
	}
	return routing.Outcome{Kind: routing.Response, Status: status, Text: text}
}

func (w *walk) undecided(d *directive.Directive, what string) routing.Outcome {
	return w.finish(routing.Outcome{Kind: routing.Undecided, Text: "not known, since it depends on " + what}, d)
}

func (w *walk) redirect(status int, target string, d *directive.Directive) routing.Outcome {
	if outcome := w.errorPage(status); outcome != nil {
		return *outcome
	}
	return w.finish(routing.Outcome{Kind: routing.Response, Status: status, Redirect: target, Text: strconv.Itoa(status) + " to " + target}, d)
}

// respond answers with one of nginx's own pages, unless error_page has another.
func (w *walk) respond(status int, why string, d *directive.Directive) routing.Outcome {
	if outcome := w.errorPage(status); outcome != nil {
		return *outcome
	}
	if 494 <= status && status <= 497 { // nginx's own codes, which the client never sees
		status = 400
	}
	return w.finish(response(status, why), d)
}

func (w *walk) errorPage(status int) *routing.Outcome {
	b := w.block.Setter("error_page")
	if b == nil || w.inErrorPage {
		return nil
	}
	for d := range b.All("error_page") {
		if len(d.Args) < 2 || !slices.Contains(d.Args[:len(d.Args)-1], strconv.Itoa(status)) {
			continue
		}
		w.inErrorPage, w.status = w.block.Effective("recursive_error_pages").Arg(0) != "on", status
		if answer, overrides := strings.CutPrefix(d.Args[len(d.Args)-2], "="); overrides {
			w.status, _ = strconv.Atoi(answer) // with = alone, the page decides
		}
		target := w.expand(d.Last())
		w.took(b, d, "%d is answered by %s", status, target.text)
		if strings.HasPrefix(target.text, "/") && w.method != "HEAD" {
			w.method = "GET"
		}
		if strings.HasPrefix(target.text, "/") || strings.HasPrefix(target.text, "@") {
			return new(w.jump(target))
		}
		if w.inErrorPage = true; !slices.Contains([]int{301, 303, 307, 308}, w.status) {
			w.status = 302
		}
		return new(w.redirect(w.status, target.text, d))
	}
	return nil
}

// finish adds to an outcome where it was decided, and what is in force there.
func (w *walk) finish(outcome routing.Outcome, d *directive.Directive) routing.Outcome {
	outcome.Position = report.Position(w.block.Where(d))
	if outcome.Status == 0 {
		outcome.Status = w.status
	}
	outcome.Headers = w.inForce("add_header")
	if d.Name == "proxy_pass" {
		outcome.Headers = append(outcome.Headers, w.inForce("proxy_set_header")...)
	}
	if d.Name != "return" && d.Name != "rewrite" { // which come before any access rule
		outcome.Access = slices.Concat(w.inForce("satisfy"), w.inForce("allow", "deny"), w.inForce("auth_basic"), w.inForce("auth_request"))
	}
	for _, field := range []*string{&outcome.Text, &outcome.Redirect, &outcome.Path, &outcome.Upstream, &outcome.URI} {
		if *field = w.secrets.Hide(*field); w.secrets.At(d.Pos) && *field != "" {
			*field = report.Hidden
		}
	}
	return outcome
}

// inForce returns the named directives that the current block has or inherits.
func (w *walk) inForce(names ...string) []routing.Step {
	var steps []routing.Step
	if b := w.block.Setter(names...); b != nil {
		for _, d := range b.Body {
			if slices.Contains(names, d.Name) {
				steps = append(steps, w.stepAt(b, d, d.Name, "%s", arguments(d)))
			}
		}
	}
	return steps
}
