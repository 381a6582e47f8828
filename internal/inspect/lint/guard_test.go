package lint_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	rt "github.com/nginxgen/nginxgen/internal/test/ruletest"
)

const (
	password   = `auth_basic Staff; auth_basic_user_file staff; `
	officeOnly = `allow 192.0.2.0/24; deny all; `
	toApp      = `proxy_pass http://127.0.0.1:13000; `
)

func TestGuards(t *testing.T) {
	rt.Warnings(t, rt.Cases{
		"half-password": {
			rt.Location(`auth_basic Staff;`),
			rt.Server(`auth_basic off; location /docs/ { auth_basic_user_file staff; }`),
			rt.Location(`auth_basic_user_file staff;`),
			rt.Server(`auth_basic Staff; location /a/ { auth_basic_user_file staff; }`),
			rt.Server(`location /a/ { auth_basic Staff; } location /b/ { auth_basic_user_file staff; }`),
		},
		"dead-access-rule": {
			rt.Location(`allow 192.0.2.0/24; deny 192.0.2.66; deny all;`),
			rt.Location(`deny 192.0.2.0/24; allow 192.0.2.0/25;`),
			rt.Location(`deny all; allow 192.0.2.1;`),
			rt.Location(`allow all; deny 192.0.2.66;`),
			rt.Location(`allow 2001:db8::/32; deny 2001:db8::66; deny all;`),
		},
		"dropped-access-rules": {
			rt.Server(officeOnly + `location /a/ { deny 192.0.2.66; }`),
			rt.Server(officeOnly + `location /a/ { location /a/b/ { deny 192.0.2.66; } }`),
			rt.HTTP(officeOnly + rt.Site(`deny 192.0.2.66;`)),
		},
		"proxy-traversal": {
			rt.Server(`location /v2 { proxy_pass http://127.0.0.1:13000/public/; }`),
			rt.Server(`location ^~ /v2 { proxy_pass http://127.0.0.1:13000/public/; }`),
		},
		rt.Silent: {
			rt.Location(password),
			rt.Location(`auth_basic off;`),
			rt.Server(`auth_basic_user_file staff; location /a/ { auth_basic Staff; }`),
			rt.HTTP(`auth_basic Staff;` + rt.Site(`auth_basic_user_file staff;`)),

			rt.Location(`deny 192.0.2.66;` + officeOnly),
			rt.Location(`allow 192.0.2.0/25; deny 192.0.2.128; deny all;`),
			rt.Location(`allow 192.0.2.0/24; allow 192.0.2.1; deny all;`),
			rt.Location(`allow 0.0.0.0/0; deny 2001:db8::66;`),
			rt.Location(`allow all; deny all;`),

			rt.Server(officeOnly + `location /a/ { deny 192.0.2.66;` + officeOnly + `}`),
			rt.Server(officeOnly + `location /a/ { deny 192.0.2.66; allow all; }`),
			rt.Server(`deny 192.0.2.66; location /a/ { deny 192.0.2.66; deny 192.0.2.67; }`),

			rt.Server(`location /v2/ { proxy_pass http://127.0.0.1:13000/public/; }`),
			rt.Server(`location /v2 { proxy_pass http://127.0.0.1:13000/public; }`),
			rt.Server(`location /v2 { proxy_pass http://127.0.0.1:13000/; }`),
			rt.Server(`location = /v2 { proxy_pass http://127.0.0.1:13000/public/; }`),
			rt.Server(`location /v2 { internal; proxy_pass http://127.0.0.1:13000/public/; }`),
		},
	})
}

func TestProxyTraversalNamesARequest(t *testing.T) {
	rt.Messages(t, "proxy-traversal", map[string]string{
		rt.Server(`location /v2 { proxy_pass http://127.0.0.1:13000/public/; }`): `a request for "/v2../a" reaches the upstream as "/public/../a"`,
	})
}

func TestDeadAccessRuleNamesTheRuleThatCoversIt(t *testing.T) {
	rt.Messages(t, "dead-access-rule", map[string]string{
		rt.Location(`allow 198.51.100.1; allow 192.0.2.0/24; deny 192.0.2.66;`): `this deny never acts, since "allow 192.0.2.0/24" comes first and covers it`,
	})
}

func TestDroppedAccessRulesNameARequestOnlyIfItGetsIn(t *testing.T) {
	hint := func(text string) string {
		list := rt.Check(t, rt.Server(`server_name example.com; `+officeOnly+`location /docs/ { deny 192.0.2.66; `+text+`}`), "")
		require.Len(t, list, 1)
		return list[0].Hint
	}
	assert.Contains(t, hint(``), `Any client gets "http://example.com:18080/docs/".`)
	assert.Equal(t, "Repeat the rules from above after this one.", hint(password))
}
