package function

import (
	"math"
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/internal/value"
)

func conversionFunc(name string) Func {
	switch name {
	case "str2bool", "any2bool":
		return func(c *Call) *value.Value { return c.toBool(c.arg(0)) }
	case "bool2str":
		return func(c *Call) *value.Value {
			truth := c.arg(0, value.Bool).Truthy()
			if len(c.Args) == 1 {
				return c.newString(strconv.FormatBool(truth))
			}
			return c.arg(map[bool]int{true: 1, false: 2}[truth])
		}
	case "is_string", "is_array", "is_hash", "is_bool":
		kind := map[string]value.Kind{"is_string": value.String, "is_array": value.Array, "is_hash": value.Hash, "is_bool": value.Bool}[name]
		return func(c *Call) *value.Value {
			return c.newBool(c.arg(0).Is(kind) && (kind != value.String || Number(c.arg(0)) == nil))
		}
	case "abs":
		return func(c *Call) *value.Value {
			n := c.number(c.arg(0))
			return n.As(n.Kind, strings.TrimPrefix(n.Text, "-"))
		}
	case "floor", "ceiling", "round":
		round := map[string]func(float64) float64{"floor": math.Floor, "ceiling": math.Ceil, "round": math.Round}[name]
		return func(c *Call) *value.Value { return value.NewInt(int64(round(c.number(c.arg(0)).Float())), c.Pos) }
	case "range":
		return func(c *Call) *value.Value {
			from, to, step := c.number(c.arg(0)).Int(), c.number(c.arg(1)).Int(), int64(1)
			if len(c.Args) > 2 {
				step = max(c.number(c.arg(2)).Int(), 1)
			}
			return c.newArray(c.Range(from, to, step))
		}
	}
	return nil
}

// Range returns the integers from from up to and with to.
func (c *Call) Range(from, to, step int64) []*value.Value {
	const weightOfOne = 128
	c.fits(int(min(max(float64(to)-float64(from), 0)/float64(step)*weightOfOne, math.MaxInt32)))
	var items []*value.Value
	for n := from; n <= to && n >= from; n += step {
		items = append(items, value.NewInt(n, c.Pos))
	}
	return items
}

// New converts its second argument to the type that is its first: String(x).
func New(c *Call) *value.Value {
	typeName, _, _ := strings.Cut(c.arg(0, value.Type).Text, "[")
	v := c.arg(1)
	switch typeName {
	case "Array":
		if v.Is(value.Array) || c.optional(2).Truthy() {
			return c.newArray(Wrap(v))
		}
		return c.newArray(c.Items(v))
	case "Hash":
		return c.toHash(v)
	case "Sensitive":
		return v.Map(func(part *value.Value) *value.Value {
			secret := *part
			secret.Taint = part.Taint.With(&value.Taint{Secret: true})
			return &secret
		})
	}
	return Opaque(func(c *Call) *value.Value { return c.toScalar(typeName, v) })(c)
}

func (c *Call) toScalar(typeName string, v *value.Value) *value.Value {
	switch typeName {
	case "String":
		if len(c.Args) > 2 {
			return sprintf(&Call{Args: []*value.Value{c.arg(2), v}, Pos: c.Pos})
		}
		if v.Is(value.Float) {
			return c.newString(strconv.FormatFloat(v.Float(), 'f', 6, 64))
		}
		return c.newString(Print(v, !v.IsScalar() && !v.Is(value.Null)))
	case "Integer":
		if v.Is(value.Bool) {
			return c.newInt(map[bool]int{true: 1}[v.Truthy()])
		}
		if v.Is(value.Float) {
			return value.NewInt(int64(v.Float()), c.Pos)
		}
		radix := 0
		if c.optional(2).Is(value.Int) && v.Is(value.String) {
			radix = int(c.arg(2).Int())
		}
		n, err := strconv.ParseInt(v.Text, radix, 64)
		if err != nil {
			c.failf("%s is not an integer", v.Describe())
		}
		return value.NewInt(n, c.Pos)
	case "Float":
		return value.NewFloat(c.number(v).Float(), c.Pos)
	case "Numeric":
		return c.number(v)
	case "Boolean":
		return c.toBool(v)
	case "Regexp":
		return v.As(value.Regexp, c.text(1))
	}
	c.failf("making a %s is not supported", typeName)
	return nil
}

