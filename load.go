package nginxgen

import (
	"cmp"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/compile"
	"github.com/nginxgen/nginxgen/internal/fleet"
	"github.com/nginxgen/nginxgen/internal/project"
	"github.com/nginxgen/nginxgen/internal/puppet/hiera"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/function"
	"github.com/nginxgen/nginxgen/internal/puppet/repo"
	"github.com/nginxgen/nginxgen/render"
	"github.com/nginxgen/nginxgen/source"
)

// A loaded is an Input, read and parsed as far as that is the same for every host.
type loaded struct {
	Input
	project   *project.Project
	templates *render.Templates
	// exports gathers what the fleet exports, once. It is nil if there is no fleet.
	exports func() fleet.Exports
	// hasInventory is set if Facts is PuppetDB's inventory, and listed are then its hosts.
	hasInventory bool
	listed       []target
	// all are the hosts of the fleet, once it has been gathered.
	all []target
	// isOldSide is set for that side of a diff.
	isOldSide bool
}

// load reads what all hosts share. Its mistakes are reported with each host.
func load(in Input) *loaded {
	in.FS = orOS(in.FS)
	p := project.New(hiera.Sources{
		Files: &hiera.Files{FS: in.FS}, Map: repo.Paths{FS: in.FS, Given: in.MapPaths, Dir: in.Repo}.Map,
		Getenv: in.Getenv, Placeholders: in.PlaceholderSecrets,
	}, in.ModulePath)
	p.Code.Classes, p.Code.Functions = in.Classes, map[string]function.Func{}
	for name, f := range in.Functions {
		p.Code.Functions[name] = function.FromGo(f)
	}
	l := &loaded{Input: in, project: p, templates: render.Builtin()}
	compile.Allow(in.Allow, &p.Mistakes)
	if in.Repo != "" {
		l.addRepo()
	}
	for _, s := range in.Sources {
		p.AddLevel(s.name, l.read(s))
	}
	if l.Hiera != "" {
		p.ReadHierarchy(l.Hiera)
	}
	p.FindModule()
	l.listed, l.hasInventory = l.targetsListed(in.Facts)
	switch peers, areListed := l.targetsListed(FromFile(in.Peers)); {
	case areListed:
		l.exportsOf(peers)
	case in.Peers != "":
		l.exportsOf(l.targetsIn(in.Peers))
	case l.listed != nil && in.Node != "":
		l.exportsOf(l.listed)
	}
	if in.TemplatesFS != nil {
		l.loadTemplates()
	}
	return l
}

// read takes in any manifests and catalogs of s, and returns its data.
func (l *loaded) read(s Source) (documents []project.Document) {
	switch {
	case s.config != nil:
		data, _ := s.config.MarshalYAML() // its mistakes travel with its values
		return []project.Document{{File: &source.File{Name: s.name}, Root: data.(value.Document).Root}}
	case s.united != nil:
		for _, peer := range s.united {
			documents = append(documents, l.read(peer)...)
		}
		return documents
	case !s.isInMemory:
		return l.project.ReadPath(s.name)
	}
	if file := s.read(l.FS, &l.project.Mistakes); file != nil {
		return l.project.ReadFile(file)
	}
	return nil
}

// addRepo adds a control repository, under whatever the input gives itself.
func (l *loaded) addRepo() {
	layout, r := l.project.AddRepo(l.Repo, cmp.Or(l.Environment, "production")), &l.project.Mistakes
	l.Hiera = cmp.Or(l.Hiera, layout.Hiera)
	if l.Hiera == "" && layout.UnreadData != "" {
		r.Warnf(report.Hierarchy, source.Whole(layout.UnreadData), "this data is not read, since the repository has no hiera.yaml").
			Hint("Give the server's hiera.yaml with --hiera.")
	}
	if !l.project.HasCode() && len(l.Sources) == 0 && l.ENC == "" && r.Errors() == 0 {
		r.Errorf(report.UnreadableFile, source.Whole(l.Repo), "this repository has no main manifest, so nothing gives a host its classes").
			Hint("Give a manifest as an input, a classifier's answers with --enc, or a class with --class.")
	}
}

func (l *loaded) loadTemplates() {
	fsys, dir := l.TemplatesFS, "."
	if path, isPath := fsys.(TemplateDir); isPath {
		fsys, dir = l.FS, string(path)
	}
	own, warnings, err := render.Load(fsys, dir)
	l.project.Mistakes.Include(warnings)
	l.project.Mistakes.IncludeError(report.Template, err)
	if err == nil {
		l.templates = own
	}
}
