package lower

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/files"
	"github.com/nginxgen/nginxgen/internal/module/mend"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/module/release"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// serverName writes the names that a server answers for, once any www is added
// or taken away.
func (l *lowerer) serverName(s *server, on side) {
	names := l.words(nil, s.ServerName)
	mended := l.Mends.Has(mend.WWWRedirect)
	for i, name := range names {
		bare := strings.TrimPrefix(name, "www.")
		switch {
		case s.RewriteNonWWWToWWW.Get() && isPlainName(name) && mended:
			names[i] = "www." + bare
		case s.RewriteWWWToNonWWW.Get() && isPlainName(bare):
			names[i] = bare
		case s.RewriteNonWWWToWWW.Get() && isPlainName(name) && !(on == tls && l.release.Has(release.BareTLSRedirect)):
			names[i] = "www." + name
		}
	}
	if mended && (s.RewriteWWWToNonWWW.Get() || s.RewriteNonWWWToWWW.Get()) {
		names = withoutRepeats(names)
	}
	if len(names) > 0 {
		l.add(param.Pos(s.ServerName), "server_name", names...)
	}
}

func withoutRepeats(names []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(names, func(name string) bool {
		again := seen[strings.ToLower(name)]
		seen[strings.ToLower(name)] = true
		return again
	})
}

func isPlainName(name string) bool {
	return name != "" && ('a' <= name[0] && name[0] <= 'z' || '0' <= name[0] && name[0] <= '9')
}

// wwwRedirects writes a server for each name that only redirects to its twin, and returns them.
func (l *lowerer) wwwRedirects(s *server, on side) (blocks []*directive.Directive) {
	toBare := s.RewriteWWWToNonWWW.Get()
	if !toBare && !s.RewriteNonWWWToWWW.Get() {
		return nil
	}
	pos, names, port := posOf(s.RewriteWWWToNonWWW, s.RewriteNonWWWToWWW), l.words(nil, s.ServerName), ""
	if l.Mends.Has(mend.WWWRedirect) {
		for i, name := range names {
			names[i] = strings.TrimPrefix(name, "www.")
		}
		names = withoutRepeats(slices.DeleteFunc(names, func(name string) bool { return !isPlainName(name) }))
		port = l.ownPort(s, on)
	}
	for _, name := range names {
		bare := strings.TrimPrefix(name, "www.")
		from, to := name, "www."+name
		if toBare {
			from, to = "www."+bare, bare
		} else if on == tls {
			from = bare
		}
		switch {
		case on == tls:
			to = "https://" + to + port
		case s.tlsOnly:
			to = "https://" + to + l.redirectPort(s)
		default:
			to = "http://" + to + port
		}

		blocks = append(blocks, l.begin("server"))
		l.listens(s, on, false)
		l.add(param.Pos(s.ServerName), "server_name", from)
		if s.ACMEWebroot.IsSet() { // a return in the server would come before any location
			l.redirectLocation(pos, to)
			l.acme(s)
		} else {
			l.add(pos, "return", "301", to+"$request_uri")
		}
		if !l.release.Has(release.NoRedirectLogs) {
			l.serverLogs(s, on)
		}
		if on == tls {
			l.tlsSettings(s)
		}
		l.out.End()
	}
	return blocks
}

// ownPort returns what follows the host name in a redirect that stays on one side.
func (l *lowerer) ownPort(s *server, on side) string {
	ports, usual := s.plainPorts, "80"
	if on == tls {
		ports, usual = s.tlsPorts, "443"
	}
	switch {
	case on == tls && s.SSLRedirectPort.IsSet():
		return l.redirectPort(s)
	case slices.ContainsFunc(ports, func(port *value.Value) bool { return port.Text == usual }):
		return ""
	}
	return ":$server_port"
}

// redirectForCertificate sends plain HTTP to HTTPS. It does so ahead of the locations where it can,
// since those of nginx text and of includes stand in this block too.
func (l *lowerer) redirectForCertificate(s *server) {
	pos, origin := posOf(s.SSLClientCert, s.SSLVerifyClient), "https://"+l.canonicalHost(s)+l.redirectPort(s)
	switch locations := s.locations[plain]; {
	case s.replacesImplied(plain):
	case slices.ContainsFunc(locations, func(p placed) bool { return !mend.IsACME(p.match()) }):
		l.redirectLocation(pos, origin)
	case s.ACMEWebroot.IsSet() || len(locations) > 0:
		l.beginUnlessChallenge(pos)
		l.add(pos, "return", "301", origin+"$request_uri")
		l.out.End()
	default:
		l.add(pos, "return", "301", origin+"$request_uri")
	}
}

