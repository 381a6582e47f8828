package fleet

import (
	"context"
	"slices"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest"
	"github.com/nginxgen/nginxgen/source"
)

// Exports are what PuppetDB would hold once every host had run.
type Exports struct {
	all manifest.Peers
	// failed are the hosts whose evaluation had an error, and so may lack some.
	failed []string
}

// Gather evaluates each of the named hosts for its exports, and keeps nothing else of them.
func Gather(names []string, evaluate func(i int) (exports []*manifest.Export, failed bool)) Exports {
	byHost, failed := make([][]*manifest.Export, len(names)), make([]bool, len(names))
	_ = Each(context.Background(), names, func(i int, _ string) { byHost[i], failed[i] = evaluate(i) }) // nothing cancels it
	exports := Exports{all: manifest.NewPeers(slices.Concat(byHost...))}
	for i, name := range names {
		if failed[i] {
			exports.failed = append(exports.failed, name)
		}
	}
	return exports
}

// For returns what a host can collect, and warns if some of it may be missing.
func (e Exports) For(host string, r *report.Report) manifest.Peers {
	if failed := slices.DeleteFunc(slices.Clone(e.failed), func(name string) bool { return name == host }); len(failed) > 0 {
		r.Warnf(report.UnknownValue, source.Pos{}, "exported resources may be missing, since %d of the hosts could not be evaluated, first %q", len(failed), failed[0])
	}
	return e.all
}
