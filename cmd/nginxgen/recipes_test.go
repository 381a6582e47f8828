package main

import (
	"bufio"
	"cmp"
	"crypto/tls"
	"encoding/pem"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/test/nginxtest"
	"github.com/nginxgen/nginxgen/internal/test/ruletest"
)

// An exchange is a request, as a URL and any headers, and what its answer must hold.
type exchange struct{ request, want string }

func exchanges() map[string][]exchange {
	return map[string][]exchange{
		"site": {{"http://example.com/api/a", "app got /api/a"}},
		"tls-proxy": {
			{"https://example.com/a", "app got /a"},
			{"http://example.com/a", "Location: https://example.com:"},
			{"http://example.com/.well-known/acme-challenge/token", "file acme/"},
		},
		"websockets": {
			{"http://example.com/\nUpgrade: websocket\nConnection: upgrade", "101 Switching Protocols"},
			{"http://example.com/\nUpgrade: websocket\nConnection: upgrade", "echo ping"},
			{"http://example.com/a", "app got /a for example.com from 127.0.0.1"},
		},
		"php":         {{"http://example.com/page?a=1", "PHP got /page?a=1"}, {"http://example.com/index.html/a.php", "404 Not Found"}},
		"single-page": {{"http://example.com/users/7", "file www/index.html"}, {"http://example.com/assets/gone.js", "404 Not Found"}, {"http://example.com/api/a", "app got /api/a"}},
		"rate-limits": {
			{"http://example.com/login", "200 OK"}, {"http://example.com/login", "200 OK"}, {"http://example.com/login", "200 OK"},
			{"http://example.com/login", "429 Too Many"}, {"http://example.com/", "200 OK"},
		},
		"admin-area": {{"http://example.com/admin/", "401 Unauthorized"}, {"http://example.com/admin/\nAuthorization: Basic YTpi", "app got /admin/"}},
		"redirects": {
			{"http://example.org/a?b", "Location: http://example.com:"}, {"http://example.com/blog/a", "/news/a"},
			{"http://example.com/about-us", "/about\r"}, {"http://example.com/", "file www/index.html"},
		},
		"several-sites": {
			{"http://shop.example.com/a", "app got /a for shop.example.com"}, {"http://other.test/", "file www/index.html"},
			{"http://blog.example.com/a", "/blog/a"}, {"http://example.com/", "nosniff"},
		},
		"tls-upstream": {{"http://example.com/a", "app got /a for api.example.org"}, {"http://example.com/a", "over TLS to example.com"}},
	}
}

func TestRecipes(t *testing.T) {
	page, err := os.ReadFile(projectRoot + "/docs/recipes.md")
	require.NoError(t, err)
	files, err := fs.ReadDir(recipes, "recipes")
	require.NoError(t, err)
	for _, file := range files {
		name := strings.TrimSuffix(file.Name(), ".yaml")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if recipe, _ := recipes.ReadFile("recipes/" + file.Name()); name != "site" {
				assert.Contains(t, string(page), file.Name()+"\n"+string(recipe)+"```")
			}
			text, err := exec.Command("nginxgen", "init", "-", "--recipe", name).Output()
			require.NoError(t, err)
			_, err = nginxgen.Compile(nginxgen.Input{Sources: []nginxgen.Source{nginxgen.FromBytes("site.yaml", text)}, Strict: true})
			require.NoError(t, err)

			ports := serveRecipe(t, string(text))
			require.NotEmpty(t, exchanges()[name])
			for _, e := range exchanges()[name] {
				assert.Contains(t, send(t, ports, e.request), e.want, e.request)
			}
		})
	}
}

