package lower

import (
	"strings"

	"github.com/nginxgen/nginxgen/internal/directive"
	"github.com/nginxgen/nginxgen/internal/parallel"
	"github.com/nginxgen/nginxgen/internal/param"
	"github.com/nginxgen/nginxgen/internal/report"
	"github.com/nginxgen/nginxgen/internal/source"
	"github.com/nginxgen/nginxgen/internal/value"
	"github.com/nginxgen/nginxgen/schema"
)

// A host is a server declaration, with what follows from its parameters. It
// becomes a block for plain HTTP, a block for TLS, or one of each.
type host struct {
	*schema.Server
	plainPorts, tlsPorts []*value.Value
	hasPlain, hasTLS     bool
	// tlsOnly is set if nothing but redirects is served over plain HTTP.
	tlsOnly bool
	// listens and locations are those of the plain block, then of the TLS block.
	listens   [2][]*directive.Directive
	locations [2][]placed
	// altSvc announces HTTP/3.
	altSvc *directive.Directive
	// blocks are all that the host becomes.
	blocks []*directive.Directive
}

// A side is one of a host's two blocks.
type side int

const (
	plain side = iota
	tls
)

func (l *lowerer) servers() {
	hosts := make([]*host, len(l.site.Servers))
	for i := range l.site.Servers {
		s := &l.site.Servers[i]
		l.variables(s.StringMappings, s.GeoMappings)
		l.useGateway(fastCGIGateway(), s.FastCGI, s.FastCGIParams)
		l.useGateway(uwsgiGateway(), s.UWSGI, s.UWSGIParams)
		hosts[i] = l.hostOf(s)
	}
	l.placeLocations(hosts)

	sites := l.shelf("sites", "conf.d")
	files := inReadingOrder(l, sites, hosts, func(h *host) (string, bool) { return sanitized(h.Title), isAbsent(h.Ensure) })
	for _, f := range files {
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
		h := f.server
		leave := l.enter(h.Server)
		l.out.Add(h.blocks...)
		l.shelve(sites, f.name, l.access(h.Owner, h.Group, h.Mode))
		leave()
	}
}

// serverBlocks gives each host its blocks. It returns l.
func (l *lowerer) serverBlocks(files []filed[*host]) *lowerer {
	for _, f := range files {
		h := f.server
		l.enter(h.Server)
		l.validate(h)
		if h.hasPlain {
			l.wwwRedirects(h, plain)
			l.plainServer(h)
		}
		if h.hasTLS {
			h.altSvc = l.altSvc(h)
			l.wwwRedirects(h, tls)
			l.tlsServer(h)
		}
		h.blocks = l.out.Finish()
	}
	return l
}

func (l *lowerer) hostOf(s *schema.Server) *host {
	h := &host{Server: s, hasTLS: s.SSL.Get(), plainPorts: param.Value(s.ListenPort).List()}
	if h.hasTLS {
		h.tlsPorts = param.Value(s.SSLPort).List()
		h.plainPorts = without(h.plainPorts, h.tlsPorts)
	}
	h.hasPlain = len(h.plainPorts) > 0
	if s.Listen.IsSet() {
		h.hasPlain = !h.hasTLS
	}
	h.tlsOnly = !h.hasPlain || s.SSLRedirect.Get()
	return h
}

func (l *lowerer) validate(h *host) {
	if h.RewriteWWWToNonWWW.Get() && h.RewriteNonWWWToWWW.Get() {
		l.conflict(h.RewriteWWWToNonWWW, h.RewriteNonWWWToWWW)
	}
	if h.Listen.IsSet() {
		for _, f := range []param.Field{h.RewriteWWWToNonWWW, h.RewriteNonWWWToWWW} {
			if isOn(param.Value(f)) {
				l.conflict(h.Listen, f)
			}
		}
	}
	if h.hasTLS {
		l.requireForTLS(h.SSL, h.SSLCert, h.SSLKey)
	} else if shared := param.Value(h.SSLPort).List(); !h.Listen.IsSet() && len(without(h.plainPorts, shared)) < len(h.plainPorts) {
		l.report.Warnf(report.PlainOnTLSPort, posOf(h.ListenPort, h.SSLPort), "%s serves plain HTTP on its port for TLS", l.decl).
			Hint("Set ssl: true, with ssl_cert and ssl_key. Puppet wrote no server at all here.")
	}
	switch {
	case !h.SSLRedirect.Get() || h.hasPlain:
	case h.Listen.IsSet():
		l.report.Warnf(report.NoEffect, param.Pos(h.SSLRedirect), "ssl_redirect has no effect, since listen makes %s a single block", l.decl).
			Hint("Use listen_port and ssl_port.")
	default:
		l.report.Warnf(report.NoEffect, param.Pos(h.SSLRedirect), "ssl_redirect has no effect, since %s has no port for plain HTTP", l.decl)
	}
}

func (l *lowerer) conflict(a, b param.Field) *report.Entry {
	first, second := param.BindingOf(a), param.BindingOf(b)
	return l.report.Errorf(report.Conflict, second.Value.Pos, "%s cannot have both %s and %s", l.decl, first.Spec.Name, second.Spec.Name).
		Also(first.Value.Pos, "%s is set here", first.Spec.Name)
}

func (l *lowerer) requireForTLS(cause param.Field, cert, key param.Field) {
	var missing []string
	for i, f := range []param.Field{cert, key} {
		if !f.IsSet() || param.Value(f).Is(value.Bool) && param.Value(f).Truthy() {
			missing = append(missing, []string{"ssl_cert", "ssl_key"}[i])
		}
	}
	if missing != nil {
		l.report.Errorf(report.MissingParameter, param.Pos(cause), "%s uses TLS, so it needs %s", l.decl, strings.Join(missing, " and ")).
			Hint("Give the path of each file on the host.")
	}
}

