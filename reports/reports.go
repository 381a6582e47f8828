// Package reports writes results for people and for other tools to read, as the command does.
// What users wrote stays text in each: it cannot leave its line, or become markup.
package reports

import (
	"fmt"
	"strings"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/phrasing"
)

func styled(code, text string, color bool) string {
	if !color {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

func place(p diag.Position) string {
	p.Column = 0
	return phrasing.Line(p.String())
}

func firstOf(names []string, few int) string {
	if len(names) <= few+1 {
		return phrasing.Line(strings.Join(names, ", "))
	}
	return fmt.Sprintf("%s and %d more", phrasing.Line(strings.Join(names[:few], ", ")), len(names)-few)
}
