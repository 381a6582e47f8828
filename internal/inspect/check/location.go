package check

import (
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/pcre"
	"github.com/nginxgen/nginxgen/schema/directive"
)

func locationRules() []rule.Rule {
	return []rule.Rule{{
		Code:   "duplicate-location",
		Reason: "Two locations of one block cannot have the same prefix, or the same exact path. ^~ does not make a prefix differ.",
		Bad:    rule.InServer("location /a { return 204; }\nlocation ^~ /a { return 404; }"),
		Good:   rule.InServer("location /a { return 204; }\nlocation = /a { return 404; }"),
		In:     known.Server | known.Location,
		Block:  duplicateLocations,
	}, {
		Code:   "wrong-location",
		Reason: "A nested location must lie within its parent's prefix, unless it is a regex. Nothing nests in an exact or a named location, and a named one stands only in a server.",
		Bad:    rule.InServer("location /foo { location /bar { return 404; } }"),
		Good:   rule.InServer("location /foo { location /foo/bar { return 404; } }"),
		In:     known.Location,
		Block:  wrongLocation,
	}, {
		Code:   "root-and-alias",
		Reason: "A location has a root or an alias, and not both. A named location has no path for an alias to replace.",
		Bad:    rule.InServer("location /a/ { alias /srv/a/; root /srv; }"),
		Good:   rule.InServer("location /a/ { alias /srv/a/; }"),
		Names:  []string{"alias"},
		Directive: func(c *rule.Context, b *model.Block, d *directive.Directive) {
			if root := b.Find("root"); root != nil {
				c.Reportf(b, d, "a location cannot have both root and alias").Also(root.Pos, "root is given here")
			}
			if b.Match.Kind == model.Named {
				c.Reportf(b, d, "a named location cannot have an alias").Hint("Use root.")
			}
		},
	}, {
		Code:   "invalid-regex",
		Reason: "nginx compiles every regex with PCRE when it loads.",
		Bad:    rule.InLocation("rewrite ^/(a /b;"),
		Good:   rule.InLocation("rewrite ^/(a) /b;"),
		Names:  model.RegexHolders(),
		Directive: func(c *rule.Context, b *model.Block, d *directive.Directive) {
			model.EachRegex(b, d, func(holder *directive.Directive, m model.Match) {
				type checked string
				if problem := rule.Remember(c, checked(m.Pattern), func() string { return regexProblem(m.Pattern) }); problem != "" {
					c.Reportf(b, holder, "%q is not a regex: %s", m.Pattern, problem)
				}
			})
		},
	}}
}

func regexProblem(pattern string) string {
	if err := pcre.Check(pattern); err != nil {
		return err.Error()
	}
	return ""
}

func duplicateLocations(c *rule.Context, b *model.Block) {
	if len(b.Blocks) < 2 || b.InRegex() { // nginx builds no tree of prefixes under a regex
		return
	}
	seen := make(map[model.Match]*model.Block, len(b.Blocks))
	for _, location := range b.Blocks {
		match := location.Match
		if match.IsPrefix() {
			match.Kind = model.Prefix
		}
		if location.Context != known.Location || match.Kind != model.Prefix && match.Kind != model.Exact {
			continue
		}
		if first := seen[match]; first != nil {
			c.Reportf(b, location.Directive, "this block has two locations for %q", match.Pattern).Also(first.Pos, "the other is here")
		} else {
			seen[match] = location
		}
	}
}

func wrongLocation(c *rule.Context, location *model.Block) {
	b, d := location.Parent, location.Directive
	if b == nil || len(d.Args) == 0 || len(d.Args) > 2 {
		return
	}
	match, parent := location.Match, b.Match
	switch {
	case match.Kind == model.Malformed:
		c.Reportf(b, d, "%q is not a modifier of location", d.Args[0]).Hint("The modifiers are =, ^~, ~ and ~*. Put a path that holds spaces in quotes.")
	case b.Context != known.Location || b.Parent == nil:
	case parent.Kind == model.Exact:
		c.Reportf(b, d, "no location can be inside the exact location %q", parent.Pattern)
	case parent.Kind == model.Named:
		c.Reportf(b, d, "no location can be inside the named location %q", parent.Pattern)
	case match.Kind == model.Named:
		c.Reportf(b, d, "the named location %q must stand directly in a server", match.Pattern)
	case match.Kind != model.Regex && !strings.HasPrefix(match.Pattern, parent.Pattern):
		c.Reportf(b, d, "the location %q is outside its parent, %q", match.Pattern, parent.Pattern).
			Hint("A nested location gives its whole path, starting with its parent's.")
	}
}
