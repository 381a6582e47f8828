package lint_test

import (
	"testing"

	rt "github.com/nginxgen/nginxgen/internal/test/ruletest"
)

func TestUpstreams(t *testing.T) {
	const app = "upstream app { server 127.0.0.1:13000; }\n"
	rt.Warnings(t, rt.Cases{
		"missing-resolver": {
			rt.Location(`proxy_pass http://app.example.com$request_uri;`),
			rt.Location(`set $to app.example.com; proxy_pass http://$to;`),
		},
		"unused-upstream": {
			rt.HTTP(app + rt.Site(``)),
			rt.HTTP(app + `include mime.types;` + rt.Site(`include proxy_params;`)),
			`include modules-enabled/*.conf;` + rt.HTTP(app+rt.Site(``)),
		},
		rt.Silent: {
			rt.Location(`resolver 127.0.0.1; proxy_pass http://app.example.com$request_uri;`),
			rt.HTTP(app + rt.Site(`location / { proxy_pass http://app$request_uri; }`)),
			rt.HTTP(app + `map $uri $to { default app; }` + rt.Site(`location / { proxy_pass http://$to; }`)),
			rt.HTTP(app + rt.Site(`location / { redis_pass app; }`)),
			rt.HTTP(app),
			rt.HTTP(app + rt.Site(``) + `include /etc/nginx/conf.d/*.conf;`),
			rt.HTTP(app + rt.Site(`include extra.d/*.conf;`)),
			rt.HTTP(app + rt.Site(`location / { set $to ""; access_by_lua_block { ngx.var.to = "app" } proxy_pass http://$to; }`)),
			rt.HTTP(app + `js_import main.js;` + rt.Site(`location / { js_content main.pick; }`)),
		},
	})
}
