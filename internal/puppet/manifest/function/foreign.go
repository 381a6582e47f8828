package function

import (
	"fmt"
	"maps"
	"slices"

	"github.com/nginxgen/nginxgen/internal/base/limit"
	"github.com/nginxgen/nginxgen/internal/base/value"
)

// FromGo returns a caller's own function, which deals in plain Go values.
func FromGo(f func(args ...any) (any, error)) Func {
	return Opaque(func(c *Call) *value.Value {
		args := make([]any, len(c.Args))
		for i, arg := range c.Args {
			args[i] = ToGo(arg)
		}
		result, err := f(args...)
		if err != nil {
			c.Fail(err)
		}
		return c.fromGo(result, 0)
	})
}

// ToGo returns v as nil, a bool, an int64, a float64, a string, a []any or a
// map[string]any.
func ToGo(v *value.Value) any {
	switch {
	case v.Is(value.Null):
		return nil
	case v.Is(value.Bool):
		return v.Truthy()
	case v.Is(value.Int):
		return v.Int()
	case v.Is(value.Float):
		return v.Float()
	case v.Is(value.Array):
		items := make([]any, len(v.Items))
		for i, item := range v.Items {
			items[i] = ToGo(item)
		}
		return items
	case v.Is(value.Hash):
		entries := make(map[string]any, len(v.Entries))
		for _, e := range v.Entries {
			entries[e.Key.Text] = ToGo(e.Value)
		}
		return entries
	}
	return v.Text
}

func (c *Call) fromGo(data any, depth int) *value.Value {
	if depth > limit.Nesting {
		c.failf("its result nests deeper than the limit of %d levels", limit.Nesting)
	}
	switch data := data.(type) {
	case nil:
		return &value.Value{Pos: c.Pos}
	case bool:
		return c.newBool(data)
	case int:
		return c.newInt(data)
	case int64:
		return value.NewInt(data, c.Pos)
	case float64:
		return value.NewFloat(data, c.Pos)
	case string:
		return c.newString(data)
	case []string:
		return c.newStrings(data)
	case []any:
		items := make([]*value.Value, len(data))
		for i, item := range data {
			items[i] = c.fromGo(item, depth+1)
		}
		return c.newArray(items)
	case map[string]any:
		var entries []value.Entry
		for _, key := range slices.Sorted(maps.Keys(data)) {
			entries = append(entries, value.Entry{Key: c.newString(key), Value: c.fromGo(data[key], depth+1)})
		}
		return value.NewHash(entries, c.Pos)
	}
	c.Fail(fmt.Errorf("it returned a %T, which a manifest cannot hold", data))
	return nil
}
