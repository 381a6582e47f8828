package check

import (
	"slices"
	"strings"
	"unicode"

	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// directiveRules check each directive against its entry in nginx's tables.
func directiveRules() []rule.Rule {
	invalid := []string{rule.Invalid}
	return []rule.Rule{{
		Code:   "unknown-directive",
		Reason: "nginx refuses a directive that none of its modules has. One that is not a near miss of a known name may be another module's, so it is only a warning.",
		Bad:    rule.InLocation("proxy_bufering off;"),
		Good:   rule.InLocation("proxy_buffering off;"),
		Names:  invalid,
		Directive: func(c *rule.Context, b *model.Block, d *directive.Directive) {
			if len(c.Usage.All) == 0 && !c.Usage.Foreign {
				c.Undefined(b, d, rule.Undefined{Name: rule.Name{Kind: rule.Directives, Name: d.Name}, What: "directive", Known: known.DirectiveNames, Elsewhere: whoMightDefine(d.Name)})
			}
		},
	}, {
		Code:   "wrong-version",
		Reason: "A directive exists only in some versions of nginx. The version comes from nginx::nginx_version, or the fact of that name.",
		Bad:    "nginx::nginx_version: 1.22.1\n" + rule.InServer("http2 on;"),
		Good:   "nginx::nginx_version: 1.26.2\n" + rule.InServer("http2 on;"),
		Names:  []string{rule.Invalid, "listen"},
		Directive: func(c *rule.Context, b *model.Block, d *directive.Directive) {
			entry, elsewhen := inOtherVersion(c.Usage, b)
			switch {
			case d.Name == "listen":
				warnOfHTTP2Option(c, b, d)
			case !elsewhen:
			case c.Before(entry.Since) && known.Backported(d.Name):
				c.Warnf(b, d, "%s came with nginx %s, so %s loads it only if its distribution has added it", d.Name, entry.Since, c.Version).
					Hint("If this one has, list it under directives in nginxgen::external.")
			case c.Before(entry.Since):
				c.Reportf(b, d, "%s needs nginx %s or later here, and this host has %s", d.Name, entry.Since, c.Version)
			default:
				c.Reportf(b, d, "nginx dropped %s here in %s", d.Name, c.Usage.All[len(c.Usage.All)-1].Until)
			}
		},
	}, {
		Code:   "wrong-context",
		Reason: "Each directive is allowed only in certain blocks.",
		Bad:    rule.InLocation("listen 8080;"),
		Good:   rule.InServer("listen 8080;"),
		Names:  invalid,
		Directive: func(c *rule.Context, b *model.Block, d *directive.Directive) {
			if _, elsewhen := inOtherVersion(c.Usage, b); len(c.Usage.Here) > 0 || len(c.Usage.All) == 0 || c.Usage.Foreign || elsewhen {
				return
			}
			var allowed known.Context
			for _, entry := range c.Usage.InVersion {
				allowed |= entry.Contexts
			}
			if e := c.Reportf(b, d, "%s is not allowed in %s", d.Name, b.Context); allowed != 0 {
				e.Hint("It goes in %s.", allowed)
			}
		},
	}, {
		Code:   "wrong-arguments",
		Reason: "Each directive takes a certain number of arguments, and a block or none. A missing semicolon gives one too many.",
		Bad:    rule.InLocation("proxy_set_header Host;"),
		Good:   rule.InLocation("proxy_set_header Host $host;"),
		Names:  invalid,
		Directive: func(c *rule.Context, b *model.Block, d *directive.Directive) {
			isOfNginxPlus := d.Name == "limit_req_zone" && d.Last() == "sync"
			if len(c.Usage.Here) == 0 || c.Usage.Foreign || isOfNginxPlus {
				return
			}
			switch entry := c.Usage.Here[len(c.Usage.Here)-1]; {
			case entry.Block && d.Form != directive.Block:
				c.Reportf(b, d, "%s needs a block in braces", d.Name)
			case !entry.Block && d.Form == directive.Block:
				c.Reportf(b, d, "%s takes no block", d.Name).Hint("End it with a semicolon, and put any regex with braces in quotes.")
			case len(d.Args) < entry.Min:
				c.Reportf(b, d, "%s takes %s, not %d", d.Name, entry.Arity(), len(d.Args))
			default:
				c.Reportf(b, d, "%s takes %s, not %d", d.Name, entry.Arity(), len(d.Args)).
					Hint("Put an argument that holds spaces in quotes, and end each directive with a semicolon.")
			}
		},
	}, {
		Code:      "duplicate-directive",
		Reason:    "Many directives may stand only once in a block. A parameter such as www_root writes one already.",
		Bad:       rule.Server("www_root: /srv/a\nlocation_cfg_append: {root: /srv/b}"),
		Good:      rule.Server("www_root: /srv/b"),
		Directive: duplicateDirective,
	}, {
		Code:      "wrong-value",
		Reason:    "A flag, size, time, number or choice must be written as nginx reads it.",
		Bad:       rule.InLocation("client_max_body_size 10mb;"),
		Good:      rule.InLocation("client_max_body_size 10m;"),
		Directive: wrongValue,
	}}
}

// warnOfHTTP2Option says once what nginx says at each start.
func warnOfHTTP2Option(c *rule.Context, b *model.Block, d *directive.Directive) {
	type told struct{}
	if c.Version == "" || c.Before("1.25.1") || !slices.Contains(d.Args, "http2") || c.AreDeclared(d) {
		return
	}
	if _, again := rule.First(c, told{}, d); !again {
		c.Warnf(b, d, "http2 as an option of listen is deprecated from nginx 1.25.1").Hint("Take it off each listen, and add http2 on;.")
	}
}

// whoMightDefine says what could define an unknown directive. A module could if it looks like
// a name, and nothing could if it is a stray path, address or number.
func whoMightDefine(name string) rule.Elsewhere {
	if name == "" || !unicode.IsLetter(rune(name[0])) || strings.ContainsAny(name, "/:=$*") {
		return rule.Nowhere
	}
	return rule.MaybeModule
}

// inOtherVersion returns the entry that would allow a directive in b, if only
// nginx were of another version.
func inOtherVersion(u *rule.Usage, b *model.Block) (known.Directive, bool) {
	i := slices.IndexFunc(u.All, func(entry known.Directive) bool {
		return entry.Contexts&b.Context != 0 && (entry.Until == "" || len(u.InVersion) == 0)
	})
	if i < 0 || len(u.Here) > 0 || u.Foreign {
		return known.Directive{}, false
	}
	return u.All[i], true
}

func duplicateDirective(c *rule.Context, b *model.Block, d *directive.Directive) {
	if !c.Usage.Every(func(entry *known.Directive) bool { return entry.Once }) {
		return
	}
	switch first := c.Earlier(b, d); {
	case first == nil:
	case first.Pos.Known() && d.Pos.Known():
		c.Reportf(b, d, "%s is given twice in this block", d.Name).Also(first.Pos, "first given here")
	case d.Pos.Known():
		c.Reportf(b, d, "%s is given twice in this block, since a default writes it too", d.Name).Hint("Set the parameter of that name instead.")
	default:
		c.Reportf(b, first, "%s is given twice in this block, since a default writes it too", d.Name).Hint("Set the parameter of that name instead.")
	}
}

func wrongValue(c *rule.Context, b *model.Block, d *directive.Directive) {
	if !c.Usage.Every(func(entry *known.Directive) bool { return refusedValue(entry, d) >= 0 }) || c.Usage.Foreign {
		return
	}
	entry := &c.Usage.Here[len(c.Usage.Here)-1]
	c.Reportf(b, d, "%s cannot be %q", d.Name, d.Args[refusedValue(entry, d)]).Hint("It takes %s.", describeValue(entry.Value, entry.Choices))
}

// refusedValue returns the index of an argument that nginx cannot read, or -1.
func refusedValue(entry *known.Directive, d *directive.Directive) int {
	switch {
	case entry.Value == known.AnyValue || len(d.Args) == 0:
		return -1
	case entry.Value == known.Enum || entry.Value == known.Bitmask:
		return slices.IndexFunc(d.Args, func(arg string) bool { return !among(arg, entry.Choices...) })
	case entry.Value == known.Bufs && len(d.Args) == 2:
		return slices.Index([]bool{isPositive(known.Number, d.Args[0]), isPositive(known.Size, d.Args[1])}, false)
	case !known.Accepts(entry.Value, d.Args[0]):
		return 0
	}
	return -1
}

func among(arg string, choices ...string) bool {
	return slices.ContainsFunc(choices, func(choice string) bool { return strings.EqualFold(choice, arg) })
}

func isPositive(kind known.ValueKind, arg string) bool {
	return known.Accepts(kind, arg) && strings.ContainsAny(arg, "123456789")
}

func describeValue(kind known.ValueKind, choices []string) string {
	switch kind {
	case known.Flag:
		return "on or off"
	case known.Size:
		return "a size in bytes, k or m, such as 64k"
	case known.Offset:
		return "a size in bytes, k, m or g, such as 64m"
	case known.Msec:
		return "a time in ms, s, m, h, d or w, such as 30s"
	case known.Seconds:
		return "a time in s, m, h, d, w, M or y, such as 30s"
	case known.Number:
		return "a whole number"
	case known.Bufs:
		return "a number and a size, such as 16 8k"
	}
	return "these words: " + strings.Join(choices, ", ")
}
