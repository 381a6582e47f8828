package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// socketRules are about what the servers of one address share.
func socketRules() []rule.Rule {
	const tls = "ssl: true, ssl_cert: /etc/ssl/site.crt, ssl_key: /etc/ssl/site.key"
	two := func(first, second string) string {
		return "nginx::nginx_servers:\n  a.example.com: {" + first + "}\n  b.example.com: {" + second + "}\n"
	}
	return []rule.Rule{{
		Code:   report.PlainOnTLSPort,
		Reason: "A server speaks plain text on a port where clients expect TLS, or the reverse. One listen with ssl turns TLS on for all the servers of its address.",
		Bad:    two("listen_port: 8443", tls+", ssl_port: 8443"),
		Good:   two("listen_port: 8080", tls+", ssl_port: 8443"),
		Whole:  eachSocket(plainBesideTLS),
	}, {
		Code:   "ignored-protocols",
		Reason: "Before 1.29.2, nginx agrees on the version of TLS before it knows the server's name, so only the default server's ssl_protocols counts.",
		Bad:    two(tls, tls+", ssl_protocols: TLSv1.3"),
		Good:   two(tls, tls) + "nginx::ssl_protocols: TLSv1.3\n",
		Whole:  eachSocket(ignoredProtocols),
	}, {
		Code:   "shared-proxy-protocol",
		Reason: "One listen with proxy_protocol makes nginx demand a PROXY header on every connection to its address, for all servers.",
		Bad:    two("", "listen_options: proxy_protocol"),
		Good:   two("", "listen_port: 8080, listen_options: proxy_protocol"),
		Whole: eachSocket(func(c *rule.Context, socket *model.Socket) {
			with, found := socket.With("proxy_protocol")
			for _, l := range socket.Listens {
				// A server that takes the client's address from the header is meant to get one.
				if found && !l.Has("proxy_protocol") && l.Server.Effective("real_ip_header").Arg(0) != "proxy_protocol" {
					c.Reportf(l.Server, cmp.Or(l.Directive, l.Server.Directive), "clients of this server must send a PROXY header too, since another on %s asks for one", socket.Address).
						Also(with.Directive.Pos, "proxy_protocol is here").Hint("Give that server a port of its own. If this is meant, add proxy_protocol here.")
					return
				}
			}
		}),
	}, {
		Code:   "shared-authority",
		Reason: "A client that names no server in its handshake is verified by the default server's authority, and may then ask for any server of that address by its Host header.",
		Bad:    two(tls+", ssl_client_cert: /etc/ssl/guests.crt", tls+", ssl_client_cert: /etc/ssl/staff.crt"),
		Good:   two(tls+", ssl_client_cert: /etc/ssl/guests.crt", tls+", ssl_client_cert: /etc/ssl/staff.crt, raw_append: 'if ($ssl_server_name != $host) { return 421; }'"),
		Whole:  eachSocket(sharedAuthority),
	}, {
		Code:   "split-default-server",
		Reason: "IPv4 and IPv6 each have their own default server.",
		Bad:    two("ipv6_enable: true", "listen_options: default_server"),
		Good:   two("ipv6_enable: true", "ipv6_enable: true, listen_options: default_server"),
		Whole:  splitDefaults,
	}}
}

func eachSocket(test func(*rule.Context, *model.Socket)) func(*rule.Context) {
	return func(c *rule.Context) {
		for _, socket := range c.Sockets {
			if socket.Protocol == known.HTTP && !socket.UDP && len(socket.Listens) > 1 {
				test(c, socket)
			}
		}
	}
}

func plainBesideTLS(c *rule.Context, socket *model.Socket) {
	secure, found := socket.TLS()
	for _, l := range socket.Listens {
		// ssl may be left out on 443, or by a server with a certificate, since one listen is enough.
		if found && !l.Has("ssl") && socket.Port != "443" && l.Server.Find("ssl_certificate") == nil && l.Server.Find("ssl_reject_handshake") == nil && l.Server.Find("include") == nil {
			c.Reportf(l.Server, cmp.Or(l.Directive, l.Server.Directive), "this server gets no plain HTTP, since another turns TLS on for %s", socket.Address).
				Also(secure.Server.Where(secure.Directive), "that listen is here").RefuseIf(c.AreDeclared(l.Server.Directive, secure.Directive)).Hint("Give one of them another port.")
		}
	}
}

func ignoredProtocols(c *rule.Context, socket *model.Socket) {
	if !socket.SpeaksTLS() || !isOlder(c, "1.29.2") {
		return
	}
	first := socket.Default().Server
	inForce := first.Effective("ssl_protocols")
	if inForce == nil && (hasUnreadInclude(first) || c.Root.Context != known.Main) {
		return
	}
	for _, l := range socket.Listens {
		own := l.Server.Find("ssl_protocols")
		if own != nil && own.Pos.Known() && (inForce == nil || !slices.Equal(slices.Sorted(slices.Values(own.Args)), slices.Sorted(slices.Values(inForce.Args)))) {
			c.Reportf(l.Server, own, "this has no effect, since only the default server of a port chooses its protocols").
				Also(first.Pos, "the default server is here").RefuseIf(c.AreDeclared(own)).Hint("Set ssl_protocols for the whole http block, or give this server an address of its own.")
		}
	}
}

func sharedAuthority(c *rule.Context, socket *model.Socket) {
	verifies := func(server *model.Block) bool {
		return server.Is("ssl_verify_client", "on") || server.Is("ssl_verify_client", "optional")
	}
	first := socket.Default().Server
	if !socket.SpeaksTLS() || !verifies(first) {
		return
	}
	for _, l := range socket.Listens {
		own, testsName := l.Server.Effective("ssl_client_certificate"), false
		if own == nil || !verifies(l.Server) || own.Arg(0) == first.Effective("ssl_client_certificate").Arg(0) {
			continue
		}
		directive.Walk(l.Server.Body, func(d *directive.Directive) {
			testsName = testsName || strings.Contains(d.String(), "$ssl_") && d.Name == "if"
		})
		if !testsName {
			c.Reportf(l.Server, own, "a client of the default server's authority gets in here too, if its handshake names no server").
				Also(first.Pos, "the default server is here").Hint("Add if ($ssl_server_name != $host) { return 421; }, or give this server an address of its own.")
		}
	}
}

func splitDefaults(c *rule.Context) {
	sixes := map[string]*model.Socket{}
	for _, socket := range c.Sockets {
		if socket.Protocol == known.HTTP && !socket.UDP && socket.Host == "[::]" {
			sixes[socket.Port] = socket
		}
	}
	told := map[*model.Block]bool{}
	for _, four := range c.Sockets {
		if four.Protocol != known.HTTP || four.UDP || four.Host != "*" || sixes[four.Port] == nil {
			continue
		}
		// Where both are written out, they are meant to differ.
		chosen, other := four.Default(), sixes[four.Port].Default()
		if chosen.Sets(model.DefaultServer) && chosen.Server != other.Server && !other.Has("default_server") && !told[chosen.Server] {
			told[chosen.Server] = true
			c.Reportf(chosen.Server, chosen.Directive, "this is the default server for IPv4 alone, and over IPv6 another takes unknown names").
				Also(other.Server.Pos, "that server is here").Hint("Listen on [::]:%s with default_server too, as with ipv6_listen_options.", four.Port)
		}
	}
}
