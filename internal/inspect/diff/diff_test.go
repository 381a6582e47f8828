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
	return Side{Body: body, Secrets: &r.Secrets}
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
			"sendfile on; location / { try_files $uri /index.php$request_uri; } location ~ \\.php {" + app + "}", ""},
		{"files behind an index that is an error", "index index.php; location / { deny all; } location ~ \\.php$ { return 404; }", "index index.php; location / { } location ~ \\.php$ { return 404; }",
			"opened GET http://a.test/a"},
		{"an upstream that the name picks", "upstream a.test { server a:1; } server { server_name a.test; location / { proxy_pass http://$host; } }",
			"upstream a.test { server b:1; } server { server_name a.test; location / { proxy_pass http://$host; } }", "moved GET http://a.test/"},
		{"an upstream that any client may name", "upstream app { server a:1; } server { location / { proxy_pass http://$host$request_uri; } }",
			"upstream app { server b:1; } server { location / { proxy_pass http://$host$request_uri; } }", "moved GET http://app/"},
		{"a rewording", "location /a/ { root /srv; } location ~ ^/(b|c)\\z { return 204; }", "location /a/ { alias /srv/a/; } location = /b { return 204; } location = /c { return 204; }", ""},
		{"a newline that $ lets by", "location ~ ^/b$ { return 204; } location / { return 201; }", "location = /b { return 204; } location / { return 201; }", "moved GET http://a.test/b%0A"},
		{"a rewording of a proxy", "location /a/ { proxy_pass http://app/b/; }", "location ^~ /a/ { proxy_pass http://app/b/; send_timeout 1m; }", ""},
		{"a timeout", "location / {" + app + "}", "proxy_read_timeout 1s; location / {" + app + "}", "changed GET http://a.test/"},
		{"a timeout of another gateway", "location / {" + app + "}", "fastcgi_read_timeout 1s; location / {" + app + "}", ""},
		{"the rate of a zone", "limit_req_zone $binary_remote_addr zone=z:1m rate=1r/s; server { limit_req zone=z; location / {" + app + "} }",
			"limit_req_zone $binary_remote_addr zone=z:1m rate=9r/s; server { limit_req zone=z; location / {" + app + "} }", "changed GET http://other.example/"},
		{"a page for an upstream that is down", "error_page 502 = @b; location / {" + app + "} location @b { return 201; }",
			"error_page 502 = @b; location / {" + app + "} location @b { return 202; }", "moved GET http://a.test/"},
		{"an error page that leads in", "location / { deny all; } location @b {" + app + "}", "error_page 403 = @b; location / { deny all; } location @b {" + app + "}", "opened GET http://a.test/"},
		{"an error page that is only a page", "location / { deny all; } location /e { root /e; }", "error_page 403 /e; location / { deny all; } location /e { root /e; }", "moved GET http://a.test/"},
		{"a proxy that is no longer trusted", "set_real_ip_from 10.0.0.1; allow 10.0.0.0/8; deny all; location / {" + app + "}", "allow 10.0.0.0/8; deny all; location / {" + app + "}",
			"opened GET http://a.test/ X-Real-Ip:203.0.113.7 from 10.0.0.1"},
		{"a test of the path as it is sent", "if ($uri ~ ^/a) { return 403; } return 204;", "if ($request_uri ~ ^/a) { return 403; } return 204;", "opened GET http://a.test//a"},
		{"a traversal", "location /a/ { alias /srv/a/; } location / { return 302 /; }", "location /a { alias /srv/a/; } location / { return 302 /; }", "opened GET http://a.test/a../|moved GET http://a.test/aa/"},
		{"a share of clients", "split_clients $remote_addr $s { 5% a; * b; } server { return 200 $s; }", "split_clients $remote_addr $s { 6% a; * b; } server { return 200 $s; }", "moved GET http://other.example/"},
		{"a key of two parts", `map $request_method:$uri $m { default 0; } server { if ($m) { return 204; } return 403; }`,
			`map $request_method:$uri $m { default 0; PUT:/b 1; } server { if ($m) { return 204; } return 403; }`, "opened PUT http://other.example/b"},
		{"a referer", "valid_referers none; if ($invalid_referer) { return 403; } return 204;", "valid_referers none b.test; if ($invalid_referer) { return 403; } return 204;",
			"opened GET http://a.test/ Referer:http://b.test"},
		{"a word's edge", "return 204;", `if ($http_user_agent ~ \bbot\b) { return 403; } return 204;`, "closed GET http://a.test/ User-Agent:bot"},
		{"a placeholder", "location / { allow ${OFFICE}; deny all;" + app + "}", "location / { allow ${OFFICE};" + app + "}", "opened GET http://a.test/"},
		{"a guard in Lua that goes", "location / { access_by_lua_block { a() }" + app + "}", "location / {" + app + "}", "undecided, may open [location /] what access_by_lua_block does is not followed"},
		{"Lua where all were let in", "location / {" + app + "}", "location / { access_by_lua_block { a() }" + app + "}", "undecided [location /] what access_by_lua_block does is not followed"},
		{"a variable that Lua may read", "location / { set $a 1; access_by_lua_file a.lua;" + app + "}", "location / { set $a 2; access_by_lua_file a.lua;" + app + "}",
			"undecided, may open [location /] access_by_lua_file may use it, and what that does is not followed"},
		{"a map for other files", "map $uri $a { /a 1; } server { return 204; }", "map $uri $a { /a 2; } server { return 204; }", "undecided, may open [] only servers in other files can use it"},
		{"Lua", "location / { content_by_lua_block { a() } }", "location / { content_by_lua_block { a() } gzip on; }", "changed GET http://a.test/"},
		{"a back-reference", "return 204;", `if ($uri ~ (a)\1) { return 403; } return 204;`, "undecided [] no automaton can follow one of its tests, as with a back-reference or a lookbehind"},
		{"a regex that blows up", "location / { return 204; }", `location / { return 204; } location ~ "a.{40}$" { return 403; }`, "closed GET http://a.test/" + strings.Repeat("a", 41)},
		{"a setting that is not followed", "return 200 a;", "default_type text/csv; return 200 a;", "changed GET http://a.test/"},
		{"a variable of the live system", "return 204;", "if ($server_protocol = HTTP/1.0) { return 403; } return 204;", "closed GET http://a.test/"},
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
			got = append(got, fmt.Sprint("undecided", map[bool]string{true: ", may open"}[u.MayOpen], " ", u.Within, " ", u.Reason))
		}
		assert.Equal(t, c.want, strings.Join(got, "|"), c.name)
	}
}

