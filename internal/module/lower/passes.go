package lower

import (
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/module/mend"
	"github.com/nginxgen/nginxgen/internal/nginx/conf"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// mendBlocks runs the mends that need the whole tree, since they depend on what a block inherits.
func (l *lowerer) mendBlocks(servers []*server) {
	main, _ := l.tree.follow(l.tree.File(MainFile))
	if l.Mends == 0 || main == nil || l.report.Errors() > 0 {
		return
	}
	passes := &mend.Passes{Mends: l.Mends, Included: l.includeReader(), Room: l.room}
	main.Body = passes.MainFile(main.body(l.report))
	for _, s := range servers {
		for _, block := range s.toMend {
			passes.Server("http", block)
		}
	}
	protocols := map[source.Kind]string{source.StreamHost: "stream", source.MailHost: "mail"}
	for _, f := range l.tree.Files {
		for _, d := range f.Body {
			if d.Decl != nil && protocols[d.Decl.Kind] != "" {
				passes.Server(protocols[d.Decl.Kind], mend.Server{Block: d})
			}
		}
	}
	for _, d := range l.tree.Loose {
		if d.Name == "location" {
			passes.Location(d)
		}
	}
	l.risks = append(l.risks, passes.Risks...)
}

// includeReader returns a func that gives what an include reads, as far as the tree holds it.
func (l *lowerer) includeReader() func(*directive.Directive) []*directive.Directive {
	resolve := func(include *directive.Directive) ([]conf.Included, bool) {
		if l.tree.Relative(include.Arg(0)) == known.SitesGlob { // it holds servers, and nothing for them to inherit
			return nil, false
		}
		files, complete := l.tree.Matching(include, l.report)
		return files, !complete || len(files) == 0
	}
	read := map[string][]*directive.Directive{}
	return func(include *directive.Directive) []*directive.Directive {
		body, seen := read[include.Arg(0)]
		if !seen {
			body = conf.Expand([]*directive.Directive{include}, resolve, &report.Report{}) // Inline reports any cycle
			read[include.Arg(0)] = body
		}
		return body
	}
}
