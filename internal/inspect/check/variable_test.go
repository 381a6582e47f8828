package check_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nginxgen/nginxgen/diag"
	rt "github.com/nginxgen/nginxgen/internal/test/ruletest"
)

func TestVariables(t *testing.T) {
	rt.Errors(t, rt.Cases{
		"unknown-variable": {
			rt.Location(`return 200 $remote_adr;`),
			rt.Location(`return 200 "5$";`),
			rt.Location(`if ($request_metod = GET) { return 204; }`),
			rt.Location(`set $tenant a; add_header A ${tenent};`),
			rt.HTTP(`proxy_set_header A $hots;` + rt.Site(``)),
		},
		"invalid-variable": {
			rt.Location(`set a 1;`),
			rt.Location(`set $host a;`),
			rt.HTTP(`map $uri $status { default 1; }`),
			rt.Location(`set $http_x_forwarded_for a;`),
			rt.Location(`set $Upstream_Addr a;`),
			rt.Location(`set $proxy_add_x_forwarded_for a;`),
			rt.Server(`server_name ~^(?<host>.+)$;`),
			rt.Server(`location ~ ^/(?P<uri>.+) { }`),
			rt.HTTP(`map $uri $a { ~(?<status>.) 1; }`),
			rt.Stream(`map $remote_port $remote_addr { default 1; }`),
			rt.HTTP(`geo remote_addr $a { default 1; }`),
		},
		rt.Silent: {
			rt.Location(`return 200 $Later$http_x_any$arg_b$1; set $later 1;`),
			rt.Server(`server_name ~^(?<user>.+)$; root $user;`),
			rt.HTTP(`map $uri $a { ~(?P<rest>.*) $rest; } geo $dollar { default "$"; }`),
			rt.Location(`set $args a; set $limit_rate 1k; auth_basic_user_file $host;`),
			rt.HTTP(`proxy_set_header A $hots;` + rt.Site(`proxy_set_header A $host;`)),
			rt.Location(`set $http_x_tenant a; set $proxy_host a; set $arg_a a;`),
			rt.Server(`location ~ ^/(?<args>.+) { }`),
			rt.Location(`valid_referers ~(?<host>a);`),
			rt.Location(`return 200 "(?<host>a)";`),
			rt.Stream(`map $remote_port $host { default 1; }`),
		},
	})
}

func TestAVariableIsFixedFromTheVersionThatAddedIt(t *testing.T) {
	conf := rt.Location(`set $request_port 1;`)
	for version, want := range map[string][]diag.Severity{"1.22.1": nil, "": {diag.Warning}, "1.31.1": {diag.Error}} {
		assert.Equal(t, want, severities(rt.Check(t, conf, version)), version)
	}
}

func severities(list diag.List) (found []diag.Severity) {
	for _, d := range list {
		found = append(found, d.Severity)
	}
	return found
}
