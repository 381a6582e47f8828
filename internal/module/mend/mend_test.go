package mend_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nginxgen/nginxgen/internal/base/limit"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/module/mend"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// mendedLocation returns the body of a server's one location. A directive is a default if its name
// starts with an underscore, and stands for a parameter otherwise.
func mendedLocation(mends mend.Set, server, location string) string {
	body := syntax.Parse(&source.File{Text: "server { " + server + " location /a/ { " + location + " } }"}, &report.Report{})
	directive.Walk(body, func(d *directive.Directive) {
		var isDefault bool
		d.Author = source.ByParameter
		d.Name, isDefault = strings.CutPrefix(d.Name, "_")
		if isDefault {
			d.Author = source.ByDefault
		}
	})
	passes := mend.Passes{Mends: mends, Room: limit.NewBudget(limit.Output)}
	passes.Server("http", mend.Server{Block: body[0]})
	return strings.ReplaceAll(strings.TrimSpace(syntax.Canonical(body[0].Find("location").Body)), "\n", " ")
}

func TestPassesMendALocation(t *testing.T) {
	for _, c := range []struct {
		mend                   mend.Mend
		server, location, want string
	}{
		{mend.DefaultsYield, "index a;", "_index b; etag on;", "etag on;"},
		{mend.DenyAdds, "allow 10.0.0.0/8; deny all;", "deny 10.0.0.1;", "deny 10.0.0.1; allow 10.0.0.0/8; deny all;"},
		{mend.HeadersAdd, "add_header A 1; add_header B 1;", "add_header b 2;", "add_header A 1; add_header b 2;"},
		{mend.ProxyHeaders, "proxy_set_header host a;", "proxy_pass b; _proxy_set_header Host c; _proxy_set_header D e;", "proxy_pass b; proxy_set_header D e; proxy_set_header host a;"},
	} {
		assert.Equal(t, c.want, mendedLocation(mend.Only(c.mend), c.server, c.location), c.mend)
		unmended := strings.ReplaceAll(" "+c.location, " _", " ")[1:]
		assert.Equal(t, unmended, mendedLocation(mend.All.Without(mend.Only(c.mend)), c.server, c.location), c.mend)
	}
}

func TestWhatALocationSaysOutrightStays(t *testing.T) {
	for server, location := range map[string]string{
		"deny all;": "deny 10.0.0.1; allow all;",
		"add_header_inherit off; add_header A 1;":    "add_header B 2;",
		"proxy_cache a; proxy_cache_key $cookie_id;": "proxy_pass b;",
	} {
		assert.Equal(t, location, mendedLocation(mend.All, server, location))
	}
}

func TestEachMendIsDescribed(t *testing.T) {
	names := map[string]bool{}
	for m := range mend.All.Each() {
		d := m.Describe()
		assert.True(t, d.Name != "" && d.Does != "" && d.Reason != "" && !names[d.Name], d)
		names[d.Name] = true
	}
}
