package diff

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nginxgen/nginxgen/routing"
)

func targetsOf(d *routing.Difference, effect routing.Effect) (targets []string) {
	for _, r := range d.Requests {
		if r.Effect == effect {
			targets = append(targets, strings.TrimPrefix(r.URL, "http://a.test"))
		}
	}
	return targets
}

func TestRemovingAGuardAgainstOddBytesOpensARequest(t *testing.T) {
	const site = "location / { return 404; } location /api/ { proxy_pass http://app; }"
	for condition, want := range map[string]string{
		`$request_uri ~* "%0a|%0d"`:      "/api/%0a",
		`$request_uri ~* ^[^?]*%2f`:      "/api/%2f",
		`$request_uri ~* ^[^?]*%2e%2e`:   "/api/a%2e%2e",
		`$request_uri = /api/caf%C3%A9`:  "/api/caf%C3%A9",
		`$request_uri = /api/café`:       "/api/café",
		`$request_uri ~ <script`:         "/api/<script",
		`$request_uri ~ \?`:              "/api/?a",
		`$request_uri ~ \s|admin`:        "/api/admin",
		`$request_uri ~ ^[^?]*(%00|ban)`: "/api/ban",
		`$request_uri ~ ^[^?]*/\.\./`:    "/api//./a/../",
		`$request_uri ~ ^/api//`:         "/api//./a/../",
		`$uri ~ \r`:                      "/api/%0D",
		`$uri ~ [\x01-\x08]`:             "/api/%01",
		`$uri ~ \?`:                      "/api/%3F",
		`$http_x ~ \t`:                   "/api/",
		// nginx refuses these whatever its configuration.
		`$uri ~ \x00`: "",
		`$args ~ \t`:  "",
	} {
		d := compare(t, "if ("+condition+") { return 403; }"+site, site)
		assert.Equal(t, want, strings.Join(targetsOf(d, routing.Opened), " "), condition)
		assert.Empty(t, d.Undecided, condition)
	}
}

func TestRemovingAGuardAgainstOddMethodsAndHostsOpensARequest(t *testing.T) {
	const site = "location / { proxy_pass http://app; }"
	for condition, want := range map[string]string{
		`$request_method = M-SEARCH`: "M-SEARCH http://a.test/ ",
		`$http_host = a.test:12345`:  "GET http://a.test/ a.test:12345",
		`$host ~ [^a-z0-9._-]`:       "GET http://!/ ",
		`$http_host = ""`:            "GET http://203.0.113.254/ ",
	} {
		if found := compare(t, "if ("+condition+") { return 403; }"+site, site).Requests; assert.Len(t, found, 1, condition) {
			assert.Equal(t, routing.Opened, found[0].Effect, condition)
			assert.Equal(t, want, found[0].Method+" "+found[0].URL+" "+found[0].Headers["Host"])
		}
	}
}

func TestARowWithAnEscapeIsFoundInALongTable(t *testing.T) {
	const user = "} server { server_name a.test; return 302 $to; }"
	for _, c := range []struct{ head, row, tail, want string }{
		{"map $request_uri $to {", "/old%%20%d /new/%[1]d;", user, "/old%2077"},
		{"map $uri $to {", "/old?%d /new/%[1]d;", user, "/old%3F77"},
		{"", "if ($request_uri = /old%%20%d) { return 301 /new/%[1]d; }", "", "/old%2077"},
		{"", "location = /old?%d { return 301 /new/%[1]d; }", "", "/old%3F77"},
	} {
		text := c.head
		for i := range 100 {
			text += fmt.Sprintf(c.row, i)
		}
		text += c.tail
		d := compare(t, text, strings.Replace(text, "/new/77;", "/new/other;", 1))
		assert.Equal(t, []string{c.want}, targetsOf(d, routing.Moved), c.row)
	}
}
