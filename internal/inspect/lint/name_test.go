package lint_test

import (
	"testing"

	rt "github.com/nginxgen/nginxgen/internal/test/ruletest"
)

func TestNames(t *testing.T) {
	const long = "a-name-that-is-too-long-for-one-bucket.staging.example.com"
	rt.Warnings(t, rt.Cases{
		"duplicate-server-name": {
			rt.HTTP(rt.Site(`server_name a.com;`) + rt.Site(`server_name A.com;`)),
			rt.HTTP(rt.Site(`server_name .a.com;`) + rt.Site(`server_name *.a.com;`)),
		},
		"small-hash": {
			rt.HTTP(rt.Site(`server_name a.com;`) + rt.Site(`server_name `+long+`;`)),
			rt.HTTP(`map $host $a { ` + long + ` 1; }`),
		},
		rt.Silent: {
			rt.HTTP(rt.Site(`server_name a.com;`) + `server { listen 81; server_name a.com; }`),
			rt.Server(`server_name ` + long + `;`),
			rt.HTTP(`map_hash_bucket_size 128; map $host $a { ` + long + ` 1; }`),
		},
	})
}
