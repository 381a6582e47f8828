package route_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/routing"
)

func routeOf(t *testing.T, conf string, request routing.Request) *routing.Route {
	t.Helper()
	result, err := nginxgen.ParseConf(nginxgen.Conf{Source: nginxgen.FromBytes("site.conf", []byte(conf)), FS: fstest.MapFS{}, NoCheck: true})
	require.NoError(t, err)
	route, err := result.Route(request)
	require.NoError(t, err)
	return route
}

// sending reads "[METHOD] URL", and then a header on each line. A bare path is for a.test.
func sending(text string) routing.Request {
	lines := strings.Split(text, "\n")
	request := routing.Request{URL: lines[0], Header: http.Header{}}
	if method, url, found := strings.Cut(request.URL, " "); found {
		request.Method, request.URL = method, url
	}
	if strings.HasPrefix(request.URL, "/") {
		request.URL = "http://a.test" + request.URL
	}
	for _, line := range lines[1:] {
		name, value, _ := strings.Cut(line, ": ")
		request.Header.Add(name, value)
	}
	return request
}

func outcomes(route *routing.Route) string {
	if route.Alternatives == nil {
		return route.Outcome.Text
	}
	var lines []string
	for _, alternative := range route.Alternatives {
		lines = append(lines, alternative.When+" => "+alternative.Outcome.Text)
	}
	return strings.Join(lines, "\n")
}

func listed(steps []routing.Step) []string {
	var lines []string
	for _, step := range steps {
		lines = append(lines, fmt.Sprintf("%d %s %s", step.Line, step.Kind, step.Text))
	}
	return lines
}

func TestOutcomes(t *testing.T) {
	for _, c := range []struct{ name, server, request, want string }{
		{"a path is normalised", `root /w;`, "/a//b/%2e%2E/%63", "the file /w/a/c, if there is one"},
		{"a path cannot climb", ``, "/../a", "400: the URL is malformed, or climbs above /"},
		{"a malformed host", ``, "/\nHost: a..test", "400: the Host header is malformed"},
		{"TRACE", `return 200;`, "TRACE /", "405: nginx never allows TRACE"},
		{"another port", ``, "http://a.test:81/", "no server listens on port 81"},
		{"TLS to a plain port", ``, "https://a.test:80/", "*:80 does not speak TLS"},
		{"plain to a TLS port", `listen 80 ssl;`, "/", "400: plain HTTP was sent to a port for TLS"},
		{"a rejected handshake", `listen 443 ssl; ssl_reject_handshake on;`, "https://a.test/", "nginx rejects the TLS handshake"},
		{"a closed connection", `try_files /a/ =444; root /w;`, "/",
			"/w/a is a directory => 301 to http://a.test/a/\n/w/a is not a directory => nginx closes the connection"},

		{"the slash redirect shows the port", `listen 8080; location /a/ { proxy_pass http://app; }`, "http://a.test:8080/a?q", "301 to http://a.test:8080/a/?q"},
		{"a relative redirect", `absolute_redirect off; return 302 /b;`, "/", "302 to /b"},
		{"a redirect decodes and encodes", `rewrite ^/(.*) /%41/$1?p=$1 permanent;`, "/a%26b%20c?q", "301 to http://a.test/A/a&b%20c?p=a%26b%20c&q"},
		{"set encodes a capture", `location ~ ^/(.*) { set $a $1; return 200 "$a $1"; }`, "/a%20b", `200, with the text "a%20b a b"`},
		{"a loop", `location / { rewrite ^ /again; }`, "/", "500: the URI has changed more than 10 times"},

		{"proxy_pass without a URI", `location /a/ { proxy_pass http://app; }`, "/a//%62", "proxy_pass to app, which gets /a//%62"},
		{"proxy_pass with a URI", `location /a/ { proxy_pass http://app/v1/; }`, "/a//%62?q", "proxy_pass to app, which gets /v1/b?q"},
		{"proxy_pass after break", `location /a/ { rewrite ^ /c break; proxy_pass http://app/v1/; }`, "/a/b", "proxy_pass to app, which gets /c"},
		{"a named location keeps the URI as sent", `error_page 404 = @app; location / { return 404; } location @app { proxy_pass http://app; }`,
			"//a", "proxy_pass to app, which gets //a"},
		{"an upstream that is not known", `location / { set $to $pool; proxy_pass http://$to; }`, "/a", "proxy_pass to $pool, which only the live system knows"},
		{"fastcgi_pass", `location / { fastcgi_pass unix:/run/php.sock; }`, "/a.php", "fastcgi_pass to unix:/run/php.sock, for /a.php"},
		{"limit_except skips the rewrites", `location / { limit_except GET { deny all; } return 200; }`, "POST /", "403: every client is denied"},
		{"alias after break", `location /a { alias /w; rewrite ^ /b break; }`, "/a", "500: alias cannot be used after a rewrite that ends in break"},

		{"a method", `if ($request_method = PUT) { return 403; } return 200;`, "put /", "403"},
		{"a header", `return 200 $http_x_tier;`, "/\nX-Tier: gold", `200, with the text "gold"`},
		{"a header with an underscore is dropped", `return 200 $http_x_tier;`, "/\nX_Tier: gold", "200"},
		{"or kept", `underscores_in_headers on; return 200 $http_x_tier;`, "/\nX_Tier: gold", `200, with the text "gold"`},
		{"a cookie", `return 200 $cookie_b;`, "/\nCookie: a=1; b=2", `200, with the text "2"`},

		{"try_files", `root /w; try_files $uri @app; location @app { proxy_pass http://app; }`, "/a",
			"/w/a is a file => the file /w/a\n/w/a is not a file => proxy_pass to app, which gets /a"},
		{"index", `root /w;`, "/a/", "/w/a/index.html exists => the file /w/a/index.html\n" +
			"/w/a/index.html does not exist, and /w/a is a directory => 403: the directory has no index file\n" +
			"/w/a/index.html does not exist, and /w/a is not a directory => 404: there is no directory /w/a/"},
		{"a missing file has an error page", `root /w; error_page 404 https://b.test/;`, "/a", "/w/a is a file => the file /w/a\n" +
			"/w/a is not a file, and /w/a is a directory => 301 to http://a.test/a/\n" +
			"/w/a is not a file, and /w/a is not a directory => 302 to https://b.test/"},
		{"a test and its opposite agree", `if ($remote_addr = 192.0.2.1) { set $a 1; } if ($remote_addr != 192.0.2.1) { return 403; } return 200;`, "/",
			"($remote_addr = 192.0.2.1) holds => 200\n($remote_addr = 192.0.2.1) does not hold => 403"},
	} {
		t.Run(c.name, func(t *testing.T) {
			assert.Equal(t, c.want, outcomes(routeOf(t, "server { "+c.server+" }", sending(c.request))))
		})
	}
}

