package check_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	rt "github.com/nginxgen/nginxgen/internal/test/ruletest"
)

func TestLength(t *testing.T) {
	word := func(n int) string { return strings.Repeat("a", n) }
	rt.Errors(t, rt.Cases{
		"wrong-argument": {
			rt.Location(`add_header A ` + word(4096) + `;`),
			rt.Location(`add_header A ` + word(4095) + ` always;`),
			rt.Location(`add_header A " ` + word(4094) + `";`),
			rt.HTTP(`map $uri $a { ~` + word(4096) + ` 1; }`),
			rt.HTTP(`#` + word(4096)),
		},
		rt.Silent: {
			rt.Location(`add_header A ` + word(4095) + `;`),
			rt.Location(`add_header A ` + word(4094) + ` always;`),
			rt.Location(`add_header A " ` + word(4093) + `";`),
			rt.HTTP(`log_format a ` + word(4000) + ` ` + word(4000) + `;`),
		},
	})
}

func TestLuaMayBeLong(t *testing.T) {
	assert.Empty(t, rt.Check(t, rt.Location(`content_by_lua_block {`+strings.Repeat("ngx.say(1)\n", 500)+`}`), ""))
}
