package lint_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	rt "github.com/nginxgen/nginxgen/internal/test/ruletest"
)

const certificate = `ssl_certificate site.crt; ssl_certificate_key site.key; `

// twoServers returns a configuration with the servers a.example and b.example.
func twoServers(a, b string) string {
	return rt.HTTP(`server { server_name a.example; ` + a + ` } server { server_name b.example; ` + b + ` }`)
}

func TestSockets(t *testing.T) {
	const secure = `listen 443 ssl; ` + certificate
	rt.Warnings(t, rt.Cases{
		"plain-on-tls-port": {
			twoServers(`listen 8443 ssl;`+certificate, `listen 8443;`),
			twoServers(`listen 8443;`, `listen 8443 ssl default_server;`+certificate),
		},
		"ignored-protocols": {
			twoServers(secure, secure+`ssl_protocols TLSv1.3;`),
			twoServers(secure+`ssl_protocols TLSv1.2;`, secure+`ssl_protocols TLSv1.2 TLSv1.3;`),
			twoServers(secure+`ssl_protocols TLSv1.3;`, `listen 443 ssl default_server;`+certificate),
		},
		"shared-proxy-protocol": {
			twoServers(`listen 80;`, `listen 80 proxy_protocol;`),
			twoServers(`listen 80 proxy_protocol;`, `listen 80;`),
		},
		"split-default-server": {
			twoServers(`listen 80; listen [::]:80;`, `listen 80 default_server; listen [::]:80;`),
			twoServers(`listen 80; listen [::]:80 default;`, `listen 80 default_server;`),
		},
		rt.Silent: {
			twoServers(`listen 8443 ssl;`+certificate, `listen 8080;`),
			twoServers(`listen 8443 ssl;`+certificate, `listen 8443;`+certificate),
			twoServers(`listen 127.0.0.1:8443 ssl;`+certificate, `listen 127.0.0.2:8443;`),

			twoServers(secure+`ssl_protocols TLSv1.3;`, secure),
			twoServers(secure+`ssl_protocols TLSv1.2 TLSv1.3;`, secure+`ssl_protocols TLSv1.3 TLSv1.2;`),
			twoServers(secure, `listen 8443 ssl; ssl_protocols TLSv1.3;`+certificate),

			twoServers(`listen 80 proxy_protocol;`, `listen 80 proxy_protocol;`),
			twoServers(`listen 80;`, `listen 8080 proxy_protocol;`),
			twoServers(`listen 80 proxy_protocol;`, `listen 80; real_ip_header proxy_protocol;`),

			twoServers(`listen 80; listen [::]:80;`, `listen 80; listen [::]:80;`),
			twoServers(`listen 80 default_server; listen [::]:80;`, `listen 80; listen [::]:80;`),
			twoServers(`listen 80; listen [::]:80 default_server;`, `listen 80 default_server; listen [::]:80;`),
			twoServers(`listen 80;`, `listen 80 default_server;`),
		},
	})
}

func TestNewerNginxChoosesProtocolsByName(t *testing.T) {
	conf := twoServers(`listen 443 ssl;`+certificate, `listen 443 ssl; ssl_protocols TLSv1.3;`+certificate)
	assert.Len(t, rt.Check(t, conf, "1.29.1"), 1)
	assert.Empty(t, rt.Check(t, conf, "1.29.2"))
}
