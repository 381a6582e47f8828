package model

import (
	"strings"

	"github.com/nginxgen/nginxgen/schema/directive"
)

// Passes names the directives that hand a request to another server.
func Passes() []string {
	return []string{"proxy_pass", "fastcgi_pass", "uwsgi_pass", "scgi_pass", "grpc_pass", "memcached_pass"}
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
