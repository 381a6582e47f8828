package lower

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/module/bound"
	"github.com/nginxgen/nginxgen/internal/module/mend"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// websocketVariable is the Connection header for a proxied server: upgrade, or else none.
const websocketVariable = "$websocket_connection"

// proxyTimeouts writes those of a location, or in place of a default, those that its server gives.
func (l *lowerer) proxyTimeouts(p placed, s *server) {
	timeouts := func(loc *bound.Location) []param.Field {
		return []param.Field{loc.ProxyReadTimeout, loc.ProxyConnectTimeout, loc.ProxySendTimeout}
	}
	for i, own := range timeouts(p.Location) {
		if s != nil && param.IsDefault(own) && l.Mends.Has(mend.DefaultsYield) {
			if ofServer := timeouts(l.site.Implied[param.Decl(s.Server)])[i]; !param.IsDefault(ofServer) {
				own = ofServer
			}
		}
		l.put(own)
	}
}

// serverProxyHeaders returns the request headers that a server gives, if a location has only defaults.
// They are for the server's own upstream, so a location that passes to another gets none.
func (l *lowerer) serverProxyHeaders(p placed, s *server) (headers []*directive.Directive) {
	if s == nil || !l.Mends.Has(mend.ProxyHeaders) || !param.IsDefault(p.ProxySetHeader) || param.Decl(p.Location).IsImplied() ||
		s.Proxy.IsSet() && model.ParseTarget(s.Proxy.Get()).Host != model.ParseTarget(p.Proxy.Get()).Host {
		return nil
	}
	implied := l.site.Implied[param.Decl(s.Server)]
	if !param.IsDefault(implied.ProxySetHeader) {
		headers = l.made(implied.ProxySetHeader)
	}
	return append(headers, l.made(implied.ProxyAddHeader)...)
}

// proxyHeaders writes the request headers of a location. Those that its server, websocket and
// proxy_add_header give take the place of any of the same name.
func (l *lowerer) proxyHeaders(p placed, s *server) {
	ofServer := l.serverProxyHeaders(p, s)
	if !p.ProxyAddHeader.IsSet() && !p.WebSocket.IsSet() && ofServer == nil {
		l.put(p.ProxySetHeader)
		return
	}
	headers := slices.Clone(l.made(p.ProxySetHeader))
	replace := func(added ...*directive.Directive) {
		for _, d := range added {
			headers = append(slices.DeleteFunc(headers, func(h *directive.Directive) bool { return strings.EqualFold(h.Arg(0), d.Arg(0)) }), d)
		}
	}
	replace(ofServer...)
	if pos := param.Pos(p.WebSocket); l.is(p.WebSocket) {
		l.usesWebSocket = true
		if !p.ProxyHTTPVersion.IsSet() {
			l.add(pos, "proxy_http_version", "1.1")
		}
		replace(syntax.Statement(pos, "proxy_set_header", "Upgrade", "$http_upgrade"), syntax.Statement(pos, "proxy_set_header", "Connection", websocketVariable))
	}
	replace(l.made(p.ProxyAddHeader)...)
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
