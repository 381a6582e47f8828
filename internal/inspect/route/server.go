package route

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/known"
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
	if w.story != nil {
		w.arriveAt(socket, sockets[1:])
	}
	// Until it has read Host, nginx uses the settings of the default server, or of the server
	// chosen in the TLS handshake.
	shared := w.namesOn(socket)
	w.enter(shared.byDefault.Server)
	if l := shared.proxyProtocol; l.Server != nil {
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
	w.first = w.server
	path, query, _ := strings.Cut(w.target, "?")
	uri, valid := normalize(path, !w.server.Is("merge_slashes", "off"))
	w.askMisleading()
	if !valid || hasBlank(w.target) {
		w.host, w.header = "", nil
		return w.respond(400, "the URL is malformed, or climbs above /", w.server.Directive)
	}
	w.receive(uri, query)
	if w.host == "" && !w.lacksHost {
		return w.respond(400, "the Host header is malformed", w.server.Directive)
	}

	chosen := w.serverOn(socket, w.host)
	if chosen.server == nil {
		return w.noServer(chosen)
	}
	w.enter(chosen.server)
	w.story.took(w.server, w.server.Directive, "%s: %s", cmp.Or(Title(w.server), `""`), chosen)
	if w.trace != nil {
		w.trace.ByName = chosen.name != ""
		w.noteConnection(socket)
	}
	w.story.noteIncludes(w.server)
	if strings.Contains(chosen.regex.Pattern, "(") {
		match, _ := w.test(chosen.regex, w.host)
		w.keepCaptures(chosen.regex, match, w.hostText())
	}
	switch {
	case w.method == "TRACE" || w.method == "CONNECT":
		return w.respond(405, "nginx never allows "+w.method, w.server.Directive)
	case isTLS && w.scheme == "http":
		if w.server.Is("ssl_verify_client", "on") {
			w.turnAway(w.server.Effective("ssl_verify_client"))
		}
		return w.respond(497, "plain HTTP was sent to a port for TLS", w.server.Directive)
	}
	if outcome := w.checkCertificate(); outcome != nil {
		return *outcome
	}
	return w.fromServer()
}

// noteConnection notes the settings that hold before there is a location.
func (w *walk) noteConnection(socket *model.Socket) {
	shared := w.namesOn(socket)
	w.trace.Used = slices.AppendSeq(w.trace.Used, w.server.All("server_name"))
	for d := range w.server.All("listen") {
		w.trace.noteUse(d)
		if slices.Contains(d.Args, "quic") && w.scheme == "https" {
			w.noteHeader("HTTP/3 on "+d.Arg(0), certain("on"), d)
		}
	}
	for _, s := range shared.options {
		w.trace.Details = withValue(w.trace.Details, s.Value)
	}
	w.noteSettings(w.first, known.OnConnection)
	w.noteSettings(w.server, known.OnConnection)
	if w.scheme == "https" {
		w.noteSettings(w.first, known.OnTLS)
		// nginx has chosen the protocol before it sees the name.
		for _, s := range w.settingsIn(shared.byDefault.Server) {
			if s.Label == "ssl_protocols" {
				w.trace.Details = withValue(w.trace.Details, s.Value)
			}
		}
	}
}

// receive sets the path and the query, as parts of the target.
func (w *walk) receive(uri, query string) {
	w.uri, w.args, w.sent = certain(uri), certain(query), certain(w.target)
	if w.trace == nil {
		return
	}
	target, parts := w.trace.input(Dimension{Kind: Target}, ""), pcre.Pattern{Text: targetParts}
	given, _, _ := strings.Cut(target.text, "?")
	path := target.group(parts, pathGroup, given)
	w.args = target.group(parts, queryGroup, query)
	// Where only the other side keeps doubled slashes, a path with them is a sample, and stands for no class.
	if !w.first.Is("merge_slashes", "off") {
		w.trace.askRegex(path, regex("//"))
	} else {
		w.trace.noteUse(w.first.Effective("merge_slashes"))
	}
	hasEscapes := w.trace.probe.Of(Spelling) == Verbatim || strings.Contains(given, QuestionMark)
	if (given == uri || hasEscapes) && w.trace.probe.Fixed&Target == 0 {
		w.uri = target.group(parts, pathGroup, uri)
	}
	sent, _, _ := strings.Cut(w.target, "?")
	w.sent = path.respelled(asSent, func(string) string { return sent }).withQuery(w.args)
}

