package check

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

func rewriteRules() []rule.Rule {
	return []rule.Rule{{
		Code:   "invalid-condition",
		Reason: "An if has one test in brackets, with spaces around its operator. There is no ==, && or ||.",
		Bad:    rule.InLocation("if ($arg_a == 1) { return 403; }"),
		Good:   rule.InLocation("if ($arg_a = 1) { return 403; }"),
		Names:  []string{"if"},
		Directive: func(c *rule.Context, b *model.Block, d *directive.Directive) {
			if _, err := model.ParseCondition(d.Args); err != nil {
				c.Reportf(b, d, "this condition is wrong: %v", err)
			}
		},
	}, {
		Code:   "invalid-return",
		Reason: "return takes a status up to 999 and perhaps a text, or else a whole URL.",
		Bad:    rule.InServer("location /old { return /new; }"),
		Good:   rule.InServer("location /old { return 302 /new; }"),
		Names:  []string{"return"},
		Directive: func(c *rule.Context, b *model.Block, d *directive.Directive) {
			if b.Context != known.StreamServer && !within(d.Args[0], 0, 999) && !(len(d.Args) == 1 && model.IsURL(d.Args[0])) {
				c.Reportf(b, d, "return cannot start with %q", d.Args[0]).Hint("Give a status first, as in return 302 /new.")
			}
		},
	}, {
		Code:   "invalid-rewrite",
		Reason: "rewrite takes a regex, a replacement, and perhaps one of last, break, redirect and permanent.",
		Bad:    rule.InLocation("rewrite ^/a$ /b 301;"),
		Good:   rule.InLocation("rewrite ^/a$ /b permanent;"),
		Names:  []string{"rewrite"},
		Directive: func(c *rule.Context, b *model.Block, d *directive.Directive) {
			if d.Args[1] == "" {
				c.Reportf(b, d, "the replacement of a rewrite cannot be empty")
			}
			if len(d.Args) == 3 && !slices.Contains(strings.Fields("last break redirect permanent"), d.Args[2]) {
				c.Reportf(b, d, "%q is not one of last, break, redirect and permanent", d.Args[2])
			}
		},
	}}
}
