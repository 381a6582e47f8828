package e2e

import (
	"go/types"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"
)

// mayImport holds the directions of docs/architecture.md: for each part of the tree,
// the others that its code may import. Tests may import anything.
func mayImport() map[string]string {
	const basics = "source diag base schema/section schema/directive "
	return map[string]string{
		"source":           "",
		"templates":        "",
		"schema/section":   "",
		"diag":             "source",
		"routing":          "diag",
		"base":             "source diag",
		"puppet":           "source diag base",
		"schema/part":      "source nginx",
		"schema/directive": basics + "nginx",
		"nginx":            basics + "schema/part",
		"render":           basics + "nginx templates",
		"schema":           basics + "nginx schema/part",
		"module":           basics + "nginx puppet schema schema/part render",
		"inspect":          basics + "nginx routing",
		"host":             basics + "nginx",
		"manual":           basics + "puppet module inspect",
		"project":          basics + "puppet module",
		"fleet":            basics + "puppet project routing",
		"editor":           basics + "nginx puppet module inspect manual project routing github.com/nginxgen/nginxgen",
		"lsp":              basics + "nginx editor github.com/nginxgen/nginxgen",
		"compile":          basics + "nginx puppet module inspect host manual project render routing",
	}
}

func TestNoPublicPackageShowsAnInternalType(t *testing.T) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, "github.com/nginxgen/nginxgen/...")
	require.NoError(t, err)
	shown := 0
	show := func(object types.Object) {
		if field, isField := object.(*types.Var); object.Exported() || isField && field.Embedded() {
			shown++
			assert.NotContains(t, types.TypeString(types.Unalias(object.Type()), nil), "/internal/", object)
		}
	}
	for _, p := range loaded {
		if p.Name == "main" || strings.Contains(p.PkgPath, "/internal/") {
			continue
		}
		for _, name := range p.Types.Scope().Names() {
			object := p.Types.Scope().Lookup(name)
			show(object)
			if named, isNamed := object.Type().(*types.Named); isNamed && object.Exported() {
				for method := range named.Methods() {
					show(method)
				}
				if fields, isStruct := named.Underlying().(*types.Struct); isStruct {
					for field := range fields.Fields() {
						show(field)
					}
				}
			}
		}
	}
	assert.Greater(t, shown, 500)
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
		if p.Name == "main" || p.Name == "nginxgen" || part == "reports" || part == "test" || len(p.Imports) == 0 {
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
