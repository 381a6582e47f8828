package nginxgen

import (
	"path"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/decode"
	"github.com/nginxgen/nginxgen/internal/hiera"
	"github.com/nginxgen/nginxgen/internal/render"
	"github.com/nginxgen/nginxgen/internal/report"
	"github.com/nginxgen/nginxgen/internal/source"
	"github.com/nginxgen/nginxgen/internal/value"
)

// A project is an Input, read and parsed as far as that is the same for every host.
type project struct {
	Input
	data      hiera.Sources
	templates *render.Set
	mistakes  report.Report
}

func load(in Input) *project {
	p := &project{Input: in, templates: render.Builtin()}
	p.data = hiera.Sources{Files: &hiera.Files{FS: in.fs()}, HoldsDirectives: decode.HoldsDirectives}
	for _, s := range in.Sources {
		p.add(s)
	}
	if in.Hiera != "" {
		if file := p.read(FromFile(in.Hiera), &p.mistakes); file != nil {
			p.data.Config = hiera.ReadConfig(p.data.Files, file, &p.mistakes)
		}
	}
	if in.Templates != "" {
		p.templates = render.Load(in.fs(), in.Templates, &p.mistakes)
	}
	return p
}

// read returns the text of s, or nil if it has reported why not.
func (p *project) read(s Source, r *report.Report) *source.File {
	file, err := s.read(p.fs())
	if err != nil {
		r.Unreadable(source.Pos{}, s.name, err)
	}
	return file
}

func (p *project) add(s Source) {
	if s.config != nil {
		entries := slices.Concat(
			decode.Kind("nginx").Instance(s.config).Entries(),
			decode.Kind("nginxgen").Instance(&s.config.Settings).Entries())
		p.data.Documents = append(p.data.Documents, hiera.NewDocument(&source.File{Name: s.name}, value.NewHash(entries, source.Pos{}), &report.Report{}))
		return
	}
	file := p.read(s, &p.mistakes)
	switch {
	case file == nil:
	case strings.EqualFold(path.Ext(s.name), ".pp"):
	default:
		root := value.Parse(file, &p.mistakes)
		decode.WarnOfNearKeys(root, &p.mistakes)
		p.data.Documents = append(p.data.Documents, hiera.NewDocument(file, root, &report.Report{}))
	}
}
