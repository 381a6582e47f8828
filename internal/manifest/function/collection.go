package function

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/nginxgen/nginxgen/internal/value"
)

// collectionFunc returns the functions that rearrange values without changing
// them, so that each keeps its position, and an unknown one does no harm to others.
func collectionFunc(name string) Func {
	switch name {
	case "merge":
		return merging(value.Overlay)
	case "deep_merge":
		return merging(deepMerge)
	case "pick":
		return func(c *Call) *value.Value {
			if v := firstGiven(c); v != nil {
				return v
			}
			c.failf("none of its arguments has a value")
			return nil
		}
	case "pick_default":
		return func(c *Call) *value.Value { return cmp.Or(firstGiven(c), c.arg(max(len(c.Args)-1, 0))) }
	case "concat":
		return func(c *Call) *value.Value {
			items := slices.Clip(c.arg(0, value.Array).Items)
			for i := 1; i < len(c.Args); i++ {
				items = append(items, Wrap(c.arg(i))...)
			}
			return c.newArray(items)
		}
	case "flatten":
		return func(c *Call) *value.Value {
			items := value.Flatten(c.Args)
			if i := slices.IndexFunc(items, func(v *value.Value) bool { return v.Is(value.Unknown) }); i >= 0 {
				return items[i] // it might be an array of any length
			}
			return c.newArray(items)
		}
	case "any2array":
		return anyToArray
	case "keys", "values":
		return func(c *Call) *value.Value {
			var items []*value.Value
			for _, e := range c.arg(0, value.Hash).Entries {
				items = append(items, map[bool]*value.Value{true: e.Key, false: e.Value}[name == "keys"])
			}
			return c.newArray(items)
		}
	case "has_key":
		return func(c *Call) *value.Value { return c.newBool(c.arg(0, value.Hash).Get(c.text(1)) != nil) }
	case "dig":
		return dig
	case "empty":
		return func(c *Call) *value.Value {
			v := c.arg(0)
			return c.newBool(len(v.Text)+len(v.Items)+len(v.Entries) == 0)
		}
	case "size", "length":
		return func(c *Call) *value.Value {
			v := c.arg(0, value.Array, value.Hash, value.String)
			return c.newInt(utf8.RuneCountInString(v.Text) + len(v.Items) + len(v.Entries))
		}
	case "sort":
		return onItems(func(items []*value.Value) []*value.Value { return slices.SortedStableFunc(slices.Values(items), Order) })
	case "unique":
		return onItems(value.Unique)
	case "reverse", "reverse_each":
		return onItems(func(items []*value.Value) []*value.Value {
			reversed := slices.Clone(items)
			slices.Reverse(reversed)
			return reversed
		})
	case "min", "max":
		return func(c *Call) *value.Value {
			items := c.known(c.arg(0)).List()
			if len(c.Args) > 1 || len(items) == 0 {
				items = c.known(c.newArray(c.Args)).Items
			}
			if name == "min" {
				return slices.MinFunc(items, Order)
			}
			return slices.MaxFunc(items, Order)
		}
	case "member":
		return func(c *Call) *value.Value {
			return c.newBool(len(Without(Wrap(c.known(c.arg(1))), c.known(c.arg(0, value.Array)).Items)) == 0)
		}
	case "union":
		return func(c *Call) *value.Value {
			var items []*value.Value
			for i := range c.Args {
				items = append(items, c.known(c.arg(i, value.Array)).Items...)
			}
			return c.newArray(value.Unique(items))
		}
	case "difference", "intersection":
		return func(c *Call) *value.Value {
			items := c.known(c.arg(0, value.Array)).Items
			rest := Without(items, c.known(c.arg(1, value.Array)).Items)
			if name == "intersection" {
				rest = value.Unique(Without(items, rest))
			}
			return c.newArray(rest)
		}
	case "delete":
		return func(c *Call) *value.Value {
			from := c.arg(0, value.Array, value.Hash, value.String)
			if from.Is(value.String) {
				return from.As(value.String, strings.ReplaceAll(from.Text, c.text(1), ""))
			}
			return Subtract(from, Wrap(c.known(c.arg(1))))
		}
	case "delete_undef_values":
		return func(c *Call) *value.Value {
			v := c.arg(0, value.Array, value.Hash)
			if v.Is(value.Array) {
				return c.newArray(Without(v.Items, []*value.Value{nil}))
			}
			return value.NewHash(slices.DeleteFunc(slices.Clone(v.Entries), func(e value.Entry) bool { return e.Value.Is(value.Null) }), v.Pos)
		}
	case "unwrap":
		return func(c *Call) *value.Value { return c.arg(0) }
	}
	return nil
}

