package traffic

import (
	"maps"
	"slices"

	"github.com/nginxgen/nginxgen/internal/inspect/route"
)

// A Region is a set of requests to one listener.
type Region struct {
	probe route.Probe
	// bounds holds the texts of each dimension that a test has split. Any other may be anything.
	bounds map[route.Dimension]*part
	// keepsSlashes is set if a path may have doubled slashes when it is tested.
	keepsSlashes bool
	// sampled are the tables whose rows are being tried by whoever made the region.
	sampled []sampled
}

// Probe returns the request that stands for r.
func (r Region) Probe() route.Probe {
	probe := r.probe
	probe.Values = make(map[route.Dimension]string, len(r.probe.Values)+len(r.bounds))
	maps.Copy(probe.Values, r.probe.Values)
	for dimension, p := range r.bounds {
		probe.Values[dimension] = p.Example
	}
	return probe
}

// Bounds reports whether r holds only some values of a kind that has one dimension.
func (r Region) Bounds(kind route.Kind) bool { return r.bounds[route.Dimension{Kind: kind}] != nil }

// Strict returns r, to be explored as route.Probe.Strict says.
func (r Region) Strict() Region {
	r.probe.Strict = true
	return r
}

// WithFaults returns r, to be explored as route.Probe.Faults says.
func (r Region) WithFaults() Region {
	r.probe.Faults = true
	return r
}

// Eager returns r, to be explored without deferring the tests of some variables. changed is unset if it was already.
func (r Region) Eager(variables []string) (eager Region, changed bool) {
	for _, name := range variables {
		if name != "" && !slices.Contains(r.probe.Eager, name) {
			r.probe.Eager, changed = append(slices.Clip(r.probe.Eager), name), true
		}
	}
	return r, changed
}

// Readdressed returns a probe with the name and the address of r.
func (r Region) Readdressed(probe route.Probe) route.Probe {
	own := r.Probe()
	probe.Listener, probe.HostVaries, probe.Named, probe.Focus = own.Listener, own.HostVaries, own.Named, nil
	probe.Values = maps.Clone(probe.Values)
	probe.Values[host()] = own.Of(route.Host)
	return probe
}

func (r Region) with(dimension route.Dimension, p *part) Region {
	bounds := make(map[route.Dimension]*part, len(r.bounds)+1)
	maps.Copy(bounds, r.bounds)
	bounds[dimension], r.bounds = p, bounds
	return r
}
