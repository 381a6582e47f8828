package reports

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/phrasing"
	"github.com/nginxgen/nginxgen/routing"
)

// A row is one line of a route: what happens, and where that was written.
type row struct {
	label, text string
	position    diag.Position
	faint       bool
}

// Route lists the steps that nginx takes, each with the place where it was written.
func Route(route *routing.Route, color bool) string {
	rows := rowsOf(route.Branch, "")
	if route.Alternatives != nil {
		rows = rows[:len(rows)-1] // the alternatives are its outcome
	}
	for _, alternative := range slices.Concat(route.Alternatives, route.Failures) {
		heading := "If " + alternative.When
		if n := len(alternative.OrWhen); n == 1 {
			heading += "; or if " + alternative.OrWhen[0]
		} else if n > 1 {
			heading += fmt.Sprintf("; or in %d other cases", n)
		}
		rows = append(append(rows, row{text: heading + ":"}), rowsOf(alternative.Branch, "  ")...)
	}
	if route.Incomplete {
		rows = append(rows, row{text: fmt.Sprintf("There are more alternatives than these %d.", len(route.Alternatives))})
	}
	labelWidth, placeWidth := 0, 0
	for _, r := range rows {
		labelWidth, placeWidth = max(labelWidth, len(r.label)), max(placeWidth, len(place(r.position)))
	}
	var out strings.Builder
	for _, r := range rows {
		line := fmt.Sprintf("%-*s  %-*s  %s", placeWidth, place(r.position), labelWidth, r.label, phrasing.Line(r.text))
		switch {
		case r.label == "":
			line = "\n" + phrasing.Line(r.text)
		case r.faint:
			line = styled("2", line, color)
		}
		out.WriteString(line + "\n")
	}
	return out.String()
}

func rowsOf(branch routing.Branch, indent string) []row {
	var rows []row
	for i, step := range branch.Steps {
		if slices.Contains(branch.Steps[:i], step) && branch.Outcome.Status == http.StatusInternalServerError {
			continue // once round a loop is enough
		}
		mark := map[bool]string{true: "- ", false: "+ "}[step.Passed]
		rows = append(rows, row{indent + mark + step.Kind, step.Text, step.Position, step.Passed})
	}
	outcome := branch.Outcome
	rows = append(rows, row{label: indent + "= outcome", text: outcome.Text, position: outcome.Position})
	for _, step := range slices.Concat(outcome.Access, outcome.Headers) {
		rows = append(rows, row{label: indent + "  with", text: step.Kind + " " + step.Text, position: step.Position})
	}
	return rows
}
