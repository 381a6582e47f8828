package compile_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/inspect/rule"
)

func TestOnlyKnowsTheNamesThatItHides(t *testing.T) {
	const definitions = `
nginx::limit_req_zone: $binary_remote_addr zone=per_ip:10m rate=10r/s
nginx::log_format: {brief: $status}
nginx::string_mappings:
  kind: {string: $uri, default: page}
nginx::nginx_upstreams:
  App: {members: {a: {server: 127.0.0.1, port: 3000}}}
`
	for line, want := range map[string][]diag.Code{
		"proxy_pass http://app;":           nil,
		"limit_req zone=per_ip;":           nil,
		"return 200 $kind;":                nil,
		"access_log /var/log/a.log brief;": nil,
		"proxy_pass http://other;":         {"unknown-upstream"},
		"limit_req zone=other;":            {"unknown-zone"},
		"return 200 $other;":               {"unknown-variable"},
		"access_log /var/log/a.log other;": {"unknown-log-format"},
	} {
		source := nginxgen.FromBytes("site.yaml", []byte(definitions+rule.InLocation(line)))
		result, err := nginxgen.Compile(nginxgen.Input{Sources: []nginxgen.Source{source}, Only: "server"})
		require.NoError(t, err, line)
		var codes []diag.Code
		for _, warning := range result.Warnings {
			codes = append(codes, warning.Code)
		}
		assert.Equal(t, want, codes, line)
	}
}
