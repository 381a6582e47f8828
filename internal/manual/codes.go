package manual

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/inspect/check"
	"github.com/nginxgen/nginxgen/internal/inspect/lint"
	"github.com/nginxgen/nginxgen/internal/inspect/rule"
)

// Codes returns the explanation of every code, those of the compiler first.
func Codes() []report.Explanation {
	codes := report.Explanations()
	for _, r := range slices.Concat(check.Rules(), lint.Rules()) {
		codes = append(codes, explanationOf(r))
	}
	return codes
}

func explanationOf(r rule.Rule) report.Explanation {
	return report.Explanation{Code: r.Code, Reason: r.Reason, Bad: r.Bad, Good: r.Good}
}

// CodeNames returns every code.
func CodeNames() []string { return slices.Clone(codeNames()) }

var codeNames = sync.OnceValue(func() []string {
	var names []string
	for _, code := range Codes() {
		names = append(names, string(code.Code))
	}
	return names
})

func explainCode(e report.Explanation) string {
	text := fmt.Sprintf("%s\n\n%s", e.Code, indented(wrapped(e.Reason), "  "))
	if e.Bad != "" {
		text += fmt.Sprintf("\n  Bad:\n\n%s\n  Good:\n\n%s", indented(e.Bad, "    "), indented(e.Good, "    "))
	}
	return text
}

func indented(text, indent string) string {
	return indent + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n"+indent) + "\n"
}

func wrapped(text string) string {
	const width = 76
	var out strings.Builder
	column := 0
	for word := range strings.FieldsSeq(text) {
		if column > 0 && column+1+len(word) > width {
			out.WriteByte('\n')
			column = 0
		} else if column > 0 {
			out.WriteByte(' ')
			column++
		}
		out.WriteString(word)
		column += len(word)
	}
	return out.String()
}
