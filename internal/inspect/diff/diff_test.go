package diff

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/routing"
	"github.com/nginxgen/nginxgen/source"
)

func sideOf(t *testing.T, text string) Side {
	r := &report.Report{}
	body := syntax.Parse(&source.File{Name: "a.conf", Text: text}, r)
	require.Zero(t, r.Errors(), text)
	return Side{body, &r.Secrets}
}

// compare takes the bodies of two servers, or if they hold "server {", of two http blocks.
func compare(t *testing.T, from, to string) *routing.Difference {
	if !strings.Contains(from, "server {") {
		from, to = "server { server_name a.test; "+from+" }", "server { server_name a.test; "+to+" }"
	}
	d, err := Compare(t.Context(), sideOf(t, from), sideOf(t, to), Options{})
	require.NoError(t, err)
	return d
}

func TestDirectives(t *testing.T) {
	for _, c := range []struct{ from, to, want string }{
		{"gzip on; root /a; # why\n", "root '/a'; gzip \"on\";", ""},
		{"listen 80 default; location =/a { } if ( $a ) { }", "listen *:80 default_server; location = /a { } if ($a) { }", ""},
		{"location /a { } location /b { } allow ::1; allow ::2;", "allow ::2; allow ::1; location /b { } location /a { }", ""},
		{`location ~ \.a$ { } location ~ \.b$ { }`, `location ~ \.b$ { } location ~ \.a$ { }`, ""},
		{"server { server_name a; return 204; } server { server_name b; return 204; }", "server { server_name b; return 204; } server { server_name a; return 204; }", ""},
		{"allow ::1; allow ::2; deny all;", "deny all; allow ::1; allow ::2;", "server a.test [] reordered deny all;"},
		{"location ~ a { } location ~ b { }", "location ~ b { } location ~ a { }", "server a.test [] reordered location ~ b"},
		{"location /a { location /a/b { gzip on; } }", "location /a { location /a/b { } }", "server a.test [location /a location /a/b] removed gzip on;"},
		{"server { listen 80; server_name a; }", "server { listen 81; server_name a; }", "server a [] removed listen 80;|server a [] added listen 81;"},
		{"server { } map $a $b { a 1; b 2; }", "server { } map $a $b { b 2; a 1; c 3; }", "map $a $b [] added c 3;"},
	} {
		var got []string
		for _, d := range compare(t, c.from, c.to).Directives {
			got = append(got, fmt.Sprintf("%s %v %s %s", d.Block, d.Within, d.Action, d.Text))
		}
		assert.Equal(t, c.want, strings.Join(got, "|"), c.to)
	}
}

