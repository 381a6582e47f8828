package route

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/pcre"
	"github.com/nginxgen/nginxgen/routing"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// run follows the request from its arrival.
func (w *walk) run() routing.Outcome {
	sockets := w.candidates()
	if len(sockets) == 0 {
		return routing.Outcome{Kind: routing.Refused, Text: "no server listens on " + w.destination()}
	}
	socket := sockets[0]
	w.askName(socket)
	if w.trace == nil {
		w.arriveAt(socket, sockets[1:])
	}
	// Until it has read Host, nginx uses the settings of the default server, or of the server
	// chosen in the TLS handshake.
	shared := w.namesOn(socket)
	w.enter(shared.byDefault.Server)
	if l := shared.proxyProtocol; l.Server != nil {
		w.addOpaque("proxy_protocol")
		w.took(l.Server, l.Directive, "proxy_protocol: every connection to this address must start with a PROXY header")
	}
	isTLS := shared.speaksTLS
	if w.scheme == "https" {
		if !isTLS {
			w.server = nil
			return routing.Outcome{Kind: routing.Refused, Text: socket.Address.String() + " does not speak TLS"}
		}
		if outcome := w.handshake(socket); outcome != nil {
			return *outcome
		}
	}
	path, query, _ := strings.Cut(w.target, "?")
	uri, valid := normalize(path, w.server.Effective("merge_slashes").Arg(0) != "off")
	if !valid || hasBlank(w.target) {
		w.host, w.header = "", nil
		return w.respond(400, "the URL is malformed, or climbs above /", w.server.Directive)
	}
	w.receive(uri, query)
	if w.host == "" {
		return w.respond(400, "the Host header is malformed", w.server.Directive)
	}

	chosen := w.serverOn(socket, w.host)
	if chosen.server == nil {
		return w.noServer(chosen)
	}
	w.enter(chosen.server)
	if w.trace != nil {
		w.trace.ByName = chosen.byName
		w.noteUse(cmp.Or(w.server.Find("server_name"), w.server.Directive))
	}
	if w.trace == nil {
		w.took(w.server, w.server.Directive, "%s: %s", cmp.Or(Title(w.server), `""`), chosen.why)
	} else if w.probe.ArrivalOnly {
		return routing.Outcome{}
	}
	w.noteIncludes(w.server)
	if chosen.regex.Kind == model.Regex {
		w.match(chosen.regex, w.hostText()) // for its captures
	}
	switch {
	case w.method == "TRACE" || w.method == "CONNECT":
		return w.respond(405, "nginx never allows "+w.method, w.server.Directive)
	case isTLS && w.scheme == "http":
		return w.respond(497, "plain HTTP was sent to a port for TLS", w.server.Directive)
	}
	return w.fromServer()
}

// receive sets the path and the query, as parts of the target.
func (w *walk) receive(uri, query string) {
	w.uri, w.args, w.sent = certain(uri), certain(query), certain(w.target)
	if w.trace == nil {
		return
	}
	if last := w.received; last != nil && last.path == uri {
		w.uri, w.args, w.sent = last.uri, last.args, last.sent
		return
	}
	target, parts := w.varying(Target, withQuery(uri, query)), pcre.Pattern{Text: targetParts}
	w.uri, w.args = target.group(parts, pathGroup, uri), target.group(parts, queryGroup, query)
	if w.probe.PathFixed {
		w.uri = certain(uri)
	}
	// What was sent is tested as if it were in its normal form, but it is not equal to that.
	path, _, _ := strings.Cut(w.target, "?")
	sent := target.group(parts, pathGroup, path)
	sent.atoms[0].origin.key = "\x01the path as sent\x02"
	w.sent.atoms = sent.withQuery(w.args).atoms
	w.received = &reception{uri, w.uri, w.args, w.sent}
}

// A reception is what receive has made of a path. The walks of one trace share it.
type reception struct {
	path            string
	uri, args, sent text
}

func (w *walk) hostText() text {
	switch {
	case w.trace != nil && w.probe.Anonymous:
		return w.varying(Host, "name.invalid")
	case w.trace != nil && w.probe.HostVaries:
		return w.varying(Host, w.host)
	}
	return certain(w.host)
}

func (w *walk) methodText() text {
	if w.methodFixed {
		return certain(w.method)
	}
	return w.varying(Method, w.method)
}

func (w *walk) enter(server *model.Block) { w.server, w.block = server, server }

// arriveAt records the socket that takes the request, and each of the others on which a
// different server would answer.
func (w *walk) arriveAt(socket *model.Socket, others []*model.Socket) {
	listenOf := func(s *model.Socket) (*model.Block, *directive.Directive) {
		l, server := s.Default(), w.serverOn(s, w.host).server
		if own, listens := w.namesOn(s).listens[server]; listens {
			l = own
		}
		return l.Server, cmp.Or(l.Directive, &directive.Directive{Name: "listen"})
	}
	server, listen := listenOf(socket)
	w.took(server, listen, "%s", socket.Address)
	for _, other := range others {
		if rival, listen := listenOf(other); rival != server {
			w.passed(rival, listen, "%s: a request to this address would go to the server %q", other.Address, Title(rival))
		}
	}
	if server.Parent != nil { // in a file of locations only, the root stands in for the server
		w.noteIncludes(server.Parent)
	}
}

// handshake enters the server that a TLS client names. It returns nil if that
// server accepts the handshake.
func (w *walk) handshake(socket *model.Socket) *routing.Outcome {
	if w.tlsName != "" {
		chosen := w.serverOn(socket, w.tlsName)
		if chosen.server == nil {
			return new(w.noServer(chosen))
		}
		w.enter(chosen.server)
	}
	if d := w.server.Effective("ssl_reject_handshake"); d.Arg(0) == "on" {
		return new(w.finish(routing.Outcome{Kind: routing.Refused, Text: "nginx rejects the TLS handshake"}, d))
	}
	return nil
}

func (w *walk) noServer(chosen choice) routing.Outcome {
	outcome := w.undecided(w.server.Directive, chosen.why)
	w.server = nil
	return outcome
}

// candidates returns the sockets that the request may arrive at, the likeliest
// first: one that has a server of its name, on any IPv4 address.
func (w *walk) candidates() []*model.Socket {
	if w.probe != nil && w.probe.Listener.Host != "*" {
		if _, isIP := w.probe.Listener.IP(); !isIP { // a Unix socket or a name, which no address stands for
			return slices.DeleteFunc(w.Sockets(), func(s *model.Socket) bool { return s.Address != w.probe.Listener })
		}
	}
	sockets := slices.DeleteFunc(w.Sockets(), func(s *model.Socket) bool { return s.Port != w.port })
	if !w.address.IsValid() {
		rank := func(s *model.Socket) int {
			rank := 0
			for _, drawback := range []bool{!w.serverOn(s, w.host).byName, s.Host != "*", s.Host != "[::]"} {
				rank *= 2
				if drawback {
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
			return slices.ContainsFunc(s.Listens, func(l model.Listen) bool { return s.Host == "[::]" && l.Has("ipv6only=off") })
		},
	} {
		if i := slices.IndexFunc(sockets, takes); i >= 0 {
			return sockets[i : i+1]
		}
	}
	return nil
}
