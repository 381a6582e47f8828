package diag_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/diag"
)

func printed(t *testing.T, d diag.Diagnostic, color bool) string {
	t.Helper()
	var out strings.Builder
	require.NoError(t, diag.List{d}.Print(&out, color))
	return out.String()
}

func mistakeAt(column, width int, line string) diag.Diagnostic {
	return diag.Diagnostic{
		Range:    diag.Range{Position: diag.Position{File: "a.yaml", Line: 12, Column: column}, EndLine: 12, EndColumn: column + width},
		Severity: diag.Error, Code: "code", Message: "wrong", Source: line,
	}
}

func TestErrorShowsWhatIsKnownOfThePosition(t *testing.T) {
	for want, position := range map[string]diag.Position{
		"": {}, "a: ": {File: "a"}, "a:1: ": {File: "a", Line: 1}, "a:1:2: ": {File: "a", Line: 1, Column: 2},
	} {
		assert.EqualError(t, diag.Diagnostic{Range: diag.Range{Position: position}, Severity: diag.Warning, Code: "code", Message: "odd"}, want+"warning: odd [code]")
	}
}

func TestPrint(t *testing.T) {
	d := mistakeAt(3, 4, "  port: 80")
	d.Hint = "One.\nTwo."
	d.Notes = []diag.Note{{Position: diag.Position{File: "b.yaml", Line: 1}, Message: "first here"}}
	d.Hosts = strings.Fields("a b c d e f g")
	assert.Equal(t, `a.yaml:12:3: error: wrong [code]
  12 |   port: 80
     |   ^^^^
  b.yaml:1: first here
  One.
  Two.
  Hosts: a, b, c, d, e and 2 more
`, printed(t, d, false))
	assert.Contains(t, printed(t, d, true), "\x1b[1;31merror\x1b[0m")
}

func TestCaretsCoverTheRange(t *testing.T) {
	long := strings.Repeat("x ", 200)
	for _, c := range []struct {
		line   string
		column int
		want   string
	}{
		{"a: 'b c' # d", 4, "   ^^^^^"},
		{"é: [bb, c]", 5, "    ^^"},
		{"nginx::gzip: on", 1, "^^^^^^^^^^^"},
		{"a:", 9, "  ^"},
		{long + "bad " + long, 401, strings.Repeat(" ", 61) + "^^^"},
	} {
		assert.Equal(t, "     | "+c.want, strings.Split(printed(t, mistakeAt(c.column, strings.Count(c.want, "^"), c.line), false), "\n")[2], c.line)
	}
}

func TestInputCannotActOnTheTerminal(t *testing.T) {
	const escape = "\x1b[2J\u202e"
	d := mistakeAt(1, 1, escape)
	d.File, d.Message, d.Hint, d.Hosts = escape, escape, escape, []string{escape}
	assert.NotRegexp(t, "[\x1b\u202e]", printed(t, d, false))
}

func TestManyWarningsThatAreAlikeArePrintedOnce(t *testing.T) {
	listOf := func(n int, severity diag.Severity) string {
		var list diag.List
		for i := range n {
			list = append(list, diag.Diagnostic{
				Range:    diag.Range{Position: diag.Position{File: "a.yaml", Line: i + 1}},
				Severity: severity, Code: "code", Message: fmt.Sprintf(`"u%d" is unused`, i), Pattern: `"…" is unused`,
			})
		}
		var out strings.Builder
		require.NoError(t, list.Print(&out, false))
		return out.String()
	}
	assert.Equal(t, `a.yaml:1: warning: "u0" is unused [code]
  There are 7 more like this: a.yaml:2, a.yaml:3, a.yaml:4, a.yaml:5, a.yaml:6 and 2 more.
`, listOf(8, diag.Warning))
	assert.Equal(t, 4, strings.Count(listOf(4, diag.Warning), "is unused"))
	assert.Equal(t, 8, strings.Count(listOf(8, diag.Error), "is unused"))
}
