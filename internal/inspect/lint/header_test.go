package lint_test

import (
	"testing"

	rt "github.com/nginxgen/nginxgen/internal/test/ruletest"
)

func TestHeaders(t *testing.T) {
	rt.Warnings(t, rt.Cases{
		"dropped-headers": {
			rt.Server(`add_header A 1; location / { add_header B 2; }`),
			rt.Server(`proxy_set_header Host $host; location / { proxy_set_header Upgrade $http_upgrade; }`),
		},
		"multiline-header": {
			rt.Location("add_header A 'b\n c';"),
			rt.Location("more_set_headers 'A: b\n c';"),
		},
		rt.Silent: {
			rt.Server(`add_header A 1; location /a/ { proxy_pass http://127.0.0.1:13000; proxy_hide_header B; add_header B 2; }`),
			rt.Server(`add_header Content-Security-Policy-Report-Only a; add_header Strict-Transport-Security b; location ~ \.woff$ { add_header A 1; }`),
			rt.Server(`resolver 127.0.0.1; proxy_set_header X-Real-IP $remote_addr; location @stored { proxy_set_header Host $proxy_host; proxy_pass $upstream_http_location; }`),
			rt.Server(`add_header ETag ""; add_header X-Cached $upstream_cache_status; location /a/ { add_header A 1; }`),
			rt.Server(`add_header X-Cached $upstream_cache_status; location /a/ { proxy_pass http://127.0.0.1:13000; add_header A 1; }`),
			rt.Server(`add_header A 1; location / { add_header a 3; add_header B 2; }`),
			rt.Server(`add_header A 1; location / { proxy_set_header B 2; }`),
			rt.Server(`add_header A 1; location / { add_header_inherit merge; add_header B 2; }`),
			rt.Location(`add_header A 1; if ($request_method = OPTIONS) { add_header B 2; return 204; }`),
		},
	})
}
