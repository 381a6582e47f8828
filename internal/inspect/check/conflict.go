package check

import (
	"maps"
	"slices"

	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

func conflictRules() []rule.Rule {
	rivals := map[string][]string{"secure_link_secret": {"secure_link", "secure_link_md5"}}
	for _, module := range bufferedModules() {
		rivals[module+"_store"] = []string{module + "_cache"}
	}
	return []rule.Rule{{
		Code:   "conflicting-directives",
		Reason: "One block cannot both store and cache what it proxies, or check links both by a secret and by a hash.",
		Bad:    rule.InLocation("secure_link_secret word;\nsecure_link $arg_key;"),
		Good:   rule.InLocation("secure_link_secret word;"),
		Names:  slices.Collect(maps.Keys(rivals)),
		Directive: func(c *rule.Context, b *model.Block, d *directive.Directive) {
			// nginx compares the settings for links only below http.
			if d.Args[0] == "off" || d.Name == "secure_link_secret" && b.Context == known.HTTP {
				return
			}
			for _, name := range rivals[d.Name] {
				if rival := b.Find(name); rival != nil && rival.Arg(0) != "off" {
					c.Reportf(b, d, "a block cannot have both %s and %s", d.Name, name).Also(rival.Pos, "%s is given here", name)
				}
			}
		},
	}}
}
