package lower

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// websocketVariable is the Connection header for a proxied server: upgrade, or else none.
const websocketVariable = "$websocket_connection"

// proxyHeaders writes the request headers of a location. Those that proxy_add_header and
// websocket give take the place of any of the same name.
func (l *lowerer) proxyHeaders(p placed) {
	if !p.ProxyAddHeader.IsSet() && !p.WebSocket.IsSet() {
		l.put(p.ProxySetHeader)
		return
	}
	var headers []*directive.Directive
	replace := func(added ...*directive.Directive) {
		for _, d := range added {
			headers = append(slices.DeleteFunc(headers, func(h *directive.Directive) bool { return strings.EqualFold(h.Arg(0), d.Arg(0)) }), d)
		}
	}
	if b := l.use(p.ProxySetHeader); b != nil {
		l.statements(b, func(d ...*directive.Directive) { headers = append(headers, d...) })
	}
	if pos := param.Pos(p.WebSocket); l.is(p.WebSocket) {
		if l.usesWebSocket = true; !p.ProxyHTTPVersion.IsSet() {
			l.add(pos, "proxy_http_version", "1.1")
		}
		replace(syntax.Statement(pos, "proxy_set_header", "Upgrade", "$http_upgrade"), syntax.Statement(pos, "proxy_set_header", "Connection", websocketVariable))
	}
	if b := l.use(p.ProxyAddHeader); b != nil {
		l.statements(b, replace)
	}
	l.out.Add(headers...)
}

// websocketMap defines that variable, in a file of its own, since nginx.conf may not be ours.
func (l *lowerer) websocketMap() {
	if !l.usesWebSocket {
		return
	}
	l.out.Begin(source.Pos{}, "map", "$http_upgrade", websocketVariable)
	l.add(source.Pos{}, "default", "upgrade")
	l.add(source.Pos{}, "", "")
	l.out.End()
	l.file("conf.d", "websocket_connection-map.conf", l.rootAccess())
}
