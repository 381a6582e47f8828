package lint_test

import (
	"testing"

	rt "github.com/nginxgen/nginxgen/internal/test/ruletest"
)

func TestOrigins(t *testing.T) {
	rt.Warnings(t, rt.Cases{
		"loose-origin": {
			rt.HTTP(`map $http_origin $a { ~^https://example\.com 1; }`),
			rt.HTTP(`map $http_origin $a { ~example\.com$ 1; }`),
			rt.HTTP(`map $http_origin $a { ~^https://www.example\.com$ 1; }`),
			rt.Location(`if ($http_referer !~ https://example\.com/) { return 403; }`),
			rt.Location(`valid_referers ~example\.com;`),
		},
		"referer-none": {
			rt.Location(`valid_referers none example.com;`),
		},
		rt.Silent: {
			rt.HTTP(`map $http_origin $a { ~^https://([a-z]+\.)?example\.com$ 1; ~.* 0; }`),
			rt.Location(`if ($http_referer ~ spam\.example) { return 403; }`),
			rt.Location(`if ($http_referer !~ ^https://example\.com/) { return 403; }`),
			rt.Location(`valid_referers blocked example.com ~^example\.org/;`),
		},
	})
}
