package lower

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/mend"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/module/release"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// The versions of nginx that brought the http2 directive and HTTP/3.
const (
	http2Directive = "1.25.1"
	http3Module    = "1.25.0"
)

// A claim is a listen option that only one server on an address may have.
type claim struct {
	address string
	quic    bool // UDP has sockets of its own
	option  model.Exclusive
}

// An endpoint is an address to listen on, and where the user chose it.
type endpoint struct {
	address string
	pos     source.Pos
}

// endpoints returns each address with each port. A v6 address gets its brackets.
func (l *lowerer) endpoints(ips param.Field, ports []*value.Value, v6 bool) []endpoint {
	var list []endpoint
	for _, ip := range l.items(l.use(ips)) {
		if !l.reserve(2 * len(ports)) { // a socket takes more memory than its listen
			return nil
		}
		host := syntax.Word(ip.Text)
		if (v6 || strings.Count(host, ":") > 1) && !strings.HasPrefix(host, "[") {
			host = "[" + host + "]"
		}
		for _, port := range ports {
			address := host + ":" + port.Text
			if l.Bare && !v6 && param.IsDefault(ips) {
				address = port.Text
			}
			list = append(list, endpoint{address, port.Pos.Or(ip.Pos)})
		}
	}
	return list
}

func without(ports, others []*value.Value) []*value.Value {
	return slices.DeleteFunc(slices.Clone(ports), func(port *value.Value) bool {
		return slices.ContainsFunc(others, func(other *value.Value) bool { return other.Text == port.Text })
	})
}

// mainListens gives a server its listen directives. Servers must come in the order
// that nginx reads them.
func (l *lowerer) mainListens(s *server) {
	defer l.enter(s.Server)()
	for on, exists := range []bool{plain: s.hasPlain, tls: s.hasTLS && !s.awaitsCertificate} {
		if exists {
			l.listens(s, side(on), true)
			s.listens[on] = l.out.Finish()
			l.room.Spend(l.out.TakeSize())
		}
	}
}

// listens writes the listen directives of one side. A server that only redirects
// leaves the options that may not repeat to the main one.
func (l *lowerer) listens(s *server, on side, main bool) {
	grpcOnListen := s.needsHTTP2[on] && !l.hasHTTP2Directive()
	if s.Listen.IsSet() {
		for _, d := range l.made(s.Listen) {
			if grpcOnListen && !slices.Contains(d.Args, "http2") {
				d.Args = append(d.Args, "http2")
			}
			l.out.Add(d)
		}
		return
	}
	var flags4, flags6 []string
	if on == plain && grpcOnListen {
		flags4, flags6 = []string{"http2"}, []string{"http2"}
	}
	ports := s.plainPorts
	if on == tls {
		ports = s.tlsPorts
		l.use(s.SSLPort)
		flags6 = []string{"ssl"}
		if !l.hasHTTP2Directive() && l.is(s.HTTP2) || grpcOnListen {
			flags6 = append(flags6, "http2")
		}
		if l.is(s.SPDY) {
			flags6 = append(flags6, "spdy")
		}
		flags4 = flags6
		if !l.is(s.SSLListenOption) {
			flags4 = flags6[1:]
		}
	}
	l.use(s.ListenPort)
	v4 := l.endpoints(s.ListenIP, ports, false)
	l.listen(v4, flags4, s.ListenOptions, main)
	if on == plain && l.is(s.ListenUnixSocketEnable) {
		for _, socket := range l.items(l.use(s.ListenUnixSocket)) {
			l.listen([]endpoint{{"unix:" + socket.Text, socket.Pos}}, nil, s.ListenUnixSocketOptions, main)
		}
	}
	v6 := l.ipv6Endpoints(s, on)
	options6 := s.IPv6ListenOptions
	if param.IsDefault(options6) && l.release.Has(release.IPv6LikeIPv4) {
		options6 = s.ListenOptions
		l.listenWithOptionsOfIPv4(v6, flags6, options6, main)
	} else if param.IsDefault(options6) && l.Mends.Has(mend.IPv6Default) {
		options6 = s.ListenOptions
		l.listenLikeIPv4(v6, flags6, options6, main)
	} else {
		l.listen(v6, flags6, options6, main)
	}
	if on == tls && l.is(s.HTTP3) {
		l.listenForQUIC(v4, s.ListenOptions, main)
		l.listenForQUIC(v6, options6, main)
	}
}

// listenLikeIPv4 writes IPv6 listens that are the default server if those for IPv4 are. The module's
// ipv6only=on is nginx's own default.
func (l *lowerer) listenLikeIPv4(endpoints []endpoint, flags []string, options4 param.Field, main bool) {
	for _, e := range endpoints {
		args := append([]string{e.address}, flags...)
		if main && l.isDefaultServer(options4) && l.claim(claim{address: e.address, option: model.DefaultServer}) {
			args = append(args, "default_server")
		}
		l.add(posOf(options4).Or(e.pos), "listen", args...)
	}
}

// listenWithOptionsOfIPv4 writes IPv6 listens as the module does from release 8.
func (l *lowerer) listenWithOptionsOfIPv4(endpoints []endpoint, flags []string, options4 param.Field, main bool) {
	for _, e := range endpoints {
		own := flags
		if main && l.release.Has(release.IPv6OnlyAdded) && l.claim(claim{address: e.address, option: model.SocketOptions}) {
			own = append(slices.Clip(flags), "ipv6only=on")
		}
		l.listen([]endpoint{e}, own, options4, main)
	}
}

