package lint

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/route"
	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// keepsAlive is the version from which nginx proxies with HTTP/1.1 and keeps connections by itself.
const keepsAlive = "1.29.7"

func partnerRules() []rule.Rule {
	const upstream = "nginx::nginx_upstreams:\n  app:\n    members: {one: {server: 127.0.0.1, port: 3000}}\n"
	const proxy, php = "proxy: http://127.0.0.1:3000\n", "root /srv/www;\nfastcgi_pass unix:/run/php.sock;\n"
	return []rule.Rule{{
		Code:      "unused-keepalive",
		Reason:    "Before 1.29.7, nginx keeps connections to an upstream only with HTTP/1.1, without its Connection: close, and if keepalive comes after the way of balancing.",
		Bad:       upstream + "    keepalive: 16\n" + rule.Server("proxy: http://app"),
		Good:      upstream + "    keepalive: 16\n" + rule.Server("proxy: http://app\nproxy_http_version: '1.1'\nproxy_add_header: {Connection: ''}"),
		Names:     []string{"proxy_pass", "keepalive"},
		Directive: unusedKeepalive,
	}, {
		Code:      "incomplete-upgrade",
		Reason:    "A WebSocket needs the headers Upgrade and Connection, and HTTP/1.1, which is not nginx's default before 1.29.7.",
		Bad:       rule.Server(proxy + "proxy_add_header: {Upgrade: $http_upgrade}"),
		Good:      rule.Server(proxy + "websocket: true"),
		Names:     []string{"proxy_pass"},
		Directive: incompleteUpgrade,
	}, {
		Code:      "missing-sni",
		Reason:    "nginx names no server in its TLS handshake with an upstream unless told to, and the default headers send your own name as Host. A host that serves several names then refuses, or answers for another.",
		Bad:       rule.Server("proxy: https://api.example.org"),
		Good:      rule.Server("proxy: https://api.example.org\nproxy_ssl_server_name: on\nproxy_set_header: [Host $proxy_host]"),
		Names:     []string{"proxy_pass"},
		Directive: missingSNI,
	}, {
		Code:      "script-path",
		Reason:    "PHP runs the file that SCRIPT_FILENAME names. The stock fastcgi_params does not set it, and the usual value is wrong under an alias.",
		Bad:       rule.InLocation(php + "include fastcgi_params;"),
		Good:      rule.InLocation(php + "include fastcgi_params;\nfastcgi_param SCRIPT_FILENAME $request_filename;"),
		Names:     []string{"fastcgi_pass"},
		Directive: scriptPath,
	}, {
		Code:   "missing-root",
		Reason: "A root or a proxy in the location / is not inherited by its siblings, which then serve from nginx's own html directory. A server's www_root and proxy go there.",
		Bad:    rule.Server("www_root: /srv/www") + "nginx::nginx_locations:\n  /css/: {server: example.com, expires: 30d}\n",
		Good:   rule.Server("www_root: /srv/www\nlocations:\n  /css/: {expires: 30d}"),
		In:     known.Server,
		Block:  missingRoot,
	}, {
		Code:      "overwritten-capture",
		Reason:    "A map is looked up when its variable is first used. If one of its regexes matches then, $1 to $9 become its own.",
		Bad:       rule.InHTTP("map $http_accept_language $lang { default en; ~^(de|fr) $1; }") + rule.InServer("rewrite ^/(\\w+)$ /$lang/$1 redirect;"),
		Good:      rule.InHTTP("map $http_accept_language $lang { default en; ~^(de|fr) $1; }") + rule.InServer("rewrite ^/(?<page>\\w+)$ /$lang/$page redirect;"),
		Names:     []string{"rewrite", "return", "set", "proxy_pass", "alias", "try_files"},
		Directive: overwrittenCapture,
	}}
}

// isOlder reports whether nginx is before a version. If none is stated, it is taken to be the
// one that nginxgen writes for, which is older than any that is asked about here.
func isOlder(c *rule.Context, version string) bool { return c.Version == "" || c.Before(version) }

// sentHeader returns the proxy_set_header of a name that is in force in b, or nil.
func sentHeader(b *model.Block, name string) *directive.Directive {
	if setter := b.Setter("proxy_set_header"); setter != nil {
		for d := range setter.All("proxy_set_header") {
			if strings.EqualFold(d.Arg(0), name) {
				return d
			}
		}
	}
	return nil
}

// hasUnreadInclude reports whether b may inherit settings that cannot be seen.
func hasUnreadInclude(b *model.Block) bool {
	for ; b != nil && b.Context != known.Main; b = b.Parent {
		for d := range b.All("include") {
			if !known.IsStock(d.Arg(0)) {
				return true
			}
		}
	}
	return false
}

// speaksHTTP10 reports whether b proxies with HTTP/1.0.
func speaksHTTP10(c *rule.Context, b *model.Block) bool {
	version := b.Effective("proxy_http_version").Arg(0)
	return version == "1.0" || version == "" && isOlder(c, keepsAlive)
}

