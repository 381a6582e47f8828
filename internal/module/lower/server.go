package lower

import (
	"github.com/nginxgen/nginxgen/internal/base/parallel"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/section"
	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/module/release"
	"github.com/nginxgen/nginxgen/schema"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// A server is a server declaration, with what follows from its parameters. It
// becomes a block for plain HTTP, a block for TLS, or one of each.
type server struct {
	*schema.Server
	plainPorts, tlsPorts []*value.Value
	hasPlain, hasTLS     bool
	// tlsOnly is set if nothing but redirects is served over plain HTTP.
	tlsOnly bool
	// listens and locations are those of the plain block, then of the TLS block.
	listens   [2][]*directive.Directive
	locations [2][]placed
	// awaitsCertificate is set if the TLS block is left out for now.
	awaitsCertificate bool
	// altSvc announces HTTP/3.
	altSvc *directive.Directive
	// blocks are all that the server becomes.
	blocks []*directive.Directive
}

// A side is one of a server's two blocks.
type side int

const (
	plain side = iota
	tls
)

func (l *lowerer) servers() []*server {
	servers := make([]*server, len(l.site.Servers))
	for i := range l.site.Servers {
		s := &l.site.Servers[i]
		l.variables(s.StringMappings, s.GeoMappings)
		l.useGateway(fastCGIGateway(), s.FastCGI, s.FastCGIParams)
		l.useGateway(uwsgiGateway(), s.UWSGI, s.UWSGIParams)
		servers[i] = l.serverOf(s)
	}
	l.placeLocations(servers)

	sites := l.serverDirs("sites", "conf.d")
	files := inReadingOrder(l, sites, servers, func(s *server) (string, bool) { return sanitized(s.Title), isAbsent(s.Ensure) })
	for _, f := range files {
		l.awaitCertificate(f.server)
		l.reserveListenOptions(f.server)
	}
	for _, f := range files {
		l.mainListens(f.server)
	}
	const serversPerFork = 64
	blocks := func(from, to int) *lowerer { return l.fork().serverBlocks(files[from:to]) }
	for _, fork := range parallel.Spans(len(files), serversPerFork, blocks) {
		l.join(fork)
	}
	for _, f := range files {
		s := f.server
		leave := l.enter(s.Server)
		l.out.Add(s.blocks...)
		l.serverFile(sites, f.name, l.access(s.Owner, s.Group, s.Mode))
		leave()
	}
	return servers
}

// serverBlocks gives each server its blocks. It returns l.
func (l *lowerer) serverBlocks(files []filed[*server]) *lowerer {
	for _, f := range files {
		s := f.server
		if l.room.IsSpent() {
			break
		}
		l.enter(s.Server)
		l.validate(s)
		if s.hasPlain {
			l.wwwRedirects(s, plain)
			l.plainServer(s)
		}
		if s.awaitsCertificate {
			l.skip(s.Server)
			for _, p := range s.locations[tls] {
				l.skip(p.Location)
			}
		} else if s.hasTLS {
			s.altSvc = l.altSvc(s)
			l.wwwRedirects(s, tls)
			l.tlsServer(s)
		}
		s.blocks = l.out.Finish()
	}
	return l
}

func (l *lowerer) serverOf(declared *schema.Server) *server {
	s := &server{Server: declared, hasTLS: declared.SSL.Get(), plainPorts: param.Value(declared.ListenPort).List()}
	if s.hasTLS {
		s.tlsPorts = param.Value(declared.SSLPort).List()
		s.plainPorts = without(s.plainPorts, s.tlsPorts)
	}
	s.hasPlain = len(s.plainPorts) > 0
	if declared.Listen.IsSet() {
		s.hasPlain = !s.hasTLS
	}
	s.tlsOnly = !s.hasPlain || declared.SSLRedirect.Get()
	return s
}

func (l *lowerer) validate(s *server) {
	if s.RewriteWWWToNonWWW.Get() && s.RewriteNonWWWToWWW.Get() {
		l.conflict(s.RewriteWWWToNonWWW, s.RewriteNonWWWToWWW)
	}
	if s.Listen.IsSet() {
		for _, f := range []param.Field{s.RewriteWWWToNonWWW, s.RewriteNonWWWToWWW} {
			if isOn(param.Value(f)) {
				l.conflict(s.Listen, f)
			}
		}
	}
	if s.hasTLS {
		if !isOn(param.Value(s.SSLRejectHandshake)) {
			l.requireForTLS(s.SSL, s.SSLCert, s.SSLKey)
		}
	} else if shared := param.Value(s.SSLPort).List(); !s.Listen.IsSet() && len(without(s.plainPorts, shared)) < len(s.plainPorts) {
		l.report.Warnf(report.PlainOnTLSPort, posOf(s.ListenPort, s.SSLPort), "%s serves plain HTTP on its port for TLS", l.decl).
			Hint("Set ssl: true, with ssl_cert and ssl_key. Puppet wrote no server at all here.")
	}
	switch {
	case !s.SSLRedirect.Get() || s.hasPlain:
	case s.Listen.IsSet():
		l.report.Warnf(report.NoEffect, param.Pos(s.SSLRedirect), "ssl_redirect has no effect, since listen makes %s a single block", l.decl).
			Hint("Use listen_port and ssl_port.")
	default:
		l.report.Warnf(report.NoEffect, param.Pos(s.SSLRedirect), "ssl_redirect has no effect, since %s has no port for plain HTTP", l.decl)
	}
}

func (l *lowerer) plainServer(s *server) {
	l.begin("server")
	l.out.Add(s.listens[plain]...)
	l.section(section.Listen)
	l.serverName(s, plain)
	l.section(section.ServerName)
	l.put(s.AuthBasic, s.AuthBasicUserFile, s.AuthRequest,
		s.ClientBodyTimeout, s.ClientHeaderTimeout, s.ClientMaxBodySize)
	l.extras(source.Server, s.Server)
	l.section(section.Settings, s.GzipTypes, s.GzipStatic)
	l.section(section.CfgPrepend, s.ServerCfgPrepend)
	l.section(section.RawPrepend, s.RawPrepend)
	l.serverRoot(s, plain)
	l.put(s.PassengerCGIParam, s.PassengerSetHeader, s.PassengerEnvVar, s.Resolver)
	l.headers(s.AddHeader)
	l.maintenance(s)
	bareRedirect := s.SSLRedirect.Get() && l.release.Has(release.BareTLSRedirect) && !s.ACMEWebroot.IsSet()
	if bareRedirect {
		l.add(param.Pos(s.SSLRedirect), "return", "301", "https://"+l.canonicalHost(s)+l.redirectPort(s)+"$request_uri")
	}
	if !s.tlsOnly {
		l.put(s.IndexFiles)
	}
	l.put(s.Autoindex, s.AutoindexExactSize, s.AutoindexFormat, s.AutoindexLocaltime,
		s.ResetTimedoutConnection, s.LogByLua, s.LogByLuaFile, s.AbsoluteRedirect)
	l.serverLogs(s, plain)
	l.put(s.ErrorPages)
	l.canonicalRedirect(s, plain)
	l.serverReturn(s)
	l.section(section.Content)
	if s.SSLRedirect.Get() && !bareRedirect {
		l.redirectLocation(param.Pos(s.SSLRedirect), "https://"+l.canonicalHost(s)+l.redirectPort(s))
	}
	l.acme(s)
	l.locations(s, plain)
	l.section(section.Locations)
	l.section(section.Includes, s.IncludeFiles)
	l.section(section.CfgAppend, s.ServerCfgAppend)
	l.section(section.RawAppend, s.RawAppend)
	l.out.End()
	l.put(s.PassengerPreStart)
}

func (l *lowerer) tlsServer(s *server) {
	l.begin("server")
	l.out.Add(s.listens[tls]...)
	l.section(section.Listen)
	l.serverName(s, tls)
	l.section(section.ServerName)
	l.tlsSettings(s)
	l.section(section.TLS)
	l.maintenance(s)
	l.put(s.Resolver, s.AuthBasic, s.AuthBasicUserFile, s.AuthRequest,
		s.ClientBodyTimeout, s.ClientHeaderTimeout, s.ClientMaxBodySize)
	l.extras(source.Server, s.Server)
	l.put(s.GzipTypes, s.GzipStatic,
		s.IndexFiles, s.Autoindex, s.AutoindexExactSize, s.AutoindexFormat, s.AutoindexLocaltime, s.AbsoluteRedirect)
	l.serverLogs(s, tls)
	l.section(section.Settings, s.ErrorPages)
	l.section(section.CfgPrepend, s.ServerCfgPrepend, s.ServerCfgSSLPrepend)
	l.section(section.RawPrepend, s.RawPrepend)
	l.serverRoot(s, tls)
	for _, f := range []param.Field{s.PassengerCGIParam, s.PassengerSetHeader, s.PassengerEnvVar} {
		if b := l.use(f); b != nil {
			l.keyed(b.Spec, b.Value.Entries, l.out.Add) // the module sorts these on the plain side only
		}
	}
	l.headers(s.AddHeader)
	if s.altSvc != nil {
		l.out.Add(s.altSvc)
	}
	l.canonicalRedirect(s, tls)
	l.serverReturn(s)
	l.section(section.Content)
	l.acme(s)
	l.locations(s, tls)
	l.section(section.Locations)
	l.section(section.Includes, s.IncludeFiles)
	l.section(section.CfgAppend, s.ServerCfgAppend, s.ServerCfgSSLAppend)
	l.section(section.RawAppend, s.RawAppend)
	l.out.End()
}

func (l *lowerer) tlsSettings(s *server) {
	if l.writesSSLDirective(param.Decl(s.Server)) {
		l.add(param.Pos(s.SSL), "ssl", "on")
	}
	// Whole listen directives say for themselves whether the old way is used.
	if l.hasHTTP2Directive() || s.Listen.IsSet() && !param.IsDefault(s.HTTP2) {
		l.put(s.HTTP2)
	}
	l.put(s.SSLCert, s.SSLKey, s.SSLClientCert)
	if s.SSLClientCert.IsSet() {
		l.put(s.SSLVerifyClient)
	}
	l.put(s.SSLDHParam, s.SSLECDHCurve, s.SSLCache, s.SSLSessionTimeout, s.SSLSessionTickets, s.SSLSessionTicketKey,
		s.SSLBufferSize, s.SSLProtocols)
	l.protocolsForHTTP3(s)
	l.put(s.SSLCiphers, s.SSLPreferServerCiphers, s.SSLCRL,
		s.SSLStapling, s.SSLStaplingFile, s.SSLStaplingResponder, s.SSLStaplingVerify,
		s.SSLTrustedCert, s.SSLVerifyDepth, s.SSLPasswordFile, s.SSLRejectHandshake, s.SSLEarlyData)
}

// writesSSLDirective reports whether TLS is turned on in the way of old versions.
func (l *lowerer) writesSSLDirective(decl *source.Decl) bool {
	for _, d := range []*source.Decl{decl, param.Decl(&l.site.Config)} {
		if wanted, given := l.site.SSLDirective[d]; given && !wanted {
			return false
		}
	}
	return !l.versionFrom("1.15.0")
}

// serverRoot writes www_root where no implied location carries it.
func (l *lowerer) serverRoot(s *server, on side) {
	if !s.impliesLocation() || s.replacesImplied(on) {
		l.put(s.WWWRoot)
	}
}

func (l *lowerer) maintenance(s *server) {
	if s.Maintenance.Get() {
		l.put(s.MaintenanceValue)
	}
}

func (l *lowerer) serverLogs(s *server, on side) {
	stem := l.site.LogDir.Get() + "/" + [...]string{plain: "", tls: "ssl-"}[on] + sanitized(s.Title)
	log := func(name string, logs schema.Opt[[]string], detail param.Field) {
		switch {
		case isNoLog(logs):
		case logs.IsSet():
			l.logs(logs, detail)
		case !l.bare:
			l.add(param.Pos(detail), name+"_log", l.words([]string{stem + "." + name + ".log"}, detail)...)
		}
	}
	log("access", s.AccessLog, s.FormatLog)
	log("error", s.ErrorLog, s.ErrorLogSeverity)
}

// isNoLog reports whether a block is to have no log of its own.
func isNoLog(logs param.Field) bool {
	given := param.Value(logs).List()
	return len(given) == 1 && given[0].Text == "absent"
}
