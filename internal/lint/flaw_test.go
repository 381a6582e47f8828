package lint_test

import (
	"bufio"
	"cmp"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/nginxtest"
	rt "github.com/nginxgen/nginxgen/internal/rule/ruletest"
)

// A flaw is a server with a hole, and the same with the advised fix. In its
// texts, APP and PRIVATE stand for the addresses of two mock backends.
type flaw struct {
	code         diag.Code
	inHTTP       [2]string
	inServer     [2]string
	target, head string // of the request; head defaults to a Host
	// The answer of the flawed server holds leaks and lacks loses. That of the
	// fixed one does the opposite, and has the given status.
	leaks, loses string
	status       int
}

func TestNginxShowsEachFlawAndItsFix(t *testing.T) {
	const flawed, fixed = 0, 1
	const cors = `location / { add_header Access-Control-Allow-Origin $trusted; proxy_pass http://APP; }`
	flaws := []flaw{{
		code:     "alias-traversal",
		inServer: [2]string{`root files; location /files { alias files/; }`, `root files; location /files/ { alias files/; }`},
		target:   "/files../private.txt", leaks: "private", status: 404,
	}, {
		code:     "open-proxy",
		inHTTP:   [2]string{fixed: `map $arg_host $backend { default APP; }`},
		inServer: [2]string{`location / { proxy_pass http://$arg_host; }`, `location / { proxy_pass http://$backend; }`},
		target:   "/?host=PRIVATE", leaks: "private", status: 200,
	}, {
		code:     "response-splitting",
		inServer: [2]string{`return 302 https://example.com$uri;`, `return 302 https://example.com$request_uri;`},
		target:   "/%0d%0aSet-Cookie:%20a=1", leaks: "\r\nSet-Cookie: a=1", status: 302,
	}, {
		code: "host-spoofing",
		inServer: [2]string{
			`location / { proxy_set_header Host $http_host; proxy_pass http://APP; }`,
			`location / { proxy_set_header Host $host; proxy_pass http://APP; }`,
		},
		target: "http://example.com/", head: "Host: stranger.test", leaks: "links to stranger.test", status: 200,
	}, {
		code: "allow-without-deny",
		inServer: [2]string{
			`location / { allow 192.0.2.0/24; proxy_pass http://PRIVATE; }`,
			`location / { allow 192.0.2.0/24; deny all; proxy_pass http://PRIVATE; }`,
		},
		target: "/", leaks: "private", status: 403,
	}, {
		code: "return-skips-access",
		inServer: [2]string{
			`location / { deny all; return 200 private; }`,
			`location / { deny all; try_files /none @answer; } location @answer { return 200 private; }`,
		},
		target: "/", leaks: "private", status: 403,
	}, {
		code: "loose-origin",
		inHTTP: [2]string{
			`map $http_origin $trusted { ~^https://example\.com $http_origin; }`,
			`map $http_origin $trusted { ~^https://example\.com$ $http_origin; }`,
		},
		inServer: [2]string{cors, cors},
		target:   "/", head: "Host: example.com\r\nOrigin: https://example.com.stranger.test",
		leaks: "Access-Control-Allow-Origin: https://example.com.stranger.test", status: 200,
	}, {
		code: "dropped-headers",
		inServer: [2]string{
			`add_header X-Frame-Options DENY; location / { add_header A 1; proxy_pass http://APP; }`,
			`add_header X-Frame-Options DENY; location / { add_header A 1; add_header X-Frame-Options DENY; proxy_pass http://APP; }`,
		},
		target: "/", loses: "X-Frame-Options: DENY", status: 200,
	}}
	addresses := strings.NewReplacer(
		"APP", backend(t, func(r *http.Request) string { return "links to " + r.Host }),
		"PRIVATE", backend(t, func(*http.Request) string { return "private" }))

	for _, f := range flaws {
		t.Run(string(f.code), func(t *testing.T) {
			for _, side := range []int{flawed, fixed} {
				address := fmt.Sprint("127.0.0.1:", nginxtest.Port(t))
				conf := rt.HTTP(addresses.Replace(fmt.Sprintf("%s server { listen %s; server_name example.com; %s }", f.inHTTP[side], address, f.inServer[side])))
				serve(t, conf)
				status, answer := ask(t, address, addresses.Replace(f.target), cmp.Or(f.head, "Host: example.com"))
				shown := f.leaks != "" && strings.Contains(answer, f.leaks) || f.loses != "" && !strings.Contains(answer, f.loses)
				assert.Equal(t, side == flawed, shown, answer)

				if warnings := rt.Check(t, conf, ""); side == fixed {
					assert.Empty(t, warnings)
					assert.Equal(t, f.status, status)
				} else if assert.Len(t, warnings, 1) {
					assert.Equal(t, f.code, warnings[0].Code)
				}
			}
		})
	}
}

func backend(t *testing.T, answer func(*http.Request) string) (address string) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, answer(r)) }))
	t.Cleanup(server.Close)
	return server.Listener.Addr().String()
}

func serve(t *testing.T, conf string) {
	nginx := rt.NewNginx(t)
	nginx.Write(t, "files/public.txt", "public")
	nginx.Write(t, "private.txt", "private")
	prepared, _ := nginx.Prepare(conf)
	nginxtest.Start(t, nginx.Write(t, "nginx.conf", prepared))
}

// ask writes the request itself, since a client would tidy it.
func ask(t *testing.T, address, target, head string) (status int, answer string) {
	conn, err := net.Dial("tcp", address)
	require.NoError(t, err)
	defer conn.Close()
	_, err = fmt.Fprintf(conn, "GET %s HTTP/1.0\r\n%s\r\n\r\n", target, head)
	require.NoError(t, err)
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	require.NoError(t, err)
	defer response.Body.Close()
	dump, err := httputil.DumpResponse(response, true)
	require.NoError(t, err)
	return response.StatusCode, string(dump)
}
