package check_test

import (
	"testing"

	rt "github.com/nginxgen/nginxgen/internal/test/ruletest"
)

func TestGeo(t *testing.T) {
	geo := func(lines string) string { return rt.HTTP(`geo $a { ` + lines + ` }`) }
	rt.Errors(t, rt.Cases{
		"invalid-table": {
			geo(`ranges; 192.0.2.10-192.0.2.9 1;`),
			geo(`ranges; ::1-::2 1;`),
			geo(`ranges; 192.0.2.0/24-192.0.3.0 1;`),
		},
		rt.Silent: {geo(`ranges; 192.0.2.9-192.0.2.10 1; 192.0.3.1-192.0.3.1 2;`)},
	})
	rt.Warnings(t, rt.Cases{
		"invalid-table": {
			geo(`192.0.2.1 1; 192.0.2.1/32 0;`),
			geo(`192.0.2.0/24 1; 192.0.2.7/24 0;`),
			geo(`2001:db8::1 1; 2001:DB8:0::1 0;`),
			geo(`default 1; default 0;`),
			geo(`ranges; 192.0.2.1-192.0.2.9 1; 192.0.2.1-192.0.2.9 0;`),
		},
		rt.Silent: {
			geo(`192.0.2.0/24 1; 192.0.2.0/25 0;`),
			geo(`192.0.2.1 1; 192.0.2.1 1;`),
			geo(`192.0.2.1 1; delete 192.0.2.1; 192.0.2.1 0;`),
			geo(`proxy 192.0.2.1; proxy 192.0.2.2; 192.0.2.1 0;`),
		},
	})
}
