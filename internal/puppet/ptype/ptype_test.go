package ptype_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/ptype"
	"github.com/nginxgen/nginxgen/source"
)

func data(yaml string) *value.Value { return value.Parse(&source.File{Text: yaml}, &report.Report{}) }

func mustParse(t *testing.T, text string) *ptype.Type {
	t.Helper()
	parsed, err := ptype.Parse(text, nil)
	require.NoError(t, err, text)
	return parsed
}

func TestATypePrintsAsInPuppet(t *testing.T) {
	for text, want := range map[string]string{
		"Enum['on','off']":                      "Enum['off', 'on']",
		"Integer[default, 5]":                   "Integer[default, 5]",
		"Array[String[1], 1, default]":          "Array[String[1], 1]",
		"Optional[ Stdlib::Port ]":              "Optional[Stdlib::Port]",
		"Pattern[/^a\\/b$/]":                    "Pattern[/^a\\/b$/]",
		"Struct[{Optional['a'] => Integer[0]}]": "Struct[{Optional['a'] => Integer[0]}]",
	} {
		assert.Equal(t, want, mustParse(t, text).String())
	}
}

func TestParseRefuses(t *testing.T) {
	endless := func(name string) (string, bool) { return "Array[Loop]", name == "Loop" }
	for text, want := range map[string]string{
		"Strng": "not known", "Array[String": "unexpected", "Enum['a": "never closed",
		"Integer[x]": "not a bound", "String x": "unexpected", "Loop": "refers to itself",
	} {
		_, err := ptype.Parse(text, endless)
		assert.ErrorContains(t, err, want, text)
	}
}

func TestAScalarMeansWhatItSpells(t *testing.T) {
	for _, c := range []struct{ typ, yaml, want string }{
		{"Stdlib::Port", "'80'", `80`},
		{"Boolean", "'yes'", `true`},
		{"Enum['on', 'off']", "false", `"off"`},
		{"Enum['any', 'all']", "ALL", `"all"`},
		{"String", "1.10", `"1.10"`},
		{"String", "off", `"off"`},
		{"Stdlib::Filemode", "0640", `"0640"`},
		{"Array[String]", "a", `["a"]`},
		{"Hash", "[]", `{}`},
		{"Hash[String, String]", "{1: false}", `{"1":"false"}`},
		{"Variant[Stdlib::Port, Array[Stdlib::Port]]", "['80', 81]", `[80,81]`},
	} {
		typ, v := mustParse(t, c.typ), data(c.yaml)
		assert.False(t, typ.Matches(v), "Puppet refuses %v", c)
		got, mismatch := typ.Coerce(v)
		assert.Nil(t, mismatch, c)
		assert.Equal(t, c.want, string(value.JSON(got)), c)
	}
}

func TestAMismatchIsTheInnermostFault(t *testing.T) {
	for _, c := range []struct{ typ, yaml, culprit, problem string }{
		{"Stdlib::Port", "70000", `70000`, ""},
		{"String", "false", `false`, ""},
		{"String[1]", "''", `""`, ""},
		{"Nginx::Time", "soon", `"soon"`, ""},
		{"Variant[String, Array[Integer]]", "[1, x]", `"x"`, ""},
		{"Nginx::LogFormat", "{format: a, escap: json}", `"escap"`, `has no key "escap"`},
		{"Nginx::LogFormat", "{escape: json}", `{"escape":"json"}`, "needs the key format"},
	} {
		_, mismatch := mustParse(t, c.typ).Coerce(data(c.yaml))
		require.NotNil(t, mismatch, c)
		assert.Equal(t, c.culprit, string(value.JSON(mismatch.Value)), c)
		assert.Equal(t, c.problem, mismatch.Problem, c)
	}
}

func TestFormsAreInPlainWords(t *testing.T) {
	assert.Equal(t,
		[]string{"a port from 0 to 65535, such as 8080", "one of auto", "true or false", "an array, such as [text]"},
		mustParse(t, "Optional[Variant[Stdlib::Port, Enum['auto'], Boolean, Array[String]]]").Forms())
}

// Any type that parses can be described, and coerces a value only into itself.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"Variant[Integer[1, 5], Enum['a']]", "Struct[{Optional['a'] => Tuple[String, 1, 2]}]", "Hash[String, Pattern[/a+/]]", "Nginx::Directives",
		"Enum", "Variant", "Optional", "Tuple", "Struct",
	} {
		f.Add(seed)
	}
	samples := data("[~, a, '1', off, 1.5, [a, 1], {a: [b]}]").Items
	f.Fuzz(func(t *testing.T, text string) {
		typ, err := ptype.Parse(text, nil)
		if err != nil {
			return
		}
		require.NotEmpty(t, typ.Spelled())
		require.NotContains(t, typ.Forms(), "")
		for _, v := range samples {
			if coerced, mismatch := typ.Coerce(v); mismatch == nil {
				require.True(t, typ.Matches(coerced))
			}
		}
	})
}
