package check_test

import (
	"testing"

	rt "github.com/nginxgen/nginxgen/internal/test/ruletest"
)

func TestTables(t *testing.T) {
	rt.Errors(t, rt.Cases{
		"invalid-table": {
			rt.HTTP(`map $uri $a { /a 1; /A 2; }`),
			rt.HTTP(`map $uri $a { default 1; default 2; }`),
			rt.HTTP(`map $uri $a { /a 1 2; }`),
			rt.HTTP(`map $host $a { hostnames; a.com 1; .a.com 2; }`),
			rt.HTTP(`map $host $a { hostnames; a*.com 1; }`),
			rt.HTTP(`geo $a { 192.0.2.0/33 1; }`),
			rt.HTTP(`geo $a { ranges; 192.0.2.0/24 1; }`),
			rt.HTTP(`geo $a { default 0; ranges; }`),
			rt.HTTP(`split_clients $uri $a { 60% a; 50% b; }`),
			rt.HTTP(`split_clients $uri $a { * a; 1% b; }`),
			rt.HTTP(`split_clients $uri $a { 10 a; }`),
			rt.HTTP(`split_clients $uri $a { 33.333% a; * b; }`),
			rt.HTTP(`split_clients $uri $a { 1e1% a; }`),
			rt.HTTP(`split_clients $uri $a { +5% a; }`),
			rt.HTTP(`split_clients $uri $a { 0.00% a; }`),
			rt.HTTP(`split_clients $uri $a { 50% a; 50.01% b; }`),
		},
		"late-hash-size": {
			rt.HTTP(`map $uri $a { /a 1; } map_hash_bucket_size 128;`),
		},
		rt.Silent: {
			rt.HTTP(`map $uri $a { default 1; \default 2; ~a 3; ~a 4; volatile; }`),
			rt.HTTP(`map $host $a { *.a.com 1; hostnames; *.a.com 2; a.com 3; }`),
			rt.HTTP(`geo $a { proxy 192.0.2.1; ranges; default 0; 192.0.2.0-192.0.2.9 1; }`),
			rt.HTTP(`split_clients $uri $a { 33.33% a b; 66.67% b; * c; }`),
			rt.HTTP(`map_hash_bucket_size 128; map $uri $a { /a 1; }`),
			rt.HTTP(`split_clients $uri $a { .5% a; 33.% b; 66.50% c; * d; }`),
		},
	})
}
