package check

import (
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

func threadRules() []rule.Rule {
	return []rule.Rule{{
		Code:      "invalid-thread-pool",
		Reason:    "aio threads=NAME needs one thread_pool of that name, at the top of nginx.conf. Only the pool named default is built in.",
		Bad:       rule.InLocation("aio threads=disks;"),
		Good:      rule.InLocation("aio threads;"),
		Names:     []string{"thread_pool", "aio"},
		Directive: invalidThreadPool,
	}}
}

func invalidThreadPool(c *rule.Context, b *model.Block, d *directive.Directive) {
	if d.Name == "thread_pool" {
		type pool string
		if first, again := rule.First(c, pool(d.Args[0]), d); again {
			c.Reportf(b, d, "there are two thread pools named %q", d.Args[0]).Also(first.Pos, "the other is here")
		}
		return
	}
	name, named := strings.CutPrefix(d.Args[0], "threads=")
	if !named || name == "default" || hasVariable(name) || c.Root.Context != known.Main {
		return
	}
	for pool := range c.Root.All("thread_pool") {
		if pool.Arg(0) == name {
			return
		}
	}
	c.Missingf(b, d, "no thread_pool is named %q", name)
}
