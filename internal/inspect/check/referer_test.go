package check_test

import (
	"testing"

	rt "github.com/nginxgen/nginxgen/internal/test/ruletest"
)

func TestReferers(t *testing.T) {
	rt.Errors(t, rt.Cases{
		"invalid-referers": {
			rt.Location(`valid_referers example.com EXAMPLE.com;`),
			rt.Location(`valid_referers example.com/a; valid_referers example.com/b;`),
			rt.Location(`valid_referers .example.com *.example.com;`),
			rt.Location(`valid_referers *.example.*;`),
			rt.Location(`valid_referers "";`),
			rt.Location(`valid_referers none blocked;`),
			rt.Location(`valid_referers none ~example;`),
			rt.Server(`location / { valid_referers server_names example.com; } server_name example.com;`),
		},
		rt.Silent: {
			rt.Location(`valid_referers none blocked server_names;`),
			rt.Location(`valid_referers none; valid_referers example.com *.example.com example.*;`),
			rt.Location(`valid_referers ~example ~example;`),
			rt.Server(`server_name example.com; valid_referers server_names server_names; location / { valid_referers example.com; }`),
		},
	})
}
