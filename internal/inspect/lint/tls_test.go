package lint_test

import (
	"testing"

	rt "github.com/nginxgen/nginxgen/internal/test/ruletest"
)

func TestTLS(t *testing.T) {
	const secure = "listen 443 ssl; ssl_certificate site.crt; ssl_certificate_key site.key; "
	rt.Warnings(t, rt.Cases{
		"weak-tls": {
			rt.Server(secure + `ssl_protocols TLSv1.1 TLSv1.2;`),
			rt.HTTP(`ssl_ciphers HIGH:RC4;` + rt.Site(secure)),
		},
		"public-resolver": {
			rt.HTTP(`resolver 127.0.0.1 8.8.8.8;` + rt.Site(`location / { proxy_pass http://app.example.com$request_uri; }`)),
			rt.Server(`ssl_stapling on; resolver 8.8.8.8; location / { proxy_pass http://app.example.com$request_uri; }`),
			rt.HTTP(`resolver [2606:4700:4700::1111]:53;` + rt.Site(`location / { proxy_pass http://app.example.com$request_uri; }`)),
		},
		rt.Silent: {
			rt.Server(`ssl_protocols TLSv1;`),
			rt.HTTP(`ssl_protocols TLSv1;` + rt.Site(secure+`include /etc/letsencrypt/options-ssl-nginx.conf;`)),
			rt.HTTP(`resolver 8.8.8.8;`),
			rt.Server(secure + `ssl_protocols TLSv1.2; ssl_ciphers HIGH:!aNULL:!MD5:DES-CBC3-SHA:!3DES;`),
			rt.Server(`ssl_stapling on; resolver 8.8.8.8;`),
			rt.HTTP(`resolver 10.0.0.2 100.100.100.100 valid=30s;`),
		},
	})
}
