package nginxgen

import (
	"path"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/catalog"
	"github.com/nginxgen/nginxgen/internal/decode"
	"github.com/nginxgen/nginxgen/internal/hiera"
	"github.com/nginxgen/nginxgen/internal/manifest"
	"github.com/nginxgen/nginxgen/internal/manifest/function"
	"github.com/nginxgen/nginxgen/internal/manifest/syntax"
	"github.com/nginxgen/nginxgen/internal/render"
	"github.com/nginxgen/nginxgen/internal/report"
	"github.com/nginxgen/nginxgen/internal/source"
	"github.com/nginxgen/nginxgen/internal/value"
)

// A project is an Input, read and parsed as far as that is the same for every host.
type project struct {
	Input
	data hiera.Sources
	code manifest.Code
	// resources are those of compiled catalogs.
	resources []decode.Resource
	templates *render.Set
	mistakes  report.Report
}

func load(in Input) *project {
	p := &project{Input: in, templates: render.Builtin()}
	p.data = hiera.Sources{Files: &hiera.Files{FS: in.fs()}, HoldsDirectives: decode.HoldsDirectives}
	p.code = manifest.Code{Modules: &manifest.Modules{Files: p.data.Files, Path: in.ModulePath}, Classes: in.Classes, Functions: map[string]function.Func{}}
	p.data.Module = p.code.Modules.Hierarchy
	for name, f := range in.Functions {
		p.code.Functions[name] = function.FromGo(f)
	}
	for _, s := range in.Sources {
		p.add(s)
	}
	if in.Hiera != "" {
		if file := FromFile(in.Hiera).read(in.fs(), &p.mistakes); file != nil {
			p.data.Config = hiera.ReadConfig(p.data.Files, file, &p.mistakes)
		}
	}
	if in.Templates != "" {
		p.templates = render.Load(in.fs(), in.Templates, &p.mistakes)
	}
	return p
}

func (p *project) add(s Source) {
	if s.config != nil {
		p.addData(&source.File{Name: s.name}, value.NewHash(slices.Concat(
			decode.Kind("nginx").Instance(s.config).Entries(),
			decode.Kind("nginxgen").Instance(&s.config.Settings).Entries(),
		), source.Pos{}))
		return
	}
	file := s.read(p.fs(), &p.mistakes)
	if file == nil {
		return
	}
	if strings.EqualFold(path.Ext(s.name), ".pp") {
		if program := syntax.Parse(file, &p.mistakes); program != nil {
			p.code.Programs = append(p.code.Programs, program)
		}
		return
	}
	if strings.EqualFold(path.Ext(s.name), ".conf") {
		p.mistakes.Errorf(report.Syntax, file.At(1, 0), "a .conf file is a configuration for nginx, and not data for nginxgen").
			Hint("check and route read one with --conf, and import turns one into data.")
		return
	}
	root := value.Parse(catalog.WithoutLog(file), &p.mistakes)
	if compiled := catalog.Read(root, &p.mistakes); compiled != nil {
		p.addData(&source.File{Name: s.name}, compiled.Class)
		p.resources = append(p.resources, compiled.Resources...)
		return
	}
	decode.WarnOfNearKeys(root.Pairs(), &p.mistakes)
	p.addData(file, root)
}

// addData adds a level of Hiera. Its values are interpolated only if file has text.
func (p *project) addData(file *source.File, root *value.Value) {
	p.data.Documents = append(p.data.Documents, hiera.NewDocument(file, root))
}
