package lint_test

import (
	"testing"

	rt "github.com/nginxgen/nginxgen/internal/rule/ruletest"
)

func TestSpelling(t *testing.T) {
	rt.Warnings(t, rt.Cases{
		"taken-literally": {
			rt.Server(`server_name a.example, b.example;`),
			rt.Server(`add_header X-Frame-Options: DENY;`),
			rt.HTTP(`map uri $page { default 1; }`),
		},
		rt.Silent: {
			rt.Server(`server_name "~^a{1,2}$";`),
			rt.HTTP(`map 1 $constant { default a; }`),
		},
	})
}