// askMisleading sets apart the paths that, sent verbatim, are refused or lead elsewhere. Such a path
// cannot stand for the rest of its class.
func (w *walk) askMisleading() {
	if w.trace == nil || w.trace.probe.Of(Spelling) != Verbatim {
		return
	}
	const slash, dot, end = `(?:/|%2[Ff])`, `(?:\.|%2[Ee])`, `(?:[/?]|%2[Ff]|\z)`
	const refused = `^[^?]*%(?:00|(?![[:xdigit:]]{2}))|^/` + dot + dot + end
	const dotted = `^[^?]*` + slash + dot + `{1,2}` + end
	for _, pattern := range []string{refused, dotted} {
		w.trace.askRegex(w.trace.input(Dimension{Kind: Target}, ""), regex(pattern))
	}
}

func (w *walk) hostText() text {
	if w.trace == nil || w.trace.probe.Fixed&Host != 0 {
		return certain(w.host)
	}
	return w.trace.input(Dimension{Kind: Host}, "")
}

func (w *walk) methodText() text {
	if w.methodFixed {
		return certain(w.method)
	}
	return w.trace.input(Dimension{Kind: Method}, w.method)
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
			w.story.passed(rival, listen, "%s: a request to this address would go to the server %q", other.Address, Title(rival))
		}
	}
	if server.Parent != nil { // in a file of locations only, the root stands in for the server
		w.story.noteIncludes(server.Parent)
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
	if d := w.server.Effective("ssl_reject_handshake"); w.server.Is("ssl_reject_handshake", "on") {
		w.turnAway(d)
		return new(w.finish(routing.Outcome{Kind: routing.Refused, Text: "nginx rejects the TLS handshake"}, d))
	}
	return nil
}

func (w *walk) noServer(chosen choice) routing.Outcome {
	outcome := w.undecided(w.server.Directive, chosen.String())
	w.server = nil
	return outcome
}

// candidates returns the sockets that the request may arrive at, the likeliest
// first: one that has a server of its name, on any IPv4 address.
func (w *walk) candidates() []*model.Socket {
	if w.trace != nil && w.trace.probe.Listener.Host != "*" {
		listener := w.trace.probe.Listener
		if _, isIP := listener.IP(); !isIP { // a Unix socket or a name, which no address stands for
			if i := slices.IndexFunc(w.sockets, func(s *model.Socket) bool { return s.Address == listener }); i >= 0 {
				return w.sockets[i : i+1]
			}
			if listener.Host != "localhost" {
				return nil
			}
			w.address = netip.AddrFrom4([4]byte{127, 0, 0, 1})
		}
	}
	type onPort string
	sockets := prepare(w.Router, onPort(w.port), func() []*model.Socket {
		return slices.DeleteFunc(slices.Clone(w.sockets), func(s *model.Socket) bool { return s.Port != w.port })
	})
	if !w.address.IsValid() {
		sockets = slices.Clone(sockets)
		rank := func(s *model.Socket) int {
			rank := 0
			for _, drawback := range []bool{w.serverOn(s, w.host).name == "", s.Host != "*", s.Host != "[::]"} {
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
		func(s *model.Socket) bool { return s.Host == "[::]" && w.namesOn(s).takesIPv4 },
	} {
		if i := slices.IndexFunc(sockets, takes); i >= 0 {
			return sockets[i : i+1]
		}
	}
	return nil
}
