package lint

import (
	"net/url"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// This file checks a map that serves as a table of redirects.

func isPathKey(row *directive.Directive) bool {
	return len(row.Args) == 1 && strings.HasPrefix(row.Name, "/")
}

func impossibleKeys(c *rule.Context, b *model.Block, table *directive.Directive) {
	if table.Arg(0) != "$uri" {
		return
	}
	for _, row := range table.Body {
		if !isPathKey(row) {
			continue
		}
		if decoded, err := url.PathUnescape(row.Name); strings.Contains(row.Name, "?") {
			c.Reportf(b, row, "$uri has no query, so this key matches no request").Hint("Put such keys in a map of $request_uri.")
		} else if err == nil && decoded != row.Name {
			c.Reportf(b, row, "$uri is decoded, so this key does not match a request for it").Hint("Write it as %q.", decoded)
		}
	}
}

func loopInTable(c *rule.Context, b *model.Block, table *directive.Directive) {
	if table.Arg(0) != "$uri" && table.Arg(0) != "$request_uri" || !redirectTargets(c)[table.Last()] {
		return
	}
	rows := map[string]*directive.Directive{}
	for _, row := range table.Body {
		if isPathKey(row) {
			rows[strings.ToLower(row.Name)] = row
		}
	}
	reachedFrom := map[*directive.Directive]*directive.Directive{}
	for _, start := range table.Body {
		row := rows[strings.ToLower(start.Name)]
		for ; row != nil && reachedFrom[row] == nil; row = rows[strings.ToLower(row.Arg(0))] {
			reachedFrom[row] = start
		}
		if row != nil && reachedFrom[row] == start {
			c.Reportf(b, row, "the redirects from %q lead back to it", row.Name)
		}
	}
}

// redirectTargets returns the arguments that some return redirects to.
func redirectTargets(c *rule.Context) map[string]bool {
	type targets struct{}
	return rule.Remember(c, targets{}, func() map[string]bool {
		found := map[string]bool{}
		directive.Walk(c.Root.Body, func(d *directive.Directive) {
			if d.Name == "return" && strings.HasPrefix(d.Arg(0), "30") {
				found[strings.TrimSuffix(d.Arg(1), "$is_args$args")] = true
			}
		})
		return found
	})
}
