package compile

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/catalog"
	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/internal/puppet/hiera"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/syntax"
	"github.com/nginxgen/nginxgen/render"
)

// A Project is an Input, read and parsed as far as that is the same for every host.
type Project struct {
	Input
	data hiera.Sources
	code manifest.Code
	// resources are those of compiled catalogs.
	resources []manifest.Resource
	templates *render.Templates
	mistakes  report.Report
}

// Load reads what all hosts share. Its mistakes are reported with each host.
func Load(in Input) *Project {
	p := &Project{Input: in, templates: render.Builtin()}
	p.data = hiera.Sources{Files: &hiera.Files{FS: in.FS}, HoldsDirectives: decode.HoldsDirectives}
	p.code = manifest.Code{Modules: &manifest.Modules{Files: p.data.Files, Path: in.ModulePath}, Classes: in.Classes, Functions: in.Functions}
	p.data.Module = p.code.Modules.Hierarchy
	for _, s := range in.Sources {
		p.add(s)
	}
	if in.Hiera != "" {
		if file := (Source{Name: in.Hiera}).read(in.FS, &p.mistakes); file != nil {
			p.data.Config = hiera.ReadConfig(p.data.Files, file, &p.mistakes)
		}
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

func (p *Project) add(s Source) {
	if s.Config != nil {
		p.addData(&source.File{Name: s.Name}, value.NewHash(slices.Concat(
			decode.Kind(source.Class).Instance(s.Config).Entries("Config"),
			decode.Kind(source.Settings).Instance(&s.Config.Settings).Entries("Config.Settings"),
		), source.Pos{}))
		return
	}
	file := s.read(p.FS, &p.mistakes)
	if file == nil {
		return
	}
	if strings.EqualFold(path.Ext(s.Name), ".pp") {
		if program := syntax.Parse(file, &p.mistakes); program != nil {
			p.code.Programs = append(p.code.Programs, program)
		}
		return
	}
	if strings.EqualFold(path.Ext(s.Name), ".conf") {
		p.mistakes.Errorf(report.Syntax, file.At(1, 0), "a .conf file is a configuration for nginx, and not data for nginxgen").
			Hint("check and route read one with --conf, and import turns one into data.")
		return
	}
	root := value.Parse(catalog.WithoutLog(file), &p.mistakes)
	if compiled := catalog.Read(root, &p.mistakes); compiled != nil {
		p.addData(&source.File{Name: s.Name}, compiled.Class)
		p.resources = append(p.resources, compiled.Resources...)
		return
	}
	decode.WarnOfNearKeys(root.Pairs(), &p.mistakes)
	p.addData(file, root)
}

// addData adds a level of Hiera. Its values are interpolated only if file has text.
func (p *Project) addData(file *source.File, root *value.Value) {
	p.data.Documents = append(p.data.Documents, hiera.NewDocument(file, root))
}
