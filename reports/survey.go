package reports

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/nginxgen/nginxgen/internal/base/phrasing"
	"github.com/nginxgen/nginxgen/routing"
)

func titleOf(b *routing.Block) string { return cmp.Or(b, &routing.Block{Title: "-"}).Title }

// Survey returns a table of who can reach what.
func Survey(survey *routing.Survey) string {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "LISTENER\tSERVER\tLOCATION\tCLIENTS\tEXAMPLE\tOUTCOME")
	for _, class := range survey.Classes {
		class.Address = "" // the listener says it
		outcome := strings.Join(append([]string{phrase(class.Outcome, routing.Outcome{})}, conditionsOf(class.Example, class.Outcome)...), ", ")
		cells := []string{class.Listener, titleOf(class.Server), titleOf(class.Location), cmp.Or(class.Clients, "any"), class.Method + " " + class.URL, outcome}
		for i, cell := range cells {
			cells[i] = phrasing.Line(cell)
		}
		fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	table.Flush()
	if len(survey.Undecided) > 0 {
		out.WriteString("\n" + describeDifference(routing.Difference{Undecided: survey.Undecided}, false))
	}
	return out.String()
}
