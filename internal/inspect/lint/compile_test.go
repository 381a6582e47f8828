package lint_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/schema"
)

// warningsOf serves the rules that are about what the module writes, which nginx's text cannot show.
func warningsOf(t *testing.T, yaml string) diag.List {
	t.Helper()
	result, err := nginxgen.Compile(nginxgen.Input{
		Sources:    []nginxgen.Source{nginxgen.FromBytes("site.yaml", []byte(yaml))},
		FactValues: map[string]string{"nginx_version": "1.22.1"},
		Defaults:   schema.PuppetDefaults,
	})
	require.NoError(t, err, yaml)
	return result.Warnings
}

func codesOf(list diag.List) (codes []diag.Code) {
	for _, d := range list {
		codes = append(codes, d.Code)
	}
	return codes
}
