package lint

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/route"
	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

func guardRules() []rule.Rule {
	const php = "\n  '~ \\.php$': {proxy: 'http://127.0.0.1:3000'}"
	const api = "locations:\n  /api/: {proxy: 'http://127.0.0.1:3000'}\n"
	return []rule.Rule{{
		Code:   "bypassed-guard",
		Reason: "One location answers a request, and only its own guards and those above it count. A regex beats a prefix without ^~, an earlier regex a later one, and a longer prefix a shorter.",
		Bad:    rule.Server("locations:\n  /admin/: {location_deny: [all]}" + php),
		Good:   rule.Server("locations:\n  ^~ /admin/: {location_deny: [all]}" + php),
		In:     known.Server,
		Block:  bypassedGuards,
	}, {
		Code:   "guard-only-at-root",
		Reason: "With Puppet's defaults, a server's location_allow and location_deny go into its location /, so they guard none of its other locations.",
		Bad:    rule.AsPuppet + rule.Server(api+"location_allow: [192.0.2.0/24]\nlocation_deny: [all]"),
		Good:   rule.AsPuppet + rule.Server(api+"server_cfg_prepend: [allow 192.0.2.0/24, deny all]"),
		In:     known.Server,
		Block:  guardOnlyAtRoot,
	}, {
		Code:      "half-password",
		Reason:    "nginx asks for a password only where it has both auth_basic and auth_basic_user_file. With one, it lets everyone in.",
		Bad:       rule.Server("auth_basic: Staff"),
		Good:      rule.Server("auth_basic: Staff\nauth_basic_user_file: /etc/nginx/staff"),
		Names:     []string{"auth_basic", "auth_basic_user_file"},
		Directive: halfPassword,
	}, {
		Code:      "dead-access-rule",
		Reason:    "The first allow or deny that holds decides, so a rule for part of an earlier rule's network never acts.",
		Bad:       rule.Server("location_cfg_append: [allow 192.0.2.0/24, deny 192.0.2.66, deny all]"),
		Good:      rule.Server("location_cfg_append: [deny 192.0.2.66, allow 192.0.2.0/24, deny all]"),
		Names:     []string{"allow", "deny"},
		Directive: deadAccessRules,
	}, {
		Code:   "dropped-access-rules",
		Reason: "A block with any allow or deny of its own inherits neither, so one more deny can let everyone else in.",
		Bad:    rule.InServer("allow 192.0.2.0/24;\ndeny all;\nlocation /docs/ { deny 192.0.2.66; }"),
		Good:   rule.InServer("allow 192.0.2.0/24;\ndeny all;\nlocation /docs/ { deny 192.0.2.66; allow 192.0.2.0/24; deny all; }"),
		Names:  []string{"deny"},
		Directive: func(c *rule.Context, b *model.Block, d *directive.Directive) {
			if d != b.Find("deny") || b.Find("include") != nil || ruleForAll(b) != nil {
				return
			}
			if outer := b.Parent.Setter("allow", "deny"); outer != nil && ruleForAll(outer) != nil && ruleForAll(outer).Name == "deny" {
				e := c.Reportf(b, d, "since this block has its own deny, it loses the deny all above it, and lets everyone else in").
					Also(ruleForAll(outer).Pos, "deny all is here").Hint("Repeat the rules from above after this one.")
				if url, answers := visit(c, b, pathIn(c, b)); slices.ContainsFunc(answers, isOpen) {
					e.Hint("Any client gets %q.", url)
				}
			}
		},
	}, {
		Code:   "proxy-traversal",
		Reason: "If a prefix lacks the slash that the path in its proxy_pass ends in, /v2../secret reaches the upstream as /public/../secret.",
		Bad:    rule.Server("locations:\n  /v2: {proxy: 'http://127.0.0.1:3000/public/'}"),
		Good:   rule.Server("locations:\n  /v2/: {proxy: 'http://127.0.0.1:3000/public/'}"),
		Names:  []string{"proxy_pass"},
		Directive: func(c *rule.Context, b *model.Block, d *directive.Directive) {
			if !b.Match.IsPrefix() || b.Match.Pattern == "" || strings.HasSuffix(b.Match.Pattern, "/") || !strings.HasSuffix(d.Args[0], "/") || b.Find("internal") != nil {
				return
			}
			if uri := model.ParseTarget(d.Args[0]).URI; len(uri) > 1 && !strings.Contains(d.Args[0], "$") && b.Find("rewrite") == nil {
				c.Reportf(b, d, "a request for %q reaches the upstream as %q", b.Match.Pattern+"../a", uri+"../a").
					RefuseIf(c.AreDeclared(d)).Hint("End the location in a slash too: %q. For that one path alone, put = before it.", b.Match.Pattern+"/")
			}
		},
	}}
}

func isOpen(a *route.Answer) bool { return a.ReachesContent() && !a.Password }

func ruleForAll(b *model.Block) *directive.Directive { return model.RuleForAll(b.Body) }

func halfPassword(c *rule.Context, b *model.Block, d *directive.Directive) {
	other := map[string]string{"auth_basic": "auth_basic_user_file", "auth_basic_user_file": "auth_basic"}[d.Name]
	// A block with a file of its own is meant to ask, even below an auth_basic off.
	isOffAbove := b.Find(other) == nil && b.Effective(other).Arg(0) == "off" && b.Context == known.Location
	if d.Args[0] == "off" || b.Setter(other) != nil && !isOffAbove || c.Open && (!c.AreDeclared(d) || hasUnreadInclude(b)) || b.Parent == nil {
		return
	}
	// A file may be named once for the locations that need it. A realm that only some of them complete is a mistake.
	for inner := range b.Each(model.AnyHTTP) {
		if inner.Find(other) != nil && (d.Name == "auth_basic_user_file" || b.Context == known.HTTP) {
			return
		}
	}
	c.Reportf(b, d, "there is no %s to go with this, so nginx asks for no password", other).RefuseIf(c.AreDeclared(d)).Hint("Set %s too.", other)
}

func deadAccessRules(c *rule.Context, b *model.Block, d *directive.Directive) {
	type access *model.Block
	earlier := rule.Remember(c, access(b), func() model.EarlierRules { return model.EarlierRules{} })
	// A closing deny all is a habit, and harmless where all are meant to be let in.
	if _, valid := model.ParseNetwork(d.Args[0]); earlier.Add(d) || !valid {
		return
	}
	first := earlier.Covering(d)
	if first.Name == d.Name {
		return
	}
	e := c.Reportf(b, d, "this %s never acts, since %q comes first and covers it", d.Name, first.String()).Also(first.Pos, "that rule is here")
	if c.AreDeclared(d, first) && first.Arg(0) == d.Arg(0) {
		e.RefuseIf(true).Hint("Remove one of them.")
	} else {
		e.Hint("Put the narrower rule first.")
	}
}
