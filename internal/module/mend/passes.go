package mend

import (
	"slices"

	"github.com/nginxgen/nginxgen/internal/base/limit"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// Passes makes the mends that depend on what a block inherits.
type Passes struct {
	Mends Set
	// Included returns the directives that an include reads. Where it may read unknown files too,
	// the include itself is among them.
	Included func(include *directive.Directive) []*directive.Directive
	// Room counts the directives that are added.
	Room *limit.Budget
	// Risks are those that the passes have met.
	Risks []Risk

	// protocols holds the scopes of http, stream and mail.
	protocols map[string]*scope
}

// A Server is a server block, with what its parameters say that its directives do not show.
type Server struct {
	Block *directive.Directive
	// Rules are its location_allow and location_deny. With SatisfyAny, a password stands in for them.
	Rules      []*directive.Directive
	SatisfyAny bool
	// RedirectsTo is set if Block only adds or removes www. It is the block that serves the site.
	RedirectsTo *directive.Directive
}

// MainFile mends the directives of nginx.conf, and returns them. It comes before the servers.
func (p *Passes) MainFile(body []*directive.Directive) []*directive.Directive {
	main := &scope{Passes: p, block: &directive.Directive{Body: body}}
	main.yieldDefaults()
	p.protocols = map[string]*scope{}
	for _, d := range main.block.Body {
		if d.Form == directive.Block {
			s := &scope{Passes: p, block: d}
			if d.Author != source.ByText {
				s.yieldDefaults()
				s.mergeProxyHeaders()
			}
			s.finish()
			p.protocols[d.Name] = s
		}
	}
	return main.block.Body
}

// Server mends a server of the protocol http, stream or mail.
func (p *Passes) Server(protocol string, server Server) {
	s := &scope{Passes: p, block: server.Block, outer: p.protocols[protocol]}
	s.yieldDefaults()
	s.addInheritedHeaders()
	if server.RedirectsTo != nil {
		s.borrowCertificate(server.RedirectsTo)
	}
	s.spreadRules(server)
	s.locations()
}

// Location mends a location that stands in no server.
func (p *Passes) Location(block *directive.Directive) {
	(&scope{Passes: p, block: block, outer: p.protocols["http"]}).location()
}

func isLocation(d *directive.Directive) bool {
	return d.Name == "location" && d.Form == directive.Block
}

func (s *scope) within(block *directive.Directive) *scope {
	return &scope{Passes: s.Passes, block: block, outer: s}
}

// locations mends those within s. The user's own text stays as it is written.
func (s *scope) locations() {
	if !slices.ContainsFunc(s.block.Body, isLocation) {
		return
	}
	s.finish()
	for _, d := range s.block.Body {
		if isLocation(d) && d.Author != source.ByText && !s.Room.IsSpent() {
			s.within(d).location()
		}
	}
}

func (s *scope) location() {
	s.yieldDefaults()
	s.addInheritedRules()
	s.addInheritedHeaders()
	if s.declared("proxy_pass") >= 0 {
		s.mergeProxyHeaders()
		s.keyCacheByHost()
	}
	s.mergeGatewayParams("uwsgi")
	s.mergeGatewayParams("fastcgi")
	s.clearHTTPProxy()
	s.locations()
}
