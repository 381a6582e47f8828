package schema_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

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

func TestDirectivesHoldsLines(t *testing.T) {
	opt := schema.Directives(schema.Keyed("allow", "::1"), schema.Block("limit_except GET", schema.Line("deny all")))
	assert.Equal(t, []string{"allow ::1", "limit_except GET {", "deny all", "}"}, opt.Get())
}
