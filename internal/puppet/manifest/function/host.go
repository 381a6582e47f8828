package function

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/ruby"
	"github.com/nginxgen/nginxgen/internal/puppet/shuffle"
)

// hostFuncs look random, and give each host the same answer every time.
func hostFuncs() map[string]Func {
	return map[string]Func{
		"shuffle": func(c *Call) *value.Value {
			if c.optional(1).String() == "" {
				c.failf("it needs a seed that is not empty, such as shuffle($list, $facts['networking']['fqdn'])")
			}
			return c.newArray(shuffle.Shuffle(c.arg(0, value.Array).Items, c.text(1), rubyText))
		},
		"fqdn_rand": func(c *Call) *value.Value {
			bound, fqdn := c.number(c.arg(0)), c.known(c.FQDN()).Text
			if bound.Int() < 1 {
				c.failf("its bound must be 1 or more")
			}
			if c.optional(2).Truthy() {
				fqdn = strings.ToLower(fqdn)
			}
			return value.NewInt(int64(ruby.SeededRand(fqdn+":"+bound.Text+":"+c.optional(1).String(), uint64(bound.Int()))), c.Pos)
		},
		"fqdn_rotate": func(c *Call) *value.Value {
			c.arg(0)
			seed := c.known(c.FQDN()).Text + ":" + strings.Join(c.newArray(c.Args[1:]).Texts(), ":")
			return onItems(func(items []*value.Value) []*value.Value {
				offset := ruby.SeededRand(seed, uint64(len(items)))
				return slices.Concat(items[offset:], items[:offset])
			})(c)
		},
	}
}
