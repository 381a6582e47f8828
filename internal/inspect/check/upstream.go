package check

import (
	"maps"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

func upstreamRules() []rule.Rule {
	const upstream = "nginx::nginx_upstreams:\n  app:\n    members: {one: {server: 127.0.0.1, port: 3000}}\n"
	// The options of NGINX Plus are accepted too, since the host may be running it.
	memberOptions := flags("backup down drain resolve route= service= sid=").
		with(known.Number, "weight= max_conns= max_fails=").with(known.Seconds, "fail_timeout= slow_start=")
	return []rule.Rule{{
		Code:   "invalid-upstream",
		Reason: "An upstream needs a name of its own and a member that is no backup. hash, ip_hash and random take no backup after them.",
		Bad:    "nginx::nginx_upstreams:\n  app: {keepalive: 8}\n" + rule.Server("proxy: http://app"),
		Good:   upstream + rule.Server("proxy: http://app"),
		In:     known.Upstream | known.StreamUpstream,
		Block:  func(c *rule.Context, b *model.Block) { invalidUpstream(c, b, memberOptions) },
	}, {
		Code:      "invalid-pass",
		Reason:    "proxy_pass needs http:// or https://. In a regex or named location, an if or a limit_except it can have no path, unless it uses a variable.",
		Bad:       rule.InServer(`location ~ \.json$ { proxy_pass http://127.0.0.1:3000/api/; }`),
		Good:      rule.InServer(`location ~ \.json$ { proxy_pass http://127.0.0.1:3000; }`),
		Names:     append(model.Passes(), "upstream"),
		Directive: invalidPass,
	}, {
		Code:      "unknown-upstream",
		Reason:    "A name with no dot and no port is most likely an upstream. If none has that name, nginx looks it up as a host, and will not start if that fails.",
		Bad:       upstream + rule.Server("proxy: http://apps"),
		Good:      upstream + rule.Server("proxy: http://app"),
		Names:     model.Passes(),
		Directive: unknownUpstream,
	}}
}

func invalidUpstream(c *rule.Context, b *model.Block, memberOptions options) {
	if first := c.Upstreams[b.Protocol()][strings.ToLower(b.Arg(0))]; first != nil && first != b {
		c.Reportf(b.Parent, b.Directive, "there are two upstreams named %q", b.Arg(0)).Also(first.Pos, "the other is here")
	}
	var method *directive.Directive
	usable := false
	for _, d := range b.Body {
		switch {
		case d.Name == "hash" || d.Name == "ip_hash" || d.Name == "random":
			method = d
		case d.Name == "least_conn" || d.Name == "least_time":
			method = nil
		case d.Name == "server" && len(d.Args) > 0:
			isBackup := slices.Contains(d.Args[1:], "backup")
			usable = usable || !isBackup
			if isBackup && method != nil {
				c.Reportf(b, d, "a backup cannot follow %s", method.Name).Also(method.Pos, "%s is given here", method.Name)
			}
			invalidMember(c, b, d, memberOptions)
		case d.Form != directive.Comment && (d.Name == "include" || len(known.Directives(d.Name)) == 0):
			usable = true // another module, or another file, may supply members
		}
	}
	if !usable && b.Parent != nil {
		c.Reportf(b.Parent, b.Directive, "the upstream %q has no member to use", b.Arg(0))
	}
}

func invalidMember(c *rule.Context, b *model.Block, d *directive.Directive, memberOptions options) {
	memberOptions.check(c, b, d, d.Args[1:])
	_, bySRV := model.Option(d, "service")
	switch address, err := model.ParseAddress(d.Args[0], false); {
	case err != nil:
		c.Reportf(b, d, "%q is not an address: %v", d.Args[0], err)
	case b.Context == known.StreamUpstream && address.Port == "" && !address.IsSocket() && !bySRV:
		c.Reportf(b, d, "a member for stream needs a port")
	}
	if weight, given := model.Option(d, "weight"); given && strings.Trim(weight, "0") == "" {
		c.Reportf(b, d, "a weight must be 1 or more")
	}
	if slices.Contains(d.Args[1:], "resolve") {
		invalidResolve(c, b, d)
	} else if bySRV {
		c.Reportf(b, d, "service= needs resolve beside it")
	}
}

// invalidResolve checks a member whose name is looked up while nginx runs.
func invalidResolve(c *rule.Context, b *model.Block, d *directive.Directive) {
	address, err := model.ParseAddress(d.Args[0], false)
	_, isIP := address.IP()
	_, bySRV := model.Option(d, "service")
	switch needsNoLookup := isIP || address.IsSocket(); {
	case err != nil || b.Parent == nil:
	case bySRV && (needsNoLookup || address.Port != ""):
		c.Reportf(b, d, "service= needs a host name with no port, not %q", d.Args[0])
	case needsNoLookup:
	case b.Find("zone") == nil:
		c.Missingf(b, d, "resolve needs a zone in its upstream").Hint("Add one, as in zone %s 64k.", b.Arg(0))
	case b.Setter("resolver") == nil && c.Since("1.27.3") && c.Root.Context == known.Main:
		c.Missingf(b, d, "resolve needs a resolver, in its upstream or in %s", b.Protocol())
	}
}

func isHTTPProxy(b *model.Block, d *directive.Directive) bool {
	return d.Name == "proxy_pass" && b.Context != known.StreamServer
}

func invalidPass(c *rule.Context, b *model.Block, d *directive.Directive) {
	if d.Name == "upstream" {
		mayGivePort(c, b, strings.ToLower(d.Args[0]), false)
		return
	}
	if hasVariable(d.Args[0]) {
		return
	}
	target := model.ParseTarget(d.Args[0])
	address, err := model.ParseAddress(target.Host, false)
	portIsWrong := c.Upstreams[b.Protocol()][address.Host] != nil && !mayGivePort(c, b, address.Host, address.Port == "") && address.Port != ""
	schemes := map[string][]string{"uwsgi_pass": {"uwsgi", "suwsgi"}, "grpc_pass": {"grpc", "grpcs"}}
	switch {
	case isHTTPProxy(b, d) && target.Scheme != "http" && target.Scheme != "https":
		c.Reportf(b, d, "proxy_pass needs a URL that starts with http:// or https://, not %q", d.Args[0])
	case !isHTTPProxy(b, d) && !address.IsSocket() && (target.URI != "" || target.Scheme != "" && !slices.Contains(schemes[d.Name], target.Scheme)):
		c.Reportf(b, d, "%s takes an address or an upstream, not %q", d.Name, d.Args[0])
	case err != nil:
		c.Reportf(b, d, "%q is not an address: %v", target.Host, err)
	case isHTTPProxy(b, d) && target.URI != "" && (b.Context != known.Location || b.Match.Kind == model.Regex || b.Match.Kind == model.Named):
		c.Reportf(b, d, "proxy_pass cannot have the path %q here, since there is no prefix for it to replace", target.URI).
			Hint("Leave the path out, and change it with rewrite … break.")
	case portIsWrong:
		c.Reportf(b, d, "%q is an upstream, so it can have no port here", address.Host)
	}
}

// mayGivePort notes a mention of an upstream, and reports whether nginx lets it have a
// port. It does so only before the upstream's block, and after a first pass with no port.
func mayGivePort(c *rule.Context, b *model.Block, name string, passesWithoutPort bool) bool {
	type mention struct {
		protocol known.Context
		name     string
	}
	allowed := rule.Remember(c, mention{b.Protocol(), name}, func() *bool { return &passesWithoutPort })
	if b.Context == b.Protocol() { // only the block itself stands directly in http or stream
		*allowed = false
	}
	return *allowed
}

func unknownUpstream(c *rule.Context, b *model.Block, d *directive.Directive) {
	upstreams := c.Upstreams[b.Protocol()]
	target := model.ParseTarget(d.Args[0])
	if hasVariable(d.Args[0]) || upstreams[target.Host] != nil {
		return
	}
	address, err := model.ParseAddress(target.Host, false)
	if err != nil || address.IsSocket() || upstreams[address.Host] != nil {
		return
	}
	// If a directive such as fastcgi_pass names no port, nginx uses the port from the first
	// one that names the same host.
	type peer struct {
		protocol known.Context
		name     string
	}
	hasPort := func() bool { return address.Port != "" || isHTTPProxy(b, d) }
	if borrowed := rule.Remember(c, peer{b.Protocol(), address.Host}, hasPort); address.Port != "" || borrowed && !isHTTPProxy(b, d) {
		return
	}
	// Only an HTTP proxy has a default port, so only there can a name without a port be a host
	// name. Anywhere else it must be an upstream.
	elsewhere := rule.Nowhere
	if isHTTPProxy(b, d) {
		elsewhere = rule.MaybeHost
		if strings.ContainsAny(address.Host, ".[") || address.Host == "localhost" || target.Scheme == "" {
			return
		}
	}
	undefined := rule.Undefined{
		Name: rule.Name{Kind: rule.Upstreams, Name: address.Host}, What: "upstream", Elsewhere: elsewhere,
		Known: func() []string { return slices.Sorted(maps.Keys(upstreams)) },
	}
	if b.Protocol() == known.Stream && c.Upstreams[known.HTTP][address.Host] != nil {
		undefined.Hint = "The one of that name is for http. Give it context: stream."
	}
	c.Undefined(b, d, undefined)
}
