package route

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/directive"
	"github.com/nginxgen/nginxgen/internal/known"
	"github.com/nginxgen/nginxgen/internal/model"
	"github.com/nginxgen/nginxgen/routing"
)

// run follows the request from its arrival.
func (w *walk) run() routing.Outcome {
	sockets := w.candidates()
	if len(sockets) == 0 {
		return routing.Outcome{Kind: routing.Refused, Text: "no server listens on port " + w.port}
	}
	socket := sockets[0]
	listen := socket.Default()
	w.took(listen.Server, cmp.Or(listen.Directive, &directive.Directive{Name: "listen"}), "%s", socket.Address)
	for _, other := range sockets[1:] {
		if server := w.serverOn(other).server; server != w.serverOn(socket).server {
			l := other.Default()
			w.passed(l.Server, cmp.Or(l.Directive, &directive.Directive{Name: "listen"}), "%s: a request to this address would go to the server %q", other.Address, title(server))
		}
	}
	w.server, w.block = listen.Server, listen.Server
	_, isTLS := socket.TLS()
	isTLS = isTLS || w.server.Effective("ssl").Arg(0) == "on"
	if !isTLS && w.scheme == "https" {
		w.server = nil
		return routing.Outcome{Kind: routing.Refused, Text: socket.Address.String() + " does not speak TLS"}
	}
	path, query, _ := strings.Cut(w.target, "?")
	uri, valid := normalize(path, w.server.Effective("merge_slashes").Arg(0) != "off")
	if !valid {
		return w.finish(response(400, "the path is malformed, or climbs above /"), w.server.Directive)
	}
	w.uri, w.args = certain(uri), certain(query)

	chosen := w.serverOn(socket)
	if chosen.server == nil {
		return w.undecided(listen.Server.Directive, "a regex of a server name")
	}
	w.server, w.block = chosen.server, chosen.server
	w.took(w.server, w.server.Directive, "%s: %s", title(w.server), chosen.why)
	if chosen.regex.Kind == directive.Regex {
		w.match(chosen.regex, certain(w.host)) // for its captures
	}
	if isTLS && w.scheme == "http" {
		return w.respond(497, "plain HTTP was sent to a port for TLS", w.server.Directive)
	}
	return w.fromServer()
}

// candidates returns the sockets that the request may arrive at, the likeliest
// first: one that has a server of its name, on any IPv4 address.
func (w *walk) candidates() []*model.Socket {
	sockets := slices.DeleteFunc(slices.Clone(w.sockets), func(s *model.Socket) bool { return s.Protocol != known.HTTP || s.UDP || s.Port != w.port })
	if !w.address.IsValid() {
		rank := func(s *model.Socket) int {
			rank := 0
			for _, drawback := range []bool{!w.serverOn(s).byName, s.Host != "*", s.Host != "[::]"} {
				if rank *= 2; drawback {
					rank++
				}
			}
			return rank
		}
		slices.SortStableFunc(sockets, func(a, b *model.Socket) int { return rank(a) - rank(b) })
		return sockets
	}
	wildcard := map[bool]string{true: "*", false: "[::]"}[w.address.Is4()]
	for _, takes := range []func(*model.Socket) bool{
		func(s *model.Socket) bool { ip, _ := s.IP(); return ip == w.address },
		func(s *model.Socket) bool { return s.Host == "localhost" && w.address.IsLoopback() },
		func(s *model.Socket) bool { return s.Host == wildcard },
		func(s *model.Socket) bool {
			return slices.ContainsFunc(s.Listens, func(l model.Listen) bool { return l.Has("ipv6only=off") })
		},
	} {
		if i := slices.IndexFunc(sockets, takes); i >= 0 {
			return sockets[i : i+1]
		}
	}
	return nil
}

// A choice is the server that a name picks. Its server is nil if that is not known.
type choice struct {
	server *model.Block
	why    string
	byName bool
	regex  directive.Match
}

func (w *walk) serverOn(socket *model.Socket) choice {
	names := names[*model.Block]{}
	type regexName struct {
		directive.Match
		server *model.Block
	}
	var regexes []regexName
	for _, l := range socket.Listens {
		for d := range l.Server.All("server_name") {
			for _, name := range d.Args {
				if pattern, isRegex := strings.CutPrefix(name, "~"); isRegex {
					regexes = append(regexes, regexName{directive.Match{Kind: directive.Regex, Pattern: pattern, Caseless: pattern != strings.ToLower(pattern)}, l.Server})
				} else {
					names.add(name, l.Server)
				}
			}
		}
	}
	if found, ok := names.find(w.host); ok && found.written == w.host {
		return choice{server: found.value, why: "it has the exact name " + w.host, byName: true}
	} else if ok {
		return choice{server: found.value, why: fmt.Sprintf("no name is exact, and %s is the best wildcard", found.written), byName: true}
	}
	for _, name := range regexes {
		switch matched, decided := w.test(name.Match, w.host); {
		case !decided:
			return choice{}
		case matched != nil:
			return choice{name.server, fmt.Sprintf("no name or wildcard fits, and ~%s is the first regex that does", name.Pattern), true, name.Match}
		}
	}
	if l := socket.Default(); l.Sets(directive.DefaultServer) {
		return choice{server: l.Server, why: "no name fits, and it is marked as the default server"}
	}
	return choice{server: socket.Listens[0].Server, why: "no name fits, and it is the first server on this address"}
}

// names is a table of host names and wildcards, as for servers and for maps.
type names[T any] map[string]named[T]

type named[T any] struct {
	written string
	value   T
}

// add ignores a name that conflicts with an earlier one, as nginx does.
func (n names[T]) add(name string, v T) {
	name = strings.ToLower(name)
	entry := named[T]{name, v}
	keys := []string{name}
	if domain, both := strings.CutPrefix(name, "."); both {
		keys = []string{domain, "*." + domain}
	}
	for i, key := range keys {
		if _, taken := n[key]; taken {
			if i > 0 {
				n[keys[0]] = named[T]{} // nginx has claimed it by now, and leaves it empty
			}
			return
		}
		n[key] = entry
	}
}

// find tries the exact name, then the longest *.suffix, then the longest prefix.*.
func (n names[T]) find(host string) (named[T], bool) {
	keys := []string{host}
	for i := range len(host) {
		if host[i] == '.' {
			keys = append(keys, "*"+host[i:])
		}
	}
	for i := len(host) - 1; i > 0; i-- {
		if host[i] == '.' {
			keys = append(keys, host[:i]+".*")
		}
	}
	for _, key := range keys {
		if entry := n[key]; entry.written != "" {
			return entry, true
		}
	}
	return named[T]{}, false
}
