package nginxgen_test

import (
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/diag"
)

// Any input is either refused with diagnostics, or gives text that nginx can parse.
func FuzzCompile(f *testing.F) {
	paths, err := filepath.Glob("fixtures/golden/*/*.txtar")
	require.NoError(f, err)
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		require.NoError(f, err)
		f.Add(string(archive.Files[0].Data))
	}
	f.Fuzz(func(t *testing.T, data string) {
		for _, only := range []string{"", "location"} {
			in := yamlInput(data)
			in.Only, in.NoCheck = only, only == ""
			result, err := nginxgen.Compile(in)
			if err != nil {
				var list diag.List
				require.ErrorAs(t, err, &list)
				require.True(t, list.HasErrors())
				continue
			}
			text, err := result.Text()
			require.NoError(t, err)
			parseNginx(t, text)
		}
	})
}
