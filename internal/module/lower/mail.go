package lower

import (
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/module/bound"
	"github.com/nginxgen/nginxgen/internal/module/mend"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/module/release"
	"github.com/nginxgen/nginxgen/source"
)

func (l *lowerer) mailHosts() {
	mail := serverDirs{available: "conf.mail.d"}
	describe := func(m *bound.MailHost) (string, bool) { return m.Title, isAbsent(m.Ensure) }
	files := inReadingOrder(l, mail, pointers(l.site.MailHosts), describe)
	for i, f := range files {
		m := f.server
		leave := l.enter(m)
		l.needsBlock(l.site.Mail, "mail")
		l.validateMail(m)
		if !m.SSL.Get() || m.ListenPort.Get() != m.SSLPort.Get() {
			l.plainMail(m)
		}
		if m.SSL.Get() {
			l.tlsMail(m)
		}
		files[i].blocks = l.out.Finish()
		leave()
	}
	writeServers(l, mail, files, func(*bound.MailHost) Access { return l.rootAccess() })
}

func startsTLS(m *bound.MailHost) bool { return m.StartTLS.IsSet() && m.StartTLS.Get() != "off" }

func (l *lowerer) validateMail(m *bound.MailHost) {
	switch {
	case m.SSL.Get():
		l.requireForTLS(m.SSL, m.SSLCert, m.SSLKey)
		if !m.SSLPort.IsSet() {
			l.report.Errorf(report.MissingParameter, param.Pos(m.SSL), "%s uses TLS, so it needs ssl_port", l.decl)
		}
	case startsTLS(m):
		l.requireForTLS(m.StartTLS, m.SSLCert, m.SSLKey)
	}
	if m.IPv6Enable.Get() && l.NoIPv6 {
		l.report.Warnf(report.NoEffect, param.Pos(m.IPv6Enable), "ipv6_enable has no effect on %s, since the host has no fact networking.ip6", l.decl)
	}
}

func (l *lowerer) plainMail(m *bound.MailHost) {
	l.begin("server")
	l.put(m.MailHostCfgPrepend, m.RawPrepend)
	l.listen(l.endpoints(m.ListenIP, l.value(m.ListenPort).List(), false), nil, m.ListenOptions, true)
	if m.IPv6Enable.Get() && !l.NoIPv6 {
		l.listenOutsideHTTP(m.IPv6ListenIP, l.value(m.IPv6ListenPort).List(), m.IPv6ListenOptions, m.ListenOptions, false)
	}
	l.mailProtocol(m)
	if !l.versionFrom("1.15.0") {
		l.add(source.Pos{}, "ssl", "off")
	}
	l.put(m.StartTLS)
	if startsTLS(m) {
		l.mailTLSSettings(m)
	}
	l.put(m.MailHostCfgAppend, m.RawAppend)
	l.out.End()
}

func (l *lowerer) tlsMail(m *bound.MailHost) {
	ports, modern := l.value(m.SSLPort).List(), l.versionFrom("1.15.0")
	l.begin("server")
	l.put(m.MailHostCfgPrepend, m.RawPrepend)
	for _, e := range l.endpoints(m.ListenIP, ports, false) {
		if modern {
			l.add(e.pos, "listen", e.address, "ssl")
		} else {
			l.add(e.pos, "listen", e.address)
		}
	}
	if m.IPv6Enable.Get() && !l.NoIPv6 {
		lacksTLS := modern && !strings.Contains(m.IPv6ListenOptions.Get(), "ssl")
		addsTLS := l.Mends.Has(mend.IPv6MailTLS) || l.release.Has(release.MailIPv6TLS)
		l.listenOutsideHTTP(m.IPv6ListenIP, ports, m.IPv6ListenOptions, m.ListenOptions, lacksTLS && addsTLS)
		if lacksTLS && !addsTLS {
			l.report.Warnf(report.PlainOnTLSPort, param.Pos(m.IPv6Enable), "%s has no TLS on ssl_port over IPv6, as in Puppet", l.decl).
				Hint("Add ssl to ipv6_listen_options, on a mail host whose listen_port is its ssl_port.")
		}
	}
	l.mailProtocol(m)
	if !modern {
		l.add(param.Pos(m.SSL), "ssl", "on")
	}
	l.add(source.Pos{}, "starttls", "off")
	l.mailTLSSettings(m)
	l.put(m.MailHostCfgAppend, m.RawAppend)
	l.out.End()
}

func (l *lowerer) mailProtocol(m *bound.MailHost) {
	l.put(m.ServerName, m.Protocol, m.XClient)
	writes := func(f param.Field, since string) bool {
		return l.release.Has(release.MailProxyAlways) || l.versionFrom(since) && !(l.release.Has(release.NoMailProxy) && param.IsDefault(f))
	}
	if writes(m.ProxyProtocol, "1.19.8") {
		l.put(m.ProxyProtocol)
	}
	if writes(m.ProxySMTPAuth, "1.19.4") {
		l.put(m.ProxySMTPAuth)
	}
	l.put(m.AuthHTTP, m.AuthHTTPHeader, m.ProxyPassErrorMessage)
	switch m.Protocol.Get() {
	case "imap":
		l.put(m.IMAPAuth, m.IMAPCapabilities, m.IMAPClientBuffer)
	case "pop3":
		l.put(m.POP3Auth, m.POP3Capabilities)
	case "smtp":
		l.put(m.SMTPAuth, m.SMTPCapabilities)
	}
}

func (l *lowerer) mailTLSSettings(m *bound.MailHost) {
	l.put(m.SSLCert, m.SSLKey)
	l.ciphers(m.SSLCiphers, m.SSLProtocols)
	l.put(m.SSLClientCert)
	if m.SSLClientCert.IsSet() {
		l.add(param.Pos(m.SSLClientCert), "ssl_verify_client", "on")
	}
	l.put(m.SSLVerifyDepth, m.SSLCRL, m.SSLDHParam, m.SSLECDHCurve, m.SSLPasswordFile, m.SSLPreferServerCiphers, m.SSLProtocols,
		m.SSLSessionCache, m.SSLSessionTicketKey, m.SSLSessionTickets, m.SSLSessionTimeout, m.SSLTrustedCert)
}
