package route

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/pcre"
)

// A choice is the server that a name picks, and why. If that is not known, its
// server is nil, and why says what it depends on.
type choice struct {
	server *model.Block
	why    string
	byName bool
	regex  model.Match
}

func (r *Router) serverOn(socket *model.Socket, host string) choice {
	names := r.namesOn(socket)
	found, ok := names.plain.find(host)
	switch _, hasHostname := names.plain["$hostname"]; {
	case ok && found.written == host:
		return choice{server: found.value, why: "it has the exact name " + host, byName: true}
	case hasHostname && len(socket.Listens) > 1:
		return choice{why: "the server name $hostname"}
	case ok:
		return choice{server: found.value, why: fmt.Sprintf("no name is exact, and %s is the best wildcard", found.written), byName: true}
	}
	for _, name := range names.regexes {
		switch matched, decided := r.test(name.Match, host); {
		case !decided:
			return choice{why: "a server name, " + unmatchable}
		case matched != nil:
			return choice{name.server, fmt.Sprintf("no name or wildcard fits, and ~%s is the first regex that does", name.Pattern), true, name.Match}
		}
	}
	if l := names.byDefault; l.Sets(model.DefaultServer) {
		return choice{server: l.Server, why: "no name fits " + host + ", and this is the default server"}
	}
	return choice{server: socket.Listens[0].Server, why: "no name fits " + host + ", and this is the first server on the address"}
}

// serverNames are the names of the servers on one socket, and what else it takes a pass over
// all of them to know.
type serverNames struct {
	byDefault, proxyProtocol model.Listen
	speaksTLS                bool
	plain                    names[*model.Block]
	regexes                  []regexName
	// listens holds the first of each server.
	listens map[*model.Block]model.Listen
}

type regexName struct {
	model.Match
	server *model.Block
}

func (r *Router) namesOn(socket *model.Socket) *serverNames {
	if n := r.names[socket]; n != nil {
		return n
	}
	n := &serverNames{plain: names[*model.Block]{}, byDefault: socket.Default(), speaksTLS: socket.SpeaksTLS()}
	n.proxyProtocol, _ = socket.With("proxy_protocol")
	n.listens = make(map[*model.Block]model.Listen, len(socket.Listens))
	for _, l := range slices.Backward(socket.Listens) {
		n.listens[l.Server] = l
	}
	for _, name := range socket.Names() {
		if regex, isRegex := name.Regex(); isRegex {
			n.regexes = append(n.regexes, regexName{regex, name.Server})
		} else {
			n.plain.add(name.Text, name.Server)
		}
	}
	r.names[socket] = n
	return n
}

// names is a table of host names and wildcards, as for servers and for maps.
type names[T any] map[string]named[T]

type named[T any] struct {
	written string
	value   T
}

// add ignores a name that conflicts with an earlier one, as nginx does.
func (n names[T]) add(name string, v T) {
	entry, keys := named[T]{strings.ToLower(name), v}, model.NameKeys(name)
	for i, key := range keys {
		if _, taken := n[key]; taken {
			if i > 0 {
				n[keys[0]] = named[T]{} // nginx has already added the first key, and leaves it with no value
			}
			return
		}
		n[key] = entry
	}
}

// find tries the exact name, then the longest *.suffix, then the longest prefix.*.
func (n names[T]) find(host string) (named[T], bool) {
	if entry := n[host]; entry.written != "" {
		return entry, true
	}
	var keys []string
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

// namePatterns returns the regexes for the hosts that a name or a wildcard takes.
func namePatterns(name string) (patterns []pcre.Pattern) {
	for _, key := range model.NameKeys(name) {
		pattern := strings.ReplaceAll(regexp.QuoteMeta(key), `\*`, ".*")
		patterns = append(patterns, pcre.Pattern{Text: "^" + pattern + "$", Caseless: true})
	}
	return patterns
}

// askName notes what serverOn asks of a host that varies. The exact names are left to the
// caller, who tries each by itself.
func (w *walk) askName(socket *model.Socket) {
	if w.trace == nil || !w.probe.HostVaries || w.probe.Anonymous {
		return
	}
	host, names := w.hostText(), w.namesOn(socket)
	w.ask(host, questionKey{socket: socket}, func() *question {
		var patterns []pcre.Pattern
		for _, key := range slices.Sorted(maps.Keys(names.plain)) {
			if strings.Contains(key, "*") {
				patterns = append(patterns, namePatterns(key)...)
			}
		}
		return newQuestion(patterns...)
	})
	if found, ok := names.plain.find(w.host); ok {
		if found.written == w.host || found.written == "."+w.host {
			w.askAmong(host, w.host)
		}
		return
	}
	for _, name := range names.regexes {
		w.askRegex(host, name.Match)
		if matched, _ := w.test(name.Match, w.host); matched != nil {
			return
		}
	}
}
