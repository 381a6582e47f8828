package main

import (
	"net/http"
	"strings"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/reports"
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
	c.format = r.Format
	if r.All {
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
	result, err := r.result(c)
	if err != nil {
		return err
	}
	route, err := result.Route(request)
	if err != nil {
		return err
	}
	if r.Format == "json" {
		return writeJSON(c.stdout, route)
	}
	c.flush()
	return c.print(reports.Route(route, colored(c.stdout)))
}

func (r *routeCommand) result(c *console) (*nginxgen.Result, error) {
	r.NoCheck = true // an expectation that fails is the usual reason to ask, so it must not be in the way
	if len(r.Conf) > 0 {
		return r.parse(c, &r.inputs)
	}
	in, err := r.input(c)
	if err != nil {
		return nil, err
	}
	in.Root = r.Root
	return c.compile(in)
}

// given also counts the first argument, which with --all is an input.
func (r *routeCommand) given() bool { return r.inputs.given() || r.All && r.URL != "" }
