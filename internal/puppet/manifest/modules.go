package manifest

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/internal/puppet/hiera"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/syntax"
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