func TestRouteNeverGuesses(t *testing.T) {
	const unmatchable = "a regex that nginxgen cannot match as PCRE does"
	for _, c := range []struct{ name, server, request, want string }{
		{"a location's regex", `location ~ (?R)a { return 200; }`, "/a", "not known, since it depends on ~ (?R)a, " + unmatchable},
		{"a rewrite's regex", `rewrite (?R)a /b;`, "/a", "not known, since it depends on (?R)a, " + unmatchable},
		{"a server's regex", `server_name ~(?R)a;`, "/a", "not known, since it depends on a server name, " + unmatchable},
		{"the machine's name", `server_name b.test; } server { server_name $hostname;`, "/", "not known, since it depends on the server name $hostname"},
		{"a path", `rewrite ^ /$remote_addr;`, "/a", "not known, since it depends on the path /$remote_addr"},
		{"a repeated header", `return 200 $http_a;`, "/\nA: 1\nA: 2", `200, with the text "$http_a"`},
		{"an include", `include extra.conf; return 200;`, "/", "200, unless an unread include changes that"},
	} {
		t.Run(c.name, func(t *testing.T) {
			route := routeOf(t, "server { "+c.server+" }", sending(c.request))
			assert.Equal(t, c.want, outcomes(route))
			assert.Nil(t, route.Location)
		})
	}
}

func TestEachStepHasItsLine(t *testing.T) {
	route := routeOf(t, `map $arg_v $version {
		default v1;
		2 v2;
	}
	server {
		listen 80;
		server_name *.test;
		rewrite ^/old/(.*) /$version/$1;
		location / {}
		location ~ \.png$ {}
		location ^~ /v2/ {
			location = /v2/a.png {
				return 204;
			}
		}
	}`, sending("/old/a.png?v=2"))
	assert.Equal(t, []string{
		`6 listen *:80`,
		`5 server *.test: no name is exact, and *.test is the best wildcard`,
		`3 map $version is "v2", for "2"`,
		`8 rewrite ^/old/(.*) matches, so the URI is now /v2/a.png?v=2`,
		`9 location /: matches, but /v2/ is closer`,
		`11 location ^~ /v2/: the longest prefix`,
		`12 location = /v2/a.png: an exact match`,
		`10 location ~ \.png$: not tried, since = /v2/a.png ends the search`,
		`13 return 204`,
	}, listed(route.Steps))
	assert.Equal(t, "= /v2/a.png", route.Location.Title)
	assert.Equal(t, "site.conf", route.Outcome.File)
	assert.Equal(t, 13, route.Outcome.Line)
}

func TestWhatIsInForce(t *testing.T) {
	const conf = `server {
		add_header A 1;
		add_header B 2 always;
		allow 192.0.2.0/24;
		deny all;
		proxy_set_header C 3;
		location /inherits { proxy_pass http://app; }
		location /own { add_header D 4; deny 192.0.2.1; auth_basic Staff; }
		location /gone { return 410; }
	}`
	for path, want := range map[string][]string{
		"/inherits": {"2 add_header A 1", "3 add_header B 2 always", "6 proxy_set_header C 3", "4 allow 192.0.2.0/24", "5 deny all"},
		"/own":      {"8 add_header D 4", "8 deny 192.0.2.1", "8 auth_basic Staff"},
		"/gone":     {"3 add_header B 2 always"}, // return comes before the access rules
	} {
		outcome := routeOf(t, conf, sending(path)).Outcome
		assert.Equal(t, want, listed(append(outcome.Headers, outcome.Access...)), path)
	}
}

func TestTheAddressPicksTheListener(t *testing.T) {
	const conf = `server { listen 80; server_name any; }
		server { listen 192.0.2.1:80; server_name a.test; }
		server { listen [::]:80; server_name six; }`
	for address, want := range map[string]string{"192.0.2.1": "a.test", "192.0.2.2": "any", "2001:db8::1": "six", "": "a.test"} {
		assert.Equal(t, want, routeOf(t, conf, routing.Request{URL: "http://a.test/a", Address: address}).Server.Title, address)
	}
	assert.Contains(t, listed(routeOf(t, conf, sending("/a")).Steps), `1 listen *:80: a request to this address would go to the server "any"`)
}

func TestAlternativesAreLimited(t *testing.T) {
	conf := "server {"
	for i := range 20 {
		conf += fmt.Sprintf("if (-f /%d) { set $a 1; }", i)
	}
	route := routeOf(t, conf+"}", sending("/a"))
	require.Len(t, route.Alternatives, 1, "they all end alike")
	assert.Len(t, route.Alternatives[0].OrWhen, 127)
	assert.True(t, route.Incomplete)
}
