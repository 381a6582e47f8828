package schema_test

import (
	"encoding/json"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v4"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/schema"
)

func TestNormalize(t *testing.T) {
	for name, c := range map[string]struct {
		parts []schema.Part
		want  string
	}{
		"nothing":                      {nil, ""},
		"a line gets its semicolon":    {[]schema.Part{schema.Line("etag off"), schema.Line("gzip on;")}, "etag off;\ngzip on;\n"},
		"a line may hold a block":      {[]schema.Part{schema.Line("location /a {return 404;}")}, "location /a {\n  return 404;\n}\n"},
		"a block may span lines":       {[]schema.Part{schema.Line("if ($a) {"), schema.Line("return 403"), schema.Line("}")}, "if ($a) {\n  return 403;\n}\n"},
		"a key repeats for each value": {[]schema.Part{schema.Keyed("deny", "192.0.2.1", "all")}, "deny 192.0.2.1;\ndeny all;\n"},
		"a key may stand alone":        {[]schema.Part{schema.Keyed("internal")}, "internal;\n"},
		"keys keep their order":        {[]schema.Part{schema.Keyed("set", "$a 1"), schema.Keyed("return", "200 $a")}, "set $a 1;\nreturn 200 $a;\n"},
		"blocks nest": {
			[]schema.Part{schema.Block("location /a", schema.Block("if ($b)", schema.Keyed("return", "403")), schema.Line("etag off"))},
			"location /a {\n  if ($b) {\n    return 403;\n  }\n  etag off;\n}\n",
		},
		"quoted text stays text": {[]schema.Part{schema.Keyed("return 200", schema.Quote("a; }"))}, "return 200 \"a; }\";\n"},
	} {
		body, err := schema.Normalize(c.parts...)
		require.NoError(t, err, name)
		assert.Equal(t, c.want, syntax.Canonical(body), name)
	}
}

func TestNormalizeRefusesWhatIsNotNginxSyntax(t *testing.T) {
	for text, want := range map[string]string{
		"if ($a) {":    "a block is opened here and never closed",
		"}":            "this } closes a block that was not opened",
		`return "open`: "a quote is opened and never closed",
	} {
		_, err := schema.Normalize(schema.Line(text))
		assert.ErrorContains(t, err, want)
		assert.ErrorAs(t, err, new(diag.List))
	}
}

func TestAnErrorNamesThePart(t *testing.T) {
	_, err := schema.Normalize(schema.Line("etag off"), schema.Keyed("return", "200 }"))
	assert.EqualError(t, err, "parts[1]: error: this } closes a block that was not opened [nginx-syntax]")
}

func TestAVariantReadsEveryFormAndWritesItAgain(t *testing.T) {
	for data, again := range map[string]string{
		`{"deny": "::1", "allow": "all", "deny": "all"}`:      `[{"deny":"::1"},{"allow":"all"},{"deny":"all"}]`,
		`{"deny": ["::1", "::2"], "etag": false}`:             `{"deny":["::1","::2"],"etag":"off"}`,
		`["deny ::1", ["allow", "all"]]`:                      `["deny ::1",{"allow":"all"}]`,
		`"deny ::1; allow all;"`:                              `["deny ::1; allow all;"]`,
		`[{"block": "if ($a)", "body": {"return": 403}}]`:     `[{"block":"if ($a)","body":[{"return":"403"}]}]`,
		`{"add_header": {"B": "1", "A": "2"}, "internal":""}`: `{"add_header":{"B":"1","A":"2"},"internal":""}`,
	} {
		var fromJSON, fromYAML schema.Variant
		require.NoError(t, errors.Join(json.Unmarshal([]byte(data), &fromJSON), yaml.Unmarshal([]byte("\n"+data), &fromYAML)))
		assert.Equal(t, fromJSON, fromYAML)
		text, err := json.Marshal(fromJSON)
		require.NoError(t, err)
		assert.Equal(t, again, string(text))
	}
	assert.Error(t, json.Unmarshal([]byte(`"etag off"`), new(schema.Part)))
}

func TestUntrustedTextKeepsToItsLimit(t *testing.T) {
	for want, p := range map[string]schema.Part{
		"":                                 schema.Literal("return", "200", "a; } server { #'\"\\ $"),
		"would expand a variable":          schema.Literal("return", "200", "$document_root"),
		`"root" is not allowed`:            schema.Line("location /a { root /; }"),
		`"a_by_lua_block" is not allowed`:  schema.Line("a_by_lua_block { }"),
		"opened here and never closed":     schema.Line("location /a {"),
		"closes a block that was not open": schema.Line("} location / {"),
	} {
		if err := schema.Directives(schema.Line("# A comment."), p).Only("location", "return").Check(); want == "" {
			assert.NoError(t, err)
		} else {
			assert.ErrorContains(t, err, want)
			assert.ErrorContains(t, err, "Variant[1]: ")
		}
	}
}
