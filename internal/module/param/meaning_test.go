package param

import (
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "rewrite meanings.tsv")

func TestMeaningsFollowTheCommentsOfSchema(t *testing.T) {
	files, err := filepath.Glob("../../../schema/*.go")
	require.NoError(t, err)
	table := "# Generated from the comments in package schema. To update: go test ./internal/module/param -update\n"
	for _, name := range files {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments)
		require.NoError(t, err)
		var structName string
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.TypeSpec:
				structName = node.Name.Name
			case *ast.Field:
				if node.Tag != nil && strings.HasPrefix(node.Tag.Value, "`param:") {
					doc, example, _ := strings.Cut(strings.TrimSpace(node.Doc.Text()), "\nExample: ")
					table += fmt.Sprintf("%s.%s\t%s\t%s\n", structName, node.Names[0], strings.ReplaceAll(doc, "\n", " "), example)
				}
			}
		}
	}
	if *update {
		require.NoError(t, os.WriteFile("meanings.tsv", []byte(table), 0o644))
		return
	}
	assert.True(t, table == meaningTable, "meanings.tsv is out of date: run go test ./internal/module/param -update")
}
