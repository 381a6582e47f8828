package served

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/diag"
)

func inputOf(yaml, version string) nginxgen.Input {
	return nginxgen.Input{
		Sources:    []nginxgen.Source{nginxgen.FromBytes("site.yaml", []byte(yaml))},
		FactValues: map[string]string{"nginx_version": version, "networking.ip6": "::1"},
	}
}

// compile compiles YAML for a version of nginx.
func compile(t *testing.T, yaml, version string) *nginxgen.Result {
	t.Helper()
	result, err := nginxgen.Compile(inputOf(yaml, version))
	require.NoError(t, err, yaml)
	return result
}

// codesOf returns those of the warnings and the refusals that some YAML draws.
func codesOf(t *testing.T, yaml, version string) (codes []diag.Code) {
	var list diag.List
	if result, err := nginxgen.Compile(inputOf(yaml, version)); err == nil {
		list = result.Warnings
	} else {
		require.ErrorAs(t, err, &list)
	}
	for _, d := range list {
		codes = append(codes, d.Code)
	}
	return slices.Compact(codes)
}
