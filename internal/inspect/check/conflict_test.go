package check_test

import (
	"testing"

	rt "github.com/nginxgen/nginxgen/internal/test/ruletest"
)

func TestConflicts(t *testing.T) {
	const cache = "proxy_cache_path a keys_zone=a:1m;\n"
	rt.Errors(t, rt.Cases{
		"conflicting-directives": {
			rt.HTTP(cache + `proxy_store on; proxy_cache a;`),
			rt.Location(`scgi_cache $arg_a; scgi_store /srv/$uri;`),
			rt.Location(`secure_link_md5 $uri; secure_link_secret a;`),
		},
		rt.Silent: {
			rt.HTTP(cache + `proxy_cache a; proxy_store off;` + rt.Site(`proxy_store on;`)),
			rt.Location(`proxy_store on; proxy_cache off;`),
			rt.HTTP(`secure_link $uri; secure_link_secret a;` + rt.Site(``)),
		},
	})
}
