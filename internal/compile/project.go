package compile

import (
	"cmp"
	"path"
	"slices"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/internal/module/catalog"
	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/internal/puppet/hiera"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest"
	"github.com/nginxgen/nginxgen/internal/puppet/repo"
	"github.com/nginxgen/nginxgen/render"
)

// A Project is an Input, read and parsed as far as that is the same for every host.
type Project struct {
	Input
	data hiera.Sources
	code manifest.Code
	// manifests are the paths of the programs in code.
	manifests []string
	// catalogs are those given as inputs, and catalogDir holds one for each host of a fleet.
	catalogs   []*catalog.Catalog
	catalogDir string
	// installed is the nginx module that the repository has or asks for, or nil.
	installed *repo.Module
	// declaresNginx is set if data that was given as an input has keys for the module.
	declaresNginx bool
	// emptyFiles are the inputs of data that hold nothing.
	emptyFiles []string
	// exports gathers what the fleet exports, once. It is nil if there is no fleet.
	exports   func() fleetExports
	templates *render.Templates
	mistakes  report.Report
}

// Load reads what all hosts share. Its mistakes are reported with each host.
func Load(in Input) *Project {
	p := &Project{Input: in, templates: render.Builtin()}
	p.data = hiera.Sources{
		Files: &hiera.Files{FS: in.FS}, HoldsDirectives: decode.HoldsDirectives, HoldsDeclarations: decode.HoldsDeclarations,
		Map: repo.Paths{FS: in.FS, Given: in.MapPaths, Dir: in.Repo}.Map, Getenv: in.Getenv, Placeholders: in.PlaceholderSecrets,
	}
	p.code = manifest.Code{Modules: &manifest.Modules{Files: p.data.Files, Path: in.ModulePath}, Classes: in.Classes, Functions: in.Functions}
	p.data.Module = p.code.Modules.Hierarchy
	if in.Repo != "" {
		p.addRepo()
	}
	for _, s := range in.Sources {
		p.add(s)
	}
	if p.Hiera != "" {
		if file := (Source{Name: p.Hiera}).read(in.FS, &p.mistakes); file != nil {
			p.data.Config = hiera.ReadConfig(file, &p.mistakes)
		}
	}
	if dir := p.code.Modules.Dir("nginx"); dir != "" {
		p.installed = cmp.Or(repo.ReadMetadata(in.FS, dir, &p.mistakes), p.installed)
	}
	if in.Peers != "" {
		p.exportsOf(p.hostsIn(in.Peers))
	}
	if in.Templates != "" || in.TemplatesFS != nil {
		p.loadTemplates()
	}
	return p
}

func (p *Project) loadTemplates() {
	fsys := p.TemplatesFS
	if fsys == nil {
		fsys = p.FS
	}
	own, warnings, err := render.Load(fsys, cmp.Or(p.Templates, "."))
	p.mistakes.Include(warnings)
	if p.mistakes.IncludeError(report.Template, err); err == nil {
		p.templates = own
	}
}

// addRepo adds a control repository, under whatever the input gives itself.
func (p *Project) addRepo() {
	environment := cmp.Or(p.Environment, "production")
	r, modules := repo.Read(p.FS, p.Repo, environment, &p.mistakes), p.code.Modules
	modules.Path, modules.ListedAt = slices.Clone(modules.Path), r.Puppetfile.Pos
	for _, dir := range r.ModulePath {
		if path.IsAbs(dir) && !source.IsDir(p.FS, dir) {
			dir = p.data.Map(dir, environment)
		}
		modules.Path = append(modules.Path, dir)
	}
	for _, m := range r.Puppetfile.Modules {
		if modules.Listed = append(modules.Listed, m.Name); m.Name == "nginx" {
			p.installed = &m
		}
	}
	if p.Hiera = cmp.Or(p.Hiera, r.Hiera); p.Hiera == "" && r.UnreadData != "" {
		p.mistakes.Warnf(report.Hierarchy, source.Whole(r.UnreadData), "this data is not read, since the repository has no hiera.yaml").
			Hint("Give the server's hiera.yaml with --hiera.")
	}
	switch {
	case r.Module != "":
		modules.Dirs = map[string]string{r.Module: source.Resolve("", p.Repo)}
	case source.IsDir(p.FS, r.Manifest):
		for _, f := range p.parseAll(slices.DeleteFunc(p.list(r.Manifest), func(name string) bool { return !isManifest(name) })) {
			p.take(f)
		}
	case r.Manifest != "":
		p.add(Source{Name: r.Manifest})
	}
	if len(p.code.Programs)+len(p.Sources)+len(p.Classes) == 0 && p.ENC == "" && p.mistakes.Errors() == 0 {
		p.mistakes.Errorf(report.UnreadableFile, source.Whole(p.Repo), "this repository has no main manifest, so nothing gives a host its classes").
			Hint("Give a manifest as an input, a classifier's answers with --enc, or a class with --class.")
	}
}
