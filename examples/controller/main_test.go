//go:build unix

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v4"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/internal/test/nginxtest"
	"github.com/nginxgen/nginxgen/schema"
)

func TestTheExampleLeavesOneAppOutAndHidesBothTokens(t *testing.T) {
	apps, err := os.Open("apps.json")
	require.NoError(t, err)
	defer apps.Close()
	var out strings.Builder
	require.NoError(t, run(apps, &out))
	assert.Equal(t, 1, strings.Count(out.String(), "Leaving out"))
	assert.Contains(t, out.String(), "Leaving out evil.example.com: this } closes a block that was not opened\n")
	assert.Contains(t, out.String(), "[secret]")
	assert.NotContains(t, out.String(), "-token")
}

func TestNginxServesTheSoundApps(t *testing.T) {
	backend := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { io.WriteString(w, r.Header.Get("X-Router-Token")) }))
	defer backend.Close()
	dir, port := nginxtest.Dir(t), nginxtest.Port(t)
	router := &Router{Token: "old-token"}
	host := nginxtest.Preamble(dir) + fmt.Sprintf("nginx::nginx_servers_defaults: {listen_ip: 127.0.0.1, listen_port: %d}", port)
	require.NoError(t, yaml.Unmarshal([]byte(host), &router.Host))
	apps, err := os.ReadFile("apps.json")
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(apps, &router.Apps))
	// Only nginx -t can be sure that no module has this variable.
	router.Apps = append(router.Apps, App{Domain: "typo.example.com", Prepend: schema.Directives(schema.Line("add_header X $zzzqqq"))})
	for i := range router.Apps {
		router.Apps[i].Backend = backend.Listener.Addr().String()
	}

	var log strings.Builder
	options := nginxgen.DeployOptions{Nginx: nginxtest.Binary(t)}
	_, err = router.Apply(t.Context(), &log, options)
	require.NoError(t, err)
	assert.Regexp(t, `^Leaving out evil.example.com: .*\nLeaving out typo.example.com: nginx -t .*\n$`, log.String())

	nginxtest.Start(t, filepath.Join(dir, "nginx.conf"))
	router.Token = "new-token"
	done, err := router.Apply(t.Context(), &log, options)
	require.NoError(t, err)
	assert.NotContains(t, fmt.Sprint(done.Changes), "-token")
	for target, want := range map[string]string{"shop.example.com/": "new-token", "shop.example.com/internal/": "404 Not Found", "blog.example.com/wp-admin/": "403 Forbidden"} {
		name, path, _ := strings.Cut(target, "/")
		request, err := http.NewRequest("GET", fmt.Sprintf("http://127.0.0.1:%d/%s", port, path), nil)
		require.NoError(t, err)
		request.Host = name
		response, err := http.DefaultClient.Do(request)
		require.NoError(t, err)
		body, err := io.ReadAll(response.Body)
		require.NoError(t, errors.Join(err, response.Body.Close()))
		assert.Contains(t, string(body), want, target)
	}
}
