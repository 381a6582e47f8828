package diff

import (
	"crypto/sha256"
	"fmt"
	"reflect"

	"github.com/nginxgen/nginxgen/internal/base/parallel"
	"github.com/nginxgen/nginxgen/internal/inspect/route"
	"github.com/nginxgen/nginxgen/internal/inspect/traffic"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// Most sites of a host, and most hosts of a fleet, have one shape and change alike. So only the first
// server of a shape is searched. It leaves a witness for each thing that was found, and every server
// of the shape then needs to be sent only those.

// A witness is a request that shows one finding or one doubt.
type witness struct {
	region traffic.Region
	probe  route.Probe
	shows  string
}

// searchByShape notes what changes in a region. It reports whether any other name for the same
// servers would show the same.
func (s *search) searchByShape(region traffic.Region, p pairing) (holdsForAnyName bool) {
	if s.options.Without&Replaying != 0 || p.servers[before] != nil && !p.isPlain[before] || p.servers[after] != nil && !p.isPlain[after] {
		s.Explore(s.ctx, region, s.routers, s.visit)
		return false
	}
	type shape struct {
		pairing
		servers, outer        [sha256.Size]byte
		isFormer, wasShielded bool
	}
	key := shape{pairing: p, servers: s.shapeOfPair(p.servers), outer: s.outerShape()}
	key.isFormer, key.wasShielded = s.formers[p.servers[after]] == p.servers[before], s.wasShielded(p.servers[after], region.Probe())
	key.pairing.servers = [2]*model.Block{}

	var first *search
	witnesses := parallel.Once(&s.options.Shared.witnesses, key, func() []witness {
		first = s.apart()
		first.Explore(s.ctx, region, s.routers, first.visit)
		return first.witnesses()
	})
	if witnesses != nil && s.replay(region, witnesses) {
		return true
	}
	if first == nil {
		first = s.apart()
		first.Explore(s.ctx, region, s.routers, first.visit)
	}
	s.merge(first.findings)
	return !first.isOwn
}

func (s *search) shapeOfPair(servers [2]*model.Block) [sha256.Size]byte {
	return parallel.Once(s.shapes, servers, func() [sha256.Size]byte {
		var both []*directive.Directive
		for _, server := range servers {
			if server == nil {
				both = append(both, &directive.Directive{Name: "none"})
			} else {
				both = append(both, &directive.Directive{Name: "server", Body: server.Body})
			}
		}
		return sha256.Sum256([]byte(s.shapeOf(both...)))
	})
}

// apart returns a search with findings of its own.
func (s *search) apart() *search {
	other := *s
	other.findings, other.isOwn = newFindings(), false
	return &other
}

// witnesses returns those of all that s has found, or nil if that holds only for its own region.
func (s *search) witnesses() []witness {
	if s.isOwn || s.ctx.Err() != nil {
		return nil
	}
	witnesses := []witness{}
	for _, f := range s.changes {
		witnesses = append(witnesses, f.witness)
	}
	for _, d := range s.doubts {
		witnesses = append(witnesses, d.witness)
	}
	return sortedBy(witnesses, func(w witness) string { return fmt.Sprint(w.probe.Values, w.shows) })
}

// replay sends each witness to a region. It reports false, and notes nothing, if one does not show
// there what it showed before, as when $host has become that very name.
func (s *search) replay(region traffic.Region, witnesses []witness) bool {
	again := s.apart()
	var last *route.Probe
	for _, w := range witnesses {
		// One request often shows several findings.
		if last == nil || !reflect.DeepEqual(*last, w.probe) {
			probe := region.Readdressed(w.probe)
			cases, _ := s.Trace(probe, s.routers...)
			for _, c := range cases {
				again.compareCase(w.region, probe, c)
			}
		}
		if !again.shown[w.shows] {
			return false
		}
		last = &w.probe
	}
	s.merge(again.findings)
	return true
}
