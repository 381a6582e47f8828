package lower

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/decode"
	"github.com/nginxgen/nginxgen/internal/directive"
	"github.com/nginxgen/nginxgen/internal/param"
	"github.com/nginxgen/nginxgen/internal/report"
	"github.com/nginxgen/nginxgen/internal/source"
	"github.com/nginxgen/nginxgen/internal/value"
	"github.com/nginxgen/nginxgen/schema"
)

// location writes one location. altSvc is the server's header for HTTP/3, which
// a location with headers of its own would otherwise lose.
func (l *lowerer) location(p placed, altSvc *directive.Directive) {
	defer l.enter(p.Location)()
	if p.WWWRoot.IsSet() && p.Proxy.IsSet() {
		l.conflict(p.WWWRoot, p.Proxy).Hint("A location serves files or passes requests on. Move one to a location of its own.")
	}
	block := l.begin("location", p.args...)
	block.Pos = param.Pos(p.Location.Location).Or(block.Pos)
	l.put(p.Internal, p.MP4, p.FLV, p.LocationSatisfy, p.Expires, p.LocationAllow, p.LocationDeny,
		p.AbsoluteRedirect, p.AuthBasic, p.AuthBasicUserFile, p.AuthRequest,
		p.LocationCustomCfgPrepend, p.LocationCfgPrepend, p.RawPrepend,
		p.RewriteRules, p.Return, p.LimitZone, p.ResetTimedoutConnection, p.LocationAlias, p.GzipStatic)
	if l.headers(p.AddHeader) && altSvc != nil {
		l.out.Add(altSvc)
	}
	l.extras("location", p.Location)
	l.put(p.StubStatus)
	inherited := l.content(p)
	l.put(p.TryFiles, p.LocationCustomCfg, p.LocationCfgAppend, p.LocationCustomCfgAppend, p.RawAppend, p.Include)
	l.nested(p.Locations, altSvc)
	l.out.End()

	// An inherited root gives way to any root or alias of the location's own.
	isOwnRoot := func(d *directive.Directive) bool { return d != inherited && (d.Name == "root" || d.Name == "alias") }
	if inherited != nil && slices.ContainsFunc(block.Body, isOwnRoot) {
		block.Body = slices.DeleteFunc(block.Body, func(d *directive.Directive) bool { return d == inherited })
	}
}

// content writes what answers a request, and returns the root that the location
// inherited, if it wrote one.
func (l *lowerer) content(p placed) (inherited *directive.Directive) {
	if p.Proxy.IsSet() {
		l.put(p.Proxy, p.ProxyReadTimeout, p.ProxyConnectTimeout, p.ProxySendTimeout, p.ProxyRedirect, p.ProxyHTTPVersion,
			p.ProxyMethod, p.ProxySetBody, p.ProxyBuffering, p.ProxyRequestBuffering, p.ProxyBusyBuffersSize, p.ProxyMaxTempFileSize,
			p.ProxySetHeader, p.ProxyHideHeader, p.ProxyIgnoreHeader, p.ProxyPassHeader,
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
	if !p.Proxy.IsSet() && !p.UWSGI.IsSet() && !p.FastCGI.IsSet() {
		l.put(p.Autoindex, p.AutoindexExactSize, p.AutoindexFormat, p.AutoindexLocaltime, p.IndexFiles)
	}
	return inherited
}

func (l *lowerer) fastCGIParams(loc *schema.Location) {
	const key = "SCRIPT_FILENAME"
	given := l.value(loc.FastCGIParam)
	entries := given.Pairs()
	if loc.FastCGIScript.IsSet() && given.Get(key) == nil {
		script := l.value(loc.FastCGIScript)
		entries = append([]value.Entry{{Key: script.As(value.String, key), Value: script}}, entries...)
	}
	if len(entries) > 0 {
		l.keyed(decode.Kind("location").Spec("fastcgi_param"), l.byKey(entries), l.out.Add)
	}
}

func (l *lowerer) nested(locations []schema.Location, altSvc *directive.Directive) {
	var list []placed
	for i := range locations {
		loc := &locations[i]
		for _, f := range []param.Field{loc.Server, loc.SSL, loc.SSLOnly} {
			if b := param.BindingOf(f); param.IsGiven(f) && b.Value.Truthy() {
				l.report.Warnf(report.NoEffect, b.Value.Pos, "%s has no effect on a nested location, which goes wherever its parent does", b.Spec.Name).In(param.Decl(loc))
			}
		}
		if isAbsent(loc.Ensure) {
			l.excuse(loc)
		} else {
			list = append(list, placedOf(loc))
		}
	}
	for _, p := range l.sortLocations(list, true) {
		l.location(p, altSvc)
	}
}

// headers writes add_header, and reports whether that gave any.
func (l *lowerer) headers(f param.Field) (wrote bool) {
	b := l.use(f)
	if b == nil {
		return false
	}
	header := func(pos source.Pos, args ...string) {
		l.add(pos, "add_header", args...)
		wrote = true
	}
	l.warnOfRepeatedKeys(b.Value.Entries)
	for _, e := range l.byKey(b.Value.Entries) {
		name := e.Key.Text
		if e.Value.Is(value.Null) {
			l.report.Warnf(report.NoEffect, e.Key.Pos, "the header %q has no value, so it is left out", name).In(l.decl).
				Hint("Put a value in quotes if it starts with #, or holds a comma within { }.")
		}
		if e.Value.IsFalse() {
			l.report.Warnf(report.NoEffect, e.Value.Pos, "false leaves the header %q out, as it does in Puppet", name).In(l.decl).
				Hint("To send the word, write 'false'.")
			continue
		}
		for _, item := range e.Value.List() {
			if !item.Is(value.Hash) {
				for _, text := range l.scalars(b.Spec, item) {
					l.warnOfAlways(text)
					header(e.Key.Pos, name, text.Text)
				}
			}
			for _, flagged := range item.Entries {
				args := []string{name}
				if flagged.Key.Text != "" {
					args = append(args, flagged.Key.Text)
				}
				for _, flag := range l.scalars(b.Spec, flagged.Value) {
					args = l.appendWords(args, b.Spec, flag)
				}
				header(flagged.Key.Pos, args...)
			}
		}
	}
	return wrote
}

func (l *lowerer) warnOfAlways(text *value.Value) {
	if rest, found := strings.CutSuffix(text.Text, " always"); found {
		l.report.Warnf(report.HeaderAlways, text.Pos, "always is sent as part of this header's value").In(l.decl).
			Hint("To send the header with errors too, write {%q: always}.", directive.Word(rest))
	}
}
