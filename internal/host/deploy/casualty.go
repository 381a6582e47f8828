package deploy

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// ForeignCasualty returns a file of someone else's with a site that would go as a side
// effect: the file is overwritten, or no longer included. Without one, it returns "".
func (p *Plan) ForeignCasualty() (file string) {
	remains := map[string]bool{}
	for s := range sitesOf(p.Loaded) {
		remains[s.name] = true
	}
	// Packages ship a placeholder under these names.
	isLost := func(key string) bool { return !remains[key] && key != "" && key != "_" && key != "localhost" }
	// A file that is ours, or that is to be purged, is one that the input decides about.
	tree, decided := &plannedTree{realDirs: map[string]string{}}, map[string]bool{}
	for name := range p.before.Files {
		decided[tree.real(p.dir.Abs(name))] = true
	}
	for _, c := range p.Changes {
		if c.New == nil {
			decided[tree.real(p.dir.Abs(c.Path))] = true
		}
	}
	before, _ := p.served()
	directive.Walk(before, func(d *directive.Directive) {
		if file != "" || d.Name != "server_name" || !d.Pos.Known() || decided[tree.real(d.Pos.File.Name)] {
			return
		}
		if slices.ContainsFunc(d.Args, func(name string) bool { return slices.ContainsFunc(model.NameKeys(name), isLost) }) {
			file = strings.TrimPrefix(d.Pos.File.Name, p.dir.Path+"/")
		}
	})
	return file
}
