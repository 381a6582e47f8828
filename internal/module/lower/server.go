package lower

import (
	"github.com/nginxgen/nginxgen/internal/base/parallel"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/bound"
	"github.com/nginxgen/nginxgen/internal/module/mend"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/module/release"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/schema/section"
	"github.com/nginxgen/nginxgen/source"
)

// A server is a server declaration, with what follows from its parameters. It
// becomes a block for plain HTTP, a block for TLS, or one of each.
type server struct {
	*bound.Server
	plainPorts, tlsPorts []*value.Value
	hasPlain, hasTLS     bool
	// tlsOnly is set if nothing but redirects is served over plain HTTP.
	tlsOnly bool
	// redirectsForCertificate is set if that is so because a client certificate is demanded.
	redirectsForCertificate bool
	// needsHTTP2 says for each side whether gRPC calls for it.
	needsHTTP2 [2]bool
	// listens and locations are those of the plain block, then of the TLS block.
	listens   [2][]*directive.Directive
	locations [2][]placed
	// awaitsCertificate is set if the TLS block is left out for now.
	awaitsCertificate bool
	// altSvc announces HTTP/3.
	altSvc *directive.Directive
	// toMend are the server blocks that it becomes.
	toMend []mend.Server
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
	l.findGRPC(files)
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
	writeServers(l, sites, files, func(s *server) Access { return l.access(s.Owner, s.Group, s.Mode) })
	return servers
}

// serverBlocks gives each server its blocks. It returns l.
func (l *lowerer) serverBlocks(files []filed[*server]) *lowerer {
	for i, f := range files {
		s := f.server
		if l.room.IsSpent() {
			break
		}
		l.enter(s.Server)
		l.server = l.decl
		l.validate(s)
		if s.hasPlain {
			l.serverSide(s, plain, l.plainServer)
		}
		if s.awaitsCertificate {
			l.skip(s.Server)
			for _, p := range s.locations[tls] {
				l.skip(p.Location)
			}
		} else if s.hasTLS {
			s.altSvc = l.altSvc(s)
			l.serverSide(s, tls, l.tlsServer)
		}
		files[i].blocks = l.out.Finish()
	}
	return l
}

// serverSide writes the blocks of one side: any that add or remove www, and then that of the site.
func (l *lowerer) serverSide(s *server, on side, write func(*server) *directive.Directive) {
	redirects := l.wwwRedirects(s, on)
	site := write(s)
	s.toMend = append(s.toMend, mend.Server{Block: site, Rules: l.serverRules(s, on), SatisfyAny: s.LocationSatisfy.Get() == "any"})
	for _, block := range redirects {
		redirect := mend.Server{Block: block}
		if on == tls {
			redirect.RedirectsTo = site
		}
		s.toMend = append(s.toMend, redirect)
	}
}

func (l *lowerer) serverOf(declared *bound.Server) *server {
	s := &server{Server: declared, hasTLS: declared.SSL.Get(), plainPorts: param.Value(declared.ListenPort).List()}
	if s.hasTLS {
		s.tlsPorts = param.Value(declared.SSLPort).List()
		s.plainPorts = without(s.plainPorts, s.tlsPorts)
	}
	s.hasPlain = len(s.plainPorts) > 0
	if declared.Listen.IsSet() {
		s.hasPlain = !s.hasTLS
	}
	asksForPlain := !param.IsDefault(s.ListenPort) || !param.IsDefault(s.IPv6ListenPort) || !param.IsDefault(s.SSLRedirect) || s.ListenUnixSocketEnable.Get()
	s.redirectsForCertificate = l.Mends.Has(mend.CertificateRedirect) && s.hasPlain && !asksForPlain && l.demandsCertificate(s)
	s.tlsOnly = !s.hasPlain || declared.SSLRedirect.Get() || s.redirectsForCertificate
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
			Hint("Set ssl: true, with ssl_cert and ssl_key. Puppet wrote no server at all here.").RefuseIf(param.Value(s.SSLCert).Truthy())
	}
	if !s.tlsOnly && l.Mends.Has(mend.CertificateRedirect) && l.demandsCertificate(s) {
		l.report.Warnf(report.UnguardedPort, posOf(s.ListenPort, s.SSLRedirect, s.SSLClientCert, s.SSLVerifyClient), "%s demands a client certificate over TLS, and none over plain HTTP", l.decl).
			Hint("Set ssl_redirect: true, or give it the same listen_port as ssl_port.")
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

func (l *lowerer) plainServer(s *server) *directive.Directive {
	block := l.begin("server")
	l.out.Add(s.listens[plain]...)
	l.section(section.Listen)
	l.serverName(s, plain)
	l.section(section.ServerName)
	if s.needsHTTP2[plain] && l.hasHTTP2Directive() {
		l.add(l.decl.Pos, "http2", "on")
	}
	l.sharedSettings(s)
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
	if s.redirectsForCertificate {
		l.redirectForCertificate(s)
	} else if s.SSLRedirect.Get() && !bareRedirect {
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
	return block
}

// sharedSettings writes those that stand together in both blocks.
func (l *lowerer) sharedSettings(s *server) {
	l.put(s.AuthBasic)
	l.passwordFile(s.Server, s.AuthBasicUserFile, s.AuthBasicUsers)
	l.put(s.AuthRequest, s.ClientBodyTimeout, s.ClientHeaderTimeout, s.ClientMaxBodySize)
	l.extras(source.Server, s.Server)
}

func (l *lowerer) tlsServer(s *server) *directive.Directive {
	block := l.begin("server")
	l.out.Add(s.listens[tls]...)
	l.section(section.Listen)
	l.serverName(s, tls)
	l.section(section.ServerName)
	l.tlsSettings(s)
	l.section(section.TLS)
	l.maintenance(s)
	l.put(s.Resolver)
	l.sharedSettings(s)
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
	return block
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
	log := func(name string, logs param.Bound[[]string], detail param.Field) {
		switch {
		case isNoLog(logs):
		case logs.IsSet():
			l.logs(logs, detail)
		case !l.Bare:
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