func incompleteUpgrade(c *rule.Context, b *model.Block, pass *directive.Directive) {
	upgrade, connection := sentHeader(b, "Upgrade"), strings.ToLower(sentHeader(b, "Connection").Arg(1))
	if upgrade.Arg(1) == "" || hasUnreadInclude(b) {
		return
	}
	orParameter := or(c, "use websocket: true")
	switch {
	case !strings.Contains(connection, "upgrade") && !strings.Contains(connection, "$"):
		c.Reportf(b, upgrade, "Upgrade is passed on without Connection: upgrade, so the upstream may ignore it").
			Also(pass.Pos, "the request is passed on here").Hint("Add proxy_set_header Connection upgrade%s.", orParameter)
	case speaksHTTP10(c, b) && !upgradesElsewhere(c, b.Setter("proxy_set_header")):
		// In a configuration of someone's own, one line in the server mends all its locations.
		type told *model.Block
		if _, again := rule.First(c, told(b.Enclosing(known.Server)), upgrade); !again || c.Declared {
			c.Reportf(b, upgrade, "Upgrade is passed on in HTTP/1.0, where the upstream must ignore it").
				Also(pass.Pos, "the request is passed on here").Hint("Add proxy_http_version 1.1 to the server%s.", orParameter)
		}
	}
}

// upgradesElsewhere reports whether a location within b asks for HTTP/1.1. Headers that
// many locations inherit from b are then meant for that one.
func upgradesElsewhere(c *rule.Context, b *model.Block) bool {
	type upgrades *model.Block
	return rule.Remember(c, upgrades(b), func() bool {
		for inner := range b.Each(known.Location) {
			if inner.Find("proxy_http_version").Arg(0) == "1.1" && inner.Setter("proxy_set_header") == b {
				return true
			}
		}
		return false
	})
}

func unusedKeepalive(c *rule.Context, b *model.Block, d *directive.Directive) {
	// With no version, a configuration of someone's own may well be for one that keeps connections.
	if b.Protocol() != known.HTTP || c.Version == "" && !c.Declared {
		return
	}
	if d.Name == "keepalive" {
		for _, later := range b.Body[slices.Index(b.Body, d):] {
			if slices.Contains([]string{"least_conn", "ip_hash", "hash", "random"}, later.Name) && isOlder(c, keepsAlive) {
				c.Reportf(b, d, "this has no effect, since %s comes after it", later.Name).Also(later.Pos, "%s is here", later.Name).Hint("Put keepalive last.")
			}
		}
		return
	}
	upstream := c.Upstreams[known.HTTP][strings.ToLower(model.ParseTarget(d.Args[0]).Host)]
	if upstream == nil || upstream.Find("keepalive") == nil {
		return
	}
	// One warning for an upstream is enough. A WebSocket holds its connection anyway.
	type warned *model.Block
	connection := sentHeader(b, "Connection")
	closes := speaksHTTP10(c, b) || connection == nil && isOlder(c, keepsAlive) || strings.EqualFold(connection.Arg(1), "close")
	if closes && sentHeader(b, "Upgrade") == nil && !hasUnreadInclude(b) {
		if _, again := rule.First(c, warned(upstream), d); !again {
			e := c.Reportf(b, d, "nginx closes each connection from here, though the upstream %q has keepalive", upstream.Arg(0))
			if c.Declared {
				e.Hint("Set proxy_http_version: '1.1' and proxy_add_header: {Connection: ''}.")
			} else {
				e.Hint(`Add proxy_http_version 1.1 and proxy_set_header Connection "".`)
			}
			if c.Version == "" {
				e.Hint("Both are nginx's defaults from %s on.", keepsAlive)
			}
		}
	}
}

func missingSNI(c *rule.Context, b *model.Block, d *directive.Directive) {
	if !strings.HasPrefix(d.Args[0], "https://") || hasUnreadInclude(b) {
		return
	}
	// An address, a bare name and a port of its own are each likely to have one certificate.
	address, err := model.ParseAddress(model.ParseTarget(d.Args[0]).Host, false)
	if _, isIP := address.IP(); err != nil || isIP || !strings.Contains(address.Host, ".") || strings.Contains(address.Host, "$") || address.IsSocket() ||
		address.Port != "" && address.Port != "443" || c.Upstreams[known.HTTP][address.Host] != nil || slices.Contains([]string{".local", ".internal"}, path.Ext(address.Host)) {
		return
	}
	host, names := sentHeader(b, "Host"), b.Effective("server_name")
	sendsOwnName := c.Declared && host.Arg(1) == "$host" && !host.Pos.Known() && (names == nil || !slices.Contains(names.Args, address.Host))
	const sendTheirs = "Set proxy_set_header: [Host $proxy_host], or Host $host if that is meant."
	switch {
	case b.Setter("proxy_ssl_server_name") == nil:
		c.Reportf(b, d, "nginx does not name %q in its TLS handshake, so a shared host may refuse it", address.Host).Hint("Turn proxy_ssl_server_name on.")
	case sendsOwnName && b.Is("proxy_ssl_server_name", "on") && b.Setter("proxy_ssl_name") == nil:
		c.Reportf(b, d, "the Host header names this server and not %q, so a shared host may refuse it", address.Host).Hint(sendTheirs)
	}
}

