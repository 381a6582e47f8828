package route_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/diag"
)

func check(site string) error {
	_, err := nginxgen.Compile(nginxgen.Input{Sources: []nginxgen.Source{nginxgen.FromBytes("site.yaml", []byte(site))}, FS: fstest.MapFS{}})
	return err
}

func TestExpect(t *testing.T) {
	const site = `
nginx::nginx_upstreams:
  app: {members: {one: {server: 192.0.2.1}}}
nginx::nginx_servers:
  a.test:
    www_root: /w
    locations:
      admin: {location: /admin/, raw_prepend: ['if ($http_x_staff = "") { return 403; }', 'if ($request_method = PUT) { return 409; }']}
      php: {location: '~ \.php$', proxy: 'http://app'}
      pages: {location: /pages/, try_files: [$uri, /index.php]}
`
	for expectation, want := range map[string]string{
		`url: 'http://a.test/a.php', server: a.test, location: php, upstream: app`:      "",
		`url: 'http://a.test/admin/a', status: 403`:                                     "",
		`url: 'http://a.test/admin/a', status: 200, headers: {X-Staff: y}`:              "",
		`url: 'http://a.test/admin/a', status: 409, headers: {X-Staff: y}, method: PUT`: "",
		`url: 'http://a.test/pages/a', location: pages`:                                 "",
		`url: 'http://a.test/pages/a', upstream: app`:                                   "",

		`url: 'http://a.test/admin/a.php', location: admin`: `2:50 "http://a.test/admin/a.php" must reach the location "admin", but gets "php"`,
		`url: 'http://a.test/a.php', status: 200`:           `2:42 "http://a.test/a.php" must reach the status "200", but its outcome is: proxy_pass to app, which gets /a.php`,
		`url: 'http://a.test/pages/a', status: 410`:         `2:44 "http://a.test/pages/a" must reach the status "410", but does so in none of its alternatives`,
		`url: 'http://a.test:81/', server: a.test`:          `2:40 "http://a.test:81/" must reach the server "a.test", but its outcome is: no server listens on port 81`,
		`url: 'http://a.test/'`:                             `2:11 this expects nothing of "http://a.test/"`,
		`url: /admin, status: 200`:                          `2:11 the URL "/admin" must start with http:// or https://`,
	} {
		t.Run(expectation, func(t *testing.T) {
			err := check("nginxgen::expect:\n  - {" + expectation + "}" + site)
			if want == "" {
				assert.NoError(t, err)
				return
			}
			var list diag.List
			require.ErrorAs(t, err, &list)
			var got []string
			for _, d := range list {
				if d.Severity == diag.Error {
					got = append(got, fmt.Sprintf("%d:%d %s", d.Line, d.Column, d.Message))
				}
			}
			assert.Equal(t, []string{want}, got)
		})
	}
}

func TestARefusalThatHoldsOnlySometimesDrawsAWarning(t *testing.T) {
	const site = `
nginx::nginx_servers:
  a.test: {www_root: /w, location_raw_prepend: ['if (-f /closed) { return 403; }']}
`
	for every, want := range map[string]int{"": 1, ", every: false": 0} {
		text := "nginxgen::expect: [{url: 'http://a.test/a', status: 403" + every + "}]" + site
		result, err := nginxgen.Compile(nginxgen.Input{Sources: []nginxgen.Source{nginxgen.FromBytes("site.yaml", []byte(text))}})
		require.NoError(t, err)
		assert.Len(t, result.Warnings, want, every)
	}
}

func BenchmarkExpect(b *testing.B) {
	var servers, expectations strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&servers, "  s%d.test: {www_root: /w, ipv6_enable: true, ipv6_listen_options: '', locations: {api%[1]d: {location: /api/, proxy: 'http://192.0.2.1'}}}\n", i)
		fmt.Fprintf(&expectations, "  - {url: 'http://s%d.test/api/a', location: api%[1]d}\n", i)
	}
	site := "nginx::names_hash_max_size: 8192\nnginx::nginx_servers:\n" + servers.String()
	for name, site := range map[string]string{"none": site, "1000": site + "nginxgen::expect:\n" + expectations.String()} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				require.NoError(b, check(site))
			}
		})
	}
}
