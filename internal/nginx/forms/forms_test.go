package forms_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/nginx/forms"
	"github.com/nginxgen/nginxgen/schema/part"
	"github.com/nginxgen/nginxgen/source"
)

func linesOf(parts []part.Part) (lines []string) {
	for _, line := range part.Lines(parts...) {
		lines = append(lines, line.Text)
	}
	return lines
}

func TestEachShapeIsReadAndWrittenAsTheSameLines(t *testing.T) {
	for data, want := range map[string]string{
		`{a: [1, 2], b: {c: true}, d: true}`:        "a 1|a 2|b c true|d on",
		`[a 1, [b, 2], [c, d, 3], [e 4;, f 5;], ~]`: "a 1|b 2|c d 3|e 4;|f 5;",
		`[{block: a, body: {block: b, body: c}}]`:   "a {|b {|c|}|}",
	} {
		var r report.Report
		parts := forms.Read(value.Parse(&source.File{Text: data}, &r), "it", &r)
		assert.Equal(t, want, strings.Join(linesOf(parts), "|"))
		assert.Equal(t, linesOf(parts), linesOf(forms.Read(forms.Array(parts, source.Pos{}), "it", &r)))
		assert.Empty(t, r.List())
	}
}
