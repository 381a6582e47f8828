package traffic

import (
	"maps"

	"github.com/nginxgen/nginxgen/internal/inspect/route"
)

// A Precedent is what exploring one region has shown of all others that differ only in their name
// and address.
type Precedent struct {
	Witnesses []Witness
	// AsksClient is set if any walk tested the client.
	AsksClient bool
}

// A Witness is a class that stands for all those with one finding, which Shows names.
type Witness struct {
	Region
	Shows string
}

// Precedent returns what explore returned when e was first given the key.
func (e *Explorer) Precedent(key string, explore func() *Precedent) *Precedent {
	p, known := e.precedents[key]
	if !known {
		p = explore()
		e.precedents[key], e.size = p, e.size+1
	}
	return p
}

// Anonymous returns r, to be explored as route.Probe.Anonymous says.
func (r Region) Anonymous() Region {
	r.probe.Anonymous = true
	return r
}

// SentTo returns the requests of r, with the name and the address of other.
func (r Region) SentTo(other Region) Region {
	bounds := map[route.Dimension]*part{}
	maps.Copy(bounds, r.bounds)
	delete(bounds, route.Host)
	maps.Copy(bounds, other.bounds)
	other.bounds, other.probe.Strict = bounds, r.probe.Strict
	return other
}
