package diff

import (
	"cmp"
	"slices"

	"github.com/nginxgen/nginxgen/internal/inspect/route"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/routing"
)

// effectOf returns what it means that a request gets one answer in place of another.
func (c *comparison) effectOf(probe route.Probe, from, to *route.Answer) routing.Effect {
	isNew, isRefused := c.isNewSite(from, to), from.Kind == routing.Refused
	switch {
	case isNew && to.ReachesContent() && c.wasShielded(to.Server, probe), !isNew && route.Opens(from, to):
		return routing.Opened
	case isNew:
	case from.ByName && !to.ByName, to.Kind == routing.Refused && !isRefused, to.Denied && !from.Denied && !isRefused, route.Opens(to, from):
		return routing.Closed
	}
	if !sameDestination(from, to) {
		return routing.Moved
	}
	return routing.Changed
}

// isNewSite reports whether a request has only now got a server of its own. What a default server
// or a closed port did with it before was no guard of that site.
func (c *comparison) isNewSite(from, to *route.Answer) bool {
	return to.Server != nil && (from.Server == nil || c.formers[to.Server] != from.Server && !from.ByName && (to.ByName || c.formers[to.Server] == nil))
}

// wasShielded reports whether a server used to be out of a request's reach by the way it listened:
// only to the host itself, or only to clients with a certificate.
func (c *comparison) wasShielded(server *model.Block, probe route.Probe) bool {
	former := c.formers[server]
	if former == nil {
		return false
	}
	sockets := former.Sockets()
	isLocal := !slices.ContainsFunc(sockets, func(s *model.Socket) bool { return !s.IsLocal() })
	needsCertificate := former.Is("ssl_verify_client", "on") && !slices.ContainsFunc(sockets, func(s *model.Socket) bool { return !s.SpeaksTLS() })
	return isLocal && !probe.Listener.IsLocal() || needsCertificate && probe.Scheme == "http"
}

// serverOf returns the server that a change is listed under: the new one, unless the site is gone.
func serverOf(from, to *route.Answer) *model.Block {
	if to.Server == nil || from.ByName && !to.ByName {
		return from.Server
	}
	return to.Server
}

// blockOf is serverOf, but as narrow as it can be.
func blockOf(from, to *route.Answer) *model.Block { return cmp.Or(to.Location, serverOf(from, to)) }
