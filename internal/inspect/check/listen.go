package check

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

func listenRules() []rule.Rule {
	return []rule.Rule{{
		Code:      "invalid-listen",
		Reason:    "listen takes an address or a port, and then options that depend on the protocol and the version.",
		Bad:       rule.Server("listen_options: default-server"),
		Good:      rule.Server("listen_options: default_server"),
		Names:     []string{"listen"},
		Directive: invalidListen,
	}, {
		Code:   "duplicate-listen",
		Reason: "An address has one default server, and only one of its listens may set options of the socket, such as backlog or reuseport.",
		Bad:    "nginx::nginx_servers:\n  a.example.com: {listen_options: default_server}\n  b.example.com: {listen_options: default_server}\n",
		Good:   "nginx::nginx_servers:\n  a.example.com: {listen_options: default_server}\n  b.example.com: {}\n",
		Whole: func(c *rule.Context) {
			for _, socket := range c.Sockets {
				duplicateListens(c, socket)
			}
		},
	}}
}

func listenOptions(c *rule.Context, protocol known.Context) options {
	o := flags("bind ssl proxy_protocol so_keepalive= multipath ipv6only=").with(known.Size, "rcvbuf= sndbuf=").with(known.Number, "backlog=")
	modern := protocol == known.HTTP || protocol == known.Stream && c.Since("1.25.5")
	if protocol != known.Mail {
		o.with(known.AnyValue, "reuseport").with(known.Number, "fastopen=")
	}
	if modern {
		o.with(known.AnyValue, "default_server deferred accept_filter=").with(known.Number, "setfib=")
	}
	if protocol == known.Stream {
		o.with(known.AnyValue, "udp")
	}
	if protocol == known.HTTP {
		o.with(known.AnyValue, "default http2")
		if c.Version == "" || c.Before("1.25.1") {
			o.with(known.AnyValue, "spdy")
		}
		if c.Since("1.25.0") {
			o.with(known.AnyValue, "quic")
		}
	}
	return o
}

func invalidListen(c *rule.Context, b *model.Block, d *directive.Directive) {
	if _, err := model.ParseAddress(d.Args[0], true); err != nil {
		c.Reportf(b, d, "nginx cannot listen on %q: %v", d.Args[0], err)
	}
	type optionsOf known.Context
	rule.Remember(c, optionsOf(b.Context), func() options { return listenOptions(c, b.Protocol()) }).check(c, b, d, d.Args[1:])
	if setting, given := model.Option(d, "ipv6only"); given && setting != "on" && setting != "off" {
		c.Reportf(b, d, "ipv6only must be on or off, not %q", setting)
	}
	if setting, given := model.Option(d, "so_keepalive"); given && !isKeepalive(setting) {
		c.Reportf(b, d, "so_keepalive must be on, off or IDLE:INTERVAL:COUNT, not %q", setting)
	}
	for _, datagram := range []string{"quic", "udp"} {
		if !slices.Contains(d.Args[1:], datagram) {
			continue
		}
		for _, option := range d.Args[1:] {
			if name, _, _ := strings.Cut(option, "="); slices.Contains([]string{"ssl", "http2", "proxy_protocol", "backlog", "so_keepalive"}, name) {
				c.Reportf(b, d, "a listen cannot have both %s and %s", datagram, name).Hint("Write one listen for TCP and another for UDP.")
			}
		}
	}
}

func isKeepalive(setting string) bool {
	return setting == "on" || setting == "off" ||
		!slices.ContainsFunc(strings.Split(setting, ":"), func(part string) bool { return part != "" && !known.Accepts(known.Seconds, part) })
}

func duplicateListens(c *rule.Context, socket *model.Socket) {
	clash := func(first, again model.Listen, problem string) {
		c.Reportf(again.Server, again.Directive, "%q %s", socket.Address, problem).Also(first.Server.Where(first.Directive), "the other is here")
	}
	hasNames := socket.Protocol == known.HTTP || socket.Protocol == known.Stream && c.Since("1.25.5")
	firsts := map[model.Exclusive]model.Listen{}
	for i, l := range socket.Listens {
		switch {
		case i > 0 && socket.Listens[i-1].Server == l.Server:
			clash(socket.Listens[i-1], l, "is listened on twice by one server")
			continue
		case i > 0 && !hasNames:
			clash(socket.Listens[0], l, "has two servers, and this protocol has no names to tell them apart")
			continue
		}
		for _, what := range []model.Exclusive{model.DefaultServer, model.SocketOptions} {
			if first, taken := firsts[what]; taken && l.Sets(what) {
				clash(first, l, "is given its "+string(what)+" twice")
			} else if l.Sets(what) {
				firsts[what] = l
			}
		}
	}
}