func TestRequests(t *testing.T) {
	const app, password = " proxy_pass http://app; ", " auth_basic x; auth_basic_user_file /p; "
	for _, c := range []struct{ name, from, to, want string }{
		{"a regex takes from a guarded prefix", "location / {" + app + "} location /admin/ { deny all; }", "location / {" + app + `} location /admin/ { deny all; } location ~ \.json$ {` + app + "}",
			"opened GET http://a.test/admin/a.json"},
		{"a wider network", "allow 10.0.0.0/24; deny all; location / {" + app + "}", "allow 10.0.0.0/23; deny all; location / {" + app + "}", "opened GET http://a.test/ from 10.0.1.1"},
		{"a password", "location / {" + app + "}", password + "location / {" + app + "}", "closed GET http://a.test/"},
		{"either in place of both", password + "allow 10.0.0.1; location / {" + app + "}", password + "satisfy any; allow 10.0.0.1; location / {" + app + "}", "opened GET http://a.test/ from 10.0.0.1"},
		{"a method", "location / { limit_except GET { deny all; }" + app + "}", "location / { limit_except GET PUT { deny all; }" + app + "}", "opened PUT http://a.test/"},
		{"a header through a map", "map $http_x_beta $to { default a; } server { return 200 $to; }", "map $http_x_beta $to { default a; yes b; } server { return 200 $to; }",
			"moved GET http://other.example/ X-Beta:yes"},
		{"behind a rewrite", "rewrite ^/old/(.*) /new/$1; location / { return 204; } location /new/ { internal; return 200 a; }",
			"rewrite ^/old/(.*) /new/$1; location / { return 204; } location /new/ { internal; return 200 a; } location = /new/x { internal; return 201; }", "moved GET http://a.test/old/x"},
		{"only with a query", "return 301 $uri;", "return 301 $uri$is_args$args;", "moved GET http://a.test/?a=1"},
		{"a member", "upstream app { server a:1; } server { location / {" + app + "} }", "upstream app { server b:1; } server { location / {" + app + "} }", "moved GET http://other.example/"},
		{"a header that is no longer inherited", "add_header A 1; location / { return 204; }", "add_header A 1; location / { add_header B 1; return 204; }", "changed GET http://a.test/"},
		{"a site that goes", "server { return 444; } server { server_name b.test; return 204; }", "server { return 444; }", "closed GET http://b.test/"},
		{"a site that comes", "server { return 444; }", "server { return 444; } server { server_name b.test; return 204; }", "moved GET http://b.test/"},
		{"another default server", "server { server_name a; return 201; } server { server_name b; return 202; }", "server { server_name b; return 202; } server { server_name a; return 201; }",
			"moved GET http://other.example/"},
		{"a root behind try_files", "root /a; location / { try_files $uri =404; }", "root /b; location / { try_files $uri =404; }", "moved GET http://a.test/a"},
		{"a subrequest that lets all in", "location / { auth_request /auth;" + app + "} location = /auth { internal; proxy_pass http://sso; }",
			"location / { auth_request /auth;" + app + "} location = /auth { internal; return 204; }", "opened GET http://a.test/"},
		{"a header that is no longer dropped", "location / { proxy_set_header X-User '';" + app + "}", "location / {" + app + "}", "changed GET http://a.test/ X-User:a"},
		{"a fallback with the whole target", "location / { try_files $uri /index.php$request_uri; } location ~ \\.php {" + app + "}",
			"gzip on; location / { try_files $uri /index.php$request_uri; } location ~ \\.php {" + app + "}", ""},
		{"files behind an index that is an error", "index index.php; location / { deny all; } location ~ \\.php$ { return 404; }", "index index.php; location / { } location ~ \\.php$ { return 404; }",
			"opened GET http://a.test/a"},
		{"an upstream that the name picks", "upstream a.test { server a:1; } server { server_name a.test; location / { proxy_pass http://$host; } }",
			"upstream a.test { server b:1; } server { server_name a.test; location / { proxy_pass http://$host; } }", "moved GET http://a.test/"},
		{"an upstream that any client may name", "upstream app { server a:1; } server { location / { proxy_pass http://$host$request_uri; } }",
			"upstream app { server b:1; } server { location / { proxy_pass http://$host$request_uri; } }", "moved GET http://app/"},
		{"a rewording", "location /a/ { root /srv; } location ~ ^/(b|c)$ { return 204; }", "location /a/ { alias /srv/a/; } location = /b { return 204; } location = /c { return 204; }", ""},
		{"a rewording of a proxy", "location /a/ { proxy_pass http://app/b/; }", "location ^~ /a/ { proxy_pass http://app/b/; send_timeout 1s; }", ""},
		{"Lua", "location / { content_by_lua_block { a() } }", "location / { content_by_lua_block { a() } gzip on; }", "undecided [location /] content_by_lua_block runs code"},
		{"a back-reference", "return 204;", `if ($uri ~ (a)\1) { return 403; } return 204;`, "undecided [] no automaton can follow one of its tests, as with a back-reference or reordered captures"},
		{"a regex that blows up", "location / { return 204; }", `location / { return 204; } location ~ "a.{40}$" { return 403; }`, "undecided [location /] its regexes are too complex to compare"},
		{"a setting that is not followed", "return 200 a;", "default_type text/csv; return 200 a;", "undecided [] what default_type does is not followed"},
		{"a variable of the live system", "return 204;", "if ($ssl_client_verify != SUCCESS) { return 403; } return 204;",
			"undecided [] whether a request changes depends on a value that only the live system knows"},
	} {
		var got []string
		d := compare(t, c.from, c.to)
		for _, r := range d.Requests {
			line := fmt.Sprintf("%s %s %s", r.Effect, r.Method, r.URL)
			for name, value := range r.Headers {
				line += " " + name + ":" + value
			}
			got = append(got, strings.TrimSuffix(line+" from "+r.Client, " from "))
		}
		for _, u := range d.Undecided {
			got = append(got, fmt.Sprint("undecided ", u.Within, " ", u.Reason))
		}
		assert.Equal(t, c.want, strings.Join(got, "|"), c.name)
	}
}

func TestSecretsAreComparedAndNeverShown(t *testing.T) {
	for _, body := range []string{
		"location / { proxy_pass http://app; proxy_set_header Authorization 'Bearer SECRET'; }",
		"if ($http_x_key ~* ^SECRET$) { return 204; } return 403;",
		"location /SECRET/ { return 204; }",
		"return 302 https://b.test/?key=SECRET;",
	} {
		// The old side is plain text, as the output of nginx -T is.
		from := sideOf(t, "server { "+strings.ReplaceAll(body, "SECRET", "OldHunter1")+" }")
		to := sideOf(t, "server { "+strings.ReplaceAll(body, "SECRET", "NewHunter2")+" }")
		to.Secrets.Add("NewHunter2")
		d, err := Compare(t.Context(), from, to, Options{})
		require.NoError(t, err)
		shown, err := json.Marshal(d)
		require.NoError(t, err)
		assert.NotEmpty(t, d.Requests, body)
		assert.NotContains(t, strings.ToLower(string(shown)), "hunter", body)
	}
}

func TestAComparisonCanBeCutShort(t *testing.T) {
	servers := func(status int) Side {
		var text string
		for _, name := range []string{"a", "b", "c"} {
			text += fmt.Sprintf("server { server_name %s; return %d %[1]s; }", name, status)
		}
		return sideOf(t, text)
	}
	d, err := Compare(t.Context(), servers(200), servers(404), Options{MostNames: 2})
	require.NoError(t, err)
	assert.Len(t, d.Requests, 2)
	require.Len(t, d.Undecided, 1)
	assert.Contains(t, d.Undecided[0].Reason, "only the first 2 names")

	ended, end := context.WithCancel(t.Context())
	end()
	_, err = Compare(ended, servers(200), servers(404), Options{})
	assert.ErrorIs(t, err, context.Canceled)
}
