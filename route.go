package nginxgen

import (
	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/report"
	"github.com/nginxgen/nginxgen/internal/route"
	"github.com/nginxgen/nginxgen/routing"
)

// Route explains how the configuration would answer a request.
func (r *Result) Route(request routing.Request) (*routing.Route, error) {
	return route.New(r.model(), r.secrets).Route(request)
}

// RouteConf explains how an existing configuration would answer a request.
func RouteConf(c Conf, request routing.Request) (*routing.Route, diag.List, error) {
	var mistakes report.Report
	root := c.load(&mistakes)
	warnings, err := verdict(&mistakes, c.Strict)
	if err != nil {
		return nil, nil, err
	}
	way, err := route.New(root, &mistakes.Secrets).Route(request)
	return way, warnings, err
}
