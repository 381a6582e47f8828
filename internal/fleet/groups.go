package fleet

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/routing"
)

// Groups keeps one difference for all the hosts that change alike. It is safe for concurrent use.
type Groups struct {
	mu         sync.Mutex
	byLikeness map[[sha256.Size]byte]*routing.Difference
	compared   int
	failed     []string
}

// Add notes a host's difference, which is nil if it has no nginx or has failed.
func (g *Groups) Add(host string, d *routing.Difference, err error) {
	var key [sha256.Size]byte
	if d != nil && !d.IsEmpty() {
		key = likeness(host, d)
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if err != nil {
		g.failed = append(g.failed, host)
	}
	if d == nil {
		return
	}
	g.compared++
	if d.IsEmpty() {
		return
	}
	if g.byLikeness == nil {
		g.byLikeness = map[[sha256.Size]byte]*routing.Difference{}
	}
	hosts := cmp.Or(g.byLikeness[key], d).Hosts
	i, _ := slices.BinarySearch(hosts, host)
	if i == 0 { // so that the example does not depend on timing
		g.byLikeness[key] = d
	}
	g.byLikeness[key].Hosts = slices.Insert(hosts, i, host)
}

// likeness is equal for differences that are the same, but for positions and each host's own name.
func likeness(host string, d *routing.Difference) [sha256.Size]byte {
	var lines []string
	for _, c := range d.Directives {
		lines = append(lines, fmt.Sprint(c.Block, c.Within, c.Action, c.Text))
	}
	for _, r := range d.Requests {
		r.Address, r.Before.Position, r.After.Position = "", diag.Position{}, diag.Position{}
		r.Before.Access, r.After.Access = nil, nil
		whole, _ := json.Marshal(r)
		lines = append(lines, string(whole))
	}
	for _, u := range d.Undecided {
		lines = append(lines, fmt.Sprint(u.Block, u.Within, u.Reason))
	}
	short, _, _ := strings.Cut(host, ".")
	mask := strings.NewReplacer(host, "\x00", short+".", "\x01.")
	for i, line := range lines {
		lines[i] = mask.Replace(line)
	}
	slices.Sort(lines)
	return sha256.Sum256([]byte(strings.Join(lines, "\n")))
}

// Hosts counts those that were compared, and names those that failed.
func (g *Groups) Hosts() (compared int, failed []string) {
	return g.compared, slices.Sorted(slices.Values(g.failed))
}

// Changes returns one for each group: first those that open a request, and then the largest.
func (g *Groups) Changes() []routing.Difference {
	changes := []routing.Difference{}
	for d := range maps.Values(g.byLikeness) {
		changes = append(changes, *d)
	}
	opens := func(d routing.Difference) int {
		if len(d.Requests) > 0 && d.Requests[0].Effect == routing.Opened {
			return 1
		}
		return 0
	}
	slices.SortFunc(changes, func(a, b routing.Difference) int {
		return cmp.Or(opens(b)-opens(a), len(b.Hosts)-len(a.Hosts), cmp.Compare(a.Hosts[0], b.Hosts[0]))
	})
	return changes
}
