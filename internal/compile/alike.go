package compile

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

// hostGroups keeps one difference for all the hosts that change alike.
type hostGroups struct {
	mu         sync.Mutex
	byLikeness map[[sha256.Size]byte]*routing.Difference
	compared   int
	failed     []string
}

func (g *hostGroups) add(host string, d *routing.Difference, err error) {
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
	if g.compared++; d.IsEmpty() {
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

func (g *hostGroups) comparison() *Comparison {
	result := &Comparison{Changes: []routing.Difference{}, Hosts: g.compared, Failed: slices.Sorted(slices.Values(g.failed))}
	for d := range maps.Values(g.byLikeness) {
		result.Changes = append(result.Changes, *d)
	}
	opens := func(d routing.Difference) int {
		if len(d.Requests) > 0 && d.Requests[0].Effect == routing.Opened {
			return 1
		}
		return 0
	}
	slices.SortFunc(result.Changes, func(a, b routing.Difference) int {
		return cmp.Or(opens(b)-opens(a), len(b.Hosts)-len(a.Hosts), cmp.Compare(a.Hosts[0], b.Hosts[0]))
	})
	return result
}
