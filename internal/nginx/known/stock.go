package known

import (
	"path"
	"slices"
	"strings"
)

// The globs through which the module's nginx.conf reads the files beside it.
const (
	HTTPGlob    = "conf.d/*.conf"
	SitesGlob   = "sites-enabled/*"
	StreamGlob  = "conf.stream.d/*.conf"
	StreamsGlob = "streams-enabled/*"
	MailGlob    = "conf.mail.d/*.conf"
)

// ModuleGlobs returns all of those.
func ModuleGlobs() []string { return []string{HTTPGlob, SitesGlob, StreamGlob, StreamsGlob, MailGlob} }

// StockDirective returns the one directive that a file which comes with nginx
// holds, or "" if the path is not that of such a file.
func StockDirective(file string) string {
	switch path.Base(file) {
	case "mime.types":
		return "types"
	case "fastcgi_params", "fastcgi.conf":
		return "fastcgi_param"
	case "uwsgi_params":
		return "uwsgi_param"
	case "scgi_params":
		return "scgi_param"
	case "proxy_params":
		return "proxy_set_header"
	case "options-ssl-nginx.conf": // Certbot's
		return "ssl_protocols"
	case "koi-utf", "koi-win", "win-utf":
		return "charset_map"
	}
	return ""
}

// IsStock reports whether an include is one that comes with nginx or the module,
// and so defines nothing that the input relies on.
func IsStock(pattern string) bool {
	if !strings.HasPrefix(path.Base(pattern), "*") {
		return StockDirective(pattern) != ""
	}
	dir := path.Base(path.Dir(pattern))
	return dir == "modules-enabled" || dir == "modules" ||
		slices.ContainsFunc(ModuleGlobs(), func(glob string) bool { return path.Dir(glob) == dir })
}

// ComesWithDebian reports whether a path is that of a snippet in Debian's package.
func ComesWithDebian(file string) bool {
	return strings.HasSuffix(file, "snippets/fastcgi-php.conf") || strings.HasSuffix(file, "snippets/snakeoil.conf")
}
