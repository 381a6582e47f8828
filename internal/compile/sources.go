package compile

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/parallel"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/internal/base/suggest"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/catalog"
	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/internal/puppet/hiera"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/syntax"
)

// This file reads the inputs: data, manifests and catalogs, and directories of each.

func isManifest(name string) bool { return strings.EqualFold(path.Ext(name), ".pp") }

func dataExtensions() []string { return []string{".yaml", ".yml", ".json"} }

func isData(name string) bool {
	return slices.Contains(dataExtensions(), strings.ToLower(path.Ext(name)))
}

// A dataFile is one input of data, parsed. Its values are interpolated only if file has text.
type dataFile struct {
	file *source.File
	root *value.Value
}

// add reads one source. All the data in it becomes one level of Hiera.
func (p *Project) add(s Source) {
	var files []*source.File
	var roots []*value.Value
	for _, data := range p.read(s) {
		files, roots = append(files, data.file), append(roots, data.root)
		p.declaresNginx = p.declaresNginx || slices.ContainsFunc(data.root.Pairs(), func(e value.Entry) bool { return strings.HasPrefix(e.Key.Text, "nginx::") })
	}
	switch len(files) {
	case 0:
	case 1:
		p.data.Documents = append(p.data.Documents, hiera.NewDocument(files[0].Name, roots[0], files...))
	default:
		p.data.Documents = append(p.data.Documents, hiera.NewDocument(s.Name, decode.Unite(roots, &p.mistakes), files...))
	}
}

// read takes in any manifests and catalogs of s, and returns its data.
func (p *Project) read(s Source) (data []dataFile) {
	switch {
	case s.Config != nil:
		return []dataFile{{&source.File{Name: s.Name}, value.NewHash(slices.Concat(
			decode.Kind(source.Class).Instance(s.Config).Entries("Config"),
			decode.Kind(source.Settings).Instance(&s.Config.Settings).Entries("Config.Settings"),
		), source.Pos{})}}
	case s.United != nil:
		for _, peer := range s.United {
			data = append(data, p.read(peer)...)
		}
		return data
	case !s.InMemory && source.IsDir(p.FS, s.Name):
		return p.readDir(s.Name)
	}
	return p.take(p.open(s).parse())
}

// A parsed is one file, read as far as that needs nothing of any other.
type parsed struct {
	name     string
	file     *source.File
	program  *syntax.Program
	root     *value.Value
	mistakes report.Report
}

func isConf(name string) bool { return strings.EqualFold(path.Ext(name), ".conf") }

func (p *Project) open(s Source) *parsed {
	f := &parsed{name: s.Name}
	f.file = s.read(p.FS, &f.mistakes)
	return f
}

func (f *parsed) parse() *parsed {
	switch {
	case f.file == nil, isConf(f.name):
	case isManifest(f.name):
		f.program = syntax.Parse(f.file, &f.mistakes)
	default:
		f.root = value.Parse(catalog.WithoutLog(f.file), &f.mistakes)
	}
	return f
}

// parseAll parses files side by side. It opens them in turn, since a caller's FS may allow no more.
func (p *Project) parseAll(names []string) []*parsed {
	const filesAtOnce = 8
	files := make([]*parsed, len(names))
	for i, name := range names {
		files[i] = p.open(Source{Name: name})
	}
	parallel.Each(files, filesAtOnce, func(f *parsed) { f.parse() })
	return files
}

// take takes in a manifest or a catalog, and returns any data.
func (p *Project) take(f *parsed) []dataFile {
	p.mistakes.Merge(&f.mistakes)
	switch file, root := f.file, f.root; {
	case file == nil:
	case isManifest(f.name):
		if p.addManifest(f); p.Repo == "" && strings.TrimSpace(file.Text) == "" {
			p.emptyFiles = append(p.emptyFiles, f.name)
		}
	case isConf(f.name):
		p.mistakes.Errorf(report.Syntax, file.At(1, 0), "a .conf file is a configuration for nginx, and not data for nginxgen").
			Hint("check and route read one with --conf, and import turns one into data.")
	default:
		if compiled := catalog.Read(root); compiled != nil {
			p.addCatalog(compiled)
			return []dataFile{{&source.File{Name: f.name}, compiled.Class}}
		}
		if decode.WarnOfNearKeys(root.Pairs(), &p.mistakes); root.Is(value.Null) {
			p.emptyFiles = append(p.emptyFiles, f.name)
		}
		return []dataFile{{file, root}}
	}
	return nil
}