// Items returns what iterating over v yields. For a hash that is its pairs.
func (c *Call) Items(v *value.Value) []*value.Value {
	switch {
	case v.Is(value.Array):
		return v.Items
	case v.Is(value.Hash):
		pairs := make([]*value.Value, len(v.Entries))
		for i, e := range v.Entries {
			pairs[i] = value.NewArray([]*value.Value{e.Key, e.Value}, e.Key.Pos)
		}
		return pairs
	case v.Is(value.Int):
		return c.Range(0, v.Int()-1, 1)
	case v.Is(value.Type) && strings.HasPrefix(v.Text, "Integer[") && len(v.Items) == 2 && v.Items[0].Is(value.Int) && v.Items[1].Is(value.Int):
		return c.Range(v.Items[0].Int(), v.Items[1].Int(), 1)
	case v.Is(value.String):
		c.fits(len(v.Text) * 128)
		var characters []*value.Value
		for _, character := range v.Text {
			characters = append(characters, Part(v, string(character)))
		}
		return characters
	case v.Flaw() != nil:
		panic(stop{result: value.NewUnknown(*v.Flaw())})
	}
	c.failf("it cannot go through %s", v.Describe())
	return nil
}

func (c *Call) toHash(v *value.Value) *value.Value {
	if v.Is(value.Hash) {
		return v
	}
	items := c.arg(1, value.Array).Items
	var entries []value.Entry
	for len(items) > 0 {
		pair := c.known(items[0]).Items
		if items = items[1:]; len(pair) != 2 && len(items) > 0 {
			pair, items = []*value.Value{v.Items[len(v.Items)-len(items)-1], items[0]}, items[1:]
		}
		if len(pair) != 2 {
			c.failf("a key has no value")
		}
		entries = append(entries, value.Entry{Key: pair[0], Value: pair[1]})
	}
	return value.NewHash(entries, c.Pos)
}

func (c *Call) toBool(v *value.Value) *value.Value {
	switch strings.ToLower(v.Text) {
	case "true", "t", "yes", "y", "1":
		return c.newBool(true)
	case "false", "f", "no", "n", "0", "", "undef", "undefined":
		return c.newBool(false)
	}
	if !v.Is(value.Bool) {
		c.failf("%s is neither true nor false", v.Describe())
	}
	return v
}

func (c *Call) number(v *value.Value) *value.Value {
	n := Number(v)
	if n == nil {
		c.failf("%s is not a number", v.Describe())
	}
	return n
}

// Number returns v as a number, if it is or spells one, and otherwise nil.
func Number(v *value.Value) *value.Value {
	if v.Is(value.String) {
		spelled := value.Plain(strings.TrimSpace(v.Text))
		v = v.As(spelled.Kind, spelled.Text)
	}
	if !IsNumber(v) {
		return nil
	}
	return v
}

// Print returns v as Puppet writes it in a string or, with quotes, in code.
func Print(v *value.Value, quotes bool) string {
	var parts []string
	switch {
	case v.Is(value.Null) && quotes:
		return "undef"
	case v.Is(value.String) && quotes:
		return "'" + strings.NewReplacer(`\`, `\\`, "'", `\'`).Replace(v.Text) + "'"
	case v.Is(value.Regexp):
		return "/" + strings.ReplaceAll(v.Text, "/", `\/`) + "/"
	case v.Is(value.Array):
		for _, item := range v.Items {
			parts = append(parts, Print(item, quotes))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case v.Is(value.Hash):
		for _, e := range v.Entries {
			parts = append(parts, Print(e.Key, quotes)+" => "+Print(e.Value, quotes))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return v.String()
}
