package known

import (
	_ "embed"
	"iter"
	"strings"
	"sync"
)

// ModuleDirective returns the third-party module, or "NGINX Plus", that has a
// directive of that name. Open-source nginx may have one too: it has taken over
// several from NGINX Plus.
func ModuleDirective(name string) (module string, ok bool) {
	module, ok = modulesByDirective()[name]
	return module, ok
}

//go:embed modules.tsv
var modulesTable string

var modulesByDirective = sync.OnceValue(func() map[string]string {
	modules := make(map[string]string, strings.Count(modulesTable, " "))
	for name, module := range moduleNames("directives") {
		modules[name] = module
	}
	return modules
})

// moduleNames yields each name in the rows of one kind, and its module.
func moduleNames(kind string) iter.Seq2[string, string] {
	return func(yield func(name, module string) bool) {
		for r := range rows(modulesTable) {
			module := r.next()
			if r.next() != kind {
				continue
			}
			for name := range strings.SplitSeq(r.next(), " ") {
				if !yield(name, module) {
					return
				}
			}
		}
	}
}
