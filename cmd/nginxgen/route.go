package main

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/routing"
)

type routeCommand struct {
	URL string `arg:"" optional:"" help:"The URL that a client asks for. With --all there is none."`
	inputs
	confFlags
	Method  string   `placeholder:"METHOD" help:"The request's method (default: GET)."`
	Header  []string `placeholder:"'NAME: VALUE'" sep:"none" help:"Send this header."`
	Address string   `placeholder:"IP" help:"The address that the request arrives at, where a port has listeners on several."`
	Client  string   `placeholder:"IP" help:"The address that the request comes from, which decides access rules."`
	All     bool     `help:"List every class of request: who can reach what."`
	Format  string   `enum:"text,json,mermaid" default:"text" help:"Write text or json, or with --all a picture in mermaid."`
}

func (*routeCommand) Help() string {
	return "Each line names where a step was written. + marks a step that nginx takes, - one that it passes over, and = the outcome.\n\n" + examples(
		"nginxgen route https://example.com/api/users site.yaml",
		"nginxgen route http://example.com/login --method POST --header 'Cookie: beta=1' --conf /etc/nginx/nginx.conf",
		"nginxgen route --all site.yaml")
}

func (r *routeCommand) Run(c *console) error {
	if c.format = r.Format; r.All {
		return r.survey(c)
	} else if r.Format == "mermaid" {
		return usagef("--format mermaid needs --all")
	}
	request := routing.Request{URL: r.URL, Method: r.Method, Header: http.Header{}, Address: r.Address, Client: r.Client}
	if !isURL(r.URL) {
		return usagef("the first argument is a URL that starts with http:// or https://, not %q", r.URL)
	}
	for _, header := range r.Header {
		i := strings.IndexAny(header, ":=")
		if i < 1 {
			return usagef("--header takes 'NAME: VALUE', not %q", header)
		}
		request.Header.Add(strings.TrimSpace(header[:i]), strings.TrimSpace(header[i+1:]))
	}
	route, err := r.route(c, request)
	if err != nil {
		return err
	}
	if r.Format == "json" {
		return writeJSON(c.stdout, route)
	}
	c.flush()
	return c.print(describeRoute(route, colored(c.stdout)))
}

func (r *routeCommand) route(c *console, request routing.Request) (*routing.Route, error) {
	if r.Conf != "" {
		conf, err := r.conf(c, &r.inputs)
		if err != nil {
			return nil, err
		}
		route, warnings, err := nginxgen.RouteConf(conf, request)
		c.warn(warnings)
		return route, err
	}
	result, err := r.compile(c)
	if err != nil {
		return nil, err
	}
	return result.Route(request)
}

func (r *routeCommand) compile(c *console) (*nginxgen.Result, error) {
	in, err := r.input(c)
	if err != nil {
		return nil, err
	}
	// An expectation that fails is the usual reason to ask, so it must not be in the way.
	in.NoCheck, in.Root = true, r.Root
	return c.compile(in)
}

// A row is one line of a route: what happens, and where that was written.
type row struct {
	label, text string
	position    diag.Position
	faint       bool
}

func describeRoute(route *routing.Route, color bool) string {
	rows := rowsOf(route.Branch, "")
	if route.Alternatives != nil {
		rows = rows[:len(rows)-1] // the alternatives are its outcome
	}
	for _, alternative := range route.Alternatives {
		heading := "If " + alternative.When
		if n := len(alternative.OrWhen); n == 1 {
			heading += "; or if " + alternative.OrWhen[0]
		} else if n > 1 {
			heading += fmt.Sprintf("; or in %d other cases", n)
		}
		rows = append(append(rows, row{text: heading + ":"}), rowsOf(alternative.Branch, "  ")...)
	}
	if route.Incomplete {
		rows = append(rows, row{text: fmt.Sprintf("There are more alternatives than these %d.", len(route.Alternatives))})
	}
	labelWidth, placeWidth := 0, 0
	for _, r := range rows {
		labelWidth, placeWidth = max(labelWidth, len(r.label)), max(placeWidth, len(place(r.position)))
	}
	var out strings.Builder
	for _, r := range rows {
		line := fmt.Sprintf("%-*s  %-*s  %s", placeWidth, place(r.position), labelWidth, r.label, oneLine(r.text))
		switch {
		case r.label == "":
			line = "\n" + oneLine(r.text)
		case r.faint:
			line = styled("2", line, color)
		}
		out.WriteString(line + "\n")
	}
	return out.String()
}

func rowsOf(branch routing.Branch, indent string) []row {
	var rows []row
	for i, step := range branch.Steps {
		if slices.Contains(branch.Steps[:i], step) && branch.Outcome.Status == http.StatusInternalServerError {
			continue // once round a loop is enough
		}
		mark := map[bool]string{true: "- ", false: "+ "}[step.Passed]
		rows = append(rows, row{indent + mark + step.Kind, step.Text, step.Position, step.Passed})
	}
	outcome := branch.Outcome
	rows = append(rows, row{label: indent + "= outcome", text: outcome.Text, position: outcome.Position})
	for _, step := range slices.Concat(outcome.Access, outcome.Headers) {
		rows = append(rows, row{label: indent + "  with", text: step.Kind + " " + step.Text, position: step.Position})
	}
	return rows
}