// addManifest passes over a manifest that is given again, as one of a repository's may be.
func (p *Project) addManifest(f *parsed) {
	if name := source.Resolve("", f.file.Name); f.program != nil && (p.Repo == "" || !slices.Contains(p.manifests, name)) {
		p.code.Programs, p.manifests = append(p.code.Programs, f.program), append(p.manifests, name)
	}
}

func (p *Project) addCatalog(c *catalog.Catalog) {
	if !c.UsesNginx {
		p.mistakes.Warnf(report.NoEffect, c.Pos, "this catalog does not include the class nginx")
	}
	if len(p.catalogs) > 0 && p.catalogs[0].Host != c.Host {
		p.mistakes.Errorf(report.Conflict, c.Pos, "this is the catalog of %q, and another input is that of %q", c.Host, p.catalogs[0].Host).
			Hint("To compile each host, give their directory in place of the files.")
	}
	p.catalogs = append(p.catalogs, c)
}

func (p *Project) list(dir string) []string {
	names, err := source.List(p.FS, dir)
	if err != nil {
		p.mistakes.Unreadable(source.Pos{}, dir, err)
	}
	return names
}

func (p *Project) readDir(dir string) (data []dataFile) {
	if HoldsCatalogs(p.FS, dir) {
		p.catalogDir = dir
		return nil
	}
	if source.Exists(p.FS, path.Join(dir, "environment.conf")) {
		p.mistakes.Warnf(report.NoEffect, source.Whole(dir), "this control repository is read as loose files, without its hierarchy or its module path").
			Hint("Give it with --repo.")
	}
	var inputs []string
	for _, name := range p.list(dir) {
		if isData(name) || isManifest(name) {
			inputs = append(inputs, name)
		} else if info, err := fs.Stat(p.FS, name); err != nil || info.IsDir() {
			p.mistakes.Warnf(report.UnreadableFile, source.Whole(name), "this link is not followed, since it does not lead to a file").
				Hint("Link to each file in place of their directory.")
		} else if near := suggest.Within(1, strings.ToLower(path.Ext(name)), dataExtensions()); near != "" && !strings.HasSuffix(name, "~") && path.Ext(name) != ".xml" {
			p.mistakes.Warnf(report.UnreadableFile, source.Whole(name), "this file is not read, since its name does not end in %s", near)
		} else if isData(strings.TrimSuffix(strings.ToLower(name), ".txt")) { // as Notepad saves it
			p.mistakes.Warnf(report.UnreadableFile, source.Whole(name), "this file is not read, since its name ends in .txt")
		}
	}
	for _, f := range p.parseAll(inputs) {
		data = append(data, p.take(f)...)
	}
	if inputs == nil {
		p.mistakes.Errorf(report.UnreadableFile, source.Whole(dir), "this directory holds no .yaml, .yml, .json or .pp file")
	}
	return data
}

// HoldsCatalogs reports whether dir is a directory of compiled catalogs, and so a fleet.
func HoldsCatalogs(fsys fs.FS, dir string) bool {
	entries, _ := fs.ReadDir(fsys, dir)
	i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return isData(e.Name()) && !strings.HasPrefix(e.Name(), ".") })
	if i < 0 {
		return false
	}
	file, err := source.Read(fsys, path.Join(dir, entries[i].Name()))
	return err == nil && strings.Contains(file.Text, "title") && catalog.Read(value.Parse(catalog.WithoutLog(file), &report.Report{})) != nil
}
