package reports

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/phrasing"
	"github.com/nginxgen/nginxgen/routing"
)

// describeMigration names each mend, with its line and what it changes, and then all that is left.
func describeMigration(m *routing.Migration, color bool) string {
	if m == nil {
		return ""
	}
	var out strings.Builder
	for _, mend := range m.Mends {
		out.WriteString(beside("mend "+mend.Name, cmp.Or(place(mend.Position), "(a default)")) + "\n")
		for _, line := range mendLines(mend, color) {
			out.WriteString("  " + line + "\n")
		}
	}
	if len(m.Unexplained) > 0 {
		out.WriteString("\nNo mend explains these:\n\n" + strings.TrimSuffix(describeDifference(routing.Difference{Directives: m.Unexplained}, color), "\n"))
	}
	return out.String() + "\n"
}

// mendLines returns a request that a mend changes or, where none is known, the first directives that it adds.
func mendLines(mend routing.Mend, color bool) (lines []string) {
	if mend.Request != nil {
		return requestLines(*mend.Request, color)
	}
	const few = 3
	var s section
	for _, c := range foldRepeats(mend.Directives) {
		if len(s.directives) == few {
			return append(s.directives, "...")
		}
		s.addDirective(routing.DirectiveChange{Action: c.Action, Text: fmt.Sprintf("%.72s", c.Text)}, color)
	}
	return s.directives
}

// migrationVerdict says in a sentence how some hosts differ from Puppet's output, or is "" if that is not
// what any was compared with.
func migrationVerdict(changes ...routing.Difference) string {
	mends, unexplained := map[string]bool{}, 0
	for _, d := range changes {
		if d.Migration == nil {
			unexplained += len(d.Directives)
			continue
		}
		for _, mend := range d.Migration.Mends {
			mends[mend.Name] = true
		}
		unexplained += len(d.Migration.Unexplained)
	}
	switch {
	case len(mends) == 0:
		return ""
	case unexplained > 0:
		return fmt.Sprintf("Differs from Puppet by %s, and by %s.\n", phrasing.Count(len(mends), "mend"), phrasing.Count(unexplained, "unexplained directive"))
	}
	return fmt.Sprintf("Same as Puppet, apart from %s.\n", phrasing.Count(len(mends), "mend"))
}
