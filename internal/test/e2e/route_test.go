package e2e

import (
	"encoding/json"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/routing"
)

func TestRouteHidesSecrets(t *testing.T) {
	files, sealed := encrypted(t, "open|sesame")
	files += "secret: " + sealed + "\n"
	for _, lines := range []string{
		`"proxy_set_header Key ${s};", "add_header Key ${s.upcase};"`,
		`"set \$key ${s.upcase};", 'return 200 $key;'`,
		`"rewrite ^ /${s} break;"`,
		`"rewrite ^ /${s.upcase} redirect;"`,
		`"if (\$remote_user = ${s.upcase}) { return 403; }"`,
		`"root /${s.upcase};", 'try_files $uri =404;'`,
		`"location ~ ${s.upcase}|a { return 200; }"`,
		`"location /${s.upcase} { return 200; }"`,
		`"error_page 404 /${s.upcase};", 'if ($uri = /a) { return 404; }'`,
	} {
		result, err := nginxgen.Compile(repository("$s = lookup(secret)\ninclude nginx\n" +
			"nginx::resource::server { a: proxy => 'http://app', location_raw_prepend => [" + lines + "] }\n" + files))
		require.NoError(t, err, lines)
		route, err := result.Route(routing.Request{URL: "http://a/a"})
		require.NoError(t, err, lines)
		data, err := json.Marshal(route)
		require.NoError(t, err)
		assert.NotRegexp(t, "(?i)sesame", string(data), lines)
		assert.Contains(t, string(data), "listen", lines)
	}
}

func FuzzRouteConf(f *testing.F) {
	for _, body := range []string{
		`location /a/ { alias /w; try_files $uri $uri/ / @b; index $arg_i /a; } location @b { proxy_pass http://app$uri; }`,
		`location ~ ^/(?<n>.*) { rewrite (a) /%$1?$n redirect; limit_except GET { deny all; } } error_page 400 403 = $uri;`,
		`root $document_root$request_filename$request_filename; if (!-e $request_filename) { set $args $args$args; break; }`,
		`server_name .a ~b; } map $m$m $m { volatile; hostnames; ~a $m; } server { listen [::]:80 ssl; return 301 $m;`,
		`if; rewrite; return; set; try_files; error_page; index; alias; location {} if () {} proxy_pass;`,
	} {
		f.Add("server { "+body+" }", "http://a/a/%61?i=b", "GET")
	}
	f.Add("location / { return 204; } include a;", "http://a", "")
	f.Add("try_files $uri /a; if ($arg_a) { proxy_pass http://a; }", "http://a", "")
	f.Fuzz(func(t *testing.T, conf, url, method string) {
		c := nginxgen.Conf{Source: nginxgen.FromBytes("site.conf", []byte(conf)), FS: fstest.MapFS{}}
		c.NoCheck = true
		result, err := nginxgen.ParseConf(c)
		if err != nil {
			return
		}
		if route, err := result.Route(routing.Request{URL: url, Method: method}); err == nil {
			require.NotEmpty(t, route.Outcome.Kind)
		}
	})
}
