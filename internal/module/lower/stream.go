package lower

import (
	"cmp"
	"slices"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/bound"
	"github.com/nginxgen/nginxgen/internal/module/mend"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/module/release"
	"github.com/nginxgen/nginxgen/source"
)

func (l *lowerer) streamHosts() {
	streams := l.serverDirs("streams", "conf.stream.d")
	describe := func(s *bound.StreamHost) (string, bool) { return sanitized(s.Title), isAbsent(s.Ensure) }
	files := inReadingOrder(l, streams, pointers(l.site.StreamHosts), describe)
	for i, f := range files {
		s := f.server
		leave := l.enter(s)
		l.needsBlock(l.site.Stream, "stream")
		l.streamHost(s)
		files[i].blocks = l.out.Finish()
		leave()
	}
	writeServers(l, streams, files, func(s *bound.StreamHost) Access { return l.access(s.Owner, s.Group, s.Mode) })
	if slices.ContainsFunc(files, func(f filed[*bound.StreamHost]) bool { return hasStreamLog(f.server) && !f.server.FormatLog.IsSet() }) {
		l.streamLogFormatFile()
	}
}

// streamLogFormat is the name of the format for a stream host that names none. nginx has no default.
const streamLogFormat = "nginxgen_stream"

// streamLogFormatFile defines that format in a file whose name sorts first, since nginx.conf may not be ours.
func (l *lowerer) streamLogFormatFile() {
	l.add(source.Pos{}, "log_format", streamLogFormat, "$remote_addr [$time_local] $protocol $status $bytes_sent $bytes_received $session_time $upstream_addr")
	l.file("conf.stream.d", "00-0-log-format.conf", l.rootAccess())
}

func hasStreamLog(s *bound.StreamHost) bool {
	return !isAbsent(s.Ensure) && slices.ContainsFunc(s.AccessLog.Get(), func(log string) bool { return log != "off" })
}

func (l *lowerer) streamLogs(s *bound.StreamHost) {
	for _, d := range l.made(s.AccessLog) {
		if len(d.Args) == 1 && d.Args[0] != "off" {
			d.Args = append(d.Args, cmp.Or(l.value(s.FormatLog).String(), streamLogFormat))
		}
		l.out.Add(d)
	}
	l.put(s.ErrorLog)
}

func (l *lowerer) streamHost(s *bound.StreamHost) {
	if !s.Proxy.IsSet() && !s.RawPrepend.IsSet() && !s.RawAppend.IsSet() {
		l.report.Errorf(report.MissingParameter, l.decl.Pos, "%s needs the parameter proxy", l.decl).
			Hint("Give the address or the upstream to pass connections to.")
	}
	l.begin("server")
	l.put(s.Listen)
	if !s.Listen.IsSet() {
		l.listen(l.endpoints(s.ListenIP, l.value(s.ListenPort).List(), false), nil, s.ListenOptions, true)
		if l.is(s.IPv6Enable) && !(l.NoIPv6 && l.release.Has(release.StreamIPv6NeedsFact)) {
			l.listenOutsideHTTP(s.IPv6ListenIP, l.value(s.IPv6ListenPort).List(), s.IPv6ListenOptions, s.ListenOptions, false)
		}
	}
	l.out.Add(mend.NarrowDeniesFirst(slices.Concat(l.made(s.Allow), l.made(s.Deny)))...)
	l.streamLogs(s)
	if !l.release.Has(release.NoStreamResolver) {
		l.put(s.Resolver)
	}
	l.put(s.RawPrepend, s.ProxyReadTimeout, s.ProxyConnectTimeout, s.Proxy, s.RawAppend)
	l.out.End()
}

// listenOutsideHTTP writes the IPv6 listeners of a stream or mail host. Neither
// takes the word default, which the default options hold.
func (l *lowerer) listenOutsideHTTP(ips param.Field, ports []*value.Value, options, options4 param.Field, addsTLS bool) {
	if param.IsDefault(options) && l.release.Has(release.IPv6LikeIPv4) {
		var flags []string
		if addsTLS {
			flags = []string{"ssl"}
		}
		l.listenWithOptionsOfIPv4(l.endpoints(ips, ports, true), flags, options4, true)
		return
	}
	for _, e := range l.endpoints(ips, ports, true) {
		args := l.words([]string{e.address}, options)
		if param.IsDefault(options) && options.IsSet() {
			args = []string{e.address, "ipv6only=on"}
		}
		if addsTLS {
			args = append(args, "ssl")
		}
		l.add(param.Pos(options).Or(e.pos), "listen", args...)
	}
}
