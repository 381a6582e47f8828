package e2e

import (
	"os/exec"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen"
)

// BenchmarkRender is for profiles. go run ./internal/test/bench gives the figures.
func BenchmarkRender(b *testing.B) {
	site, err := exec.Command("go", "run", "../bench", "-site", "1000").Output()
	require.NoError(b, err)
	b.ReportAllocs()
	for b.Loop() {
		result, err := nginxgen.Compile(nginxgen.Input{Sources: []nginxgen.Source{nginxgen.FromBytes("site.yaml", site)}})
		require.NoError(b, err)
		_, err = result.Text()
		require.NoError(b, err)
	}
}
