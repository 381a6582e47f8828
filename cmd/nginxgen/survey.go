package main

import (
	"slices"

	"github.com/nginxgen/nginxgen/reports"
)

// survey is route --all.
func (r *routeCommand) survey(c *console) error {
	if isURL(r.URL) || r.Method+r.Address+r.Client != "" || len(r.Header) > 0 {
		return usagef("--all lists every request, so it takes no URL, --method, --header, --address or --client")
	}
	if r.URL != "" {
		r.Inputs = slices.Insert(r.Inputs, 0, r.URL)
	}
	result, err := r.result(c)
	if err != nil {
		return err
	}
	survey := result.Survey()
	if r.Format == "json" {
		return writeJSON(c.stdout, survey)
	}
	c.flush()
	if r.Format == "mermaid" {
		return c.print(reports.Mermaid(survey))
	}
	return c.print(reports.Survey(survey))
}
