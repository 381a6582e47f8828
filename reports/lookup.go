package reports

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/internal/base/phrasing"
)

// Levels returns the levels as comments, so that the whole is still YAML.
func Levels(datum *nginxgen.Datum) string {
	var text strings.Builder
	fmt.Fprintf(&text, "# Merge: %s\n", datum.Merge)
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	found := false
	for _, level := range datum.Levels {
		outcome := "no such file"
		switch {
		case level.Line > 0 && found && datum.Merge == "first":
			outcome = fmt.Sprintf("hidden, at line %d", level.Line)
		case level.Line > 0:
			outcome, found = fmt.Sprintf("found, at line %d", level.Line), true
		case level.Exists:
			outcome = "no such key"
		case level.Wants != "":
			outcome = "skipped, for want of " + level.Wants
		}
		fmt.Fprintf(table, "#   %s\t%s\t%s\n", phrasing.Line(level.Name), phrasing.Line(level.Path), phrasing.Line(outcome))
	}
	table.Flush()
	return text.String()
}
