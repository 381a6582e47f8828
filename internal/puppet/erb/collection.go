package erb

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/function"
)

func element(c *call) *value.Value {
	switch from, to, found := span(c, len(c.self.Items)); {
	case !found:
		return nil
	case len(c.args) == 1:
		return c.self.Items[from]
	default:
		return c.newArray(c.self.Items[from:to:to])
	}
}

// ends is first, last, take and drop.
func ends(c *call) *value.Value {
	list := c.self.Items
	switch {
	case len(c.args) == 0 && c.name == "first":
		return function.Item(list, 0)
	case len(c.args) == 0 && c.name == "last":
		return function.Item(list, -1)
	}
	switch n := min(c.count(0), len(list)); c.name {
	case "last":
		return c.newArray(list[len(list)-n:])
	case "drop":
		return c.newArray(list[n:])
	default:
		return c.newArray(list[:n:n])
	}
}

func join(c *call) *value.Value {
	separator := ""
	if len(c.args) > 0 {
		separator = c.text(0)
	}
	var joined func(list []*value.Value) string
	joined = func(list []*value.Value) string {
		c.fits(len(list) * len(separator))
		texts := make([]string, len(list))
		for i, item := range list {
			if item.Is(value.Array) {
				texts[i] = joined(item.Items)
			} else {
				texts[i] = c.toString(item, c.pos).Text
			}
		}
		return strings.Join(texts, separator)
	}
	c.fits(len(value.Flatten(c.self.Items)) * len(separator))
	return c.newString(joined(c.self.Items))
}

func position(c *call) *value.Value {
	wanted := c.arg(0)
	if i := slices.IndexFunc(c.self.Items, func(item *value.Value) bool { return equal(item, wanted) }); i >= 0 {
		return c.newInt(i)
	}
	return nil
}

func setOperation(c *call) *value.Value {
	other := c.arg(0, value.Array)
	switch c.name {
	case "-":
		return c.newArray(function.Without(c.self.Items, other.Items))
	case "|":
		return c.puppet("union", c.self, other)
	}
	return c.puppet("intersection", c.self, other)
}

func extreme(c *call) *value.Value {
	switch {
	case len(c.self.Items) == 0:
		return nil
	case c.name == "min":
		return slices.MinFunc(c.self.Items, c.order)
	}
	return slices.MaxFunc(c.self.Items, c.order)
}

func toArray(c *call) *value.Value {
	if c.self.Is(value.Array) {
		return c.self
	}
	return c.newArray(items(c.self))
}

func toHash(c *call, pairs []*value.Value) *value.Value {
	lists := make([][]*value.Value, len(pairs))
	for i, pair := range pairs {
		lists[i] = pair.Items
	}
	return c.hashOf(lists, c.pos)
}

func merged(c *call, more *value.Value) *value.Value {
	return toHash(c, slices.Concat(items(c.self), items(more)))
}

func fetch(c *call) *value.Value {
	if v := c.get(c.self, 0); v != nil {
		return v
	}
	return c.arg(1)
}

func dig(c *call) *value.Value {
	v := c.self
	for i := range max(len(c.args), 1) {
		c.refuseReplaced(v, c.pos)
		switch {
		case v.Is(value.Unknown), v.Is(value.Null):
			return v
		case v.Is(value.Array):
			v = function.Item(v.Items, c.arg(i, value.Int).Int())
		case v.Is(value.Hash):
			v = c.get(v, i)
		default:
			c.unsupported()
		}
	}
	return v
}

// get returns what a hash has for argument i, or nil.
func (c *call) get(hash *value.Value, i int) *value.Value {
	key := c.arg(i)
	c.readAll(key, c.pos)
	if g := c.growing[hash]; g != nil {
		if i, found := g.places[key.Identity()]; found {
			return hash.Entries[i].Value
		}
		return nil
	}
	c.spend(len(hash.Entries)/glancesPerStep, c.pos)
	v := function.Get(hash, key)
	if v == nil {
		if unknown := c.scope.Missing(hash, key, c.pos); unknown != nil {
			panic(stop{unknown})
		}
	}
	return v
}