func (l *lowerer) beginUnlessChallenge(pos source.Pos) {
	l.out.Begin(pos, "if", "($uri", "!~", "^"+regexp.QuoteMeta(challengePath)+")")
}

// redirectPort returns what follows the host name in a redirect to HTTPS.
func (l *lowerer) redirectPort(s *server) string {
	port := l.value(s.SSLRedirectPort)
	if port == nil {
		port = l.value(s.SSLPort).List()[0]
	}
	if port.Text == "443" {
		return ""
	}
	return ":" + port.Text
}

// canonicalHost returns the host that a server's redirects name.
func (l *lowerer) canonicalHost(s *server) string {
	return cmp.Or(strings.ToLower(l.value(s.CanonicalName).String()), "$host")
}

// canonicalRedirect sends requests for a server's other names to its canonical one. A redirect
// to HTTPS names that one already.
func (l *lowerer) canonicalRedirect(s *server, on side) {
	if !s.CanonicalName.IsSet() || on == plain && s.tlsOnly {
		return
	}
	pos, name := param.Pos(s.CanonicalName), l.canonicalHost(s)
	origin, ports, usual := "http://"+name, s.plainPorts, "80"
	if on == tls {
		origin, ports, usual = "https://"+name, s.tlsPorts, "443"
	}
	if s.Listen.IsSet() {
		origin = "$scheme://" + name + ":$server_port"
	} else if !slices.ContainsFunc(ports, func(port *value.Value) bool { return port.Text == usual }) {
		origin += ":$server_port"
	}
	l.out.Begin(pos, "if", "($host", "!=", name+")")
	l.add(pos, "return", "301", origin+"$request_uri")
	l.out.End()
}

func (l *lowerer) redirectLocation(pos source.Pos, origin string) {
	l.out.Begin(pos, "location", "/")
	l.add(pos, "return", "301", origin+"$request_uri")
	l.out.End()
}

const challengePath = "/.well-known/acme-challenge/"

// serverReturn writes the return that answers every request but a challenge.
func (l *lowerer) serverReturn(s *server) {
	if !s.Return.IsSet() || !s.ACMEWebroot.IsSet() {
		l.put(s.Return)
		return
	}
	l.beginUnlessChallenge(param.Pos(s.Return))
	l.put(s.Return)
	l.out.End()
}

// acme writes the location that a certificate authority fetches its challenge
// from. No password of the server's may stand in its way.
func (l *lowerer) acme(s *server) {
	b := l.use(s.ACMEWebroot)
	if b == nil {
		return
	}
	pos := b.Value.Pos
	block := l.out.Begin(pos, "location", "^~", challengePath)
	block.Decl = &source.Decl{Kind: source.Location, Title: b.Spec.Name, Pos: pos, Parent: l.decl}
	l.add(pos, "root", l.word(b.Spec, b.Value))
	l.add(pos, "allow", "all")
	if s.AuthBasic.IsSet() {
		l.add(pos, "auth_basic", "off")
	}
	if s.AuthRequest.IsSet() {
		l.add(pos, "auth_request", "off")
	}
	l.out.End()
}

// awaitCertificate holds back the TLS of a server that can answer the challenge for a
// certificate which the host does not have yet.
func (l *lowerer) awaitCertificate(s *server) {
	if l.IsMissing == nil || !s.hasTLS || !s.hasPlain || !s.ACMEWebroot.IsSet() {
		return
	}
	for _, f := range []param.Field{s.SSLCert, s.SSLKey} {
		name := syntax.Word(param.Value(f).String())
		isDeclared := slices.ContainsFunc(l.Files, func(f files.File) bool { return f.Path == l.tree.Relative(name) && f.Ensure == files.Regular })
		if param.Value(f).Is(value.String) && !isDeclared && !strings.ContainsAny(name, "$:") && l.IsMissing(fsutil.Resolve(l.tree.ConfDir, name)) {
			s.awaitsCertificate = true
			awaited := Awaited{Certificate: name, Webroot: syntax.Word(s.ACMEWebroot.Get())}
			for _, given := range strings.Fields(strings.Join(s.ServerName.Get(), " ")) {
				bare := strings.TrimPrefix(given, "www.")
				if s.RewriteWWWToNonWWW.Get() || s.RewriteNonWWWToWWW.Get() {
					awaited.Names = append(awaited.Names, bare, "www."+bare)
				} else if isPlainName(given) && !strings.Contains(given, "*") {
					awaited.Names = append(awaited.Names, given)
				}
			}
			l.tree.Awaiting = append(l.tree.Awaiting, awaited)
			return
		}
	}
}
