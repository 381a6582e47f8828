package check_test

import (
	"testing"

	rt "github.com/nginxgen/nginxgen/internal/test/ruletest"
)

func TestServers(t *testing.T) {
	const certificate = "ssl_certificate site.crt; ssl_certificate_key site.key; "
	rt.Errors(t, rt.Cases{
		"missing-certificate": {
			rt.Server(`listen 127.0.0.1:18443 ssl;`),
			rt.Server(`ssl_certificate site.crt;`),
			rt.Server(certificate + `ssl_verify_client on;`),
			rt.HTTP(`server { listen 127.0.0.1:18443; } server { listen 127.0.0.1:18443 ssl; ` + certificate + `}`),
			rt.HTTP(`server { listen 127.0.0.1:18443 ssl; ssl_reject_handshake on; } server { listen 127.0.0.1:18443; server_name a; }`),
			rt.Stream(`server { listen 127.0.0.1:18443 ssl; ssl_certificate site.crt; return a; }`),
			rt.Mail(`auth_http 127.0.0.1:19000; server { listen 127.0.0.1:10025; protocol smtp; starttls on; }`),
		},
		"invalid-server-name": {
			rt.Server(`server_name *example.com;`),
			rt.HTTP(rt.Site(`server_name www.*.com;`) + rt.Site(``)),
		},
		"incomplete-block": {
			"http {}\n",
			rt.Stream(`server { return a; }`),
			rt.Mail(`server { listen 127.0.0.1:10025; protocol smtp; }`),
			rt.Mail(`server { listen 127.0.0.1:10025; auth_http 127.0.0.1:19000; }`),
		},
		rt.Silent: {
			rt.HTTP(certificate + `server { listen 127.0.0.1:18443 ssl; }`),
			rt.HTTP(`server { listen 127.0.0.1:18443 ssl; ` + certificate + `} server { listen 127.0.0.1:18443 ssl; server_name a; }`),
			rt.Server(`ssl_verify_client on;`),
			rt.Server(`server_name www.*.com;`),
			rt.HTTP(rt.Site(`server_name "" _ .a.com *.b.com c.* .d*e ~^f.*g;`) + rt.Site(`server_name h;`)),
			rt.Mail(`ssl_certificate site.crt; auth_http 127.0.0.1:19000; server { listen 127.0.0.1:10025; protocol smtp; }`),
		},
	})
}