func scriptPath(c *rule.Context, b *model.Block, d *directive.Directive) {
	if hasUnreadInclude(b) || b.Parent == nil {
		return
	}
	var script string
	for at, found := b, false; at != nil && !found; at = at.Parent {
		for _, param := range at.Body {
			switch isInclude := param.Name == "include" && known.StockDirective(param.Arg(0)) == "fastcgi_param"; {
			case isInclude && path.Base(param.Arg(0)) == "fastcgi.conf":
				found, script = true, "$document_root$fastcgi_script_name"
			case param.Name == "fastcgi_param" && param.Arg(0) == "SCRIPT_FILENAME":
				found, script = true, param.Arg(1)
			case isInclude || param.Name == "fastcgi_param":
				found = true
			}
		}
	}
	// Other programs than PHP need no file.
	switch aliased := b.Setter("root", "alias"); {
	case script == "" && strings.Contains(strings.ToLower(b.Match.Pattern+d.Args[0]), "php"):
		c.Reportf(b, d, "nothing sets SCRIPT_FILENAME, so PHP does not learn which file to run").Hint("Add fastcgi_param SCRIPT_FILENAME $request_filename.")
	case script == "$document_root$fastcgi_script_name" && aliased != nil && aliased.Find("alias") != nil && aliased.Match.IsPrefix() && aliased.Match.Pattern != "/" && b.Find("fastcgi_split_path_info") == nil:
		c.Reportf(b, d, "under an alias, SCRIPT_FILENAME holds the location's prefix too, as in %q", aliased.Find("alias").Arg(0)+aliased.Match.Pattern).
			Hint("Set SCRIPT_FILENAME to $request_filename.")
	}
}

func missingRoot(c *rule.Context, server *model.Block) {
	i := slices.IndexFunc(server.Blocks, func(b *model.Block) bool { return b.Match.IsPrefix() && b.Match.Pattern == "/" })
	if i < 0 || server.Setter("root") != nil || hasUnreadInclude(server) {
		return
	}
	root, pass := server.Blocks[i].Find("root"), firstNotOff(server.Blocks[i].Find, model.Passes()...)
	if root == nil && pass == nil {
		return
	}
	for _, b := range server.Blocks {
		if b.Context != known.Location || b.Setter("root", "alias", "return", "rewrite") != nil || origin(b) != "" || barrier(b) != nil && !admitsSome(b) || b.Match.Pattern == "/50x.html" {
			continue
		}
		// Files are often sought in vain on purpose: on the way to a named location, or to answer 404 quietly.
		isDeclared := c.AreDeclared(b.Directive) && b.Find("log_not_found").Arg(0) != "off" && !strings.HasPrefix(b.Find("try_files").Last(), "@")
		if root == nil && !isDeclared {
			continue
		}
		url, answers := visitFrom(c, b, pathIn(c, b), insiderOf(b))
		if !slices.ContainsFunc(answers, func(a *route.Answer) bool { return a.Location == b && a.IsStatic }) {
			continue
		}
		e := c.Reportf(b, b.Directive, "this location has no root, so %q is looked for in nginx's own html directory", url).RefuseIf(isDeclared)
		switch {
		case root == nil:
			e.Also(pass.Pos, "this is only for the location /").Hint("Give it a www_root, or pass it on too, with %s: %q.", strings.TrimSuffix(pass.Name, "_pass"), pass.Arg(0))
		case isDeclared:
			e.Also(root.Pos, "this root is only for the location /").Hint("Give it www_root: %q, or list it among its server's locations.", root.Arg(0))
		default:
			e.Also(root.Pos, "this root is only for the location /").Hint("Give it a root too, or move that one up to the server.")
		}
	}
}

func overwrittenCapture(c *rule.Context, b *model.Block, d *directive.Directive) {
	type regexMaps struct{}
	maps := rule.Remember(c, regexMaps{}, func() map[string]*directive.Directive {
		found := map[string]*directive.Directive{}
		for http := range c.Root.Each(known.HTTP) {
			for m := range http.All("map") {
				if slices.ContainsFunc(m.Body, func(entry *directive.Directive) bool { return strings.HasPrefix(entry.Name, "~") }) {
					found[strings.ToLower(strings.TrimPrefix(m.Last(), "$"))] = m
				}
			}
		}
		return found
	})
	if len(maps) == 0 {
		return
	}
	for _, arg := range d.Args {
		var m *directive.Directive
		for piece := range model.Pieces(arg) {
			// An if that tests the variable has looked it up already.
			m = cmp.Or(m, maps[piece.Variable])
			if m != nil && piece.IsCapture() && !(b.Name == "if" && strings.Contains(b.String(), m.Last())) {
				c.Reportf(b, d, "a regex of the map for %q replaces $%s before it is used here", m.Last(), piece.Variable).
					Also(m.Pos, "the map is here").Hint("Use a named capture, as in (?<name>...).")
				return
			}
		}
	}
}
