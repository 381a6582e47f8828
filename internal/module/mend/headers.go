package mend

import (
	"strings"

	"github.com/nginxgen/nginxgen/schema/directive"
)

func (s *scope) addInheritedHeaders() {
	first := s.declared("add_header")
	// Whoever sets add_header_inherit has said how headers are inherited.
	if s.Mends.Has(HeadersAdd) && first >= 0 && s.inForce("add_header_inherit") == nil {
		s.insertBefore(first, namesOf(s.own("add_header")).lacking(s.outer.inForce("add_header"))...)
	}
}

// borrowCertificate gives a server that only redirects the certificate that its site has from nginx
// text or from an include.
func (s *scope) borrowCertificate(site *directive.Directive) {
	if !s.Mends.Has(WWWRedirect) || s.own("ssl_certificate") != nil {
		return
	}
	serving := &scope{Passes: s.Passes, block: site}
	borrowed := serving.unreadIncludes()
	if serving.own("ssl_certificate") != nil {
		borrowed = nil
		serving.statements(func(d *directive.Directive) {
			if strings.HasPrefix(d.Name, "ssl_certificate") || d.Name == "ssl_password_file" && s.own(d.Name) == nil {
				borrowed = append(borrowed, d)
			}
		})
	}
	s.insertAfter(len(s.block.Body)-1, borrowed...)
}
