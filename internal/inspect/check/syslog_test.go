package check_test

import (
	"strings"
	"testing"

	rt "github.com/nginxgen/nginxgen/internal/test/ruletest"
)

func TestSyslog(t *testing.T) {
	access := func(settings string) string { return rt.Server(`access_log syslog:` + settings + `;`) }
	rt.Errors(t, rt.Cases{
		"invalid-log": {
			access(`server=127.0.0.1,tag=my-site`),
			access(`server=127.0.0.1,tag=` + strings.Repeat("a", 33)),
			access(`server=127.0.0.1,tag=a,tag=b`),
			access(`server=127.0.0.1,facility=local8`),
			access(`server=127.0.0.1,severity=warning`),
			access(`server=127.0.0.1:0`),
			access(`server=127.0.0.1,`),
			access(`127.0.0.1`),
			access(`tag=a`),
			rt.Main(`error_log syslog:server=127.0.0.1,hostname;`),
		},
		rt.Silent: {
			access(`server=[::1]:1514,facility=local7,severity=error,nohostname,tag=My_Site1`),
			access(`server=unix:log.sock,tag=` + strings.Repeat("a", 32)),
		},
	})
}
