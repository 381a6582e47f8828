// Package api_test holds the record of what programs may rely on.
package api_test

import (
	"flag"
	"fmt"
	"go/types"
	"os"
	"os/exec"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"

	"github.com/nginxgen/nginxgen/internal/manual"
	"github.com/nginxgen/nginxgen/internal/module/decode"
)

var update = flag.Bool("update", false, "add what is new to the record")

const module = "github.com/nginxgen/nginxgen"

// A line of the record is a promise. -update adds lines, and never removes one.
func TestNothingPromisedIsLost(t *testing.T) {
	for file, now := range map[string][]string{"go.txt": goAPI(t), "commands.txt": commands(t), "input.txt": inputKeys()} {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		promised := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
		assert.Empty(t, missing(promised, now), "%s: these are promised, and no longer hold", file)
		if *update {
			all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(promised, now))))
			require.NoError(t, os.WriteFile(file, []byte(strings.Join(all, "\n")+"\n"), 0o644))
			continue
		}
		assert.Empty(t, missing(now, promised), "%s: these are new; if they are to be kept for good, run go test ./api -update", file)
	}
}

func missing(lines, from []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(from, line) })
}

func goAPI(t *testing.T) (lines []string) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, module+"/...")
	require.NoError(t, err)
	for _, p := range loaded {
		if p.Name == "main" || strings.Contains(p.PkgPath, "/internal/") {
			continue
		}
		for _, name := range p.Types.Scope().Names() {
			if object := p.Types.Scope().Lookup(name); object.Exported() {
				lines = append(lines, describe(object)...)
			}
		}
	}
	return lines
}

func describe(object types.Object) []string {
	short := (*types.Package).Name
	name := object.Pkg().Name() + "." + object.Name()
	if constant, ok := object.(*types.Const); ok {
		return []string{types.ObjectString(object, short) + " = " + constant.Val().String()}
	}
	if _, isType := object.(*types.TypeName); !isType {
		return []string{types.ObjectString(object, short)}
	}
	lines := []string{"type " + name + " " + types.TypeString(object.Type().Underlying(), short)}
	if structure, ok := object.Type().Underlying().(*types.Struct); ok {
		lines[0] = "type " + name + " struct"
		for i := range structure.NumFields() {
			if f := structure.Field(i); f.Exported() {
				key, _, _ := strings.Cut(reflect.StructTag(structure.Tag(i)).Get("json"), ",")
				lines = append(lines, strings.TrimSpace(fmt.Sprintf("field %s.%s %s %s", name, f.Name(), types.TypeString(f.Type(), short), key)))
			}
		}
	}
	for method := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
		if method.Obj().Exported() {
			lines = append(lines, "method "+name+"."+method.Obj().Name()+strings.TrimPrefix(types.TypeString(method.Type(), short), "func"))
		}
	}
	return lines
}

// commands reads each command's flags from its own help.
func commands(t *testing.T) (lines []string) {
	binary := t.TempDir() + "/nginxgen"
	output, err := exec.Command("go", "build", "-o", binary, module+"/cmd/nginxgen").CombinedOutput()
	require.NoError(t, err, string(output))
	help := func(args ...string) string {
		output, err := exec.Command(binary, append(args, "--help")...).Output()
		require.NoError(t, err)
		return string(output)
	}
	for _, command := range regexp.MustCompile(`(?m)^  ([a-z]+)  `).FindAllStringSubmatch(help(), -1) {
		text := help(command[1])
		assert.Contains(t, text, "Examples:", command[1])
		usage, _, _ := strings.Cut(strings.TrimPrefix(text, "Usage: "), "\n")
		usage = strings.TrimSuffix(usage, " [flags]")
		lines = append(lines, usage)
		if given := regexp.MustCompile(`^(nginxgen \w+) \[(<\w+>) (.*)\]$`); given.MatchString(usage) { // an optional argument may still be given
			lines = append(lines, given.ReplaceAllString(usage, "$1 $2 $3"))
		}
		for _, flag := range regexp.MustCompile(`(?m)^ {2,6}(?:-\w, )?(--[a-z-]+=?)`).FindAllStringSubmatch(text, -1) {
			lines = append(lines, "nginxgen "+command[1]+" "+flag[1])
		}
	}
	return lines
}

func inputKeys() (lines []string) {
	for _, k := range decode.Kinds() {
		for _, name := range k.Names() {
			lines = append(lines, "parameter "+string(k.Name)+"."+name)
		}
	}
	for _, code := range manual.CodeNames() {
		lines = append(lines, "code "+code)
	}
	return lines
}
