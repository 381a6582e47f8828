package traffic

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/route"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
)

// An Entry is the requests for one name, on one port and in one scheme, with a region for each
// address that listens there. Its Name is "" for all the names that no server has exactly.
type Entry struct {
	Name    string
	Regions []Region
}

// Entries returns entries that together hold every request which any of the routers takes.
func Entries(routers ...*route.Router) (entries []Entry) {
	type door struct{ name, port, scheme string }
	numbers := map[door]int{}
	for _, sockets := range socketsByPort(routers) {
		schemes := []string{"http"}
		if slices.ContainsFunc(sockets, (*model.Socket).SpeaksTLS) {
			schemes = []string{"https", "http"}
		}
		for _, listener := range addressesOf(sockets) {
			for _, name := range namesAt(listener, sockets) {
				for _, scheme := range schemes {
					d := door{name, listener.Port, scheme}
					if _, seen := numbers[d]; !seen {
						numbers[d], entries = len(entries), append(entries, Entry{Name: name})
					}
					entries[numbers[d]].Regions = append(entries[numbers[d]].Regions, regionAt(listener, scheme, name))
				}
			}
		}
	}
	return entries
}

func socketsByPort(routers []*route.Router) (byPort [][]*model.Socket) {
	numbers := map[string]int{}
	for _, r := range routers {
		for _, s := range r.Sockets() {
			if _, seen := numbers[s.Port]; !seen {
				numbers[s.Port], byPort = len(byPort), append(byPort, nil)
			}
			byPort[numbers[s.Port]] = append(byPort[numbers[s.Port]], s)
		}
	}
	return byPort
}

// addressesOf returns each once, with any IPv4 address first, since that makes the plainest example.
func addressesOf(sockets []*model.Socket) (addresses []model.Address) {
	for _, s := range sockets {
		addresses = append(addresses, s.Address)
	}
	slices.SortFunc(addresses, func(a, b model.Address) int { return cmp.Compare(a.Host, b.Host) })
	return slices.Compact(addresses)
}

// namesAt returns the exact names that may matter at a listener, and then "". On one side, its
// requests may fall to the socket for any address.
func namesAt(listener model.Address, sockets []*model.Socket) (names []string) {
	seen := map[string]bool{}
	for _, s := range sockets {
		if s.Address != listener && s.Host != "*" && s.Host != "[::]" {
			continue
		}
		for _, name := range s.Names() {
			if key := model.NameKeys(name.Text)[0]; !seen[key] && route.IsHost(key) && !strings.ContainsAny(key, "*~$") {
				seen[key], names = true, append(names, key)
			}
		}
	}
	return append(names, "")
}

func regionAt(listener model.Address, scheme, name string) Region {
	probe := route.Probe{Listener: listener, Scheme: scheme, HostVaries: name == "", Values: map[route.Dimension]string{}}
	for _, dimension := range []route.Dimension{route.Target, route.Host, route.Method, route.Client} {
		probe.Values[dimension] = universeOf(dimension, probe).example
	}
	probe.Values[route.Host] = cmp.Or(name, probe.Values[route.Host])
	return Region{probe: probe}
}

// ByServer splits a region into those whose names pick one server of each router.
func (e *Explorer) ByServer(r Region, routers ...*route.Router) (regions []Region, undecided *route.Undecided) {
	if !r.probe.HostVaries {
		return []Region{r}, nil
	}
	r.probe.ArrivalOnly = true
	for c := range e.explore(r, routers, func(t route.Test) bool { return t.Dimension == route.Host && t.Block == nil }) {
		c.budget, c.probe.ArrivalOnly = nil, false // each server has a budget of its own
		regions, undecided = append(regions, c.Region), cmp.Or(undecided, c.Undecided)
	}
	return regions, undecided
}
