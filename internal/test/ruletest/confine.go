package ruletest

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/schema/directive"
)

var (
	// local is an address on loopback, whether or not what follows it makes sense.
	local = regexp.MustCompile(`^([a-z]+://)?((127\.0\.0\.[1-9]|\[::1\])([:/].*)?|unix:\w+\.sock(:.*)?)$`)
	named = regexp.MustCompile(`^(?:[a-z]+://)?(\w+)(?:[:/].*)?$`)
)

// Confined reports whether nginx -t, which binds ports, looks names up and makes
// files, would keep to loopback and its own directory. It shares no code with
// the checks, whose faults it must not repeat.
func Confined(body []*directive.Directive) bool {
	for _, top := range body {
		var upstreams []string
		for upstream := range top.All("upstream") {
			upstreams = append(upstreams, upstream.Arg(0))
		}
		confined := true
		directive.Walk([]*directive.Directive{top}, func(d *directive.Directive) {
			confined = confined && staysHome(d, top.Name, upstreams)
		})
		if !confined {
			return false
		}
	}
	return true
}

func staysHome(d *directive.Directive, protocol string, upstreams []string) bool {
	first := d.Arg(0)
	switch {
	case d.Name == "server" && d.Form == directive.Block:
		return protocol != "http" || d.Find("listen") != nil // or else it has port 80 of every address
	case len(d.Args) == 0:
		return true
	case d.Name == "set_real_ip_from" || d.Name == "debug_connection": // nginx would look up an address with a port as a host name
		return first == "127.0.0.1"
	case slices.Contains([]string{"listen", "server", "auth_http", "pass"}, d.Name):
		return local.MatchString(first)
	case d.Name == "resolver":
		return !slices.ContainsFunc(d.Args, func(arg string) bool {
			return !local.MatchString(arg) && !strings.HasPrefix(arg, "valid=") && !strings.HasPrefix(arg, "ipv6=")
		})
	case strings.HasSuffix(d.Name, "_pass"):
		name := named.FindStringSubmatch(first)
		return local.MatchString(first) || strings.Contains(first, "$") && d.Name != "memcached_pass" || name != nil && slices.Contains(upstreams, name[1])
	case strings.HasSuffix(d.Name, "_log") || strings.HasSuffix(d.Name, "_cache_path") || strings.HasSuffix(d.Name, "_temp_path") || d.Name == "pid":
		return filepath.IsLocal(first) && !strings.HasPrefix(first, "syslog:")
	}
	return true
}
