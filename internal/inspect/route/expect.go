package route

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/routing"
)

// Expect reports each item of nginxgen::expect that does not hold. Where the way
// depends on the live system, it holds if one of the alternatives meets it all.
func (r *Router) Expect(expectations []*value.Value, mistakes *report.Report) {
	// A secret must be compared as it is, and reported as hidden.
	unhidden := *r
	unhidden.secrets = &report.Secrets{}
	for _, wanted := range expectations {
		url := wanted.Get("url")
		request := routing.Request{URL: url.Text, Method: wanted.Get("method").String(), Header: http.Header{}}
		for _, header := range wanted.Get("headers").Pairs() {
			request.Header.Add(header.Key.Text, header.Value.Text)
		}
		route, err := unhidden.Route(request)
		switch {
		case err != nil:
			mistakes.Errorf(report.Expectation, url.Pos, "%v", err)
			continue
		case !slices.ContainsFunc(facets(), func(facet string) bool { return wanted.Get(facet) != nil }):
			mistakes.Errorf(report.Expectation, url.Pos, "this expects nothing of %q", url.Text).Hint("Give one of %s.", strings.Join(facets(), ", "))
		}
		branches := []routing.Branch{route.Branch}
		for _, alternative := range route.Alternatives {
			branches = append(branches, alternative.Branch)
		}
		if !slices.ContainsFunc(branches, func(b routing.Branch) bool { return unmet(wanted, b) == "" }) {
			route, _ = r.Route(request)
			reportUnmet(wanted, route, mistakes)
		}
	}
}

func facets() []string { return []string{"server", "location", "upstream", "status"} }

// reached returns what a branch comes to, in one facet.
func reached(facet string, b routing.Branch) string {
	switch {
	case facet == "server" && b.Server != nil:
		return b.Server.Title
	case facet == "location" && b.Location != nil:
		return b.Location.Title
	case facet == "upstream":
		return b.Outcome.Upstream
	case facet == "status" && b.Outcome.Status != 0:
		return strconv.Itoa(b.Outcome.Status)
	case facet == "status" && b.Outcome.Kind == routing.File:
		return "200"
	}
	return ""
}

// unmet returns the first facet in which b is not as wanted, or "".
func unmet(wanted *value.Value, b routing.Branch) string {
	for _, facet := range facets() {
		if v := wanted.Get(facet); v != nil && v.Text != reached(facet, b) {
			return facet
		}
	}
	return ""
}

func reportUnmet(wanted *value.Value, route *routing.Route, mistakes *report.Report) {
	facet, url := unmet(wanted, route.Branch), wanted.Get("url").Text
	if facet == "" { // it expects the very word that stands for a secret
		facet = facets()[slices.IndexFunc(facets(), func(facet string) bool { return wanted.Get(facet) != nil })]
	}
	instead := "but its outcome is: " + route.Outcome.Text
	if got := reached(facet, route.Branch); got != "" {
		instead = fmt.Sprintf("but gets %q", got)
	} else if route.Alternatives != nil {
		instead = "but does so in none of its alternatives"
	}
	e := mistakes.Errorf(report.Expectation, wanted.Get(facet).Pos, "%q must reach the %s %q, %s", url, facet, wanted.Get(facet).Text, instead)
	if at := route.Location; at != nil && at.File != "" {
		e.Also((&source.File{Name: at.File}).At(at.Line, at.Column), "this location answers")
	}
	e.Hint("To see why, run nginxgen route with this URL.")
}
