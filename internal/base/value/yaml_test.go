package value_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/source"
)

func parse(text string) (*value.Value, diag.List) {
	var r report.Report
	v := value.Parse(&source.File{Name: "a.yaml", Text: text}, &r)
	return v, r.List()
}

func TestAScalarKeepsItsSpelling(t *testing.T) {
	for _, c := range []struct {
		yaml string
		kind value.Kind
		text string
	}{
		{"off", value.Bool, "off"}, {"Yes", value.Bool, "Yes"}, {"'off'", value.String, "off"},
		{"~", value.Null, ""}, {"NULL", value.Null, ""},
		{"80", value.Int, "80"}, {"0640", value.Int, "0640"}, {"0x10", value.Int, "16"}, {"1_000", value.Int, "1000"},
		{"1.10", value.Float, "1.10"}, {"1.2.3", value.String, "1.2.3"}, {"1e3", value.String, "1e3"},
		{"30d", value.String, "30d"}, {"1:2", value.String, "1:2"}, {"2024-01-02", value.String, "2024-01-02"},
		{"!!str 80", value.String, "80"}, {"!!int '80'", value.Int, "80"}, {"!ruby/object a", value.Unknown, ""},
	} {
		v, mistakes := parse(c.yaml)
		require.Empty(t, mistakes, c.yaml)
		assert.Equal(t, c.kind, v.Kind, c.yaml)
		assert.Equal(t, c.text, v.Text, c.yaml)
	}
}

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"":                                 `null`,
		"{b: 1, a: 2, b: 3}":               `{"b":1,"a":2,"b":3}`,
		"[&a [1], *a]":                     `[[1],[1]]`,
		"{<<: {a: 1, b: 1}, b: 2}":         `{"a":1,"b":2}`,
		"{<<: [{a: 1}, {a: 2, b: 2}]}":     `{"a":1,"b":2}`,
		"{'<<': 1}":                        `{"\u003c\u003c":1}`,
		`["\ud83d\ude00", "\\ud83d", 1.5]`: `["😀","\\ud83d",1.5]`,
	} {
		v, mistakes := parse(text)
		assert.Empty(t, mistakes, text)
		assert.Equal(t, want, string(value.JSON(v)), text)
	}
}

func TestMergeReplacesEarlierKeysAsRubyDoes(t *testing.T) {
	v, mistakes := parse("a: 1\n<<: {a: 2}\n")
	assert.Equal(t, "2", v.Get("a").Text)
	assert.ErrorContains(t, mistakes, `a.yaml:1:1: warning: the << below replaces "a"`)
}

func TestParseExplainsCommonSlips(t *testing.T) {
	for text, want := range map[string]string{
		"a: %{facts.fqdn}":  "starts with %{ in quotes",
		"a: *.example.com":  "wildcard in quotes",
		"a: @fallback":      "starts with @ in quotes",
		`a: "\.php$"`:       "regex in single quotes",
		"a:\u00a0b\nc: d":   "no-break space",
		"// a\n{\"b\": 1}":  "// comments",
		"a: b: c":           "Check the indentation",
		"a:\n\tb: c":        "indented with a tab",
		"a: &a [*a]":        "inside the value that it stands for",
		"[a]: b":            "a key must be a string",
		"<<: a":             "<< takes a hash",
		"a: b\n---\nc: d\n": "a second YAML document",
	} {
		v, mistakes := parse(text)
		assert.Nil(t, v, text)
		require.NotEmpty(t, mistakes, text)
		assert.Contains(t, mistakes[0].Message+mistakes[0].Hint, want, text)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"a: &a {b: [1, ~, 0x1]}\nc: {<<: *a}\n", "a: |\n  b\n", `{"a": "\ud83d\ude00"}`, "--- !!str a\n...\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		v, mistakes := parse(text)
		require.Equal(t, mistakes.HasErrors(), v == nil)
		require.True(t, json.Valid(value.JSON(v)))
	})
}
