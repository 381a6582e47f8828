package catalog_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/catalog"
	"github.com/nginxgen/nginxgen/source"
)

func read(text string) (*catalog.Catalog, diag.List) {
	var r report.Report
	root := value.Parse(catalog.WithoutLog(&source.File{Name: "catalog.json", Text: text}), &r)
	return catalog.Read(root), r.List()
}

// listed returns a line for each resource.
func listed(c *catalog.Catalog) (lines []string) {
	for _, res := range c.Resources {
		lines = append(lines, strings.TrimPrefix(res.Type, "nginx::resource::")+" "+res.Title.Text+" "+value.NewHash(res.Params, source.Pos{}).Inspect())
	}
	return lines
}

func TestEachEnvelopeIsRecognised(t *testing.T) {
	const resources = `[{"type": "Class", "title": "Nginx", "tags": []}, {"type": "Nginx::Resource::Server", "title": "a"}]`
	for _, envelope := range []string{
		`{"resources": %s}`,
		`{"data": {"resources": %s}}`,
		`{"catalog": {"resources": %s}}`,
		`{"certname": "web01", "resources": {"data": %s}}`,
		`[{"certname": "web01", "resources": {"data": %s}}]`,
		`%s`,
		"Notice: Compiled catalog for web01 in 0.1 seconds\n" + `{"catalog_format": 2, "resources": %s}`,
	} {
		c, mistakes := read(fmt.Sprintf(envelope, resources))
		require.NotNil(t, c, envelope)
		assert.Empty(t, mistakes, envelope)
		assert.Equal(t, []string{"server a {}"}, listed(c), envelope)
	}
}

func TestOtherDataIsNoCatalog(t *testing.T) {
	for _, text := range []string{``, `nginx::gzip: on`, `resources: []`, `resources: [{type: book, title: Emma}]`} {
		c, mistakes := read(text)
		assert.Nil(t, c, text)
		assert.Empty(t, mistakes, text)
	}
}

func TestWithoutLogKeepsLineNumbers(t *testing.T) {
	file := &source.File{Text: "Info: Loading facts\nNotice: Compiled catalog for a\n{\"catalog_format\": 2}"}
	assert.Equal(t, "\n\n{\"catalog_format\": 2}", catalog.WithoutLog(file).Text)
}

func TestOnlyWhatTheUserGaveIsKept(t *testing.T) {
	const class = `{type: Class, title: Nginx, parameters: {proxy_read_timeout: 5s, worker_connections: 1024, nginx_servers: {a: {}}}}`
	for _, c := range []struct {
		name, resources string
		want            []string
	}{
		{"another module's resource", `{type: File, title: /srv}`, nil},
		{"an exported resource", `{type: Nginx::Resource::Server, title: a, exported: true}`, nil},
		{"a literal default", `{type: Nginx::Resource::Server, title: a, parameters: {listen_port: 80, ssl_port: 8443}}`, []string{`server a {"ssl_port"=>8443}`}},
		{"a default from the class", `{type: Nginx::Resource::Location, title: a, parameters: {proxy_read_timeout: 5s}}`, []string{`location a {}`}},
		{"a default from a sibling", `{type: Nginx::Resource::Server, title: a, parameters: {listen_port: 81, ipv6_listen_port: 81}}`, []string{`server a {"listen_port"=>81}`}},
		{"a collection", `{type: Nginx::Resource::Upstream, title: a, parameters: {members: {b: {}}}}`, []string{`upstream a {}`}},
		{
			"what went to the location /",
			`{type: Nginx::Resource::Server, title: a b, parameters: {www_root: /srv}}, {type: Nginx::Resource::Location, title: a_b-default, parameters: {www_root: /srv}}`,
			[]string{`server a b {"use_default_location"=>false}`, `location a_b-default {"www_root"=>"/srv"}`},
		},
	} {
		got, _ := read(`{certname: web01, resources: [` + class + `, ` + c.resources + `]}`)
		require.NotNil(t, got, c.name)
		assert.Equal(t, c.want, listed(got), c.name)
		assert.Equal(t, `{"nginx::proxy_read_timeout"=>"5s"}`, got.Class.Inspect(), c.name)
	}
}

func TestRichDataAndAMissingClass(t *testing.T) {
	c, mistakes := read(`{name: web01, resources: [{type: Nginx::Resource::Server, title: a, sensitive_parameters: [auth_basic], parameters: {
  auth_basic: listed, raw_append: {__ptype: Sensitive, __pvalue: [wrapped]}, proxy: {__ptype: Deferred, name: lookup}, www_root: /srv}}]}`)
	require.Empty(t, mistakes)
	assert.False(t, c.UsesNginx)
	params := value.NewHash(c.Resources[0].Params, source.Pos{})
	assert.True(t, params.Get("auth_basic").IsSecret())
	assert.Equal(t, []string{"wrapped"}, params.Get("raw_append").Texts())
	assert.True(t, params.Get("raw_append").Items[0].IsSecret())
	assert.False(t, params.Get("www_root").IsSecret())
	assert.Equal(t, report.UnknownValue, params.Get("proxy").Problem().Code)
}
