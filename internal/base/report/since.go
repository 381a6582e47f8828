package report

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/diag"
)

// Since splits the diagnostics of now into those that old lacks and those that it has. Lines move and
// files are renamed, so it goes by what each says. Among those that say the same, an unchanged line is the old one.
func Since(old, now diag.List) (added, kept diag.List) {
	type gist struct {
		severity                   diag.Severity
		code                       diag.Code
		title, pattern, values, at string
	}
	isKept, isUsed := make([]bool, len(now)), make([]bool, len(old))
	for _, place := range []func(diag.Diagnostic) string{
		func(d diag.Diagnostic) string { return d.File + "\n" + strings.TrimSpace(d.Source) },
		func(d diag.Diagnostic) string { return d.File },
		func(d diag.Diagnostic) string { return strings.TrimSpace(d.Source) },
	} {
		gistOf := func(d diag.Diagnostic) gist {
			return gist{d.Severity, d.Code, d.Title, d.Pattern, strings.Join(d.Values, "\n"), place(d)}
		}
		unused := map[gist][]int{}
		for i, d := range old {
			if !isUsed[i] {
				unused[gistOf(d)] = append(unused[gistOf(d)], i)
			}
		}
		for i, d := range now {
			if same := unused[gistOf(d)]; !isKept[i] && len(same) > 0 {
				isKept[i], isUsed[same[0]], unused[gistOf(d)] = true, true, same[1:]
			}
		}
	}
	for i, d := range now {
		if isKept[i] {
			kept = append(kept, d)
		} else {
			added = append(added, d)
		}
	}
	return added, kept
}

// StopsReading reports whether d is an error after which nothing else of an input is looked at.
func StopsReading(d diag.Diagnostic) bool {
	return d.Severity == diag.Error && slices.Contains([]diag.Code{Syntax, NginxSyntax, Limit, UnreadableFile, Output}, d.Code)
}
