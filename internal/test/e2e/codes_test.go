package e2e

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/manual"
)

// exampleInput returns the compile that some YAML, or an archive of files, stands for.
func exampleInput(example string) nginxgen.Input {
	archive := txtar.Parse([]byte(example))
	if len(archive.Files) == 0 {
		archive.Files = []txtar.File{{Name: "site.yaml", Data: archive.Comment}}
	}
	files := fstest.MapFS{}
	in := nginxgen.Input{FS: files}
	for _, f := range archive.Files {
		files[f.Name] = &fstest.MapFile{Data: f.Data}
		switch top, _, _ := strings.Cut(f.Name, "/"); top {
		case "hiera.yaml":
			in.Hiera = f.Name
		case "facts.yaml":
			in.Facts = nginxgen.FromFile(f.Name)
		case "templates":
			in.TemplatesFS = nginxgen.TemplateDir(top)
		case "Puppetfile":
			in.Repo = "."
		case "data", "manifests", "modules":
		default:
			in.Sources = append(in.Sources, nginxgen.FromFile(f.Name))
		}
	}
	return in
}

// findingsOf returns every diagnostic of a compile, refused or not.
func findingsOf(t *testing.T, in nginxgen.Input) (list diag.List) {
	t.Helper()
	result, err := nginxgen.Compile(in)
	if err == nil {
		return result.Warnings
	}
	require.ErrorAs(t, err, &list)
	return list
}

func TestEachCodeIsTrueToItsExamples(t *testing.T) {
	for _, e := range manual.Codes() {
		t.Run(string(e.Code), func(t *testing.T) {
			require.NotEmpty(t, e.Reason)
			require.Equal(t, e.Bad == "", e.Good == "", "examples come in pairs")
			if e.Bad == "" {
				return
			}
			bad := findingsOf(t, exampleInput(e.Bad))
			assert.True(t, slices.ContainsFunc(bad, func(d diag.Diagnostic) bool { return d.Code == e.Code }), "the bad example gave: %v", bad)
			assert.Empty(t, findingsOf(t, exampleInput(e.Good)).Error())
		})
	}
}

func TestCodesAreUnique(t *testing.T) {
	names := slices.Sorted(slices.Values(manual.CodeNames()))
	assert.Equal(t, slices.Compact(slices.Clone(names)), names)
}

func TestEveryDeclaredCodeIsExplained(t *testing.T) {
	file, err := parser.ParseFile(token.NewFileSet(), "../../../internal/base/report/codes.go", nil, 0)
	require.NoError(t, err)
	var declared []string
	for node := range ast.Preorder(file) {
		if spec, ok := node.(*ast.ValueSpec); ok {
			code, err := strconv.Unquote(spec.Values[0].(*ast.BasicLit).Value)
			require.NoError(t, err)
			declared = append(declared, code)
		}
	}
	require.NotEmpty(t, declared)
	assert.Subset(t, manual.CodeNames(), declared)
}
