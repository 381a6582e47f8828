package e2e

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/render"
	"github.com/nginxgen/nginxgen/schema"
	"github.com/nginxgen/nginxgen/schema/directive"
)

func TestEveryFormGivesTheSameLocationFromGo(t *testing.T) {
	const want = "# location /a\nlocation /a {\n    location /a/b {\n        return 404;\n    }\n\n    location /a/c {\n        return 403;\n    }\n}\n"
	for form, prepend := range map[string]schema.Opt[[]string]{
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
	assert.Equal(t, []string{`Config.Servers[0: "a"].ListenPort`, `Config.Servers[1: "b"].ListenPort`, `Config.Servers[2: "c"].Locations[0: "/x"].RawAppend`}, fields)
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
	same, err := render.Builtin().File("nginx.conf", body...)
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
