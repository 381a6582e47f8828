package check_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nginxgen/nginxgen/diag"
	rt "github.com/nginxgen/nginxgen/internal/test/ruletest"
)

func TestDirectives(t *testing.T) {
	rt.Errors(t, rt.Cases{
		"unknown-directive": {
			rt.Location(`proxy_bufering off;`),
			rt.Location(`fi ($arg_a) { return 403; }`),
			rt.HTTP(`text/html html;`),
			rt.HTTP(`192.0.2.1 1;`),
		},
		"wrong-context": {
			rt.Location(`listen 127.0.0.1:18081;`),
			rt.Server(`proxy_pass http://127.0.0.1:13000;`),
			rt.Location(`if ($arg_a) { if ($arg_b) { return 403; } }`),
			rt.Stream(`gzip on;`),
		},
		"wrong-arguments": {
			rt.Location(`proxy_set_header Host;`),
			rt.Location(`expires 1h etag off;`),
			rt.Server(`location /a;`),
			rt.Location(`root html { }`),
		},
		"duplicate-directive": {
			rt.Location(`root a; root b;`),
			rt.Server(`root a; location / { root b; } root c;`),
		},
		"wrong-value": {
			rt.Location(`sendfile yes;`),
			rt.Location(`client_max_body_size 10mb;`),
			rt.Location(`proxy_read_timeout 1y;`),
			rt.Location(`gzip_buffers 0 4k;`),
			rt.Server(`ssl_protocols TLSv1.2 TLSv2;`),
		},
		rt.Silent: {
			rt.Server(`root a; location /a { root b; } location /b { root c; }`),
			rt.Location(`sendfile ON; client_max_body_size 1G; proxy_read_timeout "1h 30m";`),
			rt.Location(`add_header A 1; add_header A 1;`),
			rt.Location(`root a; if ($arg_a) { root b; }`),
		},
	})
}

func TestABackportedDirectiveIsOnlyAWarning(t *testing.T) {
	for _, c := range []struct {
		conf, version string
		want          []diag.Severity
	}{
		{rt.HTTP(`max_headers 100;`), "1.22.1", []diag.Severity{diag.Warning}},
		{rt.HTTP(`max_headers 100;`), "1.31.1", nil},
		{rt.Mail(`max_errors 5;`), "1.18.0", []diag.Severity{diag.Warning}},
		{rt.HTTP(`http2 on;`), "1.22.1", []diag.Severity{diag.Error}},
		{rt.Location(`max_headers 100;`), "1.22.1", []diag.Severity{diag.Error}},
	} {
		assert.Equal(t, c.want, severities(rt.Check(t, c.conf, c.version)), "%s%s", c.conf, c.version)
	}
}
