package lower

import (
	"slices"
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/mend"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/module/release"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// mainFile writes nginx.conf. It comes last, when the other files are known.
func (l *lowerer) mainFile() {
	c := &l.site.Config
	for _, module := range l.items(l.use(c.DynamicModules)) {
		file := module.Text
		if !strings.HasPrefix(file, "/") {
			file = "modules/" + file + ".so"
		}
		l.add(module.Pos, "load_module", file)
	}
	l.put(c.Daemon)
	if c.SuperUser.Get() && c.DaemonUser.IsSet() {
		l.add(param.Pos(c.DaemonUser), "user", l.words(l.words(nil, c.DaemonUser), c.DaemonGroup)...)
	}
	l.put(c.WorkerProcesses)
	l.fileLimit()
	l.put(c.PCREJIT, c.PID)
	if c.IncludeModulesEnabled.Get() || c.Mail.Get() && l.release.Has(release.ModulesForMail) {
		l.add(source.Pos{}, "include", "/etc/nginx/modules-enabled/*.conf")
	}
	l.put(c.NginxCfgPrepend)

	l.out.Begin(source.Pos{}, "events")
	l.put(c.AcceptMutex, c.AcceptMutexDelay, c.WorkerConnections, c.MultiAccept, c.EventsUse, c.DebugConnections, c.EventsCfgAppend)
	l.out.End()

	http := l.out.Begin(source.Pos{}, "http")
	l.http()
	l.out.End()

	if c.Mail.Get() {
		l.out.Begin(source.Pos{}, "mail")
		l.include(known.MailGlob)
		l.out.End()
	}
	if c.Stream.Get() {
		l.out.Begin(source.Pos{}, "stream")
		l.stream()
		l.out.End()
	}
	l.file("", MainFile, l.globalAccess())
	if main := l.tree.Files[len(l.tree.Files)-1]; len(http.Body) == 0 {
		main.Body = slices.DeleteFunc(main.Body, func(d *directive.Directive) bool { return d == http })
	}
}

// fileLimit writes the most files that a worker may have open. A connection may need two.
func (l *lowerer) fileLimit() {
	c := &l.site.Config
	files, connections := c.WorkerRlimitNofile, c.WorkerConnections.Get()
	switch isCancelled := param.IsGiven(files) && !param.Pos(files).Known(); {
	case !l.Mends.Has(mend.FileLimit):
		l.put(files)
	case isCancelled || files.Get() == 0:
	case param.IsDefault(files) && connections > files.Get():
		d := syntax.Statement(param.Pos(c.WorkerConnections), "worker_rlimit_nofile", strconv.Itoa(2*connections))
		d.Author = source.ByDefault
		l.out.Add(d)
	default:
		l.put(files)
	}
}

func (l *lowerer) http() {
	c := &l.site.Config
	l.put(c.HTTPRawPrepend, c.HTTPCfgPrepend)
	if v := param.Value(c.MIMETypesPath); v.Is(value.String) && v.Text != "" {
		l.put(c.MIMETypesPath)
	}
	if !l.Bare {
		l.addDefault("default_type", "application/octet-stream")
	}
	if l.release.Has(release.SingleQuotedLogFormat) {
		l.logFormats(c.LogFormat, singleQuotedFormat)
	} else {
		l.logFormats(c.LogFormat, func(text string) []string { return []string{text} })
	}
	l.put(c.AbsoluteRedirect)
	l.logs(c.HTTPAccessLog, c.HTTPFormatLog)
	l.logs(c.NginxErrorLog, c.NginxErrorLogSeverity)
	l.put(c.LimitReqZone, c.Sendfile)
	if l.is(c.Sendfile) {
		l.put(c.HTTPTCPNopush)
	}
	l.put(c.ServerTokens, c.TypesHashMaxSize, c.TypesHashBucketSize, c.NamesHashBucketSize, c.NamesHashMaxSize,
		c.MapHashBucketSize, c.MapHashMaxSize)
	l.extras(source.Class, c)
	l.put(c.KeepaliveTimeout, c.KeepaliveRequests, c.ClientBodyTimeout, c.SendTimeout,
		c.LingeringClose, c.LingeringTime, c.LingeringTimeout, c.HTTPTCPNodelay, c.ResetTimedoutConnection, c.ETag,
		c.GzipStatic, c.Gzip)
	if l.is(c.Gzip) {
		l.put(c.GzipBuffers, c.GzipCompLevel, c.GzipDisable, c.GzipMinLength, c.GzipHTTPVersion, c.GzipProxied, c.GzipTypes, c.GzipVary)
	}
	l.put(c.ClientBodyTempPath, c.ClientMaxBodySize, c.ClientBodyBufferSize,
		c.ProxyRedirect, c.ProxyTempPath, c.ProxyConnectTimeout, c.ProxySendTimeout, c.ProxyReadTimeout,
		c.ProxyBuffers, c.ProxyBufferSize, c.ProxyBusyBuffersSize, c.ProxyMaxTempFileSize, c.ProxyHTTPVersion,
		c.ProxySetHeader, c.ProxyHideHeader, c.ProxyPassHeader, c.ProxyHeadersHashBucketSize)
	l.proxyCaches()
	l.fastCGICache()
	l.put(c.FastCGICacheKey, c.FastCGICacheUseStale)
	l.httpTLSSettings()
	l.put(c.HTTPCfgAppend, c.HTTPRawAppend)
	l.include(known.HTTPGlob)
	if !c.ConfDOnly.Get() {
		l.include(known.SitesGlob)
	}
}

func (l *lowerer) stream() {
	c := &l.site.Config
	l.put(c.StreamCfgPrepend)
	// The module defines its formats last, where no server can use them.
	formatsFirst := slices.ContainsFunc(pointers(c.StreamHosts), hasStreamLog)
	if formatsFirst {
		l.logFormats(c.StreamLogFormat, singleQuotedFormat)
	}
	l.include(known.StreamGlob)
	if !c.ConfDOnly.Get() {
		l.include(known.StreamsGlob)
	}
	if !formatsFirst {
		l.logFormats(c.StreamLogFormat, singleQuotedFormat)
	}
	// nginx has no default format for stream, and refuses a log without one.
	if c.StreamCustomFormatLog.IsSet() || !param.IsDefault(c.StreamAccessLog) {
		l.logs(c.StreamAccessLog, c.StreamCustomFormatLog)
	}
}

// include writes one of the globs that read the generated files. With no defaults
// it does so only if there are such files, and the user has not included them.
func (l *lowerer) include(glob string) {
	dir, _, _ := strings.Cut(glob, "*")
	covers := func(d *directive.Directive) bool {
		pattern := l.tree.Relative(d.Arg(0))
		return d.Name == "include" && (pattern == dir+"*" || pattern == dir+"*.conf")
	}
	needed := slices.ContainsFunc(l.tree.Files, func(f *File) bool { return strings.HasPrefix(f.Path, dir) })
	if !l.Bare || needed && !slices.ContainsFunc(l.out.Current(), covers) {
		l.add(source.Pos{}, "include", l.site.ConfDir.Get()+"/"+glob)
	}
}

func (l *lowerer) logFormats(formats param.Field, read func(string) []string) {
	b := l.use(formats)
	if b == nil {
		return
	}
	for _, e := range l.byKey(l.distinct(b.Spec, b.Value.Entries)) {
		// A name may bring its own escape=, from before the module had a key for it.
		args, format := l.appendWords(nil, b.Spec, e.Key), e.Value
		if format.Is(value.Hash) {
			if escape := format.Get("escape"); escape.IsScalar() {
				args = append(args, "escape="+escape.Text)
			}
			format = format.Get("format")
		}
		l.add(e.Key.Pos, "log_format", append(args, read(format.Text)...)...)
	}
}

// singleQuotedFormat reads a log format as nginx does between the module's single
// quotes, which the text may close and open again to continue on a new line.
func singleQuotedFormat(text string) []string {
	if parts, err := syntax.AppendWords(nil, "'"+text+"'"); err == nil {
		return parts
	}
	return []string{syntax.Word(text)}
}

// logs writes each log, followed by its format or its level.
func (l *lowerer) logs(logs, detail param.Field) {
	b := l.use(logs)
	for _, log := range l.items(b) {
		args := l.appendArgs(nil, b.Spec, log)
		if len(args) == 0 {
			continue
		}
		args[0] = l.logFile(b.Spec, args[0])
		// An old release's default format would be refused after one that the log brings along.
		bringsFormat := len(args) > 1 && b.Spec.Directive == "access_log" && !param.Pos(detail).Known()
		if !bringsFormat && (log.Text != "off" || b.Spec.Directive == "error_log") {
			args = l.words(args, detail)
		}
		l.add(log.Pos.Or(param.Pos(detail)), b.Spec.Directive, args...)
	}
}

func (l *lowerer) proxyCaches() {
	c := &l.site.Config
	b := l.use(c.ProxyCachePath)
	if b == nil {
		return
	}
	caches := l.byKey(l.distinct(b.Spec, b.Value.Entries))
	if b.Value.IsScalar() {
		caches = []value.Entry{{Key: b.Value, Value: l.value(c.ProxyCacheKeysZone)}}
	}
	for _, cache := range caches {
		args, levels := l.appendWords(nil, b.Spec, cache.Key), l.option(nil, "levels=", c.ProxyCacheLevels)
		if !cache.Value.IsScalar() {
			l.report.Errorf(report.WrongType, cache.Key.Pos, "the zone of this cache must be a name and a size, such as pages:10m, not %s", cache.Value.Describe())
			continue
		}
		zone := l.appendWords(nil, b.Spec, cache.Value.As(value.String, "keys_zone="+cache.Value.Text))
		if l.release.Has(release.ZoneBeforeLevels) && b.Value.Is(value.Hash) {
			zone, levels = levels, zone
		}
		args = slices.Concat(args, levels, zone)
		args = l.option(args, "max_size=", c.ProxyCacheMaxSize)
		args = l.option(args, "inactive=", c.ProxyCacheInactive)
		args = l.option(args, "use_temp_path=", c.ProxyUseTempPath)
		args = l.option(args, "loader_files=", c.ProxyCacheLoaderFiles)
		args = l.option(args, "loader_sleep=", c.ProxyCacheLoaderSleep)
		args = l.option(args, "loader_threshold=", c.ProxyCacheLoaderThreshold)
		l.cachePath(cache, "proxy_cache_path", args)
	}
}

func (l *lowerer) fastCGICache() {
	c := &l.site.Config
	b := l.use(c.FastCGICachePath)
	if b == nil {
		return
	}
	caches := l.byKey(l.distinct(b.Spec, b.Value.Entries))
	if b.Value.IsScalar() {
		caches = []value.Entry{{Key: b.Value, Value: l.value(c.FastCGICacheKeysZone)}}
	}
	for _, cache := range caches {
		args := l.option(l.appendWords(nil, b.Spec, cache.Key), "levels=", c.FastCGICacheLevels)
		if cache.Value.IsScalar() {
			args = l.appendWords(args, b.Spec, cache.Value.As(value.String, "keys_zone="+cache.Value.Text))
		}
		args = l.option(args, "max_size=", c.FastCGICacheMaxSize)
		args = l.option(args, "inactive=", c.FastCGICacheInactive)
		l.cachePath(cache, "fastcgi_cache_path", args)
	}
}

// cachePath writes one cache, without the class's options where it has its own.
func (l *lowerer) cachePath(cache value.Entry, name string, args []string) {
	own := strings.Fields(cache.Key.String() + " " + cache.Value.String())
	isOverruled := func(arg string) bool {
		option, _, isOption := strings.Cut(arg, "=")
		return isOption && !slices.Contains(own, arg) && slices.ContainsFunc(own, func(word string) bool { return strings.HasPrefix(word, option+"=") })
	}
	if l.Mends.Has(mend.CacheOptions) {
		args = slices.DeleteFunc(args, isOverruled)
	}
	l.add(cache.Key.Pos, name, args...)
}
