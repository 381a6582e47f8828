package decode

import (
	"maps"

	"github.com/nginxgen/nginxgen/internal/base/parallel"
	"github.com/nginxgen/nginxgen/internal/base/report"
)

// each calls work for 0 to n. Where those are many it does so in parallel, with
// forks of d.
func (d *decoder) each(n int, work func(d *decoder, i int)) {
	const perFork = 64
	span := func(d *decoder, from, to int) *decoder {
		for i := from; i < to && !d.isTooLarge(); i++ {
			work(d, i)
		}
		return d
	}
	if n <= perFork {
		span(d, 0, n)
		return
	}
	for _, fork := range parallel.Spans(n, perFork, func(from, to int) *decoder { return span(d.fork(), from, to) }) {
		d.join(fork)
	}
}

func (d *decoder) fork() *decoder {
	fork := *d
	fork.report, fork.site, fork.prototypes = &report.Report{}, newSite(), maps.Clone(d.prototypes)
	fork.site.Style, fork.site.Release = d.site.Style, d.site.Release
	return &fork
}

// join takes over what a fork has learnt.
func (d *decoder) join(fork *decoder) {
	if d.isTooLarge() { // how far each fork had come is a matter of timing
		return
	}
	d.report.Merge(fork.report)
	d.site.Conditional = append(d.site.Conditional, fork.site.Conditional...)
	maps.Copy(d.site.Implied, fork.site.Implied)
	maps.Copy(d.site.LegacyMembers, fork.site.LegacyMembers)
	maps.Copy(d.site.SSLDirective, fork.site.SSLDirective)
}
