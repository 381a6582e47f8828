package diff

import (
	"cmp"
	"context"
	"crypto/sha256"
	"slices"
	"strings"
	"sync"

	"github.com/nginxgen/nginxgen/internal/base/parallel"
	"github.com/nginxgen/nginxgen/internal/inspect/route"
	"github.com/nginxgen/nginxgen/internal/inspect/traffic"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// A search goes through some entries for requests that change. Each goroutine has its own copy.
type search struct {
	*comparison
	*traffic.Explorer
	ctx     context.Context
	options Options
	routers []*route.Router
	// downed holds the upstreams that have a member which is down.
	downed map[string]bool
	// outerShape returns the digest of what surrounds the servers.
	outerShape func() [sha256.Size]byte
	// rivals and shapes remember, for pairs of sockets and of servers, what it takes a pass over both to know.
	rivals, shapes *sync.Map

	*findings
	// isOwn is set once what was found may not hold for another name, or another server of the shape.
	isOwn bool
}

func (c *comparison) compareRequests(ctx context.Context, options Options) *findings {
	const entriesAtOnce = 64
	c.causes, c.reach = causesOf(c.edits), c.findReach()
	options.Shared = cmp.Or(options.Shared, &Shared{})
	shared := &search{comparison: c, ctx: ctx, options: options, downed: map[string]bool{}, rivals: &sync.Map{}, shapes: &sync.Map{}}
	shared.outerShape = sync.OnceValue(func() [sha256.Size]byte { return sha256.Sum256([]byte(shared.surroundings())) })
	for _, root := range c.roots {
		for upstream := range root.Each(known.Upstream) {
			if slices.ContainsFunc(upstream.Body, func(d *directive.Directive) bool { return slices.Contains(d.Args, "down") }) {
				shared.downed[strings.ToLower(upstream.Arg(0))] = true
			}
		}
	}
	forBoth := shared.routerOptions()
	shared.routers = parallel.Spans(len(c.roots), 1, func(side, _ int) *route.Router { return route.New(c.roots[side], forBoth) })

	entries, all := traffic.Entries(shared.routers[after], shared.routers[before]), newFindings()
	for _, found := range parallel.Spans(len(entries), entriesAtOnce, func(first, end int) *findings {
		s, done := *shared, map[pairing]bool{}
		s.findings = newFindings()
		options.Shared.explorers.With(func(e *traffic.Explorer) {
			s.Explorer = e
			for i := first; i < end && ctx.Err() == nil; i++ {
				s.searchEntry(entries[i], done)
			}
		})
		return s.findings
	}) {
		all.merge(found)
	}
	return all
}

func (s *search) routerOptions() route.Options {
	options := route.Options{
		IsEdited: func(d *directive.Directive) bool { return s.causes.touched[d] },
		Shape:    func(d *directive.Directive) string { return s.shapeOf(d) },
		Regexes:  &route.Regexes{},
		Eager:    s.options.Without&Deferring != 0,
	}
	if s.options.Without&Sampling != 0 {
		options.TableFactor = 1 << 20
	}
	return options
}

// A pairing is what takes a request on each side.
type pairing struct {
	servers  [2]*model.Block
	defaults [2]route.Form
	// These are as in route.Arrival.
	byName, isPlain [2]bool
	scheme, port    string
	// family is 4 or 6, as the client's address is, or 0 where no directive tests that.
	// isLocal is set if only the host itself can connect.
	family  byte
	isLocal bool
}

func (s *search) pairingOf(probe route.Probe) pairing {
	p := pairing{scheme: probe.Scheme, port: probe.Listener.Port, family: probe.Of(route.Client)[0], isLocal: probe.Listener.IsLocal()}
	if !s.reach.testsClients {
		p.family = 0
	}
	for side, router := range s.routers {
		if a := router.Arrival(probe); a.Socket != nil {
			p.servers[side], p.defaults[side], p.byName[side], p.isPlain[side] = a.Server, router.DefaultsOf(a.Socket), a.ByName, a.IsPlain
		}
	}
	return p
}

func (s *search) mayDiffer(p pairing) bool {
	return p.defaults[before] != p.defaults[after] || !s.areAlike(p.servers) || s.options.Without&Skipping != 0
}

// searchEntry skips the pairings that are done: those for which another name has shown all there is.
func (s *search) searchEntry(entry traffic.Entry, done map[pairing]bool) {
	for _, whole := range entry.Regions {
		regions, undecided := s.ByServer(whole, s.rivalsAt(whole.Probe()), s.routers...)
		s.cannotDecide(undecided, true)
		for _, region := range regions {
			if p := s.pairingOf(region.Probe()); !done[p] && s.mayDiffer(p) {
				done[p] = s.searchByShape(region.WithFaults(), p) && len(entry.Name) > 1 && !region.Probe().HostVaries
			}
		}
	}
}

func (s *search) rivalsAt(probe route.Probe) []string {
	if !probe.HostVaries {
		return nil
	}
	sockets := [2]*model.Socket{s.routers[before].Arrival(probe).Socket, s.routers[after].Arrival(probe).Socket}
	return parallel.Once(s.rivals, sockets, func() []string { return traffic.Rivals(sockets[before], sockets[after]) })
}
