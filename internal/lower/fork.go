package lower

import (
	"maps"

	"github.com/nginxgen/nginxgen/internal/directive"
	"github.com/nginxgen/nginxgen/internal/param"
	"github.com/nginxgen/nginxgen/internal/report"
	"github.com/nginxgen/nginxgen/internal/source"
	"github.com/nginxgen/nginxgen/internal/value"
)

// notes are what a lowerer learns as it makes blocks.
type notes struct {
	report *report.Report
	out    *directive.Builder
	// used holds the keys of the parameters that had an effect.
	used map[*value.Value]bool
	// excused holds the declarations that are left out whole.
	excused map[*source.Decl]bool
	// gateways holds those whose file of parameters is needed.
	gateways map[gateway]bool
	// shared holds the directives of defaults, which are made once.
	shared map[*param.Binding][]*directive.Directive
	// overlaps holds what is known of pairs of regexes, which many servers share.
	overlaps map[[2]directive.Match]bool
}

func newNotes(r *report.Report) notes {
	return notes{
		report: r, out: directive.NewBuilder(r),
		used:     map[*value.Value]bool{},
		excused:  map[*source.Decl]bool{},
		gateways: map[gateway]bool{},
		shared:   map[*param.Binding][]*directive.Directive{},
		overlaps: map[[2]directive.Match]bool{},
	}
}

// fork returns a lowerer for another goroutine. It can make blocks, but cannot
// claim a path or a listen option, which go to whoever asks first.
func (l *lowerer) fork() *lowerer {
	return &lowerer{Options: l.Options, site: l.site, asWritten: l.asWritten, bare: l.bare, notes: newNotes(&report.Report{})}
}

// join takes over what a fork has learnt.
func (l *lowerer) join(fork *lowerer) {
	l.report.Merge(fork.report)
	maps.Copy(l.used, fork.used)
	maps.Copy(l.excused, fork.excused)
	maps.Copy(l.gateways, fork.gateways)
}
