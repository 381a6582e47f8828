package check_test

import (
	"testing"

	rt "github.com/nginxgen/nginxgen/internal/test/ruletest"
)

func TestLocations(t *testing.T) {
	rt.Errors(t, rt.Cases{
		"duplicate-location": {
			rt.Server(`location /a {} location ^~ /a {}`),
			rt.Server(`location /a {} location ^~/a {}`),
			rt.Server(`location = /a {} location =/a {}`),
		},
		"wrong-location": {
			rt.Server(`location ~~ /a {}`),
			rt.Server(`location /a { location /b {} }`),
			rt.Server(`location = /a { location /a/b {} }`),
			rt.Server(`location @a { location ~ b {} }`),
			rt.Location(`location @a {}`),
		},
		"root-and-alias": {
			rt.Location(`root a; alias b;`),
			rt.Server(`location @a { alias b; }`),
		},
		"invalid-regex": {
			rt.Server(`location ~ (a {}`),
			rt.Server(`server_name ~[a;`),
			rt.Location(`if ($uri ~ *a) { return 403; }`),
			rt.HTTP(`map $uri $a { ~a) 1; }`),
		},
		rt.Silent: {
			rt.Server(`location /a {} location = /a {} location ~ /a {} location ~ /a {} location @a {} location @a {}`),
			rt.Server(`location ^~/a { location /a/b {} }`),
			rt.Server(`location /a { location ~ b$ {} }`),
			rt.Server(`root a; location /a { alias b; }`),
			rt.Server(`location ~ "^/(?!a)(?<=/)\K\p{L}{2,}+" {}`),
		},
	})
}
