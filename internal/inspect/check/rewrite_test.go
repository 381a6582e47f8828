package check_test

import (
	"testing"

	rt "github.com/nginxgen/nginxgen/internal/test/ruletest"
)

func TestRewrites(t *testing.T) {
	rt.Errors(t, rt.Cases{
		"invalid-condition": {
			rt.Location(`if ($arg_a == 1) { return 403; }`),
			rt.Location(`if $arg_a { return 403; }`),
			rt.Location(`if ($arg_a && $arg_b) { return 403; }`),
			rt.Location(`if () { return 403; }`),
		},
		"invalid-return": {
			rt.Location(`return /new;`),
			rt.Location(`return 1000;`),
		},
		"invalid-rewrite": {
			rt.Location(`rewrite a b 301;`),
			rt.Location(`rewrite a "";`),
		},
		rt.Silent: {
			rt.Location(`if ( $arg_a = "" ) { return 444; } if (!-f $request_filename) { return $scheme://a; }`),
			rt.Location(`if ($uri !~* "(a|b)") { rewrite ^ /a? last; }`),
			rt.Stream(`server { listen 127.0.0.1:18081; return hello; }`),
		},
	})
}
