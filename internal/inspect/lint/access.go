package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

func accessRules() []rule.Rule {
	return []rule.Rule{{
		Code:   "allow-without-deny",
		Reason: "nginx lets in whoever no rule matches, so allow alone keeps nobody out.",
		Bad:    rule.Server("location_allow: [192.0.2.0/24]"),
		Good:   rule.Server("location_allow: [192.0.2.0/24]\nlocation_deny: [all]"),
		Names:  []string{"allow"},
		Directive: func(c *rule.Context, b *model.Block, d *directive.Directive) {
			if d == b.Find("allow") && d.Args[0] != "all" && b.Find("deny") == nil && b.Find("include") == nil && !passwordStandsIn(c, b) {
				c.Reportf(b, d, "no deny follows this allow, so everyone is let in").RefuseIf(c.AreDeclared(d)).
					Hint("Add deny all%s.", or(c, denyAllParameter(b)))
			}
		},
	}, {
		Code:   "return-skips-access",
		Reason: "return acts before allow, deny and passwords are looked at, wherever it stands in its block.",
		Bad:    rule.InLocation("allow 192.0.2.0/24;\ndeny all;\nreturn 200 private;"),
		Good:   rule.InServer("location /a { allow 192.0.2.0/24; deny all; try_files /none @answer; }\nlocation @answer { return 200 private; }"),
		Names:  []string{"return"},
		Directive: func(c *rule.Context, b *model.Block, d *directive.Directive) {
			// Skipping the access rules is harmless for an error status, which reveals nothing, and for a
			// server's redirect, whose target applies its own rules.
			if status := d.Args[0]; b.Context != known.Location && (b.Context != known.Server || status >= "300") || "400" <= status && status <= "599" {
				return
			}
			guard := guardIn(b)
			if guard == nil && d.Args[0] == "200" && b.Match.Kind != model.Named && b.Find("internal") == nil { // inherited rules count only for 200: a redirect's target applies them
				guard = guardOver(b)
			}
			if guard != nil {
				c.Reportf(b, d, "this return answers everyone, before %s is looked at", guard.Name).Also(guard.Pos, "%s is given here", guard.Name).
					RefuseIf(c.AreDeclared(guard) && (c.AreDeclared(d) || strings.HasPrefix(d.Args[0], "2"))).
					Hint("Move the return to a named location, and reach it with try_files. If it is meant for all, say so there: %s.", waysToOpen(c))
			}
		},
	}, {
		Code:   "open-status",
		Reason: "The status page tells anyone how busy the server is, and how well an attack is going.",
		Bad:    rule.Server("locations:\n  /status: {stub_status: true}"),
		Good:   rule.Server("locations:\n  /status: {stub_status: true, location_allow: [127.0.0.1], location_deny: [all]}"),
		Names:  []string{"stub_status"},
		Directive: func(c *rule.Context, b *model.Block, d *directive.Directive) {
			for at := b; at != nil; at = at.Parent {
				if guardIn(at) != nil || at.Find("internal") != nil || turnsAway(c, at) || at.Find("include") != nil && at.Context != known.HTTP && at.Context != known.Main {
					return
				}
			}
			if server := b.Enclosing(known.Server); server != nil && slices.ContainsFunc(server.Sockets(), isPublic) {
				c.Reportf(b, d, "the status page is open to everyone").Hint("Allow the addresses that need it and deny all, or listen on 127.0.0.1 alone.")
			}
		},
	}, {
		Code:   "error-log-off",
		Reason: "error_log has no off. nginx takes it as the name of a file, in which the log then grows unseen.",
		Bad:    rule.InServer("error_log off;"),
		Good:   rule.Server("error_log: /dev/null"),
		Names:  []string{"error_log"},
		Directive: func(c *rule.Context, b *model.Block, d *directive.Directive) {
			if d.Args[0] == "off" {
				c.Reportf(b, d, "this logs to a file named off").Hint("To discard errors, use /dev/null. To keep only grave ones, use the level crit.")
			}
		},
	}}
}

// passwordStandsIn reports whether b lets in those whom no rule allows only with a password.
func passwordStandsIn(c *rule.Context, b *model.Block) bool {
	return b.Effective("satisfy").Arg(0) == "any" && (!c.Declared || b.Context != known.Location || hasUnreadInclude(b) || firstNotOff(b.Effective, "auth_basic", "auth_request") != nil)
}

func denyAllParameter(b *model.Block) string {
	if b.Context == known.StreamServer {
		return "deny: [all]"
	}
	return "location_deny: [all]"
}

// waysToOpen returns how a location says that it is for everyone.
func waysToOpen(c *rule.Context) string {
	if c.Declared {
		return "location_allow: [all], or auth_basic: off"
	}
	return "allow all, or auth_basic off"
}

// guardIn returns a directive of b itself that can turn a client away, or nil.
func guardIn(b *model.Block) *directive.Directive {
	return cmp.Or(model.FirstDeny(b.Body), firstNotOff(b.Find, "auth_basic", "auth_request"))
}

// guardOver returns a directive in force in b that can turn a client away, or nil.
func guardOver(b *model.Block) *directive.Directive {
	if rules := b.Setter("allow", "deny"); rules != nil && rules.Find("deny") != nil && model.FirstDeny(rules.Body) != nil {
		return rules.Find("deny")
	}
	return firstNotOff(b.Effective, "auth_basic", "auth_request")
}

func firstNotOff(find func(name string) *directive.Directive, names ...string) *directive.Directive {
	for _, name := range names {
		if d := find(name); d != nil && d.Arg(0) != "off" {
			return d
		}
	}
	return nil
}

// turnsAway reports whether the location or server b refuses some requests with an if.
func turnsAway(c *rule.Context, b *model.Block) bool {
	type guarded *model.Block
	return rule.Remember(c, guarded(b), func() bool {
		return slices.ContainsFunc(b.Blocks, func(inner *model.Block) bool {
			return inner.Name == "if" && strings.HasPrefix(inner.Find("return").Arg(0), "4")
		})
	})
}

func isPublic(socket *model.Socket) bool {
	ip, isIP := socket.IP()
	return !socket.IsSocket() && socket.Host != "localhost" && !(isIP && (ip.IsLoopback() || ip.IsPrivate()))
}
