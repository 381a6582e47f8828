package lint

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

func upstreamRules() []rule.Rule {
	const upstream = "nginx::nginx_upstreams:\n  app:\n    members: {one: {server: 127.0.0.1, port: 3000}}\n"
	return []rule.Rule{{
		Code:      "missing-resolver",
		Reason:    "With a variable in proxy_pass, nginx looks the host up for each request, and without a resolver answers 502.",
		Bad:       rule.Server("proxy: http://app.example.com$request_uri"),
		Good:      rule.Server("proxy: http://app.example.com$request_uri\nresolver: [127.0.0.53]"),
		Names:     model.Passes(),
		Directive: missingResolver,
	}, {
		Code:   "unused-upstream",
		Reason: "An upstream that nothing passes to is often a misspelt name, and its members must still resolve for nginx to start.",
		Bad:    upstream + rule.Server("proxy: http://127.0.0.1:3000"),
		Good:   upstream + rule.Server("proxy: http://app"),
		Names:  append(model.Passes(), rule.Invalid), // other modules have passes too
		Directive: func(c *rule.Context, b *model.Block, d *directive.Directive) {
			if len(d.Args) > 0 {
				passedTo(c)[model.ParseTarget(d.Args[0]).Host] = true
			}
		},
		Whole: unusedUpstreams,
	}}
}

// anyHost stands for a host that only the request decides.
const anyHost = "$"

// hostsOf returns what the host of a pass may be, through the values that set and
// map give a variable.
func hostsOf(c *rule.Context, host string) []string {
	text, _, hasVariable := strings.Cut(host, "$")
	if !hasVariable {
		return []string{host}
	}
	pieces := slices.Collect(model.Pieces(host))
	switch variable := pieces[0].Variable; {
	case text != "" && (variable == "request_uri" || variable == "uri" || variable == "is_args" || strings.Contains(text, ":")):
		return []string{text}
	case text != "" || c.Assigned[variable] == nil:
		return []string{anyHost}
	}
	var hosts []string
	for _, assigned := range c.Assigned[pieces[0].Variable] {
		assigned = model.ParseTarget(assigned).Host
		if strings.Contains(assigned, "$") {
			assigned = anyHost
		}
		hosts = append(hosts, assigned)
	}
	return hosts
}

func missingResolver(c *rule.Context, b *model.Block, d *directive.Directive) {
	if !strings.Contains(d.Args[0], "$") || c.Open || b.Setter("resolver") != nil {
		return
	}
	type lookup struct {
		protocol known.Context
		host     string
	}
	key := lookup{b.Protocol(), model.ParseTarget(d.Args[0]).Host}
	if name := rule.Remember(c, key, func() string { return nameToLookUp(c, key.protocol, key.host) }); name != "" {
		c.Reportf(b, d, "there is no resolver to look %q up with, so each request will fail", name).Hint("Set resolver, or pass to an upstream.")
	}
}

// nameToLookUp returns a value of host that is no address and no upstream, or "".
func nameToLookUp(c *rule.Context, protocol known.Context, host string) string {
	for _, host := range hostsOf(c, host) {
		address, err := model.ParseAddress(host, false)
		if _, isIP := address.IP(); err != nil || isIP || host == anyHost || address.IsSocket() {
			continue
		}
		if c.Upstreams[protocol][address.Host] == nil && !c.External[rule.Name{Kind: rule.Upstreams, Name: address.Host}] {
			return address.Host
		}
	}
	return ""
}

func passedTo(c *rule.Context) map[string]bool {
	type hosts struct{}
	return rule.Remember(c, hosts{}, func() map[string]bool { return map[string]bool{} })
}

func unusedUpstreams(c *rule.Context) {
	used := map[string]bool{}
	for written := range passedTo(c) {
		for _, host := range hostsOf(c, written) {
			used[strings.ToLower(host)] = true
		}
	}
	// If the configuration has no server, the servers must be in other
	// files, which may use any upstream.
	if c.Open || used[anyHost] || c.Root.Context != known.Main || len(c.Sockets) == 0 {
		return
	}
	for b := range c.Root.Each(known.Upstream | known.StreamUpstream) {
		if !used[strings.ToLower(b.Arg(0))] && !mayPassUnseen(c) {
			c.Reportf(b.Parent, b.Directive, "nothing passes requests to the upstream %q", b.Arg(0)).Hint("Name it in proxy, as in http://NAME, or remove it.")
		}
	}
}

// mayPassUnseen reports whether a script, or a file that was not read, may use any upstream.
func mayPassUnseen(c *rule.Context) bool {
	type unseen struct{}
	return rule.Remember(c, unseen{}, func() (found bool) {
		for b := range c.Root.Each(^(known.Main | known.Events)) { // an include at the top loads modules
			for _, d := range b.Body {
				isScript := strings.Contains(d.Name, "_by_lua") || strings.HasPrefix(d.Name, "js_")
				found = found || isScript || d.Name == "include" && known.StockDirective(d.Arg(0)) == ""
			}
		}
		return found
	})
}
