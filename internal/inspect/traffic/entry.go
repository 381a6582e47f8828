package traffic

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/route"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/pcre"
)

// An Entry is the requests that one server name takes, on one port and in one scheme, with a region
// for each address that listens there.
type Entry struct {
	// Name is as it is written, or Others, or NoHost.
	Name    string
	Regions []Region
}

// Others stands for all the hosts that no name takes, and NoHost for a request without one.
const Others, NoHost = "", `""`

// Entries returns entries that together hold every request which any of the routers takes.
func Entries(routers ...*route.Router) (entries []Entry) {
	type door struct{ name, port, scheme string }
	numbers := map[door]int{}
	for _, sockets := range socketsByPort(routers) {
		schemes := []string{"http"}
		if slices.ContainsFunc(sockets, (*model.Socket).SpeaksTLS) {
			schemes = []string{"https", "http"}
		}
		keepsSlashes := slices.ContainsFunc(sockets, func(s *model.Socket) bool {
			return slices.ContainsFunc(s.Listens, func(l model.Listen) bool { return l.Server.Is("merge_slashes", "off") })
		})
		for _, listener := range addressesOf(sockets) {
			for _, name := range namesAt(listener, sockets) {
				for _, scheme := range schemes {
					d := door{name, listener.Port, scheme}
					if _, seen := numbers[d]; !seen {
						numbers[d], entries = len(entries), append(entries, Entry{Name: name})
					}
					region := regionAt(listener, scheme, name)
					region.keepsSlashes = keepsSlashes
					entries[numbers[d]].Regions = append(entries[numbers[d]].Regions, region)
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
		if _, takesIPv4 := s.With("ipv6only=off"); takesIPv4 {
			addresses = append(addresses, model.Address{Host: "*", Port: s.Port})
		}
	}
	slices.SortFunc(addresses, func(a, b model.Address) int { return cmp.Compare(a.Host, b.Host) })
	return slices.Compact(addresses)
}

func isPattern(name string) bool {
	return strings.HasPrefix(name, "~") || strings.HasPrefix(name, ".") || strings.Contains(name, "*")
}

// namesAt returns the names that may matter at a listener. On one side, its requests may fall to the
// socket for any address.
func namesAt(listener model.Address, sockets []*model.Socket) (names []string) {
	seen := map[string]bool{}
	add := func(name string) {
		if !seen[name] {
			seen[name], names = true, append(names, name)
		}
	}
	for _, s := range sockets {
		if s.Address != listener && s.Host != "*" && s.Host != "[::]" {
			continue
		}
		for _, name := range s.Names() {
			key := model.NameKeys(name.Text)[0]
			if route.IsHost(key) && !isPattern(key) && key != "$hostname" {
				add(key)
			}
			if strings.HasPrefix(name.Text, "~") {
				add(name.Text)
			} else if isPattern(name.Text) {
				add(strings.ToLower(name.Text))
			}
		}
		if slices.ContainsFunc(s.Listens, func(l model.Listen) bool {
			if l.Server == s.Default().Server {
				return testsHostHeader(l.Server)
			}
			return l.Server.HasEmptyName()
		}) {
			add(NoHost)
		}
	}
	return append(names, Others)
}

// testsHostHeader reports whether a server may tell a request without a host from one that no name takes.
func testsHostHeader(server *model.Block) bool {
	for condition := range server.Each(known.ServerIf | known.LocationIf) {
		if c, err := model.ParseCondition(condition.Args); err == nil && c.Variable == "http_host" {
			return true
		}
	}
	return false
}

func regionAt(listener model.Address, scheme, name string) Region {
	probe := route.Probe{Listener: listener, Scheme: scheme, Values: map[route.Dimension]string{}}
	switch {
	case name == NoHost:
		probe.Values[host()] = ""
	case name == Others:
		probe.HostVaries = true
	case strings.HasPrefix(name, "~"):
		probe.HostVaries, probe.Named = true, name
		probe.Values[host()] = strings.ToLower(cmp.Or(pcre.Examples(name[1:], 1)...))
	case isPattern(name):
		keys := model.NameKeys(name)
		probe.HostVaries, probe.Named = true, name
		probe.Values[host()] = strings.ReplaceAll(keys[len(keys)-1], "*", "a")
	default:
		probe.Values[host()] = name
	}
	return Region{probe: probe}
}

// Rivals returns the wildcards and the regexes that may take a host on one socket and not on the other.
func Rivals(a, b *model.Socket) (rivals []string) {
	var lists [2][]string
	sides := map[string]int{} // a bit for each socket that has the name
	for i, s := range []*model.Socket{a, b} {
		if s == nil {
			continue
		}
		for _, name := range s.Names() {
			if isPattern(name.Text) && sides[name.Text]&(1<<i) == 0 {
				lists[i] = append(lists[i], name.Text)
				sides[name.Text] |= 1 << i
			}
		}
	}
	for i, list := range lists {
		lists[i] = nil
		for _, name := range list {
			if sides[name] != 0b11 {
				rivals = append(rivals, name)
			} else if strings.HasPrefix(name, "~") {
				lists[i] = append(lists[i], name)
			}
		}
	}
	for i, name := range lists[0] {
		if name != lists[1][i] { // the first regex that matches wins
			rivals = append(rivals, name)
		}
	}
	return rivals
}

func (e *Explorer) mayShareHosts(own *pcre.Outline, rival string, r Region) bool {
	q := e.Of(route.HostsOf(rival))
	if q.Err != nil {
		return true
	}
	s := e.split(e.whole(universe{patternOf(host(), r), r.probe.Usual(host())}), route.Test{Dimension: host(), Question: q})
	return s.err != nil || slices.ContainsFunc(s.parts, func(p *part) bool { return q.Label(p.Example) != 0 && own.MayMeet(p.Subject("", 0)) })
}

// ByServer splits a region into those whose hosts pick one server of each router. It leaves out the
// hosts that another entry has, as far as it meets them. A name that is no rival takes the same hosts
// on every side, so no region needs to be split by it in advance.
func (e *Explorer) ByServer(r Region, rivals []string, routers ...*route.Router) (regions []Region, undecided *route.Undecided) {
	if !r.probe.HostVaries {
		return []Region{r}, nil
	}
	namesOf := func(r Region) (names []string) {
		for _, router := range routers {
			names = append(names, router.Arrival(r.Probe()).Name)
		}
		return names
	}
	isOwn := func(name string) bool { return name == r.probe.Named }
	if r.probe.Named != "" && !slices.Contains(rivals, r.probe.Named) && rivals != nil {
		own := pcre.OutlineOf(route.PatternOf(route.HostsOf(r.probe.Named)))
		rivals = slices.DeleteFunc(slices.Clone(rivals), func(rival string) bool { return !e.mayShareHosts(&own, rival, r) })
	}
	if len(rivals) == 0 && route.IsHost(r.probe.Of(route.Host)) && !slices.ContainsFunc(namesOf(r), func(name string) bool { return !isOwn(name) }) {
		return []Region{r}, nil
	}
	s, all := e.newSearch(), r
	all.probe.Named, all.probe.Values = "", nil
	for pending := []Region{all}; len(pending) > 0; pending = pending[1:] {
		region, names := pending[0], namesOf(pending[0])
		for _, name := range slices.Concat([]string{r.probe.Named}, names, rivals) {
			if name == "" {
				continue
			}
			q := e.Of(route.HostsOf(name))
			if probe := region.Probe(); name == "."+probe.Of(route.Host) && !isOwn(name) {
				q = e.Of(route.HostsOf(name[1:]))
			}
			others, err := []Region(nil), q.Err
			if err == nil {
				others, err = s.narrow(&region, route.Test{Dimension: host(), Question: q})
			}
			if err != nil || s.spent > fullBudget {
				return regions, &route.Undecided{Reason: "the server name " + name + " is too hard to follow"}
			}
			pending = append(pending, others...)
			if probe := region.Probe(); isOwn(name) && q.Label(probe.Of(route.Host)) == 0 {
				break
			}
		}
		if slices.ContainsFunc(names, isOwn) {
			region.probe.Named = r.probe.Named
			regions = append(regions, region)
		}
	}
	return regions, nil
}
