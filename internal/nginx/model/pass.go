package model

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/schema/directive"
)

// Passes names the directives that hand a request to another server.
func Passes() []string {
	return []string{"proxy_pass", "fastcgi_pass", "uwsgi_pass", "scgi_pass", "grpc_pass", "memcached_pass"}
}

// IsPass reports whether a name is that of such a directive.
func IsPass(name string) bool {
	return strings.HasSuffix(name, "_pass") && slices.Contains(Passes(), name)
}

// A Target is where such a directive sends a request.
type Target struct {
	// Scheme is "" where there is none. Host may have a port, or name an upstream.
	Scheme, Host, URI string
}

// ParseTarget reads the argument of a directive among Passes.
func ParseTarget(text string) Target {
	var t Target
	if scheme, rest, found := strings.Cut(text, "://"); found && !strings.HasPrefix(text, "unix:") {
		t.Scheme, text = strings.ToLower(scheme), rest
	}
	if socket, isSocket := strings.CutPrefix(text, "unix:"); isSocket {
		t.Host, t.URI, _ = strings.Cut(socket, ":")
		t.Host = "unix:" + t.Host
		return t
	}
	end := strings.IndexAny(text+"/", "/?")
	t.Host, t.URI = text[:end], text[end:]
	return t
}

// Option returns the value of name=value among a directive's arguments.
func Option(d *directive.Directive, name string) (string, bool) {
	for _, arg := range d.Args {
		if key, setting, found := strings.Cut(arg, "="); found && key == name {
			return setting, true
		}
	}
	return "", false
}

// IsURL reports whether return and rewrite take text as a whole URL, and so redirect.
func IsURL(text string) bool {
	return strings.HasPrefix(text, "http://") || strings.HasPrefix(text, "https://") || strings.HasPrefix(text, "$scheme")
}

// ZoneOf returns the zone of shared memory that d defines, if it defines one.
func ZoneOf(d *directive.Directive) (name, size string, defines bool) {
	var zone string
	switch d.Name {
	case "limit_req_zone", "limit_conn_zone":
		zone, defines = Option(d, "zone")
	case "proxy_cache_path", "fastcgi_cache_path", "uwsgi_cache_path", "scgi_cache_path":
		zone, defines = Option(d, "keys_zone")
	case "ssl_session_cache":
		for _, arg := range d.Args {
			if shared, ok := strings.CutPrefix(arg, "shared:"); ok {
				zone, defines = shared, true
			}
		}
	case "zone":
		return d.Arg(0), d.Arg(1), true
	}
	name, size, _ = strings.Cut(zone, ":")
	return name, size, defines
}