// Wrap returns the items of an array, or else v as the only item.
func Wrap(v *value.Value) []*value.Value {
	if v.Is(value.Array) {
		return v.Items
	}
	return []*value.Value{v}
}

// Without returns the items that are not among unwanted.
func Without(items, unwanted []*value.Value) []*value.Value {
	gone := map[string]bool{}
	for _, item := range unwanted {
		gone[item.Identity()] = true
	}
	return slices.DeleteFunc(slices.Clone(items), func(item *value.Value) bool { return gone[item.Identity()] })
}

// Subtract returns an array without the given items, or a hash without those keys.
func Subtract(from *value.Value, unwanted []*value.Value) *value.Value {
	if from.Is(value.Array) {
		return value.NewArray(Without(from.Items, unwanted), from.Pos)
	}
	gone := map[string]bool{}
	for _, key := range unwanted {
		gone[key.Text] = true
	}
	return value.NewHash(slices.DeleteFunc(slices.Clone(from.Entries), func(e value.Entry) bool { return gone[e.Key.Text] }), from.Pos)
}

// Order is Ruby's <=>, in which capitals come first.
func Order(a, b *value.Value) int {
	if IsNumber(a) && IsNumber(b) {
		return cmp.Compare(a.Float(), b.Float())
	}
	return cmp.Or(cmp.Compare(a.Text, b.Text), slices.CompareFunc(a.Items, b.Items, Order))
}

// IsNumber reports whether v is an Integer or a Float.
func IsNumber(v *value.Value) bool { return v.Is(value.Int) || v.Is(value.Float) }

// onItems makes a function of an array, or of the characters of a string.
func onItems(rearrange func([]*value.Value) []*value.Value) Func {
	return func(c *Call) *value.Value {
		v := c.known(c.arg(0, value.Array, value.String))
		if v.Is(value.Array) {
			return c.newArray(rearrange(v.Items))
		}
		return Opaque(func(c *Call) *value.Value {
			return c.newString(strings.Join(c.newArray(rearrange(c.newStrings(strings.Split(v.Text, "")).Items)).Texts(), ""))
		})(c)
	}
}

func merging(overlay func(low, high []value.Entry) []value.Entry) Func {
	return func(c *Call) *value.Value {
		var entries []value.Entry
		for i := range c.Args {
			if v := c.arg(i); !v.Is(value.Null) && (!v.Is(value.String) || v.Text != "") {
				entries = overlay(entries, c.arg(i, value.Hash).Entries)
			}
		}
		return value.NewHash(entries, c.Pos)
	}
}

func deepMerge(low, high []value.Entry) []value.Entry {
	lows, merged := value.GroupByKey(low), slices.Clone(high)
	for i, e := range high {
		group := lows[e.Key.Text]
		switch {
		case group == nil || !e.Value.Is(value.Hash):
		case group[0].Value.Is(value.Unknown):
			merged[i].Value = group[0].Value
		case group[0].Value.Is(value.Hash):
			merged[i].Value = value.NewHash(deepMerge(group[0].Value.Entries, e.Value.Entries), e.Value.Pos)
		}
	}
	return value.Overlay(low, merged)
}

func firstGiven(c *Call) *value.Value {
	for i := range c.Args {
		if v := c.arg(i); !v.Is(value.Null) && (!v.Is(value.String) || v.Text != "") {
			return v
		}
	}
	return nil
}

func anyToArray(c *Call) *value.Value {
	if len(c.Args) != 1 {
		return c.newArray(c.Args)
	}
	v := c.arg(0)
	var items []*value.Value
	for _, e := range v.Entries {
		items = append(items, e.Key, e.Value)
	}
	if !v.Is(value.Hash) && (!v.Is(value.String) || v.Text != "") {
		items = v.List()
	}
	return c.newArray(items)
}

func dig(c *Call) *value.Value {
	v := c.arg(0)
	for i := 1; i < len(c.Args) && !v.Is(value.Null) && !v.Is(value.Unknown); i++ {
		switch key := c.arg(i); {
		case v.Is(value.Hash):
			v = v.Get(key.Text)
		case v.Is(value.Array) && key.Is(value.Int):
			v = Item(v.Items, key.Int())
		default:
			c.failf("it cannot look for %s in %s", key.Describe(), v.Describe())
		}
	}
	return v
}

// Item returns item i, counted from the end if negative, or nil.
func Item(items []*value.Value, i int64) *value.Value {
	if i < 0 {
		i += int64(len(items))
	}
	if i < 0 || i >= int64(len(items)) {
		return nil
	}
	return items[i]
}
