package lower

import (
	"slices"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/bound"
	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/internal/module/mend"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/schema/section"
	"github.com/nginxgen/nginxgen/source"
)

// location writes one location of the server s, which is nil for a fragment. altSvc is the server's
// header for HTTP/3, which a location with headers of its own would otherwise lose.
func (l *lowerer) location(p placed, s *server, altSvc *directive.Directive) *directive.Directive {
	defer l.enter(p.Location)()
	if p.WWWRoot.IsSet() && p.Proxy.IsSet() {
		l.conflict(p.WWWRoot, p.Proxy).Hint("A location serves files or passes requests on. Move one to a location of its own.")
	}
	block := l.begin("location", p.args...)
	block.Pos = param.Pos(p.Location.Location).Or(block.Pos)
	l.locationGuards(p, s)
	l.section(section.CustomCfgPrepend, p.LocationCustomCfgPrepend)
	l.section(section.CfgPrepend, p.LocationCfgPrepend)
	l.section(section.RawPrepend, p.RawPrepend)
	l.section(section.Rewrites, p.RewriteRules, p.Return)
	l.put(p.LimitZone, p.ResetTimedoutConnection, p.LocationAlias, p.GzipStatic)
	if l.headers(p.AddHeader) && altSvc != nil {
		l.out.Add(altSvc)
	}
	l.extras(source.Location, p.Location)
	if !isNoLog(p.AccessLog) {
		l.logs(p.AccessLog, p.FormatLog)
	}
	if !isNoLog(p.ErrorLog) {
		l.put(p.ErrorLog)
	}
	l.section(section.Settings, p.LogNotFound)
	l.put(p.StubStatus)
	inherited := l.content(p, s)
	l.section(section.Content, p.TryFiles)
	l.section(section.CustomCfg, p.LocationCustomCfg)
	l.section(section.CfgAppend, p.LocationCfgAppend)
	l.section(section.CustomCfgAppend, p.LocationCustomCfgAppend)
	l.section(section.RawAppend, p.RawAppend)
	l.section(section.Includes, p.Include)
	l.nested(p.Locations, s, altSvc)
	l.section(section.Locations)
	l.out.End()

	// An inherited root gives way to any root or alias of the location's own.
	isOwnRoot := func(d *directive.Directive) bool { return d != inherited && (d.Name == "root" || d.Name == "alias") }
	if i := slices.Index(block.Body, inherited); i >= 0 && slices.ContainsFunc(block.Body, isOwnRoot) {
		block.Body, block.Sections = slices.Delete(block.Body, i, i+1), block.Sections.Replaced(i, 0)
	}
	return block
}

// content writes what answers a request, and returns the root that the location
// inherited, if it wrote one.
func (l *lowerer) content(p placed, s *server) (inherited *directive.Directive) {
	if p.Proxy.IsSet() {
		l.put(p.Proxy)
		l.proxyTimeouts(p, s)
		l.put(p.ProxyRedirect, p.ProxyHTTPVersion,
			p.ProxyMethod, p.ProxySetBody, p.ProxyBuffering, p.ProxyRequestBuffering, p.ProxyBusyBuffersSize, p.ProxyMaxTempFileSize)
		l.proxyHeaders(p, s)
		l.put(p.ProxyHideHeader, p.ProxyIgnoreHeader, p.ProxyPassHeader,
			p.ProxyCache, p.ProxyCacheValid, p.ProxyCacheUseStale, p.ProxyCacheKey, p.ProxyCacheBypass,
			p.ProxyCacheLock, p.ProxyCacheBackgroundUpdate, p.ProxyCacheConvertHead, p.ProxyNextUpstream)
	} else if b := l.use(p.root); b != nil {
		l.statements(b, func(root ...*directive.Directive) {
			inherited = root[0]
			l.out.Add(inherited)
		})
	}
	l.put(p.WWWRoot)
	if p.UWSGI.IsSet() {
		l.useGateway(uwsgiGateway(), p.UWSGI, p.UWSGIParams)
		l.put(p.UWSGIParams, p.UWSGI, p.UWSGIParam, p.UWSGIReadTimeout)
	}
	if p.FastCGI.IsSet() {
		l.useGateway(fastCGIGateway(), p.FastCGI, p.FastCGIParams)
		l.put(p.FastCGIParams, p.FastCGI, p.FastCGIIndex, p.FastCGISplitPath)
		l.fastCGIParams(p.Location)
	}
	l.put(p.GRPC)
	if p.Proxy.IsSet() || p.UWSGI.IsSet() || p.FastCGI.IsSet() || p.GRPC.IsSet() {
		return inherited
	}
	l.put(p.Autoindex, p.AutoindexExactSize, p.AutoindexFormat, p.AutoindexLocaltime)
	// An empty list on the server writes nothing that the default could give way to later.
	wantsNoIndex := s != nil && param.IsGiven(s.IndexFiles) && len(s.IndexFiles.Get()) == 0
	if !wantsNoIndex || !param.IsDefault(p.IndexFiles) || !l.Mends.Has(mend.DefaultsYield) {
		l.put(p.IndexFiles)
	}
	return inherited
}

func (l *lowerer) fastCGIParams(loc *bound.Location) {
	const key = "SCRIPT_FILENAME"
	given := l.value(loc.FastCGIParam)
	entries := given.Pairs()
	if loc.FastCGIScript.IsSet() && given.Get(key) == nil {
		script := l.value(loc.FastCGIScript)
		entries = append([]value.Entry{{Key: script.As(value.String, key), Value: script}}, entries...)
	}
	if len(entries) > 0 {
		l.keyed(decode.Kind(source.Location).Spec("fastcgi_param"), l.byKey(entries), l.out.Add)
	}
}

func (l *lowerer) nested(locations []bound.Location, s *server, altSvc *directive.Directive) {
	var list []placed
	for i := range locations {
		loc := &locations[i]
		for _, f := range []param.Field{loc.Server, loc.SSL, loc.SSLOnly} {
			if b := param.BindingOf(f); param.IsGiven(f) && b.Value.Truthy() {
				l.report.Warnf(report.NoEffect, b.Value.Pos, "%s has no effect on a nested location, which goes wherever its parent does", b.Spec.Name).In(param.Decl(loc))
			}
		}
		if isAbsent(loc.Ensure) {
			l.skip(loc)
		} else {
			p := placedOf(loc)
			p.isNested = true
			list = append(list, p)
		}
	}
	for _, p := range l.sortLocations(list, true) {
		l.location(p, s, altSvc)
	}
}
