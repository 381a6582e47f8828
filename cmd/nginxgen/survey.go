package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/routing"
)

// survey is route --all.
func (r *routeCommand) survey(c *console) error {
	if isURL(r.URL) || r.Method+r.Address+r.Client != "" || len(r.Header) > 0 {
		return usagef("--all lists every request, so it takes no URL, --method, --header, --address or --client")
	}
	if r.URL != "" {
		r.Inputs = slices.Insert(r.Inputs, 0, r.URL)
	}
	survey, err := r.classes(c)
	if err != nil {
		return err
	}
	if r.Format == "json" {
		return writeJSON(c.stdout, survey)
	}
	if c.flush(); r.Format == "mermaid" {
		return c.print(mermaidOf(survey))
	}
	return c.print(tableOf(survey))
}

func (r *routeCommand) classes(c *console) (*routing.Survey, error) {
	if r.Conf == "" {
		result, err := r.compile(c)
		if err != nil {
			return nil, err
		}
		return result.Survey(), nil
	}
	conf, err := r.conf(c, &r.inputs)
	if err != nil {
		return nil, err
	}
	survey, warnings, err := nginxgen.SurveyConf(conf)
	c.warn(warnings)
	return survey, err
}

func titleOf(b *routing.Block) string { return cmp.Or(b, &routing.Block{Title: "-"}).Title }

func tableOf(survey *routing.Survey) string {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "LISTENER\tSERVER\tLOCATION\tCLIENTS\tEXAMPLE\tOUTCOME")
	for _, class := range survey.Classes {
		class.Address = "" // the listener says it
		outcome := strings.Join(append([]string{phrase(class.Outcome, routing.Outcome{})}, conditionsOf(class.Example, class.Outcome)...), ", ")
		cells := []string{class.Listener, titleOf(class.Server), titleOf(class.Location), cmp.Or(class.Clients, "any"), class.Method + " " + class.URL, outcome}
		for i, cell := range cells {
			cells[i] = oneLine(cell)
		}
		fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	table.Flush()
	if len(survey.Undecided) > 0 {
		out.WriteString("\n" + describeDifference(routing.Difference{Undecided: survey.Undecided}, false))
	}
	return out.String()
}
