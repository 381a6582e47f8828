package lower

import (
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/module/release"
	"github.com/nginxgen/nginxgen/schema"
)

func (l *lowerer) streamHosts() {
	streams := l.serverDirs("streams", "conf.stream.d")
	describe := func(s *schema.StreamHost) (string, bool) { return sanitized(s.Title), isAbsent(s.Ensure) }
	for _, f := range inReadingOrder(l, streams, pointers(l.site.StreamHosts), describe) {
		s := f.server
		leave := l.enter(s)
		l.needsBlock(l.site.Stream, "stream")
		l.streamHost(s)
		l.serverFile(streams, f.name, l.access(s.Owner, s.Group, s.Mode))
		leave()
	}
}

func (l *lowerer) streamHost(s *schema.StreamHost) {
	if !s.Proxy.IsSet() && !s.RawPrepend.IsSet() && !s.RawAppend.IsSet() {
		l.report.Errorf(report.MissingParameter, l.decl.Pos, "%s needs the parameter proxy", l.decl).
			Hint("Give the address or the upstream to pass connections to.")
	}
	l.begin("server")
	if l.put(s.Listen); !s.Listen.IsSet() {
		l.listen(l.endpoints(s.ListenIP, l.value(s.ListenPort).List(), false), nil, s.ListenOptions, true)
		if l.is(s.IPv6Enable) && !(l.NoIPv6 && l.release.Has(release.StreamIPv6NeedsFact)) {
			l.listenOutsideHTTP(s.IPv6ListenIP, l.value(s.IPv6ListenPort).List(), s.IPv6ListenOptions)
		}
	}
	if !l.release.Has(release.NoStreamResolver) {
		l.put(s.Resolver)
	}
	l.put(s.RawPrepend, s.ProxyReadTimeout, s.ProxyConnectTimeout, s.Proxy, s.RawAppend)
	l.out.End()
}

// listenOutsideHTTP writes the IPv6 listeners of a stream or mail host. Neither
// takes the word default, which the default options hold.
func (l *lowerer) listenOutsideHTTP(ips param.Field, ports []*value.Value, options param.Field) {
	for _, e := range l.endpoints(ips, ports, true) {
		args := l.words([]string{e.address}, options)
		if param.IsDefault(options) && options.IsSet() {
			args = []string{e.address, "ipv6only=on"}
		}
		l.add(param.Pos(options).Or(e.pos), "listen", args...)
	}
}
