package e2e

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/module/decode"
)

// Any input is either refused with diagnostics, or gives text that nginx can parse.
func FuzzCompile(f *testing.F) {
	paths, err := filepath.Glob("../../../fixtures/golden/*/*.txtar")
	require.NoError(f, err)
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		require.NoError(f, err)
		f.Add(string(archive.Files[0].Data))
	}
	f.Fuzz(requireTextOrDiagnostics)
}

// requireTextOrDiagnostics compiles data whole, and as checked fragments.
func requireTextOrDiagnostics(t *testing.T, data string) {
	for _, only := range []string{"", "location"} {
		in := yamlInput(data)
		in.Only, in.NoCheck = only, only == ""
		var result *nginxgen.Result
		var err error
		require.NotPanics(t, func() { result, err = nginxgen.Compile(in) }, data)
		if err != nil {
			var list diag.List
			require.ErrorAs(t, err, &list, data)
			require.True(t, list.HasErrors(), data)
			continue
		}
		text, err := result.Text()
		require.NoError(t, err, data)
		parseNginx(t, text)
	}
}

// A fuzzer seldom spells a parameter's name, so each gets the odd shapes here.
func TestEveryParameterTakesOddValues(t *testing.T) {
	const (
		tls     = "ssl: true, ssl_cert: /c, ssl_key: /k, ssl_port: 443, ipv6_enable: true"
		gateway = "proxy: 'http://a', fastcgi: 'a:1', uwsgi: 'a:2'"
	)
	// Each declaration turns on all that it can, so that the value is used.
	declarations := map[string]string{
		"nginx":      "{<<: {nginx::gzip: on, nginx::stream: true, nginx::proxy_cache_path: /p, nginx::fastcgi_cache_path: /f, nginx::nginx_servers: {a: {" + gateway + "}}}, %s}",
		"nginxgen":   "{nginx::nginx_servers: {a: {}}, %s}",
		"server":     "nginx::nginx_servers: {a: {<<: {ssl_redirect: true, rewrite_www_to_non_www: true, http3: on, maintenance: true, " + tls + ", " + gateway + "}, %s}}",
		"location":   "nginx::nginx_servers: {a: {locations: {/a: {<<: {" + gateway + "}, %s}}}}",
		"upstream":   "nginx::nginx_upstreams: {a: {<<: {queue_max: 1, members: {a: {}}}, %s}}",
		"member":     "nginx::nginx_upstreams: {a: {members: {a: {%s}}}}",
		"map":        "nginx::string_mappings: {a: {<<: {string: $a}, %s}}",
		"geo":        "nginx::geo_mappings: {a: {<<: {networks: {}}, %s}}",
		"snippet":    "nginx::nginx_snippets: {a: {<<: {raw_content: 'a;'}, %s}}",
		"streamhost": "nginx::stream: true\nnginx::nginx_streamhosts: {a: {<<: {proxy: a, ipv6_enable: true}, %s}}",
		"mailhost":   "nginx::mail: true\nnginx::nginx_mailhosts: {a: {<<: {listen_port: 25, protocol: imap, " + tls + "}, %s}}",
	}
	odd := []string{"~", "false", "0", "''", "' '", `"a;\n} \"#"`, "[]", "[~]", "['', [[]], {a: ~}]", "{}", "{'': '', ' ': ~, set: [''], if: {'': []}}"}
	for _, kind := range decode.Kinds() {
		t.Run(string(kind.Name), func(t *testing.T) {
			t.Parallel()
			_, err := nginxgen.Compile(yamlInput(fmt.Sprintf(declarations[string(kind.Name)], "")))
			require.NoError(t, err, "the declaration must compile before a value is added")
			for _, s := range kind.Specs {
				for _, value := range odd {
					requireTextOrDiagnostics(t, fmt.Sprintf(declarations[string(kind.Name)], s.Key()+": "+value))
				}
			}
		})
	}
}
