package check_test

import (
	"testing"

	rt "github.com/nginxgen/nginxgen/internal/test/ruletest"
)

func TestZones(t *testing.T) {
	const requests = "limit_req_zone $uri zone=a:1m rate=1r/s;\n"
	rt.Errors(t, rt.Cases{
		"unknown-zone": {
			rt.Location(`limit_req zone=a;`),
			rt.Location(`proxy_cache a;`),
			rt.HTTP(requests + `limit_conn a 1;`),
			rt.HTTP(requests + `limit_req zone=a burst=many;`),
			rt.HTTP(requests + `limit_req zone=a burst=0;`),
			rt.HTTP(requests + `limit_req zone=a burst=5 delay=00;`),
		},
		"invalid-zone": {
			rt.HTTP(requests + requests),
			rt.HTTP(`limit_req_zone $uri zone=a:1m rate=fast;`),
			rt.HTTP(`limit_conn_zone $uri zone=a:4k;`),
			rt.HTTP(`proxy_cache_path a levels=3 keys_zone=a:1m;`),
			rt.HTTP(`proxy_cache_path a levels=1:2;`),
			rt.HTTP(`upstream a { zone a; server 127.0.0.1:13000; }`),
			rt.HTTP(`ssl_session_cache shared:a:1m;` + rt.Site(`ssl_session_cache shared:a:2m;`)),
			rt.HTTP(`proxy_cache_path a levels=1: keys_zone=a:1m;`),
			rt.HTTP(`proxy_cache_path a levels=12 keys_zone=a:1m;`),
			rt.HTTP(`proxy_cache_path a levels=1::2 keys_zone=a:1m;`),
			rt.HTTP(`proxy_cache_path a levels=1:1:1: keys_zone=a:1m;`),
			rt.HTTP(`proxy_cache_path a levels=1:1:1:1 keys_zone=a:1m;`),
		},
		"duplicate-limit": {
			rt.HTTP(requests + `limit_req zone=a; limit_req zone=a burst=1;`),
			rt.HTTP(`limit_conn_zone $uri zone=a:1m; limit_conn a 1; limit_conn a 2;`),
		},
		rt.Silent: {
			rt.HTTP(`limit_req zone=a;` + rt.Site(`limit_req zone=a;`) + requests),
			rt.HTTP(`ssl_session_cache shared:a:1m;` + rt.Site(`ssl_session_cache shared:a:1024k;`)),
			rt.HTTP(`upstream a { zone all; server 127.0.0.1:13000; } upstream b { zone all 1m; server 127.0.0.1:13000; }`),
			rt.Location(`proxy_cache $arg_a; fastcgi_cache off;`),
			rt.HTTP(requests + `limit_req zone=a burst=10 delay=01;`),
		},
	})
}
