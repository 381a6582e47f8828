package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/render"
	"github.com/nginxgen/nginxgen/routing"
	"github.com/nginxgen/nginxgen/schema"
	"github.com/nginxgen/nginxgen/schema/directive"
)

func TestEveryFormGivesTheSameLocationFromGo(t *testing.T) {
	const want = "# location /a\nlocation /a {\n    location /a/b {\n        return 404;\n    }\n\n    location /a/c {\n        return 403;\n    }\n}\n"
	for form, prepend := range map[string]schema.Variant{
		"array": schema.Directives(schema.Line("location /a/b {return 404;}"), schema.Line("location /a/c {return 403;}")),
		"hash":  schema.Directives(schema.Keyed("location", "/a/b {return 404;}", "/a/c {return 403;}")),
		"blocks": schema.Directives(
			schema.Block("location /a/b", schema.Line("return 404")),
			schema.Block("location /a/c", schema.Keyed("return", "403"))),
	} {
		text, _, err := nginxgen.RenderLocation(schema.Location{Title: "/a", IndexFiles: schema.List(), LocationCustomCfgPrepend: prepend})
		require.NoError(t, err, form)
		assert.Equal(t, want, text, form)
	}
}

func TestAMistakeInGoValuesNamesItsField(t *testing.T) {
	port := schema.Set([]int{70000})
	config := schema.Config{Servers: []schema.Server{{Title: "a", ListenPort: port}, {Title: "b", ListenPort: port}, {
		Title: "c", Locations: []schema.Location{{Title: "/x", RawAppend: schema.List("}")}},
	}}}
	var fields []string
	for _, d := range refusalOf(t, unchecked(nginxgen.FromConfig(config))) {
		assert.Empty(t, d.File)
		assert.True(t, strings.HasPrefix(d.Error(), d.Field+": error: "), d.Error())
		fields = append(fields, d.Field)
	}
	assert.Equal(t, []string{`Config.Servers[0: "a"].ListenPort[0]`, `Config.Servers[1: "b"].ListenPort[0]`, `Config.Servers[2: "c"].Locations[0: "/x"].RawAppend[0]`}, fields)
}

func TestTextBetweenSectionsFromEmbeddedTemplates(t *testing.T) {
	for _, condition := range []string{"title", `kind == "location"`} { // the second cannot be a stencil
		in := yamlInput(`
nginx::nginx_snippets: {two: {raw_content: 'etag off; gzip off;'}}
nginx::nginx_servers:
  a:
    location_allow: ['::1']
    location_custom_cfg_prepend: [include snippets/two.conf]
    www_root: /srv
    index_files: []
`)
		in.TemplatesFS = fstest.MapFS{"location.tmpl": {Data: []byte(
			"location {{ arguments }} { {% if " + condition + " %}{{ access }} deny all; {{ custom_cfg_prepend }} expires 1h; {{ content }}{% endif %} }\n")}}
		assert.Contains(t, strings.Join(strings.Fields(textOf(t, in)), " "), "location / { allow ::1; deny all; etag off; gzip off; expires 1h; root /srv; }")
	}
}

func TestChangingTheDirectivesOfAResultLeavesItAlone(t *testing.T) {
	result, err := nginxgen.Compile(yamlInput("nginx::nginx_servers: {a: {www_root: /srv}}"))
	require.NoError(t, err)
	before, err := result.Text()
	require.NoError(t, err)
	body := result.Directives()
	same, err := render.Builtin().File(body...)
	require.NoError(t, err)
	assert.Equal(t, before, same)

	directive.Walk(body, func(d *directive.Directive) { clear(d.Args) })
	after, err := result.Text()
	require.NoError(t, err)
	assert.Equal(t, before, after)
}

func TestEitherSpellingOfAModifierReplacesTheImpliedLocation(t *testing.T) {
	for _, match := range []string{"^~ /", "^~/"} {
		text := textOf(t, yamlInput("nginx::nginx_servers: {a: {locations: {root: {location: '"+match+"'}}}}"))
		assert.NotContains(t, text, "location / {", match)
	}
}

func TestASecretFromGoIsHiddenEverywhere(t *testing.T) {
	site := func(secret string) nginxgen.Input {
		return nginxgen.Input{Sources: []nginxgen.Source{nginxgen.FromConfig(schema.Config{Servers: []schema.Server{{
			Title: "a", Proxy: schema.Secret("http://127.0.0.1:3000/" + secret + "/"), ProxySetHeader: schema.Secret([]string{"Host $host", "X-A " + secret}),
			AddHeader:         schema.Secret(schema.Pairs{{Key: "X-B", Value: secret}}),
			LocationCfgAppend: schema.Directives(schema.Hidden(schema.Block("if ($arg_key = "+secret+")", schema.Literal("return", "200", secret)))),
		}}})}}
	}
	result, err := nginxgen.Compile(site("sesame"))
	require.NoError(t, err)
	route, err := result.Route(routing.Request{URL: "http://a/"})
	require.NoError(t, err)
	comparison, err := nginxgen.Diff(t.Context(), result, site("barley"))
	require.NoError(t, err)
	require.NotEmpty(t, comparison.Changes)
	_, mistake := nginxgen.Compile(site("sesame {"))
	require.Error(t, mistake)
	shown, err := json.Marshal([]any{result.Warnings, route, result.Survey(), comparison, mistake})
	require.NoError(t, err)
	assert.NotRegexp(t, "sesame|barley", string(shown))
	assert.Contains(t, textOf(t, site("sesame")), "return 200 sesame;")
}

func TestADiagnosticIsData(t *testing.T) {
	d := refusalOf(t, yamlInput("nginx::nginx_servers:\n  shop:\n    locations: {api: {'www_roto': /srv}}\n"))[0]
	assert.Equal(t, diag.Range{Position: diag.Position{File: "site.yaml", Line: 3, Column: 23}, EndLine: 3, EndColumn: 33}, d.Range)
	assert.Equal(t, "location api shop", fmt.Sprint(d.Kind, " ", d.Title, " ", d.Server))
	assert.Equal(t, &diag.Fix{Range: diag.Range{Position: diag.Position{File: "site.yaml", Line: 3, Column: 24}, EndLine: 3, EndColumn: 32}, Text: "www_root", Certain: true}, d.Fix)
}
