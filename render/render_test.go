package render_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/render"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/schema/section"
	"github.com/nginxgen/nginxgen/source"
	"github.com/nginxgen/nginxgen/templates"
)

func parse(text string) []*directive.Directive {
	return syntax.Parse(&source.File{Name: "a.conf", Text: text}, &report.Report{})
}

// overridden renders one location with one template replaced.
func overridden(name, template string) (string, error) {
	set, warnings, err := render.Load(fstest.MapFS{"layout/" + name: {Data: []byte(template)}}, "layout")
	if len(warnings) > 0 {
		err = warnings
	}
	if err != nil {
		return "", err
	}
	body := parse(`location /a { return 200 "<b> & c"; }`)
	body[0].Decl = &source.Decl{Kind: source.Location, Title: "two\nlines"}
	return set.Text(body...)
}

func TestLayout(t *testing.T) {
	for text, want := range map[string]string{
		"a; b { c { d; } } e;":                  "a;\n\nb {\n    c {\n        d;\n    }\n}\n\ne;\n",
		"a; # beside\n# above\nb {}":            "a; # beside\n\n# above\nb {\n}\n",
		"map $a $b { default 0; c 1; }":         "map $a $b {\n    default 0;\n    c       1;\n}\n",
		"http { a; gzip on; gzip_vary on; b; }": "http {\n    a;\n\n    gzip on;\n    gzip_vary on;\n\n    b;\n}\n",
		"a { b 'c\nd'; }":                       "a {\n    b \"c\\nd\";\n}\n",
	} {
		got, err := render.Builtin().Text(parse(text)...)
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
	got, err := render.Builtin().File(parse(want)...)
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
		{"file.tmpl", "etag off;\n{{ body }}", "layout/file.tmpl:1:1: error: this template may add only comments"},
		{"locaton.tmpl", "", "layout/locaton.tmpl: error: this file is not used"},
		{"location.txt", "", "layout/location.txt: warning: this file is not used"},
	} {
		_, mistakes := overridden(c.name, c.template)
		assert.ErrorContains(t, mistakes, c.want)
	}
}

func TestBuiltinTemplatesNameEverySectionInOrder(t *testing.T) {
	for _, block := range []string{"server", "location"} {
		text, err := fs.ReadFile(templates.FS(), block+".tmpl")
		require.NoError(t, err)
		var want string
		for _, name := range section.Of(block) {
			want += "{{ " + string(name) + " -}}\n"
		}
		assert.Contains(t, string(text), want)
	}
}

func TestATreeBuiltByHandCannotBreakOut(t *testing.T) {
	loop := &directive.Directive{Name: "a", Form: directive.Block}
	loop.Body = []*directive.Directive{loop, loop}
	for want, d := range map[string]*directive.Directive{
		"is nil":             nil,
		"nest deeper":        loop,
		"more than one line": {Name: "a", Comment: "b\nroot /;"},
		"has no code":        {Name: "a", Form: directive.Code},
		"has a body":         {Name: "a", Body: parse("b;")},
	} {
		_, err := render.Location("/", d)
		assert.ErrorContains(t, err, want)
	}
}
