package syntax_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/render"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

func parse(text string) ([]*directive.Directive, diag.List) {
	var r report.Report
	body := syntax.Parse(&source.File{Name: "a.conf", Text: text}, &r)
	return body, r.List()
}

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"a{b 'c';}d;":                          "a {\n  b c;\n}\nd;\n",
		"a # one\n b; # two":                   "a b;\n",
		`if ($a = "b c") {}`:                   "if ($a = \"b c\") {\n}\n",
		"a_by_lua_block { [[}]] '}' {} --}\n}": "a_by_lua_block { [[}]] '}' {} --} }\n",
	} {
		body, mistakes := parse(text)
		assert.Empty(t, mistakes, text)
		assert.Equal(t, want, syntax.Canonical(body), text)
	}
}

func TestParseSaysWhereAMistakeIs(t *testing.T) {
	for text, want := range map[string]string{
		"a;\nb c":            "2:1: error: this directive does not end in a semicolon",
		"a { b }":            "1:5: error: this directive does not end in a semicolon",
		"a;\n b {":           "2:2: error: a block is opened here and never closed",
		"é; }":               "1:4: error: this } closes a block that was not opened",
		"a;;":                "1:3: error: a semicolon stands here with no directive before it",
		"{":                  "1:1: error: a { stands here with no directive before it",
		"a 'b;":              "1:3: error: a quote is opened and never closed",
		"a_by_lua_block { {": "1:1: error: a block of Lua is opened here and never closed",
	} {
		_, mistakes := parse(text)
		assert.Equal(t, "a.conf:"+want+" [nginx-syntax]", mistakes.Error(), text)
	}
}

func TestACarriageReturnDoesNotEndAComment(t *testing.T) {
	body, mistakes := parse("# a\rb;\r")
	assert.Empty(t, syntax.Canonical(body))
	assert.ErrorContains(t, mistakes, "a.conf:1:1: warning: this comment runs on past a carriage return")
}

func TestAFactCanOnlyBeAnArgument(t *testing.T) {
	for _, c := range []struct {
		text, fact string
		safe       bool
	}{
		{"set $a web01;", "web01", true},
		{`set $a "x; y";`, "x; y", true},
		{"set $a x; y;", "x; y", false},
		{`set $a "x"; y "z";`, `x"; y "z`, false},
		{"set $a #x;", "#x", false},
	} {
		var r report.Report
		syntax.NewBuilder(&r).AddRaw([]source.Text{{Text: c.text, Facts: []string{c.fact}}})
		assert.Equal(t, c.safe, r.Errors() == 0, c.text)
	}
}

// Whatever parses is rendered as text that parses to the same.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{"a { b 'c d'; } # e\n", `if ($a = "b") {}`, "a_by_lua_block { [[}]] }", "map $a $b { '' 1; ~c\\d 2; }"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		body, mistakes := parse(text)
		if len(mistakes) > 0 {
			return
		}
		rendered, err := render.Builtin().Text(body...)
		require.NoError(t, err)
		again, mistakes := parse(rendered)
		require.Empty(t, mistakes, rendered)
		require.Equal(t, syntax.Canonical(body), syntax.Canonical(again))
	})
}
