package lower

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/module/bound"
	"github.com/nginxgen/nginxgen/internal/module/mend"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/module/release"
	"github.com/nginxgen/nginxgen/source"
)

func (l *lowerer) tlsSettings(s *server) {
	if l.writesSSLDirective(param.Decl(s.Server)) {
		l.add(param.Pos(s.SSL), "ssl", "on")
	}
	switch {
	case l.hasHTTP2Directive() && s.needsHTTP2[tls]:
		l.add(l.decl.Pos, "http2", "on")
	// Whole listen directives say for themselves whether the old way is used.
	case l.hasHTTP2Directive(), s.Listen.IsSet() && !param.IsDefault(s.HTTP2):
		l.put(s.HTTP2)
	}
	l.put(s.SSLCert, s.SSLKey)
	l.clientCertificates(s)
	l.put(s.SSLDHParam, s.SSLECDHCurve, s.SSLCache, s.SSLSessionTimeout, s.SSLSessionTickets, s.SSLSessionTicketKey,
		s.SSLBufferSize, s.SSLProtocols)
	l.protocolsForHTTP3(s)
	l.ciphers(s.SSLCiphers, s.SSLProtocols)
	l.put(s.SSLPreferServerCiphers, s.SSLCRL,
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

// verifiesClients reports whether a server's ssl_verify_client is written.
func (l *lowerer) verifiesClients(s *server) bool {
	isAskedFor := param.Pos(s.SSLVerifyClient).Known() && s.SSLVerifyClient.Get() != "off"
	isWritten := l.Mends.Has(mend.VerifyClient) || s.SSLTrustedCert.IsSet() && l.release.Has(release.VerifiesWithTrusted)
	return s.hasTLS && (s.SSLClientCert.IsSet() || isAskedFor && isWritten)
}

func (l *lowerer) demandsCertificate(s *server) bool {
	return l.verifiesClients(s) && s.SSLVerifyClient.Get() == "on"
}

func (l *lowerer) clientCertificates(s *server) {
	if !l.verifiesClients(s) {
		return
	}
	l.put(s.SSLClientCert)
	// Before 1.27.2, nginx refuses to verify with trusted authorities alone.
	if !s.SSLClientCert.IsSet() && s.SSLTrustedCert.IsSet() && !l.versionFrom("1.27.2") {
		l.add(param.Pos(s.SSLTrustedCert), "ssl_client_certificate", l.appendAll(nil, l.use(s.SSLTrustedCert))...)
	}
	l.put(s.SSLVerifyClient)
}

// allowsOldTLS reports whether the user asks for a version that none of the safe ciphers serves.
func allowsOldTLS(protocols param.Bound[string]) bool {
	versions := strings.Fields(protocols.Get())
	return param.Pos(protocols).Known() && (slices.Contains(versions, "TLSv1") || slices.Contains(versions, "TLSv1.1"))
}

// ciphers writes those of a block. The safe default grows where it would undo the given protocols.
func (l *lowerer) ciphers(ciphers, protocols param.Bound[string]) {
	inForce := ciphers
	if !inForce.IsSet() {
		inForce = l.site.SSLCiphers
	}
	if l.Mends.Has(mend.SafeValues) && !param.Pos(inForce).Known() && allowsOldTLS(protocols) {
		l.addDefault("ssl_ciphers", inForce.Get()+":ECDHE+AES")
	} else {
		l.put(ciphers)
	}
}

// httpTLSSettings writes those that all servers inherit.
func (l *lowerer) httpTLSSettings() {
	c := &l.site.Config
	if l.release.Has(release.ServersCarryTLS) {
		return
	}
	l.put(c.SSLDHParam, c.SSLECDHCurve, c.SSLSessionCache, c.SSLSessionTimeout)
	// The default would turn off the tickets that a key is given for.
	hasTicketKey := c.SSLSessionTicketKey.IsSet() || slices.ContainsFunc(pointers(c.Servers), func(s *bound.Server) bool { return s.SSLSessionTicketKey.IsSet() })
	if !hasTicketKey || !param.IsDefault(c.SSLSessionTickets) {
		l.put(c.SSLSessionTickets)
	}
	l.put(c.SSLSessionTicketKey, c.SSLBufferSize, c.SSLProtocols)
	l.ciphers(c.SSLCiphers, c.SSLProtocols)
	l.put(c.SSLPreferServerCiphers, c.SSLCRL, c.SSLStapling, c.SSLStaplingFile, c.SSLStaplingResponder, c.SSLStaplingVerify,
		c.SSLTrustedCertificate, c.SSLVerifyDepth, c.SSLPasswordFile)
}

// findGRPC decides which sides need HTTP/2 for gRPC. A server with TLS takes its calls over that.
func (l *lowerer) findGRPC(files []filed[*server]) {
	if !l.Mends.Has(mend.GRPCHTTP2) {
		return
	}
	withoutGRPC := map[string]*server{} // by plain port
	for _, f := range files {
		s, on := f.server, plain
		if s.hasTLS {
			on = tls
		}
		s.needsHTTP2[on] = s.GRPC.IsSet() && s.impliesLocation() || slices.ContainsFunc(s.locations[on], func(p placed) bool { return hasGRPC(p.Location) })
		if s.needsHTTP2[on] && param.IsGiven(s.HTTP2) && s.HTTP2.Get() == "off" && param.Pos(s.HTTP2).Known() {
			s.needsHTTP2[on] = false
			l.report.Refusef(report.Conflict, param.Pos(s.HTTP2), "%s has grpc, which needs HTTP/2", param.Decl(s.Server)).Hint("Remove http2: off.")
		}
		if s.needsHTTP2[on] {
			l.use(s.HTTP2)
		}
		for _, port := range s.plainPorts {
			if !s.needsHTTP2[plain] && !s.Listen.IsSet() {
				withoutGRPC[port.Text] = s
			}
		}
	}
	for _, f := range files {
		s := f.server
		for _, port := range s.plainPorts {
			if other := withoutGRPC[port.Text]; s.needsHTTP2[plain] && !s.Listen.IsSet() && other != nil {
				s.needsHTTP2[plain] = false
				l.report.Refusef(report.Conflict, port.Pos, "%s has grpc without TLS, so its port must be for HTTP/2 alone", param.Decl(s.Server)).
					Also(param.Decl(other.Server).Pos, "this server has that port too").Hint("Give it a listen_port of its own, or ssl: true.")
			}
		}
	}
}

func hasGRPC(loc *bound.Location) bool {
	return loc.GRPC.IsSet() || slices.ContainsFunc(pointers(loc.Locations), hasGRPC)
}