// isDefaultServer reports whether the user's options make a server the default.
func (l *lowerer) isDefaultServer(options param.Field) bool {
	isDefault := func(option string) bool { return model.ExclusiveOption(option) == model.DefaultServer }
	return !param.IsDefault(options) && slices.ContainsFunc(l.words(nil, options), isDefault)
}

func (l *lowerer) ipv6Endpoints(s *server, on side) []endpoint {
	if !l.is(s.IPv6Enable) {
		return nil
	}
	ports := s.tlsPorts
	if on == plain {
		ports = without(l.value(s.IPv6ListenPort).List(), s.tlsPorts)
	}
	return l.endpoints(s.IPv6ListenIP, ports, true)
}

// listen writes one directive for each endpoint. Default options that may not
// repeat go only to the first listener on an address.
func (l *lowerer) listen(endpoints []endpoint, flags []string, options param.Field, main bool) {
	for _, e := range endpoints {
		args := append([]string{e.address}, flags...)
		for _, option := range l.words(nil, options) {
			if kind := model.ExclusiveOption(option); kind != "" {
				if !main || param.IsDefault(options) && !l.claim(claim{address: e.address, option: kind}) {
					continue
				}
			}
			if !slices.Contains(flags, option) {
				args = append(args, option)
			}
		}
		l.add(param.Pos(options).Or(e.pos), "listen", args...)
	}
}

// claim reports whether an address lacked an option until now.
func (l *lowerer) claim(c claim) bool {
	if address, err := model.ParseAddress(c.address, true); err == nil {
		c.address = address.String() // 443, *:443 and 0.0.0.0:443 are one
	}
	free := !l.claimed[c]
	l.claimed[c] = true
	return free
}

// reserveListenOptions lets options that the user wrote come before defaults,
// whichever server nginx reads first.
func (l *lowerer) reserveListenOptions(s *server) {
	defer l.enter(s.Server)()
	if s.Listen.IsSet() {
		for _, line := range s.Listen.Get() {
			words := strings.Fields(line)
			for _, option := range words {
				l.claim(claim{words[0], slices.Contains(words, "quic"), model.ExclusiveOption(option)})
			}
		}
		return
	}
	if param.IsDefault(s.IPv6ListenOptions) {
		return
	}
	for on, exists := range []bool{plain: s.hasPlain, tls: s.hasTLS && !s.awaitsCertificate} {
		if !exists {
			continue
		}
		for _, e := range l.ipv6Endpoints(s, side(on)) {
			for _, option := range l.words(nil, s.IPv6ListenOptions) {
				l.claim(claim{address: e.address, option: model.ExclusiveOption(option)})
			}
		}
	}
}

// listenForQUIC writes the UDP twin of each TLS listener. Workers need reuseport
// on it, which nginx takes exactly once for an address.
func (l *lowerer) listenForQUIC(endpoints []endpoint, options param.Field, main bool) {
	for _, e := range endpoints {
		args := []string{e.address, "quic"}
		if main && l.claim(claim{address: e.address, quic: true, option: model.SocketOptions}) {
			args = append(args, "reuseport")
		}
		if main && l.isDefaultServer(options) && l.claim(claim{address: e.address, quic: true, option: model.DefaultServer}) {
			args = append(args, "default_server")
		}
		l.add(e.pos, "listen", args...)
	}
}

// altSvc returns the header that tells clients of a server's HTTP/3, or nil.
func (l *lowerer) altSvc(s *server) *directive.Directive {
	if !l.is(s.HTTP3) {
		return nil
	}
	pos := param.Pos(s.HTTP3)
	if l.site.VersionKnown && !l.versionFrom(http3Module) {
		l.report.Errorf(report.Unsupported, pos, "http3 needs nginx %s or later, and this host has %s", http3Module, l.site.NginxVersion.Get()).
			In(l.decl).Hint("Upgrade nginx, or set nginx::nginx_version if the fact is out of date.")
	}
	if s.Listen.IsSet() {
		l.conflict(s.Listen, s.HTTP3).Hint("Add quic listeners to listen and an Alt-Svc header yourself, or use ssl_port.")
	}
	var services []string
	for _, port := range s.tlsPorts {
		services = append(services, `h3=":`+port.Text+`"; ma=86400`)
	}
	return syntax.Statement(pos, "add_header", "Alt-Svc", strings.Join(services, ", "), "always")
}

// protocolsForHTTP3 adds TLS 1.3, without which there is no QUIC, to the default
// protocols. It does not overrule the user's.
func (l *lowerer) protocolsForHTTP3(s *server) {
	protocols := s.SSLProtocols
	if !protocols.IsSet() {
		protocols = l.site.SSLProtocols
	}
	switch {
	case !l.is(s.HTTP3) || !protocols.IsSet() || strings.Contains(protocols.Get(), "TLSv1.3"):
	case param.IsDefault(protocols):
		l.add(source.Pos{}, "ssl_protocols", append(strings.Fields(protocols.Get()), "TLSv1.3")...)
	default:
		l.report.Errorf(report.Conflict, param.Pos(protocols), "http3 needs TLSv1.3 among ssl_protocols").In(l.decl).
			Also(param.Pos(s.HTTP3), "http3 is set here")
	}
}

func (l *lowerer) hasHTTP2Directive() bool {
	return l.versionFrom(http2Directive) && !l.release.Has(release.HTTP2OnListen)
}
