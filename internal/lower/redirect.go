package lower

import (
	"regexp"
	"strings"

	"github.com/nginxgen/nginxgen/internal/directive"
	"github.com/nginxgen/nginxgen/internal/param"
	"github.com/nginxgen/nginxgen/internal/source"
)

// serverName writes the names that a host answers for, once any www is added
// or taken away.
func (l *lowerer) serverName(h *host) {
	names := l.words(nil, h.ServerName)
	for i, name := range names {
		bare := strings.TrimPrefix(name, "www.")
		switch {
		case h.RewriteWWWToNonWWW.Get() && isPlainName(bare):
			names[i] = bare
		case h.RewriteNonWWWToWWW.Get() && isPlainName(name):
			names[i] = "www." + name
		}
	}
	if len(names) > 0 {
		l.add(param.Pos(h.ServerName), "server_name", names...)
	}
}

func isPlainName(name string) bool {
	return name != "" && ('a' <= name[0] && name[0] <= 'z' || '0' <= name[0] && name[0] <= '9')
}

// wwwRedirects writes a server for each name that only redirects to its twin.
func (l *lowerer) wwwRedirects(h *host, s side) {
	toBare := h.RewriteWWWToNonWWW.Get()
	if !toBare && !h.RewriteNonWWWToWWW.Get() {
		return
	}
	pos := posOf(h.RewriteWWWToNonWWW, h.RewriteNonWWWToWWW)
	for _, name := range l.words(nil, h.ServerName) {
		bare := strings.TrimPrefix(name, "www.")
		from, to := name, "www."+name
		if toBare {
			from, to = "www."+bare, bare
		} else if s == tls {
			from = bare
		}
		switch {
		case s == tls:
			to = "https://" + to
		case h.tlsOnly:
			to = "https://" + to + l.redirectPort(h)
		default:
			to = "http://" + to
		}

		l.begin("server")
		l.listens(h, s, false)
		l.add(param.Pos(h.ServerName), "server_name", from)
		if h.ACMEWebroot.IsSet() { // a return in the server would come before any location
			l.redirectLocation(pos, to)
			l.acme(h)
		} else {
			l.add(pos, "return", "301", to+"$request_uri")
		}
		l.serverLogs(h, s)
		if s == tls {
			l.tlsSettings(h)
		}
		l.out.End()
	}
}

// redirectPort returns what follows the host name in a redirect to HTTPS.
func (l *lowerer) redirectPort(h *host) string {
	port := l.value(h.SSLRedirectPort)
	if port == nil {
		port = l.value(h.SSLPort).List()[0]
	}
	if port.Text == "443" {
		return ""
	}
	return ":" + port.Text
}

func (l *lowerer) redirectLocation(pos source.Pos, origin string) {
	l.out.Begin(&directive.Directive{Name: "location", Args: []string{"/"}, Pos: pos})
	l.add(pos, "return", "301", origin+"$request_uri")
	l.out.End()
}

const challengePath = "/.well-known/acme-challenge/"

// serverReturn writes the return that answers every request but a challenge.
func (l *lowerer) serverReturn(h *host) {
	if !h.Return.IsSet() || !h.ACMEWebroot.IsSet() {
		l.put(h.Return)
		return
	}
	l.out.Begin(&directive.Directive{Name: "if", Args: []string{"($uri", "!~", "^" + regexp.QuoteMeta(challengePath) + ")"}, Pos: param.Pos(h.Return)})
	l.put(h.Return)
	l.out.End()
}

// acme writes the location that a certificate authority fetches its challenge
// from. No password of the server's may stand in its way.
func (l *lowerer) acme(h *host) {
	b := l.use(h.ACMEWebroot)
	if b == nil {
		return
	}
	pos := b.Value.Pos
	l.out.Begin(&directive.Directive{
		Name: "location", Args: []string{"^~", challengePath}, Pos: pos,
		Decl: &source.Decl{Kind: "location", Title: b.Spec.Name, Pos: pos, Parent: l.decl},
	})
	l.add(pos, "root", l.word(b.Spec, b.Value))
	l.add(pos, "allow", "all")
	if h.AuthBasic.IsSet() {
		l.add(pos, "auth_basic", "off")
	}
	if h.AuthRequest.IsSet() {
		l.add(pos, "auth_request", "off")
	}
	l.out.End()
}
