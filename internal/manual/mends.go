package manual

import (
	"fmt"
	"strings"

	"github.com/nginxgen/nginxgen/internal/module/mend"
)

func mendNames() (names []string) {
	for _, m := range mend.Table() {
		names = append(names, m.Name)
	}
	return names
}

func explainMend(m mend.Description) string {
	return fmt.Sprintf("%s\n\n%s\n%s\n  This is a mend, so nginxgen::defaults: puppet leaves it out.\n", m.Name, indented(wrapped(m.Does), "  "), indented(wrapped(m.Reason), "  "))
}

// MendsPage returns docs/mends.md.
func MendsPage() string {
	var page strings.Builder
	page.WriteString(generatedNotice + "# Mends\n\n" +
		"Here nginxgen writes what the declarations say, where Puppet's module does not. `nginxgen explain MEND` prints\n" +
		"one of these. [Defaults](defaults.md) says when they apply, and how to see what they change.\n\n" +
		"| Mend | nginxgen | Why |\n| --- | --- | --- |\n")
	for _, m := range mend.Table() {
		fmt.Fprintf(&page, "| %s | %s | %s |\n", code(m.Name), cell(m.Does), cell(m.Reason))
	}
	return page.String()
}
