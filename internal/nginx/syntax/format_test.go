package syntax

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/base/report"
)

func formatted(t *testing.T, text string) (string, bool) {
	t.Helper()
	file, err := fsutil.NewFile("a.conf", []byte(text))
	if err != nil {
		return "", false
	}
	var r report.Report
	text, ok := Format(file, &r)
	require.Equal(t, ok, r.Errors() == 0)
	return text, ok
}

func formatCases() [][2]string {
	return [][2]string{
		{"", ""},
		{"\n\nserver{listen\t80 ;root  /srv;}\n\n", "server {\n    listen 80;\n    root /srv;\n}\n"},
		{"a;   # one  \n\n\n  # two\nb\n{ # three\n}", "a; # one\n\n\n# two\nb { # three\n}\n"},
		{"a 'b  c'   \"d;\n  e\" f\\;g;", "a 'b  c' \"d;\n  e\" f\\;g;\n"},
		{"log_format a 'b' # why\n             'c';", "log_format a 'b' # why\n    'c';\n"},
		{"if ($a = \"b\") { set $c ${d}e; }", "if ($a = \"b\") {\n    set $c ${d}e;\n}\n"},
		{"events {   }", "events {}\n"},
		{"a {content_by_lua_block {\n  x = [[\n }]] -- }\n }b;}", "a {\n    content_by_lua_block {\n  x = [[\n }]] -- }\n }\n    b;\n}\n"},
		{"a {\n${MORE}\nlisten ${PORT};}", "a {\n    ${MORE}\n    listen ${PORT};\n}\n"},
		{"a\n${B}\n;\n${MORE} # c\nd;", "a\n    ${B};\n${MORE} # c\nd;\n"},
		{"\ufeffa {\r\nb; # c\r\n\r\nd;}", "\ufeffa {\r\n    b; # c\r\n\r\n    d;\r\n}\r\n"},
	}
}

func TestFormat(t *testing.T) {
	for _, test := range formatCases() {
		for _, text := range test {
			got, ok := formatted(t, text)
			assert.True(t, ok, text)
			assert.Equal(t, test[1], got)
		}
	}
}

func TestFormatRefusesWhatDoesNotParse(t *testing.T) {
	for _, text := range []string{"a {", "a }", "a 'b;", "a b", "{% if a %}\nb;\n{% endif %}", "\xff\xfea\x00;\x00"} {
		_, ok := formatted(t, text)
		assert.False(t, ok, text)
	}
}

func FuzzFormat(f *testing.F) {
	for _, test := range formatCases() {
		f.Add(test[0])
	}
	f.Fuzz(func(t *testing.T, text string) {
		once, ok := formatted(t, text)
		if !ok {
			return
		}
		assert.Equal(t, strings.Join(strings.Fields(text), ""), strings.Join(strings.Fields(once), ""), "only spaces may change")
		twice, _ := formatted(t, once)
		assert.Equal(t, once, twice)
	})
}

func TestUnfinished(t *testing.T) {
	for text, want := range map[string][2]string{
		"http { server { a; } upstream b { ser": {"http upstream", "ser"},
		"server { root ":                        {"server", "root|"},
		"server { add_header 'a b":              {"server", "add_header|a b"},
		"server { # a":                          {"server", ""},
		"} } a_by_lua_block { { } ":             {"", ""},
	} {
		blocks, words := Unfinished(text)
		assert.Equal(t, want, [2]string{strings.Join(blocks, " "), strings.Join(words, "|")}, text)
	}
}
