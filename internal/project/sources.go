package project

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/base/parallel"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/suggest"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/catalog"
	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/internal/puppet/hiera"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/syntax"
	"github.com/nginxgen/nginxgen/source"
)

// This file reads the inputs: data, manifests and catalogs, and directories of each.

// IsManifest reports whether a file's name says that it is one.
func IsManifest(name string) bool { return strings.EqualFold(path.Ext(name), ".pp") }

// DataExtensions returns those of YAML and JSON.
func DataExtensions() []string { return []string{".yaml", ".yml", ".json"} }

// IsData reports whether a file's name says that it is YAML or JSON.
func IsData(name string) bool {
	return slices.Contains(DataExtensions(), strings.ToLower(path.Ext(name)))
}

// A Document is one input of data, parsed. Its values are interpolated only if File has text.
type Document struct {
	File *source.File
	Root *value.Value
}

// AddLevel makes documents one level of Hiera, below those so far.
func (p *Project) AddLevel(name string, documents []Document) {
	var files []*source.File
	var roots []*value.Value
	for _, d := range documents {
		files, roots = append(files, d.File), append(roots, d.Root)
		p.DeclaresNginx = p.DeclaresNginx || slices.ContainsFunc(d.Root.Pairs(), func(e value.Entry) bool { return strings.HasPrefix(e.Key.Text, "nginx::") })
	}
	switch len(files) {
	case 0:
	case 1:
		p.Data.Documents = append(p.Data.Documents, hiera.NewDocument(files[0].Name, roots[0], files...))
	default:
		p.Data.Documents = append(p.Data.Documents, hiera.NewDocument(name, decode.Unite(roots, &p.Mistakes), files...))
	}
}

// ReadPath is ReadFile for a path, or for each file of a directory.
func (p *Project) ReadPath(name string) []Document {
	if fsutil.IsDir(p.fsys, name) {
		return p.readDir(name)
	}
	return p.take(p.open(name).parse())
}

// ReadFile takes in a manifest or a catalog, and returns any data.
func (p *Project) ReadFile(file *source.File) []Document {
	return p.take((&parsed{name: file.Name, file: file}).parse())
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

func (p *Project) open(name string) *parsed {
	f := &parsed{name: name}
	f.file = Open(p.fsys, name, &f.mistakes)
	return f
}

func (f *parsed) parse() *parsed {
	switch {
	case f.file == nil, isConf(f.name):
	case IsManifest(f.name):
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
		files[i] = p.open(name)
	}
	parallel.Each(files, filesAtOnce, func(f *parsed) { f.parse() })
	return files
}

func (p *Project) take(f *parsed) []Document {
	p.Mistakes.Merge(&f.mistakes)
	switch file, root := f.file, f.root; {
	case file == nil:
	case IsManifest(f.name):
		p.addManifest(f)
		if !p.IsRepo && strings.TrimSpace(file.Text) == "" {
			p.EmptyFiles = append(p.EmptyFiles, f.name)
		}
	case isConf(f.name):
		p.Mistakes.Errorf(report.Syntax, file.At(1, 0), "a .conf file is a configuration for nginx, and not data for nginxgen").
			Hint("check and route read one with --conf, and import turns one into data.")
	default:
		if compiled := catalog.Read(root); compiled != nil {
			p.addCatalog(compiled)
			return []Document{{&source.File{Name: f.name}, compiled.Class}}
		}
		decode.WarnOfNearKeys(root.Pairs(), &p.Mistakes)
		if root.Is(value.Null) {
			p.EmptyFiles = append(p.EmptyFiles, f.name)
		}
		for _, e := range root.Pairs() {
			if strings.HasPrefix(e.Key.Text, "nginx::") && e.Value.Is(value.Null) { // peers are united without it
				p.EmptyKeys = append(p.EmptyKeys, value.EmptyKeys([]value.Entry{e})...)
			}
		}
		return []Document{{file, root}}
	}
	return nil
}

// addManifest passes over a manifest that is given again, as one of a repository's may be.
func (p *Project) addManifest(f *parsed) {
	if name := fsutil.Resolve("", f.file.Name); f.program != nil && (!p.IsRepo || !slices.Contains(p.manifests, name)) {
		p.Code.Programs, p.manifests = append(p.Code.Programs, f.program), append(p.manifests, name)
	}
}

func (p *Project) addCatalog(c *catalog.Catalog) {
	if !c.UsesNginx {
		p.Mistakes.Warnf(report.NoEffect, c.Pos, "this catalog does not include the class nginx")
	}
	if len(p.Catalogs) > 0 && p.Catalogs[0].Host != c.Host {
		p.Mistakes.Errorf(report.Conflict, c.Pos, "this is the catalog of %q, and another input is that of %q", c.Host, p.Catalogs[0].Host).
			Hint("To compile each host, give their directory in place of the files.")
	}
	p.Catalogs = append(p.Catalogs, c)
}

func (p *Project) list(dir string) []string {
	names, err := fsutil.List(p.fsys, dir)
	if err != nil {
		p.Mistakes.Unreadable(source.Pos{}, dir, err)
	}
	return names
}

func (p *Project) readDir(dir string) (data []Document) {
	if HoldsCatalogs(p.fsys, dir) {
		p.CatalogDir = dir
		return nil
	}
	if fsutil.Exists(p.fsys, path.Join(dir, "environment.conf")) {
		p.Mistakes.Warnf(report.NoEffect, source.Whole(dir), "this control repository is read as loose files, without its hierarchy or its module path").
			Hint("Give it with --repo.")
	}
	var inputs []string
	for _, name := range p.list(dir) {
		if IsData(name) || IsManifest(name) {
			inputs = append(inputs, name)
		} else if info, err := fs.Stat(p.fsys, name); err != nil || info.IsDir() {
			p.Mistakes.Warnf(report.UnreadableFile, source.Whole(name), "this link is not followed, since it does not lead to a file").
				Hint("Link to each file in place of their directory.")
		} else if near := suggest.Within(1, strings.ToLower(path.Ext(name)), DataExtensions()); near != "" && !strings.HasSuffix(name, "~") && path.Ext(name) != ".xml" {
			p.Mistakes.Warnf(report.UnreadableFile, source.Whole(name), "this file is not read, since its name does not end in %s", near)
		} else if IsData(strings.TrimSuffix(strings.ToLower(name), ".txt")) { // as Notepad saves it
			p.Mistakes.Warnf(report.UnreadableFile, source.Whole(name), "this file is not read, since its name ends in .txt")
		}
	}
	for _, f := range p.parseAll(inputs) {
		data = append(data, p.take(f)...)
	}
	if inputs == nil {
		p.Mistakes.Errorf(report.UnreadableFile, source.Whole(dir), "this directory holds no .yaml, .yml, .json or .pp file")
	}
	return data
}

// HoldsCatalogs reports whether dir is a directory of compiled catalogs, and so a fleet.
func HoldsCatalogs(fsys fs.FS, dir string) bool {
	entries, _ := fs.ReadDir(fsys, dir)
	i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return IsData(e.Name()) && !strings.HasPrefix(e.Name(), ".") })
	if i < 0 {
		return false
	}
	file, err := fsutil.Read(fsys, path.Join(dir, entries[i].Name()))
	return err == nil && strings.Contains(file.Text, "title") && catalog.Read(value.Parse(catalog.WithoutLog(file), &report.Report{})) != nil
}
