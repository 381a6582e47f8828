package lint

import (
	"strings"

	"github.com/nginxgen/nginxgen/internal/directive"
	"github.com/nginxgen/nginxgen/internal/known"
	"github.com/nginxgen/nginxgen/internal/model"
	"github.com/nginxgen/nginxgen/internal/rule"
)

func spellingRules() []rule.Rule {
	return []rule.Rule{{
		Code:      "taken-literally",
		Reason:    "nginx takes a comma between names, a colon after a header's name, and a variable without its $ as plain text.",
		Bad:       rule.Server("server_name: example.com, www.example.com"),
		Good:      rule.Server("server_name: [example.com, www.example.com]"),
		Names:     []string{"server_name", "add_header", "proxy_set_header", "map"},
		Directive: takenLiterally,
	}}
}

func takenLiterally(c *rule.Context, b *model.Block, d *directive.Directive) {
	switch first := d.Args[0]; d.Name {
	case "server_name":
		for _, name := range d.Args {
			if strings.Contains(name, ",") && !strings.HasPrefix(name, "~") {
				c.Reportf(b, d, "the comma is part of the name %q, so no request has it", name).Hint("Give the names as an array.")
				return
			}
		}
	case "map":
		if known.Variable(b.Protocol(), first) {
			c.Reportf(b, d, "this map looks up the word %q", first).Hint("Did you mean $%s?", first)
		}
	default:
		if strings.HasSuffix(first, ":") {
			c.Reportf(b, d, "the colon is sent as part of the name %q", first).Hint("Remove it.")
		}
	}
}
