package lint

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

func spellingRules() []rule.Rule {
	return []rule.Rule{{
		Code:      "taken-literally",
		Reason:    "nginx takes a comma between names, a colon after a header's name, and a variable without its $ as plain text.",
		Bad:       rule.Server("server_name: example.com, www.example.com"),
		Good:      rule.Server("server_name: [example.com, www.example.com]"),
		Names:     []string{"server_name", "add_header", "proxy_set_header", "map"},
		Directive: takenLiterally,
	}, {
		Code:   "missing-semicolon",
		Reason: "A directive that takes a list runs on to the next semicolon, so without its own it takes the next directive for more of the list.",
		Bad:    rule.Server("raw_append: \"index home.html\\n expires 1h;\""),
		Good:   rule.Server("raw_append: \"index home.html;\\n expires 1h;\""),
		Names: []string{"server_name", "index", "try_files", "valid_referers", "gzip_disable", "gzip_types", "charset_types",
			"ssi_types", "sub_filter_types", "proxy_cache_bypass", "proxy_no_cache", "fastcgi_cache_bypass", "fastcgi_no_cache"},
		Directive: missingSemicolon,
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

// missingSemicolon looks for a list that ends in what would be a valid directive in its block.
func missingSemicolon(c *rule.Context, b *model.Block, d *directive.Directive) {
	for i := 1; i < len(d.Args); i++ {
		name, args := d.Args[i], d.Args[i+1:]
		valid := func(k known.Directive) bool {
			return k.Contexts&b.Context != 0 && !k.Block && k.Takes(len(args)) && (len(args) == 0 || known.Accepts(k.Value, args[0]))
		}
		if slices.ContainsFunc(known.Directives(name), valid) {
			c.Reportf(b, d, "%s is an argument of %s here, and not a directive", name, d.Name).Hint("Put a semicolon before it.")
			return
		}
	}
}
