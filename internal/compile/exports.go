package compile

import (
	"slices"
	"sync"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest"
)

// fleetExports is what PuppetDB would hold once every host had run.
type fleetExports struct {
	all manifest.Peers
	// failed are the hosts whose evaluation had an error, and so may lack some.
	failed []string
}

// exportsOf makes hosts the fleet. They are evaluated for their exports only when the
// first host collects any, and nothing else of them is kept.
func (p *Project) exportsOf(hosts []target) {
	p.exports = sync.OnceValue(func() (fleet fleetExports) {
		byHost, failed := make([][]*manifest.Export, len(hosts)), make([]bool, len(hosts))
		peer := *p
		peer.Node = ""
		if p.Peers != "" { // these were given for the one host
			peer.FactValues = nil
		}
		forEach(hosts, func(i int, t target) {
			c := peer.start(t)
			if c.report.Errors() == 0 {
				byHost[i] = c.declarations(func() manifest.Peers { return manifest.Peers{} }).Exports
			}
			failed[i] = c.report.Errors() > 0
		})
		for i, t := range hosts {
			if failed[i] {
				fleet.failed = append(fleet.failed, t.name)
			}
		}
		fleet.all = manifest.NewPeers(slices.Concat(byHost...))
		return fleet
	})
}

// peers returns how the host learns what others export, or nil if it cannot.
func (c *compilation) peers() func() manifest.Peers {
	if c.exports == nil {
		return nil
	}
	return sync.OnceValue(func() manifest.Peers {
		if c.Peers != "" && c.ENC != "" && !source.IsDir(c.FS, c.ENC) {
			c.report.Warnf(report.UnknownValue, source.Whole(c.ENC), "exported resources may be missing, since every peer gets this one host's classes").
				Hint("Give --enc a directory, with a file for each host.")
		}
		fleet := c.exports()
		if failed := slices.DeleteFunc(slices.Clone(fleet.failed), func(name string) bool { return name == c.name }); len(failed) > 0 {
			c.report.Warnf(report.UnknownValue, source.Pos{}, "exported resources may be missing, since %d of the hosts could not be evaluated, first %q", len(failed), failed[0])
		}
		return fleet.all
	})
}
