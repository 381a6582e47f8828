package manifest

import (
	"path"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/syntax"
)

// A loader finds classes, defined types, functions and type aliases by name.
type loader struct {
	modules     *Modules
	report      *report.Report
	definitions map[definitionKey]*syntax.Definition
	// searched holds the files of modules that have been looked in.
	searched map[string]bool
	// sought holds the names that have been looked for, such as those of Puppet's own types.
	sought map[definitionKey]bool
	// unparsed holds the modules in which a file has a syntax error.
	unparsed map[string]bool
}

func newLoader(modules *Modules, r *report.Report) loader {
	return loader{modules, r, map[definitionKey]*syntax.Definition{}, map[string]bool{}, map[definitionKey]bool{}, map[string]bool{}}
}

type definitionKey struct {
	keyword syntax.Keyword
	name    string
}

func (l *loader) learn(program *syntax.Program) {
	for _, d := range program.Definitions {
		key := definitionKey{d.Keyword, d.Name}
		if first := l.definitions[key]; first == nil {
			l.definitions[key] = d
		} else if d.Keyword != syntax.Node && first.Pos.String() != d.Pos.String() {
			l.report.Errorf(report.Repeated, d.Pos, "%s %s is defined twice", d.Keyword, d.Name).Also(first.Pos, "first defined here")
		}
	}
}

// definition returns what has a name, looking in modules as Puppet would; or nil.
func (l *loader) definition(keyword syntax.Keyword, name string) *syntax.Definition {
	key := definitionKey{keyword, name}
	if d := l.definitions[key]; d != nil || l.sought[key] {
		return d
	}
	l.sought[key] = true
	module, within, _ := strings.Cut(strings.ReplaceAll(name, "::", "/"), "/")
	folder := "manifests"
	if keyword == syntax.Function || keyword == syntax.TypeAlias {
		folder = string(keyword) + "s"
	}
	for l.definitions[key] == nil {
		file := within
		if within == "" || within == "." {
			file = "init"
		}
		if module == "nginx" && (isModuleCode(file) || keyword == syntax.TypeAlias) {
			break
		}
		if place := path.Join(folder, file+".pp"); !l.searched[module+"/"+place] {
			l.searched[module+"/"+place] = true
			found := l.modules.file(module, place, l.report)
			l.unparsed[module] = l.unparsed[module] || found.mistakes.Errors() > 0
			if found.program != nil {
				l.learn(found.program)
			}
		}
		if file == "init" || within == "/" {
			break
		}
		within = path.Dir(within)
	}
	return l.definitions[key]
}

// isModuleCode reports whether a manifest of the nginx module is one that nginxgen
// stands in for. A fork may have others, and those are run.
func isModuleCode(file string) bool {
	const files = " init config params package service resource resource/server resource/vhost resource/location resource/upstream " +
		"resource/upstream/member resource/map resource/geo resource/mailhost resource/streamhost resource/snippet "
	return strings.Contains(files, " "+file+" ") || strings.HasPrefix(file, "package/")
}
