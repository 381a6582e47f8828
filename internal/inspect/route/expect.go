package route

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/routing"
	"github.com/nginxgen/nginxgen/source"
)

// Expect reports each item of nginxgen::expect that does not hold. Where the route depends on
// the live system, an item holds if one alternative meets all of it.
func (r *Router) Expect(expectations []*value.Value, secrets *report.Secrets, mistakes *report.Report) {
	for _, wanted := range expectations {
		url := wanted.Get("url")
		request := routing.Request{URL: url.Text, Method: wanted.Get("method").String(), Header: http.Header{}, Client: wanted.Get("client").String()}
		for _, header := range wanted.Get("headers").Pairs() {
			request.Header.Add(header.Key.Text, header.Value.Text)
		}
		// The comparison needs the real text of secrets. They are hidden only in the report.
		route, err := r.Explain(request, &report.Secrets{})
		switch {
		case err != nil:
			mistakes.Errorf(report.Expectation, url.Pos, "%v", err)
			continue
		case !slices.ContainsFunc(fields(), func(field string) bool { return wanted.Get(field) != nil }):
			mistakes.Errorf(report.Expectation, url.Pos, "this expects nothing of %q", url.Text).Hint("Give one of %s.", strings.Join(fields(), ", "))
		}
		if strings.Contains(route.Outcome.Text, unlessUnread) {
			mistakes.Warnf(report.Expectation, url.Pos, "%q comes by an include that was not read, which may change its answer", url.Text).
				Hint("Give a copy of the host's files with --root.")
		}
		branches := []routing.Branch{route.Branch}
		for _, alternative := range route.Alternatives {
			branches = append(branches, alternative.Branch)
		}
		if !slices.ContainsFunc(branches, func(b routing.Branch) bool { return unmet(wanted, b) == "" }) {
			route, _ = r.Explain(request, secrets)
			reportUnmet(wanted, route, mistakes)
		} else if wanted.Get("every").Truthy() {
			r.expectOfEvery(wanted, request, route, secrets, mistakes)
		} else if wanted.Get("every") == nil && wanted.Get("status").String() >= "400" && slices.ContainsFunc(branches, serves) {
			mistakes.Warnf(report.Expectation, url.Pos, "%q gets this status in only some alternatives, and is served in another", url.Text).
				Hint("To demand it of all, add every: true. If one is enough, add every: false.")
		}
	}
}

func serves(b routing.Branch) bool {
	return (b.Outcome.Kind == routing.File || b.Outcome.Kind == routing.Proxy) && b.Outcome.Status == 0
}

// expectOfEvery reports the first alternative that does not meet an item.
func (r *Router) expectOfEvery(wanted *value.Value, request routing.Request, unhidden *routing.Route, secrets *report.Secrets, mistakes *report.Report) {
	i := slices.IndexFunc(unhidden.Alternatives, func(a routing.Alternative) bool { return unmet(wanted, a.Branch) != "" })
	if i >= 0 {
		a, url := unhidden.Alternatives[i], wanted.Get("url")
		if hidden, _ := r.Explain(request, secrets); secrets.Any() && len(hidden.Alternatives) > 0 {
			a = hidden.Alternatives[min(i, len(hidden.Alternatives)-1)]
		}
		mistakes.Errorf(report.Expectation, url.Pos, "%q must end as expected in every alternative, but if %s, its outcome is: %s", url.Text, a.When, a.Outcome.Text)
	} else if unhidden.Incomplete {
		mistakes.Errorf(report.Expectation, wanted.Get("url").Pos, "%q has too many alternatives to test every one", request.URL)
	}
}

func fields() []string { return []string{"server", "location", "upstream", "status", "redirect"} }

// reached returns the server, location, upstream, status or redirect that a
// branch ends with, as field says.
func reached(field string, b routing.Branch) string {
	switch {
	case field == "server" && b.Server != nil:
		return b.Server.Title
	case field == "location" && b.Location != nil:
		return b.Location.Title
	case field == "redirect":
		return b.Outcome.Redirect
	case field == "upstream":
		return b.Outcome.Upstream
	case field == "status" && b.Outcome.Status != 0:
		return strconv.Itoa(b.Outcome.Status)
	case field == "status" && b.Outcome.Kind == routing.File:
		return "200"
	}
	return ""
}

// unmet returns the first field in which b differs from the expectation, or "".
func unmet(wanted *value.Value, b routing.Branch) string {
	for _, field := range fields() {
		if v := wanted.Get(field); v != nil && v.Text != reached(field, b) {
			return field
		}
	}
	return ""
}

func reportUnmet(wanted *value.Value, route *routing.Route, mistakes *report.Report) {
	field, url := unmet(wanted, route.Branch), wanted.Get("url").Text
	if field == "" { // the expected text is the placeholder for a hidden secret
		field = fields()[slices.IndexFunc(fields(), func(field string) bool { return wanted.Get(field) != nil })]
	}
	instead := "but its outcome is: " + route.Outcome.Text
	if got := reached(field, route.Branch); got != "" {
		instead = fmt.Sprintf("but gets %q", got)
	} else if route.Alternatives != nil {
		instead = "but does so in none of its alternatives"
	}
	e := mistakes.Errorf(report.Expectation, wanted.Get(field).Pos, "%q must reach the %s %q, %s", url, field, wanted.Get(field).Text, instead)
	if at := route.Location; at != nil && at.File != "" {
		e.Also((&source.File{Name: at.File}).At(at.Line, at.Column), "this location answers")
	}
	e.Hint("To see why, run nginxgen route with this URL.")
}
