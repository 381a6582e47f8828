package served

import (
	"net"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/test/nginxtest"
	rt "github.com/nginxgen/nginxgen/internal/test/ruletest"
)

// files are on the disk of every site. Those in html are what a server without a root serves.
var files = map[string]string{
	"html/index.html":            "welcome",
	"html/home.html":             "home",
	"html/docs/index.html":       "docs",
	"srv/www/app.js":             "script",
	"srv/www/index.php":          "source of PHP",
	"srv/www/admin/index.html":   "admin",
	"html/docs/home.html":        "home of the docs",
	"html/static/index.html":     "static",
	"html/site.css":              "style",
	"srv/www/index.html":         "www",
	"srv/www/css/site.css":       "style",
	"srv/first/index.html":       "first",
	"srv/second/index.html":      "second",
	"srv/app/secret.txt":         "secret",
	"srv/app/files/download.txt": "download",
	"staff":                      "ann:{PLAIN}sesame\n",
	// Like the stock file, this one lacks SCRIPT_FILENAME.
	"fastcgi_params": "fastcgi_param REQUEST_METHOD $request_method; fastcgi_param REQUEST_URI $request_uri; fastcgi_param SERVER_PROTOCOL $server_protocol;",
}

// A site is a compiled configuration, moved to loopback, mocks and a temporary directory.
type site struct {
	t     *testing.T
	mocks *mocks
	nginx *rt.Nginx
	conf  string

	addresses map[string]string // on loopback, by the address that was written
	first     string            // the address that was written first
	server    *nginxtest.Server
}

var (
	ofTheHost = regexp.MustCompile(`(?m)^(user|pid|include|worker_processes) .*;$`)
	listen    = regexp.MustCompile(`\blisten \S+:\d+`)
)

func newSite(t *testing.T, m *mocks, conf string) *site {
	s := &site{t: t, mocks: m, nginx: rt.NewNginx(t), addresses: map[string]string{}}
	for name, text := range files {
		s.nginx.Write(t, name, text)
	}
	// Without worker_processes there is one worker, which takes the requests in turn.
	conf = strings.NewReplacer(
		"127.0.0.1:3000", m.app,
		"127.0.0.1:3001", m.beta,
		"app.example.com", "app.test:"+portOf(m.app),
		"https://api.example.org;", "https://"+m.sharedHost+"; proxy_ssl_name api.example.org;",
		"unix:/run/php.sock", m.php,
		"127.0.0.53", m.resolver,
		"192.0.2.", office,
		"/srv/", s.nginx.Dir+"/srv/",
		"/var/log/nginx/", "",
		"/etc/nginx/", "",
		"/etc/ssl/", "",
		"/var/cache/nginx/", "",
		"/dev/null", "discarded.log",
	).Replace(ofTheHost.ReplaceAllString(conf, ""))
	prepared, ok := s.nginx.Prepare(s.onLoopback(conf))
	require.True(t, ok, "nginx lacks a module for:\n%s", conf)
	s.conf = prepared
	return s
}

// onLoopback gives each address of conf a free port. It holds them until all are chosen, so that they differ.
func (s *site) onLoopback(conf string) string {
	for _, directive := range listen.FindAllString(conf, -1) {
		written := strings.TrimPrefix(directive, "listen ")
		if s.addresses[written] != "" {
			continue
		}
		host := "127.0.0.1"
		if written[0] == '[' {
			host = "::1"
		}
		listener := listenOn(s.t, host)
		defer listener.Close()
		s.addresses[written] = listener.Addr().String()
		if s.first == "" {
			s.first = written
		}
	}
	return listen.ReplaceAllStringFunc(conf, func(directive string) string {
		return "listen " + s.addresses[strings.TrimPrefix(directive, "listen ")]
	})
}

// listenOn skips the test on a machine whose loopback lacks the address. Only 127.0.0.1 is everywhere.
func listenOn(t *testing.T, host string) net.Listener {
	listener, err := net.Listen("tcp", net.JoinHostPort(host, "0"))
	if err != nil && host != "127.0.0.1" {
		t.Skipf("loopback has no %s: %v", host, err)
	}
	require.NoError(t, err)
	return listener
}

func portOf(address string) string { return address[strings.LastIndex(address, ":")+1:] }
