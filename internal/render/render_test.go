package render_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/directive"
	"github.com/nginxgen/nginxgen/internal/render"
	"github.com/nginxgen/nginxgen/internal/report"
	"github.com/nginxgen/nginxgen/internal/source"
)

func parse(text string) []*directive.Directive {
	return directive.Parse(&source.File{Name: "a.conf", Text: text}, &report.Report{})
}

// overridden renders one location with one template replaced, and reads it back.
func overridden(name, template string) (string, diag.List) {
	var r report.Report
	set := render.Load(fstest.MapFS{"layout/" + name: {Data: []byte(template)}}, "layout", &r)
	if r.Errors() > 0 {
		return "", r.List()
	}
	body := parse(`location /a { return 200 "<b> & c"; }`)
	body[0].Decl = &source.Decl{Kind: "location", Title: "two\nlines"}
	text, err := set.Fragments(body)
	if err != nil {
		render.Report(err, &r)
	} else {
		render.ReadBack(&source.File{Name: "output", Text: text}, body, &r)
	}
	return text, r.List()
}

func TestLayout(t *testing.T) {
	for text, want := range map[string]string{
		"a; b { c { d; } } e;":                  "a;\n\nb {\n    c {\n        d;\n    }\n}\n\ne;\n",
		"a; # beside\n# above\nb {}":            "a; # beside\n\n# above\nb {\n}\n",
		"map $a $b { default 0; c 1; }":         "map $a $b {\n    default 0;\n    c       1;\n}\n",
		"http { a; gzip on; gzip_vary on; b; }": "http {\n    a;\n\n    gzip on;\n    gzip_vary on;\n\n    b;\n}\n",
		"a { b 'c\nd'; }":                       "a {\n    b \"c\\nd\";\n}\n",
	} {
		got, err := render.Builtin().Fragments(parse(text))
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

func TestALongBodyKeepsItsOrder(t *testing.T) {
	var blocks []string
	for i := range 1000 {
		blocks = append(blocks, fmt.Sprintf("location /%d {\n}\n", i))
	}
	want := strings.Join(blocks, "\n")
	got, err := render.Builtin().File("a.conf", parse(want))
	require.NoError(t, err)
	_, got, _ = strings.Cut(got, "\n\n")
	assert.Equal(t, want, got)
}

func TestOverrides(t *testing.T) {
	for template, want := range map[string]string{
		"# {{ kind }} {{ title|upper }}\n{{ name }} {{ arguments }} {\n{{ body }}}":                         "# location TWO LINES\nlocation /a {\n    return 200 \"<b> & c\";\n}",
		"location {{ arguments }} { {% for d in directives %}{{ d.name }} {{ d.arguments }};{% endfor %} }": `location /a { return 200 "<b> & c"; }`,
	} {
		got, mistakes := overridden("location.tmpl", template)
		assert.Empty(t, mistakes)
		assert.Equal(t, want, got)
	}
}

func TestWhatIsImpureOrCanRecurseIsBanned(t *testing.T) {
	for _, template := range []string{
		`{% now "2006" %}`, `{% lorem %}`, `{{ body|random }}`, `{% ssi "block.tmpl" %}`, `{% filter random %}a{% endfilter %}`,
		`{% cycle "a" %}`, `{% ifchanged %}a{% endifchanged %}`, `{% macro a() %}{% endmacro %}`, `{% import "block.tmpl" a %}`,
		`{% include "block.tmpl" %}`, `{% extends "block.tmpl" %}`, `{% block a %}{% endblock %}`,
	} {
		_, mistakes := overridden("location.tmpl", template)
		assert.ErrorContains(t, mistakes, "is not allowed", template)
	}
}

func TestMistakesInTemplates(t *testing.T) {
	for _, c := range []struct{ name, template, want string }{
		{"location.tmpl", "\n{{ bdoy }}", `layout/location.tmpl:2:1: error: a template has no variable "bdoy"`},
		{"location.tmpl", "\n{% if %}", "layout/location.tmpl:2:1: error: the template fails"},
		{"location.tmpl", "{{ 1 % 0 }}", "layout/location.tmpl:1:1: error: the template fails"},
		{"location.tmpl", "location {{ arguments }} {\n{{ body }}", "output:1:1: error: a block is opened here and never closed"},
		{"location.tmpl", "location {{ arguments }} {}", `a.conf:1:15: warning: a template leaves out or changes the directive "return"`},
		{"file.tmpl", "etag off;\n{{ body }}", "layout/file.tmpl:1:1: error: this template may add only comments"},
		{"locaton.tmpl", "", "layout/locaton.tmpl: warning: this file is not used"},
	} {
		_, mistakes := overridden(c.name, c.template)
		assert.ErrorContains(t, mistakes, c.want)
	}
}
