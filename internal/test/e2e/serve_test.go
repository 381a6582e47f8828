package e2e

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/internal/test/nginxtest"
)

const servedSite = `
nginxgen::allow: {empty-guard: [/locked/]}
nginx::nginx_upstreams:
  app:
    members: {one: {server: 127.0.0.1, port: %[3]d}}
nginx::nginx_servers_defaults: {listen_ip: 127.0.0.1, listen_port: %[2]d}
nginx::nginx_servers:
  example.com:
    www_root: %[1]s/www
    locations:
      /foo/:
        location_custom_cfg_prepend: ['location /foo/bar {return 404;}']
      /guarded/:
        location_custom_cfg_prepend:
          if: ($arg_a) { return 403; }
          if: ($arg_b) { return 410; }
      /locked/: {auth_basic: Staff, auth_basic_user_file: ''}
      /api/: {proxy: 'http://app'}
  moved.example.com:
    ssl_redirect: true
    acme_webroot: %[1]s/www
`

func TestNginxServesTheOutput(t *testing.T) {
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, "app got %s%s", r.Host, r.URL.Path)
	}))
	defer app.Close()

	for name, write := range map[string]func(*testing.T, nginxgen.Input, string){
		"one file": func(t *testing.T, in nginxgen.Input, dir string) {
			require.NoError(t, os.WriteFile(filepath.Join(dir, "nginx.conf"), []byte(textOf(t, in)), 0o644))
		},
		"a tree": func(t *testing.T, in nginxgen.Input, dir string) {
			result, err := nginxgen.Compile(in)
			require.NoError(t, err)
			_, err = result.WriteDir(dir)
			require.NoError(t, err)
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir, port := nginxtest.Dir(t), nginxtest.Port(t)
			// /foo/bar exists, so its 404 can only come from the nested location.
			for _, page := range []string{"foo/bar", "foo/baz", "guarded/page", ".well-known/acme-challenge/token"} {
				path := filepath.Join(dir, "www", page)
				require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
				require.NoError(t, os.WriteFile(path, []byte("file "+page), 0o644))
			}
			write(t, yamlInput(nginxtest.Preamble(dir)+fmt.Sprintf(servedSite, dir, port, app.Listener.Addr().(*net.TCPAddr).Port)), dir)
			nginxtest.Start(t, filepath.Join(dir, "nginx.conf"))

			for _, c := range []struct {
				host, path string
				status     int
				body       string
			}{
				{"example.com", "/foo/baz", 200, "file foo/baz"},
				{"example.com", "/foo/bar", 404, "Not Found"},
				{"example.com", "/guarded/page", 200, "file guarded/page"},
				{"example.com", "/guarded/page?a=1", 403, "Forbidden"},
				{"example.com", "/guarded/page?b=1", 410, "Gone"},
				{"example.com", "/locked/page", 401, "Authorization Required"},
				{"example.com", "/api/users", 200, "app got example.com/api/users"},
				{"moved.example.com", "/foo/baz", 301, "Moved"},
				{"moved.example.com", "/.well-known/acme-challenge/token", 200, "file .well-known"},
			} {
				status, body := askNginx(t, port, c.host, c.path)
				assert.Equal(t, c.status, status, c.host+c.path)
				assert.Contains(t, body, c.body, c.host+c.path)
			}
		})
	}
}

// askNginx makes one request on loopback, and follows no redirect.
func askNginx(t *testing.T, port int, host, path string) (status int, body string) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), "GET", fmt.Sprintf("http://127.0.0.1:%d%s", port, path), nil)
	require.NoError(t, err)
	request.Host = host
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	require.NoError(t, err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return response.StatusCode, string(data)
}
