package function

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/nginxgen/nginxgen/internal/base/value"
)

// collectionFuncs rearrange values without changing them, so that each keeps its
// position, and an unknown one does no harm to others.
func collectionFuncs() map[string]Func {
	return map[string]Func{
		"merge":      merging(value.Overlay),
		"deep_merge": merging(deepMerge),
		"pick": func(c *Call) *value.Value {
			if v := firstGiven(c); v != nil {
				return v
			}
			c.failf("none of its arguments has a value")
			return nil
		},
		"pick_default": func(c *Call) *value.Value { return cmp.Or(firstGiven(c), c.legacyArg(max(len(c.Args)-1, 0))) },
		"concat": func(c *Call) *value.Value {
			items := slices.Clip(c.arg(0, value.Array).Items)
			for i := 1; i < len(c.Args); i++ {
				items = append(items, Wrap(c.arg(i))...)
			}
			return c.newArray(items)
		},
		"flatten": func(c *Call) *value.Value {
			items := value.Flatten(c.Args)
			if i := slices.IndexFunc(items, func(v *value.Value) bool { return v.Is(value.Unknown) }); i >= 0 {
				return items[i] // it might be an array of any length
			}
			return c.newArray(items)
		},
		"any2array": anyToArray,
		"keys":      ofEntries(func(e value.Entry) *value.Value { return e.Key }),
		"values":    ofEntries(func(e value.Entry) *value.Value { return e.Value }),
		"has_key":   func(c *Call) *value.Value { return c.newBool(Get(c.arg(0, value.Hash), c.arg(1)) != nil) },
		"dig":       dig,
		"empty": func(c *Call) *value.Value {
			v := c.arg(0)
			return c.newBool(len(v.Text)+len(v.Items)+len(v.Entries) == 0)
		},
		"size":   size,
		"length": size,
		"sort": func(c *Call) *value.Value {
			return onItems(func(items []*value.Value) []*value.Value {
				return slices.SortedStableFunc(slices.Values(items), c.order)
			})(c)
		},
		"unique": onItems(value.Unique),
		"reverse": onItems(func(items []*value.Value) []*value.Value {
			reversed := slices.Clone(items)
			slices.Reverse(reversed)
			return reversed
		}),
		"min": extreme(slices.MinFunc),
		"max": extreme(slices.MaxFunc),
		"member": func(c *Call) *value.Value {
			return c.newBool(len(Without(Wrap(c.known(c.arg(1))), c.known(c.arg(0, value.Array)).Items)) == 0)
		},
		"union": func(c *Call) *value.Value {
			var items []*value.Value
			for i := range c.Args {
				items = append(items, c.known(c.arg(i, value.Array)).Items...)
			}
			return c.newArray(value.Unique(items))
		},
		"difference":   func(c *Call) *value.Value { return c.newArray(difference(c)) },
		"intersection": func(c *Call) *value.Value { return c.newArray(value.Unique(Without(c.arg(0).Items, difference(c)))) },
		"delete": func(c *Call) *value.Value {
			from := c.arg(0, value.Array, value.Hash, value.String)
			if from.Is(value.String) {
				for _, unwanted := range c.known(c.arg(1)).Texts() {
					from = Part(from, strings.ReplaceAll(from.Text, unwanted, ""))
				}
				return from
			}
			return Subtract(from, Wrap(c.known(c.arg(1))))
		},
		"delete_undef_values": func(c *Call) *value.Value {
			v := c.arg(0, value.Array, value.Hash)
			if v.Is(value.Array) {
				return c.newArray(Without(v.Items, []*value.Value{nil}))
			}
			return value.NewHash(slices.DeleteFunc(slices.Clone(v.Entries), func(e value.Entry) bool { return e.Value.Is(value.Null) }), v.Pos)
		},
		"reverse_each": func(c *Call) *value.Value {
			reversed := slices.Clone(c.Items(c.arg(0)))
			slices.Reverse(reversed)
			return c.newArray(reversed)
		},
		"unwrap": func(c *Call) *value.Value { return Unwrap(c.arg(0)) },
	}
}

