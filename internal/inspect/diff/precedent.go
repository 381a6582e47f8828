package diff

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/route"
	"github.com/nginxgen/nginxgen/internal/inspect/traffic"
)

// The names of one server nearly always change alike, and so do the hosts of a fleet. So a scout
// explores a pair of servers once, for no name in particular, and notes one class for each change.
// Each name on each host then needs to follow only those.

// searchByPrecedent is searchRegion, by the shorter way where there is one.
func (s *search) searchByPrecedent(region traffic.Region, p pairing) (asksClient bool) {
	if !p.isPlain[before] || !p.isPlain[after] {
		return s.searchRegion(region)
	}
	probe, whole := region.Probe(), s.fingerprint()
	isIPv6 := strings.HasPrefix(probe.Listener.Host, "[")
	key := fmt.Sprintln(whole.sum, whole.numbers[p.servers[before]], whole.numbers[p.servers[after]], p.settings, p.byName, probe.Scheme, probe.Listener.Port, isIPv6)
	precedent := s.Precedent(key, func() *traffic.Precedent { return s.scout(region) })
	if precedent == nil {
		return s.searchRegion(region)
	}
	for _, witness := range precedent.Witnesses {
		clear(s.recent)
		s.searchRegion(witness.SentTo(region))
		// A witness may show nothing for this name, as when $host has become that very name. Other
		// classes of its fold may still change.
		if !slices.ContainsFunc(slices.Collect(maps.Keys(s.recent)), func(f fold) bool { return f.label() == witness.Shows }) {
			return s.searchRegion(region)
		}
	}
	return precedent.AsksClient
}

type scout struct {
	search
	asksClient bool
	// postponed are the witnesses that depend on the disk. The scout does not follow them that far,
	// since by the time they are used, another server has often given their fold an example.
	postponed []traffic.Witness
	// served holds their folds, once one of them has a witness that is more than an error.
	served map[fold]bool
}

// scout returns nil if the region has anything that calls for a search of its own.
func (s *search) scout(region traffic.Region) *traffic.Precedent {
	sc := &scout{search: *s, served: map[fold]bool{}}
	sc.findings = (findings{recent: map[fold]bool{}})
	if !sc.explore(region.Anonymous()) {
		return nil
	}
	var witnesses []traffic.Witness
	for _, f := range sortedBy(slices.Collect(maps.Keys(sc.folds)), func(f fold) string { return fmt.Sprint(sc.folds[f].example, f.label()) }) {
		witnesses = append(witnesses, traffic.Witness{Region: sc.folds[f].class, Shows: f.label()})
	}
	return &traffic.Precedent{Witnesses: append(witnesses, sc.postponed...), AsksClient: sc.asksClient}
}

func (sc *scout) explore(region traffic.Region) (ok bool) {
	for class := range sc.Classes(region, sc.routers...) {
		if class.Undecided != nil || class.Asks(route.Host) {
			return false
		}
		sc.asksClient = sc.asksClient || class.Asks(route.Client)
		if slices.ContainsFunc(class.Cases, func(c route.Case) bool { return leavesOut(c) && !isSureToChange(c) }) {
			if !sc.explore(class.Strict()) {
				return false
			}
			continue
		}
		for _, c := range class.Cases {
			switch from, to := c.Answers[before], c.Answers[after]; {
			case leavesOut(c):
				if f := sc.foldOf(from, to); !sc.served[f] {
					sc.served[f] = traffic.Serves(from) || traffic.Serves(to)
					sc.postponed = append(sc.postponed, traffic.Witness{Region: class.Region, Shows: f.label()})
				}
			case !sameForm(from, to) && (sameText(from, to) || effectMayDependOnName(from, to)):
				return false
			default:
				sc.compareCase(class, c)
			}
		}
		if len(sc.undecided) > 0 {
			return false
		}
	}
	return true
}

// effectMayDependOnName reports whether two answers differ in a way that some name could undo, as
// /srv/$host and /srv/a.test do.
func effectMayDependOnName(from, to *route.Answer) bool {
	usesName := func(a *route.Answer) bool { return slices.Contains(a.Destination.Dimensions, route.Host) }
	return usesName(from) != usesName(to) && from.Kind == to.Kind && from.Status == to.Status ||
		from.Passwords != nil && to.Passwords != nil && !slices.Equal(from.Passwords, to.Passwords)
}
