package manifest

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/base/parallel"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/hiera"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/syntax"
	"github.com/nginxgen/nginxgen/internal/puppet/ptype"
	"github.com/nginxgen/nginxgen/internal/puppet/ruby"
	"github.com/nginxgen/nginxgen/source"
)

// Modules reads the user's modules, each file once. It is safe for concurrent use.
type Modules struct {
	Files *hiera.Files
	// Path lists the directories that hold modules, and Dirs gives single modules by name.
	Path []string
	Dirs map[string]string
	// Listed are the modules that a Puppetfile, at ListedAt, asks for.
	Listed   []string
	ListedAt source.Pos

	cache sync.Map // of func() T, by a key that says what T is
	types ptype.Cache
}

func cached[K comparable, T any](m *Modules, key K, compute func() T) T {
	return parallel.Once(&m.cache, key, compute)
}

// isBuiltInModule reports whether nginxgen itself does what a module is used for.
func isBuiltInModule(module string) bool { return module == "stdlib" || module == "concat" }

// Dir returns the directory of a module, or "" if it is not checked out.
func (m *Modules) Dir(module string) string {
	if module == "" || strings.Trim(module, "abcdefghijklmnopqrstuvwxyz0123456789_") != "" {
		return ""
	}
	return cached(m, "dir "+module, func() string {
		for _, dir := range m.Path {
			// Git leaves an empty directory for a submodule that is not checked out.
			if entries, _ := fs.ReadDir(m.Files.FS, path.Join(dir, module)); len(entries) > 0 && m.Dirs[module] == "" {
				return path.Join(dir, module)
			}
		}
		return m.Dirs[module]
	})
}

// holds reports whether a module is checked out, so that what it lacks does not exist.
func (m *Modules) holds(module string) bool { return !isBuiltInModule(module) && m.Dir(module) != "" }

// NotCheckedOut returns the listed modules whose code is needed and is not there, sorted.
func (m *Modules) NotCheckedOut() []string {
	return cached(m, "not checked out", func() []string {
		return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(m.Listed))), func(module string) bool {
			return module == "nginx" || isBuiltInModule(module) || m.Dir(module) != ""
		})
	})
}

// Locate returns the path that "module/name" stands for in a folder of that module,
// such as templates. It returns "" if the module is not there.
func (m *Modules) Locate(folder, reference string) string {
	module, name, _ := strings.Cut(reference, "/")
	if m.Dir(module) == "" || slices.Contains(strings.Split(strings.ReplaceAll(name, `\`, "/"), "/"), "..") {
		return ""
	}
	return path.Join(m.Dir(module), folder, name)
}

// hasRuby reports whether any module has a type or a function in Ruby.
func (m *Modules) hasRuby(folder, name string) bool {
	file := path.Join("lib/puppet", folder, strings.ReplaceAll(name, "::", "/")+".rb")
	return cached(m, "ruby "+file, func() bool {
		dirs := slices.Collect(maps.Values(m.Dirs))
		for _, dir := range m.Path {
			entries, _ := fs.ReadDir(m.Files.FS, dir)
			for _, entry := range entries {
				dirs = append(dirs, path.Join(dir, entry.Name()))
			}
		}
		return slices.ContainsFunc(dirs, func(dir string) bool {
			_, err := fs.Stat(m.Files.FS, path.Join(dir, file))
			return err == nil
		})
	})
}

// namesIn returns the classes and defined types that a module's files are named for.
func (m *Modules) namesIn(module string) []string {
	return cached(m, "names "+module, func() (names []string) {
		dir := path.Join(m.Dir(module), "manifests")
		files, _ := fsutil.List(m.Files.FS, dir)
		for _, file := range files {
			names = append(names, module+strings.ReplaceAll(strings.TrimSuffix(strings.TrimPrefix(file, dir), ".pp"), "/", "::"))
		}
		return names
	})
}

type moduleFile struct {
	program  *syntax.Program
	config   *hiera.Config
	mistakes report.Report
}

// file returns a manifest or the hiera.yaml of a module.
func (m *Modules) file(module, name string, r *report.Report) *moduleFile {
	f := cached(m, "code "+module+"/"+name, func() *moduleFile {
		f, full := &moduleFile{}, m.Locate("", module+"/"+name)
		if full == "" || isBuiltInModule(module) {
			return f
		}
		switch file, err := fsutil.Read(m.Files.FS, full); {
		case errors.Is(err, fs.ErrNotExist), errors.Is(err, fs.ErrInvalid):
		case err != nil:
			f.mistakes.Unreadable(source.Pos{}, full, err)
		case path.Ext(name) == ".pp":
			f.program = syntax.Parse(file, &f.mistakes)
		default:
			f.config = hiera.ReadConfig(file, &f.mistakes)
		}
		return f
	})
	r.Merge(&f.mistakes)
	return f
}

// Hierarchy returns a module's own hiera.yaml, or nil. The nginx module's defaults are built in.
func (m *Modules) Hierarchy(module string, r *report.Report) *hiera.Config {
	if module == "nginx" {
		return nil
	}
	return m.file(module, "hiera.yaml", r).config
}

// Text returns a file that is no code, such as a template.
func (m *Modules) Text(name string) (*source.File, error) {
	type result struct {
		file *source.File
		err  error
	}
	read := cached(m, "text "+name, func() (r result) {
		r.file, r.err = fsutil.Read(m.Files.FS, name)
		return r
	})
	return read.file, read.err
}

// regexp compiles a pattern. A regex is as a rule written in the code, so hosts share it. A
// string may be made of one host's facts, and keeping those would fill memory.
func (m *Modules) regexp(pattern *value.Value) (*ruby.Regexp, error) {
	type result struct {
		re  *ruby.Regexp
		err error
	}
	if !pattern.Is(value.Regexp) {
		return ruby.Compile(pattern.Text)
	}
	compiled := cached(m, "regex "+pattern.Text, func() (r result) {
		r.re, r.err = ruby.Compile(pattern.Text)
		return r
	})
	return compiled.re, compiled.err
}