// serveRecipe runs a recipe on loopback, with its paths in a directory, and returns a port for each scheme.
func serveRecipe(t *testing.T, recipe string) map[string]int {
	nginx, ports := ruletest.NewNginx(t), map[string]int{"http": nginxtest.Port(t), "https": nginxtest.Port(t)}
	for _, name := range []string{"www/index.html", "acme/.well-known/acme-challenge/token"} {
		nginx.Write(t, name, "file "+name)
	}
	nginx.Write(t, "www/index.php", `<?php echo "PHP got ", $_SERVER["REQUEST_URI"];`)
	nginx.Write(t, "staff.htpasswd", "a:{PLAIN}b\n")
	plain, secure := httptest.NewServer(http.HandlerFunc(app)), httptest.NewTLSServer(http.HandlerFunc(app))
	t.Cleanup(plain.Close)
	t.Cleanup(secure.Close)
	if strings.Contains(recipe, "php-fpm") {
		startPHP(t, nginx)
	}
	recipe = strings.NewReplacer("/srv", nginx.Dir, "/run/php", nginx.Dir, "http://127.0.0.1:3000", plain.URL, "127.0.0.1:3000", plain.Listener.Addr().String(), "192.0.2.0/24", "127.0.0.0/8",
		"/etc/letsencrypt/live/example.com/fullchain.pem", nginx.Dir+"/site.crt", "/etc/letsencrypt/live/example.com/privkey.pem", nginx.Dir+"/site.key",
		"https://api.example.org", secure.URL+"\n    proxy_ssl_name: example.com", // the name in httptest's certificate
		"/etc/ssl/certs/ca-certificates.crt", nginx.Write(t, "ca.crt", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: secure.Certificate().Raw}))),
	).Replace(recipe)
	const defaults = "nginx::nginx_servers_defaults:\n"
	if !strings.Contains(recipe, defaults) {
		recipe += defaults
	}
	recipe = strings.Replace(recipe, defaults, defaults+fmt.Sprintf("  listen_ip: 127.0.0.1\n  listen_port: %d\n  ssl_port: %d\n", ports["http"], ports["https"]), 1)
	result, err := nginxgen.Compile(nginxgen.Input{NoCheck: true, Sources: []nginxgen.Source{nginxgen.FromBytes("site.yaml", []byte(recipe+nginxtest.Preamble(nginx.Dir)))}})
	require.NoError(t, err)
	_, err = result.WriteDir(nginx.Dir)
	require.NoError(t, err)
	nginxtest.Start(t, filepath.Join(nginx.Dir, "nginx.conf"))
	return ports
}

// app says what it got, or takes up an upgrade and echoes a line.
func app(w http.ResponseWriter, r *http.Request) {
	if r.Header.Get("Upgrade") == "" || r.Header.Get("Connection") != "upgrade" || !r.ProtoAtLeast(1, 1) {
		fmt.Fprintf(w, "app got %s for %s from %s over TLS to %s", r.URL, r.Host, r.Header.Get("X-Forwarded-For"), cmp.Or(r.TLS, &tls.ConnectionState{}).ServerName)
	} else if conn, in, err := http.NewResponseController(w).Hijack(); err == nil {
		defer conn.Close()
		io.WriteString(conn, "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: upgrade\r\n\r\n")
		line, _ := in.ReadString('\n')
		io.WriteString(conn, "echo "+line)
	}
}

func startPHP(t *testing.T, nginx *ruletest.Nginx) {
	found, _ := filepath.Glob("/usr/sbin/php-fpm*")
	if found == nil && os.Getenv("CI") == "" {
		t.Skip("php-fpm is not installed")
	}
	require.NotEmpty(t, found, "php-fpm is not installed")
	socket := nginx.Dir + "/php-fpm.sock"
	conf := nginx.Write(t, "php.conf", "error_log = "+nginx.Dir+"/php.log\n[www]\nlisten = "+socket+"\nlisten.mode = 0666\npm = static\npm.max_children = 1\n")
	php := exec.CommandContext(t.Context(), found[0], "--nodaemonize", "--allow-to-run-as-root", "--no-php-ini", "--fpm-config", conf)
	php.Cancel = func() error { return php.Process.Signal(syscall.SIGTERM) }
	require.NoError(t, php.Start())
	t.Cleanup(func() { php.Wait() })
	require.Eventually(t, func() bool { return fsutil.Exists(os.DirFS(nginx.Dir), "php-fpm.sock") }, 30*time.Second, 10*time.Millisecond)
}

// send returns the whole answer to a request. After an upgrade, it sends the line "ping".
func send(t *testing.T, ports map[string]int, request string) string {
	url, headers, _ := strings.Cut(request, "\n")
	scheme, rest, _ := strings.Cut(url, "://")
	host, target, _ := strings.Cut(rest, "/")
	conn, err := net.Dial("tcp", fmt.Sprint("127.0.0.1:", ports[scheme]))
	require.NoError(t, err)
	defer conn.Close()
	if scheme == "https" {
		conn = tls.Client(conn, &tls.Config{ServerName: host, InsecureSkipVerify: true})
	}
	if !strings.Contains(headers, "Connection") {
		headers = strings.TrimPrefix(headers+"\nConnection: close", "\n")
	}
	fmt.Fprintf(conn, "GET /%s HTTP/1.1\r\nHost: %s\r\n%s\r\n\r\n", target, host, strings.ReplaceAll(headers, "\n", "\r\n"))
	in := bufio.NewReader(conn)
	status, err := in.ReadString('\n')
	require.NoError(t, err)
	if strings.Contains(status, " 101 ") {
		io.WriteString(conn, "ping\n")
	}
	answer, _ := io.ReadAll(in)
	return status + string(answer)
}
