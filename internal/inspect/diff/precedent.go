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
	for _, class := range precedent.Classes {
		changes := s.changes
		if s.searchRegion(class.SentTo(region)); s.changes == changes { // this very name is an exception
			return s.searchRegion(region)
		}
	}
	return precedent.AsksClient
}

type scout struct {
	search
	asksClient bool
	// postponed has a class for each of the folds whose example would take a strict search, which is
	// spared if another server has given one by then.
	postponed   []traffic.Region
	isPostponed map[fold]bool
}

// scout returns nil if the region has anything that calls for a search of its own.
func (s *search) scout(region traffic.Region) *traffic.Precedent {
	sc := &scout{search: *s, isPostponed: map[fold]bool{}}
	if sc.findings = (findings{}); !sc.explore(region.Anonymous()) {
		return nil
	}
	var classes []traffic.Region
	for _, best := range sortedBy(slices.Collect(maps.Values(sc.folds)), func(f *finding) string { return fmt.Sprint(f.example) }) {
		classes = append(classes, best.class)
	}
	return &traffic.Precedent{Classes: append(classes, sc.postponed...), AsksClient: sc.asksClient}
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
				if f := sc.foldOf(from, to); !sc.isPostponed[f] {
					sc.isPostponed[f], sc.postponed = true, append(sc.postponed, class.Region)
				}
			case !sameForm(from, to) && sameText(from, to):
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
