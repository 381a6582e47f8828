package reports

import (
	"fmt"
	"strings"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/internal/base/phrasing"
)

const heading = "### nginxgen diff\n\n"

// MarkdownOfFailure returns a comment for a pull request whose sides could not be compared.
func MarkdownOfFailure(err error) string {
	first, _, _ := strings.Cut(err.Error(), "\n")
	return heading + "The two sides could not be compared.\n\n" + phrasing.Fenced("text", fmt.Sprintf("%.1000s\n", phrasing.Line(first)))
}

// Markdown returns a comment for a pull request. All that users wrote stands in fenced
// blocks, where it can neither mention people nor become markup.
func Markdown(found *nginxgen.Comparison) string {
	const longest = 60_000 // a comment on GitHub takes 65,536 characters
	out, cut := heading+phrasing.Fenced("text", conclusion(found)+"\n"), 0
	for i, d := range found.Changes {
		text := describeMigration(d.Migration, false) + describeDifference(d, false)
		if len(d.Hosts) > 0 {
			text = headline(found, i) + "\n\n" + text
		}
		var kept strings.Builder
		room := longest - len(out) - 2*len(phrasing.FenceFor(text))
		for line := range strings.Lines(text) {
			if cut > 0 || kept.Len()+len(line) > room {
				cut++
			} else if mark := strings.TrimLeft(line, " "); strings.HasPrefix(mark, "+ ") || strings.HasPrefix(mark, "- ") {
				kept.WriteString(mark[:1] + line[1:len(line)-len(mark)] + " " + mark[1:]) // only the first column is coloured
			} else {
				kept.WriteString(line)
			}
		}
		if kept.Len() > 0 {
			out += "\n" + phrasing.Fenced("diff", strings.TrimRight(kept.String(), "\n")+"\n")
		}
	}
	if cut > 0 {
		out += fmt.Sprintf("\n%s left out. Run `nginxgen diff` to see them.\n", phrasing.Count(cut, "more line"))
	}
	return out
}
