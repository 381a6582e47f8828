package check

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

func serverRules() []rule.Rule {
	const anyServer = known.Server | known.StreamServer | known.MailServer
	return []rule.Rule{{
		Code:   "missing-certificate",
		Reason: "The default server of a TLS listener needs a certificate, each certificate a key, and a check of clients an authority.",
		Bad:    rule.Server("listen_options: ssl"),
		Good:   "nginxgen::defaults: modern\n" + rule.Server("ssl: true\nssl_cert: /etc/ssl/site.crt\nssl_key: /etc/ssl/site.key"),
		In:     anyServer,
		Block:  incompleteCertificates,
		Whole: func(c *rule.Context) {
			for _, socket := range c.Sockets {
				listenerWithoutCertificate(c, socket)
			}
		},
	}, {
		Code:   "invalid-server-name",
		Reason: "A wildcard stands only at the start or the end of a name, beside a dot. Anything else needs a regex.",
		Bad:    rule.Server("server_name: ['*example.com']"),
		Good:   rule.Server("server_name: ['*.example.com']"),
		Names:  []string{"server_name"},
		Directive: func(c *rule.Context, b *model.Block, d *directive.Directive) {
			for _, name := range d.Args {
				if b.Context == known.Server && (name == "." || name == "~" || strings.HasPrefix(name, "*") && (len(name) < 3 || name[1] != '.')) {
					c.Reportf(b, d, "%q is not a server name", name)
				}
			}
		},
		Whole: misplacedWildcards,
	}, {
		Code:   "incomplete-block",
		Reason: "nginx.conf needs events. A stream server needs a listen and something to do, and a mail server a listen, a protocol and auth_http.",
		Bad:    "nginx::mail: true\nnginx::nginx_mailhosts:\n  mail.example.com: {listen_port: 143}\n",
		Good:   "nginx::mail: true\nnginx::nginx_mailhosts:\n  mail.example.com: {listen_port: 143, auth_http: '127.0.0.1:9000/auth'}\n",
		In:     known.Main | known.StreamServer | known.MailServer,
		Block:  incompleteBlock,
	}}
}

func mayShakeHands(server *model.Block) bool {
	return server.Setter("ssl_certificate", "ssl_reject_handshake", "acme_certificate") != nil
}

func listenerWithoutCertificate(c *rule.Context, socket *model.Socket) {
	l, isTLS := socket.TLS()
	if !isTLS {
		return
	}
	const hint = "Set ssl: true, with ssl_cert and ssl_key."
	switch fallback := socket.Default().Server; {
	case c.Open && fallback.Find("include") != nil: // the unread include may well hold a shared certificate
	case !mayShakeHands(fallback):
		c.Missingf(l.Server, l.Directive, "%q has TLS, but its default server has no ssl_certificate", socket.Address).
			Also(fallback.Pos, "that server is here").Hint(hint)
	case fallback.Setter("ssl_certificate") == nil:
		for _, other := range socket.Listens {
			if !mayShakeHands(other.Server) {
				c.Missingf(other.Server, other.Server.Directive, "%q has TLS, and neither this server nor the default one has an ssl_certificate", socket.Address).Hint(hint)
			}
		}
	}
}

func incompleteCertificates(c *rule.Context, server *model.Block) {
	all := func(name string) []*directive.Directive {
		if setter := server.Setter(name); setter != nil {
			return slices.Collect(setter.All(name))
		}
		return nil
	}
	certificates := all("ssl_certificate")
	if len(certificates) == 0 {
		for _, name := range []string{"ssl", "starttls"} {
			if on := all(name); on != nil && !strings.EqualFold(on[0].Arg(0), "off") && !mayShakeHands(server) {
				c.Missingf(server, on[0], "%s needs an ssl_certificate", name)
			}
		}
		return
	}
	if server.Context != known.Server && !server.UsesTLS() { // stream and mail check certificates only where TLS is on
		return
	}
	if keys := all("ssl_certificate_key"); len(keys) < len(certificates) {
		c.Missingf(server, certificates[len(keys)], "this certificate has no ssl_certificate_key")
	}
	verify := all("ssl_verify_client")
	if verify != nil && among(verify[0].Arg(0), "on", "optional") && all("ssl_client_certificate") == nil &&
		(all("ssl_trusted_certificate") == nil || c.Before("1.27.2")) {
		c.Missingf(server, verify[0], "ssl_verify_client needs an ssl_client_certificate")
	}
}

// misplacedWildcards finds bad wildcards in server names. nginx refuses them only when it
// hashes an address's names, which it does if the address has several servers.
func misplacedWildcards(c *rule.Context) {
	for _, socket := range c.Sockets {
		for _, name := range socket.Names() {
			if _, isRegex := name.Regex(); len(socket.Listens) > 1 && !isRegex && isBadWildcard(name.Text) {
				c.Reportf(name.Server, name.Directive, "%q is not a server name", name.Text)
			}
		}
	}
}

// isBadWildcard reports whether nginx refuses to hash a name that may be a wildcard.
func isBadWildcard(name string) bool {
	stars := strings.Count(name, "*")
	placed := strings.HasPrefix(name, ".") || strings.HasPrefix(name, "*.") || strings.HasSuffix(name, ".*")
	return stars > 1 || stars == 1 && !placed || strings.Contains(name, "..")
}

func incompleteBlock(c *rule.Context, b *model.Block) {
	lacks := func(what string) { c.Missingf(b, b.Directive, "this server has no %s", what) }
	if b.Context == known.Main {
		if b.Find("events") == nil && len(b.Body) > 0 {
			c.Missingf(b, b.Body[0], "the configuration has no events block")
		}
		return
	}
	if b.Find("listen") == nil {
		lacks("listen")
		return
	}
	isForeign := func(d *directive.Directive) bool {
		return d.Form != directive.Comment && len(known.Directives(d.Name)) == 0
	}
	switch {
	case slices.ContainsFunc(b.Body, isForeign):
	case b.Context == known.StreamServer && b.Setter("proxy_pass", "return", "pass") != b:
		report := c.Warnf // newer versions load it, and drop each connection
		if c.Before("1.27.1") {
			report = c.Missingf
		}
		report(b, b.Directive, "this server has no proxy_pass or return")
	case b.Context == known.MailServer && b.Setter("auth_http") == nil:
		lacks("auth_http")
	case b.Context == known.MailServer && b.Find("protocol") == nil && !hasMailPort(b):
		lacks("protocol, and its port implies none")
	}
}

func hasMailPort(server *model.Block) bool {
	for d := range server.All("listen") {
		address, _ := model.ParseAddress(d.Arg(0), true)
		if slices.Contains(strings.Fields("25 465 587 110 995 143 993"), address.Port) {
			return true
		}
	}
	return false
}
