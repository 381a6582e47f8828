package param

import (
	"flag"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/schema"
)

var update = flag.Bool("update", false, "rewrite meanings.tsv and package bound")

func expectGenerated(t *testing.T, name, text string) {
	if *update {
		require.NoError(t, os.WriteFile(name, []byte(text), 0o644))
	}
	current, err := os.ReadFile(name)
	require.NoError(t, err)
	assert.True(t, text == string(current), "%s is out of date: run go test ./internal/module/param -update", name)
}

func TestBoundFollowsSchema(t *testing.T) {
	code := `// Code generated from package schema by go test ./internal/module/param -update. DO NOT EDIT.

// Package bound holds declarations once they are decoded. Each parameter is bound to its value, with
// the place where that was written and how the declaration came by it.
package bound

import "github.com/nginxgen/nginxgen/internal/module/param"
`
	for kinds, i := []reflect.Type{reflect.TypeFor[schema.Config]()}, 0; i < len(kinds); i++ {
		code += fmt.Sprintf("\n// %s is [schema.%[1]s], decoded.\ntype %[1]s struct {\n", kinds[i].Name())
		for field := range kinds[i].Fields() {
			name, kind := boundType(field.Type)
			if kind != nil && !slices.Contains(kinds, kind) {
				kinds = append(kinds, kind)
			}
			code += field.Name + " " + name + "\n"
		}
		code += "\nparam.Declared\n}\n"
	}
	formatted, err := format.Source([]byte(code))
	require.NoError(t, err)
	expectGenerated(t, "../bound/bound.go", string(formatted))
}

// boundType returns the type in package bound for that of a field, and the kind that it holds, if any.
func boundType(t reflect.Type) (name string, kind reflect.Type) {
	name = strings.Replace(t.String(), "schema.", "", 1)
	get, isOpt := t.MethodByName("Get")
	switch {
	case t.Kind() == reflect.String:
		return name, nil
	case t.Kind() != reflect.Struct:
		return name, t.Elem()
	case name == "Settings":
		return name, t
	case !isOpt:
		return "param.Bound[param.Structured]", nil
	}
	switch data := get.Type.Out(0); {
	case slices.Contains([]string{"bool", "int", "[]string"}, data.String()):
		return "param.Bound[" + data.String() + "]", nil
	case data.Kind() == reflect.String || data.Kind() == reflect.Bool:
		return "param.Bound[string]", nil
	}
	return "param.Bound[param.Structured]", nil
}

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
				if node.Tag != nil && strings.Contains(node.Tag.Value, " type:") && strings.HasPrefix(node.Tag.Value, "`param:") {
					doc, example, _ := strings.Cut(strings.TrimSpace(node.Doc.Text()), "\nExample: ")
					table += fmt.Sprintf("%s.%s\t%s\t%s\n", structName, node.Names[0], strings.ReplaceAll(doc, "\n", " "), example)
				}
			}
		}
	}
	expectGenerated(t, "meanings.tsv", table)
}
