package route

import (
	"slices"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
)

// NewTracer returns a Router for traces, which hides nothing.
func NewTracer(root *model.Block) *Router {
	r := New(root, &report.Secrets{})
	for _, socket := range r.sockets {
		r.namesOn(socket) // so that copies only read them
	}
	return r
}

// Copy returns a tracer for another goroutine.
func (r *Router) Copy() *Router {
	own := *r
	own.forget()
	return &own
}

// An Arrival is how a request reaches its server. It is zero if no socket takes the request.
type Arrival struct {
	Socket *model.Socket
	Server *model.Block
	// ByName is set if the server has the request's name, and is not just the default.
	ByName bool
	// IsPlain is set if the name did no more than pick the server. It is unset if a regex may have
	// captured from it, or if it is an IP address, which clients leave out of a TLS handshake.
	IsPlain bool
}

// Arrival returns that of a probe.
func (r *Router) Arrival(probe Probe) Arrival {
	sent, err := parseRequest(probe.Request())
	w := &walk{Router: r, request: sent, probe: &probe}
	sockets := w.candidates()
	if err != nil || len(sockets) == 0 {
		return Arrival{}
	}
	chosen := r.serverOn(sockets[0], sent.host)
	return Arrival{sockets[0], chosen.server, chosen.byName, chosen.server != nil && chosen.regex.Kind != model.Regex && sent.tlsName != ""}
}

// Sockets returns those that take HTTP over a connection.
func (r *Router) Sockets() []*model.Socket {
	return slices.DeleteFunc(slices.Clone(r.sockets), func(s *model.Socket) bool { return s.Protocol != known.HTTP || s.UDP })
}
