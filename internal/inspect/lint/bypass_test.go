package lint_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	rt "github.com/nginxgen/nginxgen/internal/test/ruletest"
)

const phpToApp = `location ~ \.php$ { ` + toApp + `} `

func TestBypassedGuardNamesARequest(t *testing.T) {
	site := func(text string) string { return rt.Server(`server_name example.com; ` + text) }
	rt.Messages(t, "bypassed-guard", map[string]string{
		// A regex beats a prefix.
		site(`location /admin/ { deny all; }` + phpToApp):                `"http://example.com:18080/admin/a.php" gets past this deny, since "location ~ \\.php$" takes it`,
		site(`location /admin/ { return 404; }` + phpToApp):              `"http://example.com:18080/admin/a.php" gets past this return, since "location ~ \\.php$" takes it`,
		site(`location / {` + password + `}` + phpToApp):                 `"http://example.com:18080/a.php" gets past this auth_basic, since "location ~ \\.php$" takes it`,
		site(`location /a/ { location /a/b/ { deny all; } }` + phpToApp): `"http://example.com:18080/a/b/a.php" gets past this deny, since "location ~ \\.php$" takes it`,

		// An earlier regex beats a later one.
		site(phpToApp + `location ~ ^/admin/ { deny all; }`):                `"http://example.com:18080/admin/a.php" gets past this deny, since "location ~ \\.php$" takes it`,
		site(phpToApp + `location ~ /(config|(?<!ext/)core) { deny all; }`): `"http://example.com:18080/config.php" gets past this deny, since "location ~ \\.php$" takes it`,

		// A longer prefix beats a shorter one.
		site(`location /admin/ {` + officeOnly + `} location /admin/files/ { expires 1h; }`): `"http://example.com:18080/admin/files/a" gets past this deny, since "location /admin/files/" takes it`,
	})
}

func TestGuardsThatHold(t *testing.T) {
	rt.Warnings(t, rt.Cases{
		rt.Silent: {
			rt.Server(`location ^~ /admin/ { deny all; }` + phpToApp),
			rt.Server(`location = /admin.php { deny all; }` + phpToApp),
			rt.Server(`location ~ ^/admin/ { deny all; }` + phpToApp),
			rt.Server(`location /admin/ { deny all; } location ~ ^/blog/.*\.php$ {` + toApp + `}`),
			rt.Server(`location /admin/ {` + password + `} location ~ \.php$ {` + password + toApp + `}`),
			rt.Server(`location /admin/ { deny all; } location ~ \.bak$ { return 404; }`),
			rt.Server(password + `location /admin/ {` + officeOnly + `}` + phpToApp),

			// These are exceptions that someone meant.
			rt.Server(`location /admin/ { deny all; } location ~ ^/admin/.*\.css$ { expires 1h; }`),
			rt.Server(`location /admin/ { deny all; } location /admin/help/ { expires 1h; }`),
			rt.Server(`location /admin/ {` + officeOnly + `} location /admin/help/ { allow all; }`),
			rt.Server(`location / {` + password + `} location /public/ { expires 1h; }`),
			rt.Server(`location / { deny all; }` + phpToApp),

			// The other location answers from somewhere else.
			rt.Server(`location /admin/ {` + password + toApp + `} location ~ \.css$ { root /srv/static; }`),
			rt.Server(`root /srv/www; location /admin/ { deny all; } location ~ \.css$ { root /srv/static; }`),
		},
	})
}

// Only YAML tells a server's own location / from one that was written out.
func TestGuardOnlyAtRoot(t *testing.T) {
	const guard = "location_allow: [192.0.2.0/24]\nlocation_deny: [all]\n"
	for parameters, message := range map[string]string{
		guard + "locations: {/api/: {proxy: 'http://127.0.0.1:3000'}}":      `this guards only the location /, so any client gets "http://example.com/api/"`,
		guard + `locations: {'~ \.php$': {proxy: 'http://127.0.0.1:3000'}}`: `this guards only the location /, so any client gets "http://example.com/a.php"`,
	} {
		if list := warningsOf(t, rule.Server(parameters)); assert.Len(t, list, 1, parameters) {
			assert.EqualValues(t, "guard-only-at-root", list[0].Code)
			assert.Equal(t, message, list[0].Message)
		}
	}
	for _, parameters := range []string{
		guard,
		guard + "locations: {/public/: {location_allow: [all]}}",
		guard + "locations: {/files/: {internal: true}}",
		guard + "locations: {/old/: {return: 410}}",
		"location_deny: [all]\nlocations: {/api/: {proxy: 'http://127.0.0.1:3000'}}",
	} {
		assert.Empty(t, warningsOf(t, rule.Server(parameters)), parameters)
	}
}

func TestAGuardIsFollowedInALargeServer(t *testing.T) {
	locations := func(format string) string {
		var text strings.Builder
		for i := range 1000 {
			fmt.Fprintf(&text, format, i)
		}
		return text.String()
	}
	guards := locations("location ^~ /private%d/ { deny all; }\n")

	found := rt.Check(t, rt.Server(guards+"location /last/ { deny all; }\n"+phpToApp), "")
	if assert.Len(t, found, 1) {
		assert.Contains(t, found[0].Message, "/last/")
	}

	// A regex with no literal start may share the paths of any guard.
	found = rt.Check(t, rt.Server(guards+locations("location ~ \\.x%d$ { "+toApp+"}\n")), "")
	if assert.Len(t, found, 1) {
		assert.Contains(t, found[0].Message, "the search for requests that get past a guard was cut short")
	}
}
