package compile

import (
	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/hiera"
)

// A Found is what Hiera gives one key, and how.
type Found struct {
	// Value is nil if no level has the key.
	Value    *value.Value
	Merge    hiera.Strategy
	Steps    []hiera.Step
	Warnings diag.List
}

// Lookup asks Hiera for a key. Any manifests are run first, since a hierarchy may
// use their variables.
func (p *Project) Lookup(key string) (found Found, err error) {
	c := p.start(target{facts: p.Facts})
	if c.report.Errors() == 0 {
		if len(p.code.Programs)+len(p.code.Classes) > 0 || p.ENC != "" {
			c.declarations(c.peers())
			c.hiera.Refresh()
		}
		found.Value, found.Merge = c.hiera.Lookup(key, nil, source.Pos{}), hiera.First
		found.Value.Find(func(v *value.Value) bool {
			v.Usable(c.report)
			return false
		})
		var root string
		root, found.Steps = c.hiera.Explain(key)
		if merge, _ := c.hiera.MergeOf(root); merge != nil {
			found.Merge = merge.Strategy
		}
	}
	found.Warnings, err = c.report.Verdict(p.Strict)
	return found, err
}
