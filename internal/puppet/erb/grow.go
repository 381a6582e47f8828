package erb

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/value"
)

// A growth is the storage of a value that a template is building up. Values cannot change, so each
// addition makes a new one. That takes the storage over, so that a loop costs only what it adds.
type growth struct {
	text    strings.Builder
	items   []*value.Value
	entries []value.Entry
	// places holds the index of each key among entries.
	places map[string]int
}

// takeGrowth returns the storage of the receiver, or else a copy of what that holds.
func (c *call) takeGrowth() *growth {
	if g := c.growing[c.self]; g != nil {
		delete(c.growing, c.self)
		return g
	}
	c.spend((len(c.self.Items)+len(c.self.Entries))/itemsPerStep+len(c.self.Text)/bytesPerStep, c.pos)
	g := &growth{items: slices.Clone(c.self.Items)}
	g.text.WriteString(c.self.Text)
	if c.self.Is(value.Hash) {
		g.entries, g.places = toHash(c, items(c.self)).Entries, map[string]int{}
		for i, e := range g.entries {
			g.places[e.Key.Identity()] = i
		}
	}
	return g
}

// grown gives g to v. A small value is cheaper to copy than to remember.
func (c *call) grown(v *value.Value, g *growth) *value.Value {
	if v.Weight() > weightPerStep {
		c.growing[v] = g
	}
	return v
}

func appendText(c *call) *value.Value {
	more := c.arg(0, value.String)
	c.fits(len(c.self.Text) + len(more.Text))
	c.spend(len(more.Text)/bytesPerStep, c.pos)
	g := c.takeGrowth()
	g.text.WriteString(more.Text)
	result := c.newString(g.text.String())
	result.Taint = c.self.Taint.With(more.Taint)
	return c.grown(result, g)
}

// appendItems is <<, push, concat and +.
func appendItems(c *call) *value.Value {
	more := c.args
	if c.name == "concat" || c.name == "+" {
		more = c.arg(0, value.Array).Items
	}
	c.spend(len(more)/itemsPerStep, c.pos)
	g := c.takeGrowth()
	g.items = append(g.items, more...)
	result := c.self.Changed(c.pos, nil, more...)
	result.Items = slices.Clip(g.items)
	return c.grown(result, g)
}

// store is []=.
func store(c *call) *value.Value {
	entry, g := c.hashOf([][]*value.Value{c.args}, c.pos).Entries[0], c.takeGrowth()
	var result *value.Value
	if i, found := g.places[entry.Key.Identity()]; found {
		result, g.entries[i].Value = c.self.Changed(c.pos, g.entries[i].Value, entry.Value), entry.Value
	} else {
		result = c.self.Changed(c.pos, nil, entry.Key, entry.Value)
		g.places[entry.Key.Identity()], g.entries = len(g.entries), append(g.entries, entry)
	}
	result.Entries = slices.Clip(g.entries)
	return c.grown(result, g)
}

// duplicate is dup. A hash's entries are written in place, so the copy must not share them.
func duplicate(c *call) *value.Value {
	delete(c.growing, c.self)
	return new(*c.self)
}
