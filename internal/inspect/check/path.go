package check

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

func pathRules() []rule.Rule {
	names := []string{"client_body_temp_path"}
	for _, module := range bufferedModules() {
		names = append(names, module+"_temp_path", module+"_cache_path")
	}
	return []rule.Rule{{
		Code:      "duplicate-path",
		Reason:    "A cache needs a directory of its own. Temporary files may share one, if all give it the same levels.",
		Bad:       rule.InHTTP("proxy_cache_path /var/cache/a keys_zone=a:1m;\nproxy_cache_path /var/cache/a keys_zone=b:1m;"),
		Good:      rule.InHTTP("proxy_cache_path /var/cache/a keys_zone=a:1m;\nproxy_cache_path /var/cache/b keys_zone=b:1m;"),
		Names:     names,
		Directive: duplicatePath,
	}}
}

func duplicatePath(c *rule.Context, b *model.Block, d *directive.Directive) {
	type directory string
	isCache := func(d *directive.Directive) bool { return strings.HasSuffix(d.Name, "_cache_path") }
	sameLevel := func(a, b string) bool { return strings.TrimLeft(a, "0") == strings.TrimLeft(b, "0") }
	switch first, again := rule.First(c, directory(strings.TrimSuffix(d.Args[0], "/")), d); {
	case !again:
	case isCache(d) || isCache(first):
		c.Reportf(b, d, "%q is already the directory of a %s, and a cache cannot share one", d.Args[0], first.Name).Also(first.Pos, "the other is here")
	case !slices.EqualFunc(d.Args[1:], first.Args[1:], sameLevel):
		c.Reportf(b, d, "%q has other levels in a %s", d.Args[0], first.Name).Also(first.Pos, "the other is here")
	}
}
