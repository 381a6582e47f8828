package check_test

import (
	"testing"

	rt "github.com/nginxgen/nginxgen/internal/test/ruletest"
)

func TestThreadPools(t *testing.T) {
	const pool = "thread_pool disks threads=2;\n"
	rt.Errors(t, rt.Cases{
		"invalid-thread-pool": {
			rt.Main(pool + pool),
			pool + rt.Location(`aio threads=Disks;`),
		},
		rt.Silent: {
			rt.Location(`aio threads=disks;`) + pool,
			rt.Location(`aio threads=default;`),
			rt.Location(`aio threads=pool_$arg_a;`),
		},
	})
}
