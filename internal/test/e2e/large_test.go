package e2e

import (
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen"
)

// manyServers is enough of them to be compiled in parallel. The last one is open
// for more parameters.
func manyServers() string {
	return "nginx::nginx_locations:\n  /shared: {server: [s0, s199], return: 204}\nnginx::nginx_servers:\n" +
		numbered(200, "  s#:\n    ipv6_enable: true\n    locations: {/a#: {proxy: 'http://127.0.0.1:1#'}}\n")
}

func TestConcurrentStagesGiveTheSameBytes(t *testing.T) {
	in := yamlInput(manyServers() + "    fastcgi: 127.0.0.1:9000\n")
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := textOf(t, in)
	runtime.GOMAXPROCS(8)
	assert.Equal(t, want, textOf(t, in))

	assert.Equal(t, 200, strings.Count(want, "location / {"))
	assert.Equal(t, 2, strings.Count(want, "location /shared {"))
	assert.Equal(t, 200, strings.Count(want, "listen [::]:80;"))
	assert.Contains(t, want, "fastcgi_param QUERY_STRING")
}

func TestConcurrentStagesLoseNoMistake(t *testing.T) {
	for parameter, want := range map[string]string{
		"www_root: /srv":                      "",
		"proxy_cache_key: a":                  "warning no-effect",
		"www_roto: /srv":                      "error unknown-parameter",
		"ssl: true":                           "error missing-parameter",
		"proxy: http://a\n    proxy_cache: b": "",
	} {
		in := yamlInput(manyServers() + "    " + parameter + "\n")
		if result, err := nginxgen.Compile(in); err == nil {
			assert.Equal(t, want, summaryOf(result.Warnings), parameter)
		} else {
			assert.Equal(t, want, summaryOf(refusalOf(t, in)), parameter)
		}
	}
}

func TestConcurrentStagesHideSecrets(t *testing.T) {
	files, sealed := encrypted(t, "gzip sesame")
	in := repository(files + manyServers() + "    location_cfg_append:\n      - " + sealed + "\n")
	in.NoCheck = false
	_, err := nginxgen.Compile(in)
	require.ErrorContains(t, err, "[secret]")
	assert.NotContains(t, err.Error(), "sesame")
}