func ofEntries(pick func(value.Entry) *value.Value) Func {
	return func(c *Call) *value.Value {
		var items []*value.Value
		for _, e := range c.arg(0, value.Hash).Entries {
			items = append(items, pick(e))
		}
		return c.newArray(items)
	}
}

func size(c *Call) *value.Value {
	v := c.arg(0, value.Array, value.Hash, value.String)
	return c.newInt(utf8.RuneCountInString(v.Text) + len(v.Items) + len(v.Entries))
}

func extreme(pick func([]*value.Value, func(a, b *value.Value) int) *value.Value) Func {
	return func(c *Call) *value.Value {
		items := c.known(c.arg(0)).List()
		if len(c.Args) > 1 || len(items) == 0 {
			items = c.known(c.newArray(c.Args)).Items
		}
		return pick(items, c.looseOrder)
	}
}

func difference(c *Call) []*value.Value {
	return Without(c.known(c.arg(0, value.Array)).Items, c.known(c.arg(1, value.Array)).Items)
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

// Get returns the value of a hash's key, or nil. To Puppet, 1 and '1' are two keys.
func Get(hash, key *value.Value) *value.Value {
	for _, e := range slices.Backward(hash.Entries) {
		if e.Key.Kind == key.Kind && (e.Key.Text == key.Text || key.Kind == value.Bool && e.Key.Truthy() == key.Truthy()) {
			return e.Value
		}
	}
	return nil
}

// Subtract returns an array without the given items, or a hash without those keys.
func Subtract(from *value.Value, unwanted []*value.Value) *value.Value {
	gone := map[string]bool{}
	for _, v := range unwanted {
		gone[v.Identity()] = true
		if from.Is(value.Array) && IsNumber(v) && v.Float() == math.Trunc(v.Float()) { // among items, 1 is 1.0
			gone[value.NewFloat(v.Float(), v.Pos).Identity()] = true
			gone[value.NewInt(Truncate(v), v.Pos).Identity()] = true
		}
	}
	if from.Is(value.Array) {
		return value.NewArray(slices.DeleteFunc(slices.Clone(from.Items), func(v *value.Value) bool { return gone[v.Identity()] }), from.Pos)
	}
	return value.NewHash(slices.DeleteFunc(slices.Clone(from.Entries), func(e value.Entry) bool { return gone[e.Key.Identity()] }), from.Pos)
}

// order is Ruby's <=>, in which capitals come first.
func (c *Call) order(a, b *value.Value) int {
	switch {
	case IsNumber(a) && IsNumber(b):
		return CompareNumbers(a, b)
	case a.Kind != b.Kind || a.Is(value.Hash):
		c.failf("%s cannot be compared with %s", a.Describe(), b.Describe())
	}
	return cmp.Or(cmp.Compare(a.Text, b.Text), slices.CompareFunc(a.Items, b.Items, c.order))
}

// looseOrder is the order of min and max, to which digits in quotes are a number.
func (c *Call) looseOrder(a, b *value.Value) int {
	if !a.IsScalar() || !b.IsScalar() {
		c.failf("it compares only numbers and strings")
	}
	isDecimal := func(v *value.Value) bool { return Number(v) != nil && strings.Trim(v.Text, "-.0123456789") == "" }
	if !(IsNumber(a) && IsNumber(b)) && isDecimal(a) && isDecimal(b) {
		return cmp.Compare(a.As(value.Float, a.Text).Float(), b.As(value.Float, b.Text).Float())
	}
	return c.order(a, b)
}

// CompareNumbers orders two numbers, without rounding if both are integers.
func CompareNumbers(a, b *value.Value) int {
	if a.Is(value.Int) && b.Is(value.Int) {
		return cmp.Compare(a.Int(), b.Int())
	}
	return cmp.Compare(a.Float(), b.Float())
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
			return c.newString(strings.Join(c.newArray(rearrange(c.Items(v))).Texts(), ""))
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
			v = Get(v, key)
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