func TestOnlyANewCommentAcceptsAnOpening(t *testing.T) {
	const comment = "# nginxgen: accept opened\n"
	for _, c := range []struct {
		from, to string
		fails    bool
	}{
		{"location / { deny all; }", "location / { }", true},
		{"location / { deny all; }", "location / { " + comment + " }", false},
		{"location / { " + comment + "deny all; }", "location / { " + comment + " }", true},
		{"deny all;", "allow 10.0.0.1; " + comment + "deny all;", false},
		{"deny all;", "allow 10.0.0.1; " + comment + "\nallow 10.0.0.2; deny all;", true},
	} {
		assert.Equal(t, c.fails, compare(t, c.from, c.to).Fails(routing.Opened), c.to)
	}
}

func TestAStreamServerFailsTheGateOnlyIfItMayOpen(t *testing.T) {
	const site = "stream { server { listen 127.0.0.1:1; allow ::1; deny all; proxy_pass a:1; } }"
	for edit, fails := range map[[2]string]bool{
		{"deny all;", ""}: true, {"127.0.0.1:", ""}: true, {"allow ::1;", "allow ::1; allow ::2;"}: true,
		{"allow ::1;", ""}: false, {"a:1;", "b:1; proxy_timeout 1s;"}: false,
	} {
		d := compare(t, site, strings.Replace(site, edit[0], edit[1], 1))
		assert.NotEmpty(t, d.Undecided, edit)
		assert.Equal(t, fails, d.Fails(routing.Opened), edit)
	}
}

func TestSettingsThatAreNotJudgedAreNamed(t *testing.T) {
	d := compare(t, "access_log off; return 204;", "sendfile on; return 204;")
	assert.Equal(t, []string{"access_log", "sendfile"}, d.Unjudged)
	assert.Empty(t, d.Requests)
	assert.Empty(t, d.Undecided)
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
	ended, end := context.WithCancel(t.Context())
	end()
	_, err := Compare(ended, servers(200), servers(404), Options{})
	assert.ErrorIs(t, err, context.Canceled)
}

func TestOpeningsThatOneRowOfALongTableDoesNotShow(t *testing.T) {
	const app = " proxy_pass http://app; "
	rows := func(format string) (text string) {
		for i := range 40 {
			text += strings.ReplaceAll(format, "#", fmt.Sprint(i))
		}
		return text
	}
	public, guarded := "location ~ /pub/ {"+app+"}", rows("location ~ ^/p#/ {"+app+"}")+"location ~ ^/adm/ { deny all; }"
	gate := "map $http_x_k $r {" + rows("k# r#;") + "} server { location / { if ($r !~ ^(%s)$) { return 403; }" + app + "} }"
	for _, c := range [][2]string{
		{guarded + public, public + guarded},
		{fmt.Sprintf(gate, "r1"), fmt.Sprintf(gate, "r1|r32")},
		{"location /adm/ { deny all; }", "merge_slashes off; location /adm/ { deny all; }"},
		{"root /a;", "root /a; dav_methods DELETE;"},
	} {
		assert.True(t, compare(t, c[0], c[1]).Fails(routing.Opened), c[1])
	}
	page := "location / { deny all; } location @e { rewrite ^ /403.html break;" + app + "}"
	assert.False(t, compare(t, page, "error_page 403 @e;"+page).Fails(routing.Opened))
}
