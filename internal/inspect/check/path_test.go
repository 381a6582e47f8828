package check_test

import (
	"testing"

	rt "github.com/nginxgen/nginxgen/internal/test/ruletest"
)

func TestPaths(t *testing.T) {
	rt.Errors(t, rt.Cases{
		"duplicate-path": {
			rt.HTTP(`proxy_cache_path a keys_zone=a:1m; proxy_cache_path a keys_zone=b:1m;`),
			rt.HTTP(`proxy_cache_path a keys_zone=a:1m; fastcgi_cache_path a/ keys_zone=b:1m;`),
			rt.HTTP(`proxy_cache_path a keys_zone=a:1m;` + rt.Site(`proxy_temp_path a;`)),
			rt.Server(`proxy_temp_path a 1 2; client_body_temp_path a;`),
		},
		rt.Silent: {
			rt.HTTP(`proxy_cache_path a keys_zone=a:1m; proxy_cache_path a/b keys_zone=b:1m;`),
			rt.Server(`proxy_temp_path a 1 2; client_body_temp_path a/ 1 02;`),
		},
	})
}
