package function

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/nginxgen/nginxgen/internal/base/value"
)

// searchFuncs pick parts of a collection or a string, by place or by pattern.
func searchFuncs() map[string]Func {
	return map[string]Func{
		"index":  index,
		"grep":   matching(true),
		"reject": matching(false),
		"count": func(c *Call) *value.Value {
			items, wanted := c.known(c.arg(0, value.Array)).Items, c.known(c.optional(1))
			if wanted.Is(value.Null) || wanted.Is(value.String) && wanted.Text == "" {
				return c.newInt(len(Without(items, []*value.Value{nil, c.newString("")})))
			}
			return c.newInt(len(items) - len(Subtract(c.arg(0), []*value.Value{wanted}).Items))
		},
		"delete_at": func(c *Call) *value.Value {
			items, i := slices.Clone(c.arg(0, value.Array).Items), c.integer(c.arg(1))
			if i < 0 {
				i += int64(len(items))
			}
			if i > int64(len(items)) {
				c.failf("the array has only %d items", len(items))
			}
			if 0 <= i && i < int64(len(items)) {
				items = slices.Delete(items, int(i), int(i)+1)
			}
			return c.newArray(items)
		},
		"values_at": func(c *Call) *value.Value {
			var picked []*value.Value
			for _, place := range value.Flatten(c.known(c.arg(1)).List()) {
				item := Item(c.arg(0, value.Array).Items, c.integer(place))
				if item.Is(value.Null) || c.integer(place) < 0 {
					c.failf("it has no item at %s", place.Describe())
				}
				picked = append(picked, item)
			}
			return c.newArray(picked)
		},
		"zip": func(c *Call) *value.Value {
			var pairs []*value.Value
			for i, item := range c.arg(0, value.Array).Items {
				other := cmp.Or(Item(c.arg(1, value.Array).Items, int64(i)), &value.Value{Pos: c.Pos})
				pairs = append(pairs, c.newArray([]*value.Value{item, other}))
			}
			if len(c.Args) > 2 && c.arg(2, value.Bool).Truthy() {
				return c.newArray(value.Flatten(pairs))
			}
			return c.newArray(pairs)
		},
	}
}

func index(c *Call) *value.Value {
	in, wanted := c.known(c.arg(0, value.Array, value.Hash, value.String)), c.known(c.arg(1))
	if in.Is(value.String) {
		start := -1
		if c.arg(1, value.String, value.Regexp).Is(value.String) {
			start = strings.Index(in.Text, wanted.Text)
		} else if matches := c.find(c.regexp(wanted.Text), in.Text, 1); len(matches) > 0 {
			start = matches[0].Start
		}
		if start < 0 {
			return nil
		}
		return c.newInt(utf8.RuneCountInString(in.Text[:start]))
	}
	isWanted := func(v *value.Value) bool {
		return value.Equal(v, wanted) || IsNumber(v) && IsNumber(wanted) && CompareNumbers(v, wanted) == 0
	}
	if i := slices.IndexFunc(in.Items, isWanted); i >= 0 {
		return c.newInt(i)
	}
	if i := slices.IndexFunc(in.Entries, func(e value.Entry) bool { return isWanted(e.Value) }); i >= 0 {
		return in.Entries[i].Key
	}
	return nil
}

// matching returns a function that keeps the items which match a pattern, or else those which do not.
func matching(keeps bool) Func {
	return func(c *Call) *value.Value {
		re := c.regexp(c.arg(1, value.String, value.Regexp).Text)
		return c.newArray(slices.DeleteFunc(slices.Clone(c.known(c.arg(0, value.Array)).Items), func(item *value.Value) bool {
			return (item.Is(value.String) && len(c.find(re, item.Text, 1)) > 0) != keeps
		}))
	}
}
