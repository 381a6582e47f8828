package e2e

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"
)

// mayImport holds the directions of docs/architecture.md: for each part of the tree,
// the others that its code may import. Tests may import anything.
func mayImport() map[string]string {
	return map[string]string{
		"diag":             "",
		"templates":        "",
		"routing":          "diag",
		"base":             "diag",
		"schema/directive": "diag base nginx",
		"nginx":            "diag base schema/directive",
		"puppet":           "diag base",
		"render":           "diag base nginx schema/directive templates",
		"schema":           "diag base nginx schema/directive module",
		"module":           "diag base nginx puppet schema schema/directive render",
		"inspect":          "diag base nginx schema/directive routing",
		"host":             "diag base nginx schema/directive",
		"manual":           "diag base puppet module inspect",
		"compile":          "diag base nginx puppet module inspect host manual schema schema/directive render routing",
	}
}

func TestImportsRunOneWay(t *testing.T) {
	const module = "github.com/nginxgen/nginxgen/"
	partOf := func(importPath string) string {
		within, isInternal := strings.CutPrefix(strings.TrimPrefix(importPath, module), "internal/")
		if isInternal {
			within, _, _ = strings.Cut(within, "/")
		}
		return within
	}
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedImports}, module+"...")
	require.NoError(t, err)
	require.NotEmpty(t, loaded)
	for _, p := range loaded {
		part := partOf(p.PkgPath)
		if p.Name == "main" || p.Name == "nginxgen" || part == "test" || len(p.Imports) == 0 {
			continue
		}
		require.Contains(t, mayImport(), part, "give %s a place in this table and in docs/architecture.md", p.PkgPath)
		for imported := range p.Imports {
			if strings.HasPrefix(imported+"/", module) && partOf(imported) != part {
				assert.Contains(t, strings.Fields(mayImport()[part]), partOf(imported), "%s imports %s", p.PkgPath, imported)
			}
		}
	}
}
