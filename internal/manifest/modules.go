package manifest

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/nginxgen/nginxgen/internal/hiera"
	"github.com/nginxgen/nginxgen/internal/manifest/syntax"
	"github.com/nginxgen/nginxgen/internal/report"
	"github.com/nginxgen/nginxgen/internal/source"
)

// Modules reads the user's modules, each file once. It is safe for concurrent use.
type Modules struct {
	Files *hiera.Files
	Path  []string
	cache sync.Map // of func() *moduleFile, by path within the module path
}

type moduleFile struct {
	program  *syntax.Program
	config   *hiera.Config
	mistakes report.Report
}

// file returns a file of a module, from the first directory that has the module.
// The nginx module is what nginxgen replaces, and stdlib's functions are built in.
func (m *Modules) file(module, name string, r *report.Report) *moduleFile {
	if len(m.Path) == 0 || module == "nginx" || module == "stdlib" || strings.Trim(module+name, "abcdefghijklmnopqrstuvwxyz0123456789_/.") != "" || strings.Contains(module+"/"+name, "..") {
		return &moduleFile{}
	}
	load, _ := m.cache.LoadOrStore(path.Join(module, name), sync.OnceValue(func() *moduleFile { return m.read(module, name) }))
	f := load.(func() *moduleFile)()
	r.Merge(&f.mistakes)
	return f
}

func (m *Modules) read(module, name string) *moduleFile {
	f := &moduleFile{}
	for _, dir := range m.Path {
		if _, err := fs.Stat(m.Files.FS, path.Join(dir, module)); err != nil {
			continue
		}
		full := path.Join(dir, module, name)
		switch file, err := source.Read(m.Files.FS, full); {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			f.mistakes.Unreadable(source.Pos{}, full, err)
		case path.Ext(name) == ".pp":
			f.program = syntax.Parse(file, &f.mistakes)
		default:
			f.config = hiera.ReadConfig(m.Files, file, &f.mistakes)
		}
		break
	}
	return f
}

// holds reports whether the module of a qualified name is in the module path, so
// that what it lacks does not exist.
func (m *Modules) holds(name string) bool {
	module, _, qualified := strings.Cut(name, "::")
	return qualified && module != "stdlib" && !strings.ContainsAny(module, `./\`) && slices.ContainsFunc(m.Path, func(dir string) bool {
		_, err := fs.Stat(m.Files.FS, path.Join(dir, module))
		return err == nil
	})
}

// Hierarchy returns a module's own hiera.yaml, or nil.
func (m *Modules) Hierarchy(module string, r *report.Report) *hiera.Config {
	return m.file(module, "hiera.yaml", r).config
}

type definitionKey struct {
	keyword syntax.Keyword
	name    string
}

func (e *evaluator) learn(program *syntax.Program) {
	for _, d := range program.Definitions {
		key := definitionKey{d.Keyword, d.Name}
		if first := e.definitions[key]; first == nil {
			e.definitions[key] = d
		} else if d.Keyword != syntax.Node && first.Pos.String() != d.Pos.String() {
			e.report.Errorf(report.Repeated, d.Pos, "%s %s is defined twice", d.Keyword, d.Name).Also(first.Pos, "first defined here")
		}
	}
}

// definition returns what has a name, looking in modules as Puppet would; or nil.
func (e *evaluator) definition(keyword syntax.Keyword, name string) *syntax.Definition {
	key := definitionKey{keyword, name}
	module, within, _ := strings.Cut(strings.ReplaceAll(name, "::", "/"), "/")
	folder := "manifests"
	if keyword == syntax.Function || keyword == syntax.TypeAlias {
		folder = string(keyword) + "s"
	}
	for e.definitions[key] == nil {
		file := within
		if within == "" || within == "." {
			file = "init"
		}
		if place := path.Join(folder, file+".pp"); !e.searched[module+"/"+place] {
			e.searched[module+"/"+place] = true
			if program := e.Modules.file(module, place, e.report).program; program != nil {
				e.learn(program)
			}
		}
		if file == "init" || within == "/" {
			break
		}
		within = path.Dir(within)
	}
	return e.definitions[key]
}
