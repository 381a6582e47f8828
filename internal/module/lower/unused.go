package lower

import (
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/source"
)

// warnOfUnused reports each given parameter that lowering never used.
func (l *lowerer) warnOfUnused(servers []*server) {
	byDecl := make(map[*source.Decl]*server, len(servers))
	for _, s := range servers {
		byDecl[param.Decl(s.Server)] = s
	}
	for _, c := range l.site.Conditional {
		if !l.used[c.Key] && c.Key.Pos.Known() && !l.isSkipped(c.Decl) {
			l.report.Warnf(report.NoEffect, c.Key.Pos, "%s has no effect", c.Spec.Key()).In(c.Decl).
				Hint("%s", causeOf(c, byDecl[c.Decl])).RefuseIf(isCertificateWithoutTLS(c))
		}
	}
}

// isCertificateWithoutTLS reports whether an unused parameter shows that TLS was meant. A declaration
// that says ssl: false has chosen otherwise.
func isCertificateWithoutTLS(c decode.Conditional) bool {
	isCertificate := c.Spec.Directive == "ssl_certificate" || c.Spec.Directive == "ssl_client_certificate"
	return isCertificate && param.IsDefault(c.In.Field(c.In.Kind.Spec("ssl")))
}

// causeOf says why a parameter went unused. s is the server that has it, or nil.
func causeOf(c decode.Conditional, s *server) string {
	var unmet []string
	for _, need := range c.Spec.Unmet(c.In.Value) {
		unmet = append(unmet, need.String())
	}
	switch isPassedOn := s != nil && c.Spec.Implied != ""; {
	case unmet != nil:
		return "It takes effect only " + strings.Join(unmet, " and ") + "."
	case isPassedOn && !s.impliesLocation() && s.SSLRedirect.Get():
		return "With ssl_redirect and without ssl, the server only redirects. Set ssl: true."
	case isPassedOn && (s.replacesImplied(plain) || s.replacesImplied(tls)):
		return "It goes into the server's location /. One of your own replaces that, so set it there."
	case c.Spec.NeedsMoreThanSiblings():
		return "It takes effect only " + c.Spec.Condition() + "."
	case s != nil && s.Listen.IsSet():
		return "listen takes the place of the other parameters for listening."
	case s != nil && !s.hasPlain:
		return "It is for plain HTTP, and this server has no port for that."
	}
	return "Nothing that is written here uses it."
}
