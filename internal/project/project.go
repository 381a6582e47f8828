// Package project reads and parses what is the same for every host: data, manifests, catalogs and a
// control repository.
package project

import (
	"cmp"
	"io/fs"
	"path"
	"slices"

	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/catalog"
	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/internal/puppet/hiera"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest"
	"github.com/nginxgen/nginxgen/internal/puppet/repo"
	"github.com/nginxgen/nginxgen/source"
)

// A Project is all of that. Once it is read, it is safe for concurrent use.
type Project struct {
	Data hiera.Sources
	Code manifest.Code
	// Catalogs are those given as inputs, and CatalogDir holds one for each host of a fleet.
	Catalogs   []*catalog.Catalog
	CatalogDir string
	// Installed is the nginx module that the repository has or asks for, or nil.
	Installed *repo.Module
	// Pins holds the version of each module that its Puppetfile lists.
	Pins map[string]string
	// IsRepo is set if it is a whole control repository, and so all the code there is.
	IsRepo bool
	// DeclaresNginx is set if data that was given as an input has keys for the module.
	DeclaresNginx bool
	// EmptyFiles are the inputs that hold nothing.
	EmptyFiles []string
	// EmptyKeys are those for nginx, in the inputs, that have nothing under them.
	EmptyKeys []*value.Value
	Mistakes  report.Report

	fsys fs.FS
	// manifests are the paths of the programs in Code.
	manifests []string
}

// New returns a project without inputs. data says how to reach its files and its keys.
func New(data hiera.Sources, modulePath []string) *Project {
	p := &Project{Data: data, fsys: data.Files.FS}
	p.Code.Modules = &manifest.Modules{Files: data.Files, Path: modulePath}
	p.Data.HoldsDirectives, p.Data.HoldsDeclarations, p.Data.Module = decode.HoldsDirectives, decode.HoldsDeclarations, p.Code.Modules.Hierarchy
	return p
}

// HasCode reports whether there is any manifest to run, or class to include.
func (p *Project) HasCode() bool { return len(p.Code.Programs)+len(p.Code.Classes) > 0 }

// ReadHierarchy reads a hiera.yaml.
func (p *Project) ReadHierarchy(name string) {
	if file := Open(p.fsys, name, &p.Mistakes); file != nil {
		p.Data.Config = hiera.ReadConfig(file, &p.Mistakes)
	}
}

// FindModule notes the release of the nginx module that is on the module path, if one is.
func (p *Project) FindModule() {
	if dir := p.Code.Modules.Dir("nginx"); dir != "" {
		p.Installed = cmp.Or(repo.ReadMetadata(p.fsys, dir, &p.Mistakes), p.Installed)
	}
}

// AddRepo adds the modules and the main manifests of a control repository, and returns its layout.
func (p *Project) AddRepo(dir, environment string) *repo.Repo {
	r, modules := repo.Read(p.fsys, dir, environment, &p.Mistakes), p.Code.Modules
	p.IsRepo, modules.Path, modules.ListedAt = true, slices.Clone(modules.Path), r.Puppetfile.Pos
	for _, dir := range r.ModulePath {
		if path.IsAbs(dir) && !fsutil.IsDir(p.fsys, dir) {
			dir = p.Data.Map(dir, environment)
		}
		modules.Path = append(modules.Path, dir)
	}
	p.Pins = map[string]string{}
	for _, m := range r.Puppetfile.Modules {
		modules.Listed, p.Pins[m.Name] = append(modules.Listed, m.Name), m.Version
		if m.Name == "nginx" {
			p.Installed = &m
		}
	}
	switch {
	case r.Module != "":
		modules.Dirs = map[string]string{r.Module: fsutil.Resolve("", dir)}
	case fsutil.IsDir(p.fsys, r.Manifest):
		for _, f := range p.parseAll(slices.DeleteFunc(p.list(r.Manifest), func(name string) bool { return !IsManifest(name) })) {
			p.take(f)
		}
	case r.Manifest != "":
		p.AddLevel(r.Manifest, p.ReadPath(r.Manifest))
	}
	return r
}

// Open returns the text of a file, or nil if it has reported why not.
func Open(fsys fs.FS, name string, r *report.Report) *source.File {
	file, err := fsutil.Read(fsys, name)
	if err != nil {
		r.Unreadable(source.Pos{}, name, err)
	}
	return file
}
