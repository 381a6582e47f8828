package check_test

import (
	"testing"

	rt "github.com/nginxgen/nginxgen/internal/test/ruletest"
)

func TestListens(t *testing.T) {
	rt.Errors(t, rt.Cases{
		"invalid-listen": {
			rt.Server(`listen 127.0.0.1:70000;`),
			rt.Server(`listen [::1:80;`),
			rt.Server(`listen 127.0.0.1:18081 default-server;`),
			rt.Server(`listen 127.0.0.1:18081 backlog=many;`),
			rt.Server(`listen 127.0.0.1:18081 so_keepalive=yes;`),
			rt.Server(`listen 127.0.0.1:18081 udp;`),
			rt.Stream(`server { listen 127.0.0.1:18081 udp backlog=1; return a; }`),
		},
		"duplicate-listen": {
			rt.Server(`listen 127.0.0.1:18080;`),
			rt.HTTP(`server { listen 80; listen 0.0.0.0:80; }`),
			rt.HTTP(`server { listen 127.0.0.1:18081 default; } server { listen 127.0.0.1:18081 default_server; }`),
			rt.HTTP(`server { listen 127.0.0.1:18081 reuseport; } server { listen 127.0.0.1:18081 backlog=9; }`),
		},
		rt.Silent: {
			rt.Server(`listen 127.0.0.1:18081 so_keepalive=30m::10 rcvbuf=8k; listen 127.0.0.1:18082-18083;`),
			rt.HTTP(`server { listen 127.0.0.1:18081 default_server; } server { listen 127.0.0.1:18081 reuseport; }`),
			rt.HTTP(`server { listen 80 default_server; listen [::]:80 default_server; }`),
			rt.Stream(`server { listen 127.0.0.1:18081; listen 127.0.0.1:18081 udp; return a; }`),
		},
	})
}
