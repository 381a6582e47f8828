package route

import (
	"regexp"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/pcre"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// A choice is the server that a host picks. If that is not known, its server is nil.
type choice struct {
	server *model.Block
	host   string
	// name is the one that took the host, as it is written, and regex is set if it is one. Without a
	// name, the server is the default.
	name  string
	regex model.Match
	// why is set where it does not follow from the name.
	why string
}

func (c choice) String() string {
	switch {
	case c.server == nil:
		return c.why
	case c.name == "":
		return "no name fits " + c.host + ", and this is " + c.why
	case c.regex.Kind == model.Regex:
		return "no name or wildcard fits, and " + c.name + " is the first regex that does"
	case c.name == c.host:
		return "it has the exact name " + c.host
	}
	return "no name is exact, and " + c.name + " is the best wildcard"
}

func (r *Router) serverOn(socket *model.Socket, host string) choice {
	names := r.namesOn(socket)
	found, ok := names.plain.find(host)
	switch _, hasHostname := names.plain["$hostname"]; {
	case host == "" && names.nameless != nil:
		return choice{server: names.nameless, name: `""`}
	case hasHostname && len(socket.Listens) > 1 && found.written != host:
		return choice{why: "the server name $hostname"}
	case ok:
		return choice{server: found.value, host: host, name: found.written}
	}
	type search struct {
		*model.Socket
		host string
	}
	if len(names.regexes) > 0 && host != "" {
		if chosen := prepare(r, search{socket, host}, func() choice { return r.serverByRegex(names, host) }); chosen != (choice{}) {
			return chosen
		}
	}
	if l := names.byDefault; l.Sets(model.DefaultServer) {
		return choice{server: l.Server, host: host, why: "the default server"}
	}
	return choice{server: socket.Listens[0].Server, host: host, why: "the first server on the address"}
}

// serverByRegex returns the zero choice if no regex takes the host.
func (r *Router) serverByRegex(names *serverNames, host string) choice {
	i := r.firstMatch(names.regexes, host)
	if i < 0 {
		return choice{}
	}
	regex := names.regexes[i].match
	if _, decided := r.test(regex, host); !decided {
		return choice{why: "a server name, " + unmatchable}
	}
	return choice{server: names.serverOf[i], name: "~" + regex.Pattern, regex: regex}
}

// serverNames are the names of the servers on one socket, and what else it takes a pass over
// all of them to know.
type serverNames struct {
	byDefault, proxyProtocol model.Listen
	speaksTLS, takesIPv4     bool
	// options are those of the socket that bear on every request.
	options []setting
	plain   names[*model.Block]
	// serverOf has the server of each of the regexes.
	regexes  []*Row
	serverOf []*model.Block
	// nameless is the server that takes a request without Host, or nil.
	nameless *model.Block
	// listens holds the first of each server.
	listens map[*model.Block]model.Listen
}

func (r *Router) namesOn(socket *model.Socket) *serverNames {
	return prepare(r, socket, func() *serverNames {
		n := &serverNames{plain: names[*model.Block]{}, byDefault: socket.Default(), speaksTLS: socket.SpeaksTLS()}
		n.proxyProtocol, _ = socket.With("proxy_protocol")
		_, n.takesIPv4 = socket.With("ipv6only=off")
		for _, option := range []string{"http2", "spdy", "proxy_protocol"} {
			if l, has := socket.With(option); has {
				// This is the same as the directive that has since taken the place of the option.
				s, _ := r.newSetting(option, []*directive.Directive{{Name: option, Args: []string{"on"}}})
				s.Sources, s.scope = []*directive.Directive{l.Directive}, known.OnConnection
				n.options = append(n.options, s)
			}
		}
		n.listens = make(map[*model.Block]model.Listen, len(socket.Listens))
		for _, l := range slices.Backward(socket.Listens) {
			n.listens[l.Server] = l
			if l.Server.HasEmptyName() {
				n.nameless = l.Server
			}
		}
		for _, name := range socket.Names() {
			if regex, isRegex := name.Regex(); isRegex {
				n.regexes = append(n.regexes, &Row{match: regex, outline: pcre.OutlineOf(PatternOf(regex))})
				n.serverOf = append(n.serverOf, name.Server)
			} else {
				n.plain.add(name.Text, name.Server)
			}
		}
		return n
	})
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

// nameMatches returns what a name or a wildcard matches.
func nameMatches(name string) (matches []model.Match) {
	for _, key := range model.NameKeys(name) {
		matches = append(matches, model.Match{Kind: model.Regex, Pattern: "^" + strings.ReplaceAll(regexp.QuoteMeta(key), `\*`, ".*") + `\.?\z`, Caseless: true})
		if !strings.Contains(key, "*") {
			matches[len(matches)-1] = model.Match{Kind: model.Exact, Pattern: key, Caseless: true}
		}
	}
	return matches
}

// HostsOf returns what a server's name matches. For .example.com, that leaves out example.com itself.
func HostsOf(name string) model.Match {
	if regex, isRegex := (model.ServerName{Text: name}).Regex(); isRegex {
		return regex
	}
	matches := nameMatches(name)
	return matches[len(matches)-1]
}

// askName notes that a host which varies has been taken by a name. Which other names could take it
// is left to the caller, who tries each by itself.
func (w *walk) askName(socket *model.Socket) {
	if w.trace == nil || !w.trace.probe.HostVaries {
		return
	}
	if chosen := w.serverOn(socket, w.host); chosen.name != "" && (chosen.name != w.trace.probe.Named || chosen.name == "."+w.host) {
		w.trace.askRegex(w.hostText(), HostsOf(chosen.name))
		if strings.TrimPrefix(chosen.name, ".") == w.host {
			w.trace.askAmong(w.hostText(), w.host)
		}
	}
}
