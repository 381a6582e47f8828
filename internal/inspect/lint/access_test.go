package lint_test

import (
	"testing"

	rt "github.com/nginxgen/nginxgen/internal/test/ruletest"
)

func TestAccess(t *testing.T) {
	rt.Warnings(t, rt.Cases{
		"allow-without-deny": {
			rt.Location(`allow 192.0.2.0/24;`),
			rt.Server(`deny all; location / { allow 192.0.2.1; }`),
		},
		"return-skips-access": {
			rt.Location(`deny all; return 200 private;`),
			rt.Location(password + `return 302 https://example.org/private;`),
			rt.Server(`allow 192.0.2.1; deny all; location /a { return 200 private; }`),
			rt.Server(password + `location /a { allow all; return 200 private; }`),
		},
		"open-status": {
			rt.HTTP(`server { listen 80; location / { stub_status; } }`),
		},
		"error-log-off": {
			rt.HTTP(`error_log off;`),
		},
		rt.Silent: {
			rt.Location(`allow all;`),
			rt.Location(password + `satisfy any; allow 192.0.2.1;`),
			rt.Location(`deny all; return 404;`),
			rt.Server(`deny all; return 301 https://example.com;`),
			rt.Server(password + `location /health { auth_basic off; return 200; }`),
			rt.Server(`deny all; location /health { allow all; return 200; } location @a { return 200 private; }`),
			rt.Location(`stub_status;`),
			rt.HTTP(`server { listen 80; allow 192.0.2.1; deny all; location / { stub_status; } }`),
			rt.HTTP(`server { listen 80; location / { if ($remote_addr != 192.0.2.1) { return 404; } stub_status; } }`),
			rt.HTTP(`error_log /dev/null;`),
		},
	})
}
