package lint_test

import (
	"testing"

	rt "github.com/nginxgen/nginxgen/internal/test/ruletest"
)

func TestLocations(t *testing.T) {
	rt.Warnings(t, rt.Cases{
		"unsafe-if": {
			rt.Location(`try_files $uri =404; if ($arg_a) { set $a 1; }`),
			rt.Location(`if ($arg_a) { root /b; }`),
		},
		"unreachable-location": {
			rt.Server(`location ~ \.php$ { return 403; } location ~ ^/a\.php$ { return 204; }`),
			rt.Server(`location ^~ /a/ { return 403; } location ~ ^/a/b { return 204; }`),
			rt.Server(`location ~ ^/a { return 403; } location /a/b { return 204; }`),
			rt.Server(`location \.php$ { return 403; }`),
			rt.Server(`return 301 https://a; location /a { return 204; }`),
		},
		rt.Silent: {
			rt.Server(`return 503; location /a { return 204; }`),
			rt.Server(`return 301 https://a; location / { return 204; }`),
			rt.Location(`try_files $uri =404; if ($arg_a) { return 403; }`),
			rt.Location(`if ($arg_a) { set $a 1; }`),
			rt.Location(`try_files $uri $uri/ =404; if ($arg_a) { set $a 1; }`),
			rt.Server(`location ~ \.php$ { return 403; } location ~* ^/a\.php$ { return 204; }`),
			rt.Server(`location ~ ^/a { return 403; } location ~ ^/a?b { return 204; } location ~ ^/a|b { return 205; }`),
			rt.Server(`location ^~ /a/ { return 403; } location /a/b {} location ~ ^/a/b/c { return 204; }`),
			rt.Server(`location ~ ^/\. { deny all; } location /.git { deny all; }`),
		},
	})
}
