package reports

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"github.com/nginxgen/nginxgen/routing"
)

// Mermaid draws listeners, servers, locations and where those lead. Errors that nothing in the
// configuration asked for are left out, since nearly every location has some.
func Mermaid(survey *routing.Survey) string {
	out, nodes, edges := &strings.Builder{}, map[string]int{}, map[string]bool{}
	out.WriteString("flowchart LR\n")
	node := func(identity, label string) int {
		if nodes[identity] == 0 {
			nodes[identity] = len(nodes) + 1
			fmt.Fprintf(out, "  n%d[%s]\n", nodes[identity], mermaidText(label))
		}
		return nodes[identity]
	}
	link := func(from, to int, label string) int {
		edge := fmt.Sprintf("  n%d --> n%d\n", from, to)
		if label != "" {
			edge = fmt.Sprintf("  n%d -->|%s| n%d\n", from, mermaidText(label), to)
		}
		if !edges[edge] {
			edges[edge] = true
			out.WriteString(edge)
		}
		return to
	}
	for _, class := range survey.Classes {
		o := class.Outcome
		if o.Status >= 400 && !o.Denied && o.Body == "" {
			continue
		}
		last, identity := node("listener "+class.Listener, class.Listener), ""
		for _, b := range []*routing.Block{class.Server, class.Location} {
			if b != nil {
				identity += b.Title + b.Position.String()
				last = link(last, node(identity, b.Title), "")
			}
		}
		end := map[routing.OutcomeKind]string{routing.Proxy: "upstream " + o.Upstream, routing.File: "files", routing.Response: fmt.Sprint(cmp.Or(o.Status, 200))}[o.Kind]
		who := class.Clients
		if o.Password {
			who = strings.TrimSpace(who + " with a password")
		}
		end = cmp.Or(end, string(o.Kind))
		link(last, node("end "+end, end), who)
	}
	return out.String()
}

// mermaidText quotes a label, with an entity for each sign that might be taken for markup.
func mermaidText(label string) string {
	var quoted strings.Builder
	for _, c := range label {
		if unicode.IsLetter(c) || unicode.IsDigit(c) || strings.ContainsRune(" ./:-=", c) {
			quoted.WriteRune(c)
		} else {
			fmt.Fprintf(&quoted, "#%d;", c)
		}
	}
	return `"` + quoted.String() + `"`
}
