package check

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

func refererRules() []rule.Rule {
	return []rule.Rule{{
		Code:   "invalid-referers",
		Reason: "The valid_referers of a block name each host once, counting those of server_names. none and blocked need a host beside them, and a regex is not one.",
		Bad:    rule.InLocation("valid_referers server_names example.com;"),
		Good:   rule.InLocation("valid_referers server_names example.org;"),
		In:     known.Server | known.Location,
		Block:  invalidReferers,
	}}
}

func invalidReferers(c *rule.Context, b *model.Block) {
	first := b.Find("valid_referers")
	if first == nil {
		return
	}
	claimed := map[string]bool{}
	claim := func(d *directive.Directive, host string) {
		keys := model.NameKeys(host)
		if isBadWildcard(host) {
			c.Reportf(b, d, "%q is not a host name or a wildcard", host)
		} else if slices.ContainsFunc(keys, func(key string) bool { return claimed[key] }) {
			c.Reportf(b, d, "%q is among the valid referers twice", host).Hint("A path makes no difference, and server_names adds each name of the server.")
		}
		for _, key := range keys {
			claimed[key] = true
		}
	}
	var addsNames, needsHost *directive.Directive
	for d := range b.All("valid_referers") {
		for _, arg := range d.Args {
			switch host, _, _ := strings.Cut(arg, "/"); {
			case arg == "" || arg == "~":
				c.Reportf(b, d, "a referer cannot be empty")
			case arg == "none" || arg == "blocked":
				needsHost = d
			case arg == "server_names":
				addsNames = d
			case arg[0] != '~':
				claim(d, host)
			}
		}
	}
	if server := b.Enclosing(known.Server); addsNames != nil && server != nil {
		for d := range server.All("server_name") {
			for _, name := range d.Args {
				if !strings.HasPrefix(name, "~") {
					claim(addsNames, name)
				}
			}
		}
	}
	if needsHost != nil && addsNames == nil && len(claimed) == 0 {
		c.Missingf(b, needsHost, "none and blocked need a host among the valid referers").Hint("Add server_names, or a name that is not a regex.")
	}
}