func (l *lowerer) plainServer(h *host) {
	l.begin("server")
	l.out.Add(h.listens[plain]...)
	l.serverName(h)
	l.put(h.AuthBasic, h.AuthBasicUserFile, h.AuthRequest,
		h.ClientBodyTimeout, h.ClientHeaderTimeout, h.ClientMaxBodySize)
	l.extras("server", h.Server)
	l.put(h.GzipTypes, h.GzipStatic, h.ServerCfgPrepend, h.RawPrepend)
	l.serverRoot(h, plain)
	l.put(h.PassengerCGIParam, h.PassengerSetHeader, h.PassengerEnvVar, h.Resolver)
	l.headers(h.AddHeader)
	l.maintenance(h)
	if !h.tlsOnly {
		l.put(h.IndexFiles)
	}
	l.put(h.Autoindex, h.AutoindexExactSize, h.AutoindexFormat, h.AutoindexLocaltime,
		h.ResetTimedoutConnection, h.LogByLua, h.LogByLuaFile, h.AbsoluteRedirect)
	l.serverLogs(h, plain)
	l.put(h.ErrorPages)
	l.serverReturn(h)
	if h.SSLRedirect.Get() {
		l.redirectLocation(param.Pos(h.SSLRedirect), "https://$host"+l.redirectPort(h))
	}
	l.acme(h)
	l.locations(h, plain)
	l.put(h.IncludeFiles, h.ServerCfgAppend, h.RawAppend)
	l.out.End()
	l.put(h.PassengerPreStart)
}

func (l *lowerer) tlsServer(h *host) {
	l.begin("server")
	l.out.Add(h.listens[tls]...)
	l.serverName(h)
	l.tlsSettings(h)
	l.maintenance(h)
	l.put(h.Resolver, h.AuthBasic, h.AuthBasicUserFile, h.AuthRequest,
		h.ClientBodyTimeout, h.ClientHeaderTimeout, h.ClientMaxBodySize)
	l.extras("server", h.Server)
	l.put(h.GzipTypes, h.GzipStatic,
		h.IndexFiles, h.Autoindex, h.AutoindexExactSize, h.AutoindexFormat, h.AutoindexLocaltime, h.AbsoluteRedirect)
	l.serverLogs(h, tls)
	l.put(h.ErrorPages, h.ServerCfgPrepend, h.ServerCfgSSLPrepend, h.RawPrepend)
	l.serverRoot(h, tls)
	for _, f := range []param.Field{h.PassengerCGIParam, h.PassengerSetHeader, h.PassengerEnvVar} {
		if b := l.use(f); b != nil {
			l.keyed(b.Spec, b.Value.Entries, l.out.Add) // the module sorts these on the plain side only
		}
	}
	l.headers(h.AddHeader)
	if h.altSvc != nil {
		l.out.Add(h.altSvc)
	}
	l.serverReturn(h)
	l.acme(h)
	l.locations(h, tls)
	l.put(h.IncludeFiles, h.ServerCfgAppend, h.ServerCfgSSLAppend, h.RawAppend)
	l.out.End()
}

func (l *lowerer) tlsSettings(h *host) {
	if l.writesSSLDirective(param.Decl(h.Server)) {
		l.add(param.Pos(h.SSL), "ssl", "on")
	}
	// Whole listen directives say for themselves whether the old way is used.
	if l.versionFrom(http2Directive) || h.Listen.IsSet() && !param.IsDefault(h.HTTP2) {
		l.put(h.HTTP2)
	}
	l.put(h.SSLCert, h.SSLKey, h.SSLClientCert)
	if h.SSLClientCert.IsSet() {
		l.put(h.SSLVerifyClient)
	}
	l.put(h.SSLDHParam, h.SSLECDHCurve, h.SSLCache, h.SSLSessionTimeout, h.SSLSessionTickets, h.SSLSessionTicketKey,
		h.SSLBufferSize, h.SSLProtocols)
	l.protocolsForHTTP3(h)
	l.put(h.SSLCiphers, h.SSLPreferServerCiphers, h.SSLCRL,
		h.SSLStapling, h.SSLStaplingFile, h.SSLStaplingResponder, h.SSLStaplingVerify,
		h.SSLTrustedCert, h.SSLVerifyDepth, h.SSLPasswordFile)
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
func (l *lowerer) serverRoot(h *host, s side) {
	if !h.impliesLocation() || h.replacesImplied(s) {
		l.put(h.WWWRoot)
	}
}

func (l *lowerer) maintenance(h *host) {
	if h.Maintenance.Get() {
		l.put(h.MaintenanceValue)
	}
}

func (l *lowerer) serverLogs(h *host, s side) {
	stem := l.site.LogDir.Get() + "/" + [...]string{plain: "", tls: "ssl-"}[s] + sanitized(h.Title)
	log := func(name string, logs schema.Opt[[]string], detail param.Field) {
		switch given := param.Value(logs).List(); {
		case len(given) == 1 && given[0].Text == "absent":
		case logs.IsSet():
			l.logs(logs, detail)
		case !l.bare:
			l.add(param.Pos(detail), name+"_log", l.words([]string{stem + "." + name + ".log"}, detail)...)
		}
	}
	log("access", h.AccessLog, h.FormatLog)
	log("error", h.ErrorLog, h.ErrorLogSeverity)
}
