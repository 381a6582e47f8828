package lint_test

import (
	"testing"

	rt "github.com/nginxgen/nginxgen/internal/test/ruletest"
)

func TestSpelling(t *testing.T) {
	rt.Warnings(t, rt.Cases{
		"taken-literally": {
			rt.Server(`server_name a.example, b.example;`),
			rt.Server(`add_header X-Frame-Options: DENY;`),
			rt.HTTP(`map uri $page { default 1; }`),
		},
		"missing-semicolon": {
			rt.Server("server_name a.example\n root html;"),
			rt.Server("index a.html\n expires 1h;"),
			rt.Server("gzip_types text/css\n gzip_vary on\n gzip on;"),
			rt.Server("location / { try_files $uri =404\n expires 1h; }"),
		},
		rt.Silent: {
			rt.Server(`server_name a.example internal;`),
			rt.Server(`server_name a.example gzip b.example;`),
			rt.Server(`index index index.html;`),
			rt.Server(`server_name "~^a{1,2}$";`),
			rt.HTTP(`map 1 $constant { default a; }`),
		},
	})
}
