package route

import (
	"slices"

	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// An Undecided is a block whose effect on requests cannot be worked out.
type Undecided struct {
	Block  *model.Block
	Reason string
}

// A Case is what some configurations answer to one request, on one state of the live system.
type Case struct {
	// Assumed says in words what that state is. Faults counts the things that go wrong in it.
	Assumed []string
	Faults  int
	// Guesses are the tests that no automaton follows, and that were taken to go the other way than
	// they do for this request. Some other request of the class may or may not be like that.
	Guesses []model.Match
	Answers []*Answer
}

// mostCases bounds the work on one probe, since each fork can double the number of cases.
const mostCases = 4 * mostAlternatives

// Trace follows a probe through each router, for every state of the live system that matters
// to any of them. complete is unset if there are too many.
func (qs *Questions) Trace(probe Probe, routers ...*Router) (cases []Case, complete bool) {
	sent := probe.request()
	complete = eachWorld(mostCases, func(world *world) {
		c := Case{Answers: make([]*Answer, len(routers)), Assumed: slices.Clone(world.faults), Faults: len(world.faults)}
		world.triesFaults = probe.Faults
		for i, r := range routers { // each goes on from what those before it have assumed
			w := &walk{Router: r, request: sent, world: world, variables: map[string]text{}}
			c.Answers[i] = &Answer{Tests: make([]Test, 0, 8), Used: make([]*directive.Directive, 0, 16)}
			w.trace = &tracer{c.Answers[i], &probe, qs, &w.block}
			w.trace.Outcome = w.run()
			w.trace.Server, w.trace.Location = w.server, w.location()
		}
		for _, f := range world.forks {
			if f.condition != "" {
				c.Assumed = append(c.Assumed, f.condition)
			} else if !f.holds {
				c.Guesses = append(c.Guesses, f.guess)
			}
		}
		cases = append(cases, c)
	})
	return cases, complete
}

// An Arrival is how a request reaches its server. It is zero if no socket takes the request.
type Arrival struct {
	Socket *model.Socket
	Server *model.Block
	// ByName is set if the server has the request's name, and is not just the default.
	ByName bool
	// IsPlain is unset if the name is an IP address, which clients leave out of a TLS handshake.
	IsPlain bool
	// Name is the one that picked the server, as it is written.
	Name string
}

// Arrival returns that of a probe.
func (r *Router) Arrival(probe Probe) Arrival {
	w := &walk{Router: r, request: probe.request(), trace: &tracer{probe: &probe}}
	sockets := w.candidates()
	if len(sockets) == 0 {
		return Arrival{}
	}
	chosen := r.serverOn(sockets[0], w.host)
	return Arrival{sockets[0], chosen.server, chosen.name != "", chosen.server != nil && w.tlsName != "", chosen.name}
}
