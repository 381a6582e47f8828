package diff

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/nginxgen/nginxgen/internal/base/parallel"
	"github.com/nginxgen/nginxgen/internal/inspect/route"
	"github.com/nginxgen/nginxgen/internal/inspect/traffic"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/routing"
)

// A search goes through some entries for requests that change.
type search struct {
	*comparison
	*traffic.Explorer
	routers  []*route.Router
	reach    reach
	settings map[*model.Socket]string
	causes   causes
	// fingerprint is worked out when it is first needed.
	fingerprint func() fingerprint
	findings
}

func (c *comparison) compareRequests(ctx context.Context, options Options) findings {
	const entriesAtOnce = 32
	from, to := route.NewTracer(c.roots[before]), route.NewTracer(c.roots[after])
	shared := search{comparison: c, routers: []*route.Router{from, to}, reach: c.reach(), causes: c.causes(), settings: map[*model.Socket]string{}}
	shared.fingerprint = sync.OnceValue(func() fingerprint { return fingerprintOf(c.roots, shared.causes) })
	for _, socket := range slices.Concat(from.Sockets(), to.Sockets()) {
		shared.settings[socket] = settingsOf(socket)
	}
	pool := cmp.Or(options.Pool, &traffic.Pool{})
	entries := slices.DeleteFunc(traffic.Entries(to, from), shared.isUnchanged)
	all := findings{undecided: c.otherProtocols()}
	if most := options.MostNames; most > 0 && len(entries) > most {
		entries = entries[:most]
		all.undecided = append(all.undecided, route.Undecided{
			Block: c.roots[after], Reason: fmt.Sprintf("requests were followed for only the first %d names that may change; nginxgen diff follows all", most),
		})
	}
	for _, found := range parallel.Spans(len(entries), entriesAtOnce, func(first, end int) findings {
		s := shared
		s.recent = map[fold]bool{}
		s.routers = []*route.Router{from.Copy(), to.Copy()}
		pool.With(func(e *traffic.Explorer) {
			s.Explorer = e
			for i := first; i < end && ctx.Err() == nil; i++ {
				s.searchEntry(entries[i])
			}
		})
		return s.findings
	}) {
		all.merge(found)
	}
	return all
}

// A pairing is what takes a request on each side.
type pairing struct {
	servers  [2]*model.Block
	settings [2]string
	host     string
	// These are as in route.Arrival.
	byName, isPlain [2]bool
}

func (s *search) pairingOf(region traffic.Region) pairing {
	probe := region.Probe()
	p := pairing{host: probe.Values[route.Host]}
	for side, router := range s.routers {
		a := router.Arrival(probe)
		p.servers[side], p.settings[side], p.byName[side], p.isPlain[side] = a.Server, s.settings[a.Socket], a.ByName, a.IsPlain
	}
	return p
}

func (s *search) mayDiffer(p pairing) bool {
	return p.settings[before] != p.settings[after] || !s.areAlike(p.servers, s.reach)
}

// isUnchanged reports whether an entry is for one name, whose servers are alike on both sides.
func (s *search) isUnchanged(entry traffic.Entry) bool {
	return entry.Name != "" && !slices.ContainsFunc(entry.Regions, func(r traffic.Region) bool { return s.mayDiffer(s.pairingOf(r)) })
}

func (s *search) searchEntry(entry traffic.Entry) {
	// Two addresses with the same servers need one search, unless clients are told apart.
	done := map[pairing]bool{}
	for _, whole := range entry.Regions {
		regions, undecided := s.ByServer(whole, s.routers...)
		s.cannotDecide(undecided)
		for _, region := range regions {
			if p := s.pairingOf(region); !done[p] && s.mayDiffer(p) {
				done[p] = !s.searchByPrecedent(region, p)
			}
		}
	}
}

// searchRegion notes what changes in a region, and reports whether any walk asked for the client.
func (s *search) searchRegion(region traffic.Region) (asksClient bool) {
	for class := range s.Classes(region, s.routers...) {
		s.cannotDecide(class.Undecided)
		if slices.ContainsFunc(class.Cases, func(c route.Case) bool { return leavesOut(c) && !s.joinsKnownFold(c) }) {
			asksClient = s.searchRegion(class.Strict()) || asksClient
			continue
		}
		for _, c := range class.Cases {
			if !leavesOut(c) {
				s.compareCase(class, c)
			}
		}
		asksClient = asksClient || class.Asks(route.Client)
	}
	return asksClient
}

// leavesOut reports whether a case stands for several answers from the disk, which may change.
func leavesOut(c route.Case) bool {
	from, to := c.Answers[before], c.Answers[after]
	return (from.Files != "" || to.Files != "") && (from.Files != to.Files || !sameForm(from, to))
}

func (s *search) compareCase(class traffic.Class, c route.Case) {
	from, to := c.Answers[before], c.Answers[after]
	doubt := func(reason string) {
		s.cannotDecide(&route.Undecided{Block: cmp.Or(to.Location, to.Server, from.Server), Reason: reason})
	}
	s.cannotDecide(cmp.Or(to.Undecided, from.Undecided))
	for _, name := range slices.Concat(from.Unknowns, to.Unknowns) {
		if s.reach.words[name] {
			doubt("$" + name + " may have changed, and only the live system knows its value")
		}
	}
	if only := slices.Concat(without(to.Opaque, from.Opaque), without(from.Opaque, to.Opaque)); only != nil && to.Server != nil && from.Server != nil && sameForm(from, to) {
		name, _, _ := strings.Cut(only[0], " ")
		s.cannotDecide(&route.Undecided{Block: to.Server, Reason: "what " + name + " does is not followed"})
	}
	agrees := func(c route.Case) bool { return sameText(c.Answers[before], c.Answers[after]) }
	switch {
	case sameForm(from, to) || from.Kind == routing.Undecided || to.Kind == routing.Undecided:
	case c.IsGuess && slices.ContainsFunc(class.Cases, agrees):
		doubt("whether a request changes depends on a value that only the live system knows")
	case !agrees(c):
		s.found(class.Region, class.Probe(), c)
	case !s.findVariation(class.Region, from, to):
		doubt("it builds its answer in another way, and no request was found that shows it")
	}
}

// findVariation looks for a request that tells two answers apart, where the class's own does not.
// It is also settled if there can be none.
func (s *search) findVariation(region traffic.Region, from, to *route.Answer) (settled bool) {
	if probe := region.Probe(); s.HasOnePath(region) {
		probe.PathFixed = true
		cases, complete := route.Trace(probe, s.routers...)
		if complete && !slices.ContainsFunc(cases, func(c route.Case) bool {
			return !sameForm(c.Answers[before], c.Answers[after]) && sameText(c.Answers[before], c.Answers[after])
		}) {
			return true
		}
	}
	var dimensions []route.Dimension
	for _, v := range slices.Concat(from.Sent, to.Sent, []route.Value{from.Destination, to.Destination}) {
		dimensions = append(dimensions, v.Dimensions...)
	}
	slices.Sort(dimensions)
	for _, probe := range s.Variations(region, slices.Compact(dimensions)) {
		cases, _ := route.Trace(probe, s.routers...)
		for _, c := range cases {
			if !c.IsGuess && !sameText(c.Answers[before], c.Answers[after]) {
				s.found(region, probe, c)
				return true
			}
		}
	}
	return false
}

func without[T comparable](list, others []T) (rest []T) {
	for _, each := range list {
		if !slices.Contains(others, each) {
			rest = append(rest, each)
		}
	}
	return rest
}
