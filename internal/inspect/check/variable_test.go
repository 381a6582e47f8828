package check_test

import (
	"testing"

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
		},
		rt.Silent: {
			rt.Location(`return 200 $Later$http_x_any$arg_b$1; set $later 1;`),
			rt.Server(`server_name ~^(?<user>.+)$; root $user;`),
			rt.HTTP(`map $uri $a { ~(?P<rest>.*) $rest; } geo $dollar { default "$"; }`),
			rt.Location(`set $args a; set $limit_rate 1k; auth_basic_user_file $host;`),
			rt.HTTP(`proxy_set_header A $hots;` + rt.Site(`proxy_set_header A $host;`)),
		},
	})
}