// column is keys and values, and each_key and each_value.
func column(c *call) *value.Value {
	var list []*value.Value
	for _, pair := range items(c.self) {
		if strings.Contains(c.name, "key") {
			list = append(list, pair.Items[0])
		} else {
			list = append(list, pair.Items[1])
		}
	}
	if !strings.HasPrefix(c.name, "each") {
		return c.newArray(list)
	}
	for _, item := range list {
		c.yield(item)
	}
	return c.self
}

func each(c *call) *value.Value {
	for _, item := range items(c.self) {
		c.yield(item)
	}
	return c.self
}

// eachWithIndex gives its pairs if it has no block, for another method to go through.
func eachWithIndex(c *call) *value.Value {
	first := 0
	if len(c.args) > 0 {
		first = c.count(0)
	}
	var pairs []*value.Value
	for i, item := range items(c.self) {
		if c.block != nil {
			c.yield(item, c.newInt(first+i))
		} else {
			pairs = append(pairs, c.newArray([]*value.Value{item, c.newInt(first + i)}))
		}
	}
	if c.block == nil {
		return c.newArray(pairs)
	}
	return c.self
}

func collect(c *call) *value.Value {
	var results []*value.Value
	for _, item := range items(c.self) {
		if result := c.yield(item); c.name == "flat_map" {
			c.spend(len(result.Items)/itemsPerStep, c.pos)
			results = append(results, function.Wrap(result)...)
		} else {
			results = append(results, result)
		}
	}
	return c.newArray(results)
}

// filter is each method that puts a test to the items.
func filter(c *call) *value.Value {
	list, keeps := items(c.self), c.name == "select" || c.name == "filter" || c.name == "reject"
	if c.block == nil && c.name == "count" {
		return c.newInt(len(list))
	}
	var passed []*value.Value
	for _, item := range list {
		verdict := item
		switch {
		case keeps && c.self.Is(value.Hash):
			verdict = c.yield(item.Items...)
		case c.block != nil || !strings.HasSuffix(c.name, "?"):
			verdict = c.yield(item)
		case item.Is(value.Unknown):
			return item
		}
		if verdict.Truthy() != (c.name == "reject" || c.name == "all?") {
			passed = append(passed, item)
			if !keeps && c.name != "count" {
				break
			}
		}
	}
	switch {
	case keeps && c.self.Is(value.Hash):
		return toHash(c, passed)
	case keeps:
		return c.newArray(passed)
	case c.name == "count":
		return c.newInt(len(passed))
	case strings.HasSuffix(c.name, "?"):
		return c.newBool((len(passed) > 0) == (c.name == "any?"))
	}
	return function.Item(passed, 0)
}

func sorted(c *call) *value.Value {
	type ranked struct{ item, key *value.Value }
	var list []ranked
	for _, item := range items(c.self) {
		key := item
		if c.name == "sort_by" {
			key = c.yield(item)
		} else if c.block == nil && c.self.Is(value.Hash) {
			key = item.Items[0] // no two keys are equal, so the values do not count
		}
		if c.block == nil || c.name == "sort_by" {
			c.readAll(key, c.pos)
		}
		list = append(list, ranked{item, key})
	}
	c.spend(len(list)*bits.Len(uint(len(list))), c.pos)
	slices.SortStableFunc(list, func(a, b ranked) int {
		order := 0
		if c.block != nil && c.name == "sort" {
			order = c.order(c.yield(a.item, b.item), c.newInt(0))
		} else {
			order = c.order(a.key, b.key)
		}
		if order == 0 && c.jump == nil && !value.Equal(a.item, b.item) {
			beyond(c.pos, "a sort in which two items tie, since their order depends on the server's C library")
		}
		return order
	})
	result := make([]*value.Value, len(list))
	for i, r := range list {
		result[i] = r.item
	}
	return c.newArray(result)
}

func inject(c *call) *value.Value {
	memo, combine := c.optional(0), func(memo, item *value.Value) *value.Value { return c.yield(memo, item) }
	if c.block == nil {
		if !isSymbol(memo) {
			c.unsupported()
		}
		operator := &callNode{at: c.at, name: memo.Text[1:]}
		memo, combine = nil, func(memo, item *value.Value) *value.Value {
			return cmp.Or(c.invoke(operator, memo, []*value.Value{item}), &value.Value{})
		}
	}
	for _, item := range items(c.self) {
		if memo == nil {
			memo = item
		} else {
			memo = combine(memo, item)
		}
	}
	return memo
}
