package function

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/hiera"
)

func conversionFuncs() map[string]Func {
	return map[string]Func{
		"any2bool": func(c *Call) *value.Value {
			v := c.arg(0)
			if n := Number(v); n != nil {
				return c.newBool(n.Float() > 0)
			}
			if v.Is(value.Array) || v.Is(value.Hash) {
				return c.newBool(true)
			}
			return c.toBool(v)
		},
		"is_string": func(c *Call) *value.Value {
			v := c.legacyArg(0)
			n := Number(v)
			return c.newBool(v.Is(value.String) && (n == nil || n.Text != v.Text))
		},
		"str2bool": func(c *Call) *value.Value { return c.toBool(c.arg(0)) },
		"bool2str": func(c *Call) *value.Value {
			truth := c.arg(0, value.Bool).Truthy()
			if len(c.Args) == 1 {
				return c.newString(strconv.FormatBool(truth))
			}
			return c.arg(map[bool]int{true: 1, false: 2}[truth])
		},
		"is_array": isKind(value.Array),
		"is_hash":  isKind(value.Hash),
		"is_bool":  isKind(value.Bool),
		"abs": func(c *Call) *value.Value {
			n := c.number(c.arg(0))
			return n.As(n.Kind, strings.TrimPrefix(n.Text, "-"))
		},
		"floor":   rounding(math.Floor),
		"ceiling": rounding(math.Ceil),
		"round":   rounding(math.Round),
		"range": func(c *Call) *value.Value {
			step := int64(1)
			if len(c.Args) > 2 {
				step = c.decimal(2)
			}
			step = max(step, -step)
			if step <= 0 {
				c.failf("its step must not be 0")
			}
			if first := c.arg(0); first.Is(value.String) && strings.Trim(first.Text, "-0123456789") != "" {
				return c.newStrings(c.textRange(first.Text, c.text(1), int(step)))
			}
			from, to := c.decimal(0), c.decimal(1)
			if from < 0 {
				c.failf("a range that starts below 0 is not supported")
			}
			return c.newArray(c.Range(from, to, step))
		},
	}
}

func isKind(kind value.Kind) Func {
	return func(c *Call) *value.Value { return c.newBool(c.arg(0).Is(kind)) }
}

func rounding(round func(float64) float64) Func {
	return func(c *Call) *value.Value {
		n := c.number(c.arg(0))
		if n.Is(value.Float) {
			n = value.NewFloat(round(n.Float()), c.Pos)
		}
		return value.NewInt(c.integer(n), c.Pos)
	}
}

// decimal returns argument i as an integer in which a leading zero means nothing.
func (c *Call) decimal(i int) int64 {
	if v := c.arg(i); v.Is(value.Int) {
		return v.Int()
	}
	n, err := strconv.ParseInt(c.text(i), 10, 64)
	if err != nil {
		c.failf("it supports only integers, not %s", c.arg(i).Describe())
	}
	return n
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

// textRange returns names that differ in a last number or letter: web01, web02, web03.
func (c *Call) textRange(from, to string, step int) (names []string) {
	const digits, small, capital = "0123456789", "abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	stem := strings.TrimRight(from, digits)
	last, err := strconv.ParseUint(strings.TrimPrefix(to, stem), 10, 31)
	switch first, _ := strconv.ParseUint(from[len(stem):], 10, 31); {
	case len(from) == 1 && len(to) == 1 && (strings.Trim(from+to, small) == "" || strings.Trim(from+to, capital) == ""):
		for _, n := range c.Range(int64(from[0]), int64(to[0]), int64(step)) {
			names = append(names, string(rune(n.Int())))
		}
	case len(from) == len(to) && stem != from && strings.HasPrefix(to, stem) && err == nil:
		for _, n := range c.Range(int64(first), int64(last), int64(step)) {
			c.fits(len(names) * len(from))
			names = append(names, fmt.Sprintf("%s%0*d", stem, len(from)-len(stem), n.Int()))
		}
	default:
		c.failf("a range from %q to %q is not supported", from, to)
	}
	return names
}

// New converts its second argument to the type that is its first: String(x).
func New(c *Call) *value.Value {
	typeName, v := c.arg(0, value.Type).Text, c.arg(1)
	switch typeName {
	case "Array":
		if v.Is(value.Array) || c.optional(2).Truthy() {
			return c.newArray(Wrap(v))
		}
		return c.newArray(c.Items(v))
	case "Hash":
		if len(c.Args) > 2 {
			c.failf("making a Hash from a tree is not supported")
		}
		return c.toHash(v)
	case "Sensitive":
		return hiera.Sensitive(v)
	}
	return Opaque(func(c *Call) *value.Value { return c.toScalar(typeName, v) })(c)
}

func (c *Call) toScalar(typeName string, v *value.Value) *value.Value {
	switch typeName {
	case "String":
		return c.toString(v)
	case "Integer":
		return c.toInteger(v)
	case "Float":
		if f, err := strconv.ParseFloat(v.Text, 64); err == nil && v.Is(value.String) && Number(v) != nil {
			return value.NewFloat(f, c.Pos) // here a leading zero is not octal
		}
		return value.NewFloat(c.number(v).Float(), c.Pos)
	case "Numeric":
		if len(c.Args) > 2 {
			c.failf("only one argument is supported")
		}
		return c.number(v)
	case "Boolean":
		if IsNumber(v) {
			return c.newBool(v.Float() != 0)
		}
		return c.toBool(v)
	case "Regexp":
		return v.As(value.Regexp, c.text(1))
	}
	c.failf("making a %s is not supported", typeName)
	return nil
}

func (c *Call) toString(v *value.Value) *value.Value {
	if len(c.Args) == 2 {
		switch {
		case v.Is(value.Float):
			return c.newString(strconv.FormatFloat(v.Float(), 'f', 6, 64))
		case v.Is(value.Regexp):
			return c.newString(v.Text)
		}
		return c.newString(Print(v, !v.IsScalar() && !v.Is(value.Null)))
	}
	// Puppet's formats look like sprintf's, and only these mean the same.
	format, verbs := c.text(2), map[value.Kind]string{value.String: "s", value.Int: "dxXobf", value.Float: "dfeE"}[v.Kind]
	if format == "%p" {
		return c.newString(Print(v, true))
	}
	if verb := strings.TrimLeft(format, "%-+ .0123456789"); len(verb) != 1 || !strings.Contains(verbs, verb) {
		c.failf("the format %q is not supported for %s", format, v.Describe())
	}
	return sprintf(&Call{Args: []*value.Value{c.arg(2), v}, Pos: c.Pos})
}

func (c *Call) toInteger(v *value.Value) *value.Value {
	var n int64
	switch {
	case v.Is(value.Bool) && v.Truthy():
		n = 1
	case v.Is(value.Bool):
	case IsNumber(v):
		n = c.integer(v)
	default:
		text, radix := v.Text, 0
		if c.optional(2).Is(value.Int) {
			radix = int(c.arg(2).Int())
		}
		if radix == 16 {
			text = strings.Replace(strings.ToLower(text), "0x", "", 1)
		}
		var err error
		if n, err = strconv.ParseInt(text, radix, 64); err != nil || strings.Contains(text, "_") {
			c.failf("%s is not an integer", v.Describe())
		}
	}
	if c.optional(3).Truthy() {
		n = max(n, -n)
	}
	return value.NewInt(n, c.Pos)
}

// integer returns the whole part of a number, which must fit 64 bits.
func (c *Call) integer(v *value.Value) int64 {
	n := c.number(v)
	if n.Is(value.Float) && math.Abs(n.Float()) >= math.MaxInt64 {
		c.failf("%s is too large for an integer", v.Describe())
	}
	return Truncate(n)
}

// Truncate returns the whole part of a number.
func Truncate(n *value.Value) int64 {
	if n.Is(value.Int) {
		return n.Int()
	}
	return int64(n.Float())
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
	case v.Problem() != nil:
		panic(stop{result: value.NewUnknown(*v.Problem())})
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
	places := map[string]int{}
	for len(items) > 0 {
		pair := c.known(items[0]).Items
		items = items[1:]
		if len(pair) != 2 && len(items) > 0 {
			pair, items = []*value.Value{v.Items[len(v.Items)-len(items)-1], items[0]}, items[1:]
		}
		if len(pair) != 2 {
			c.failf("a key has no value")
		}
		if i, seen := places[pair[0].Identity()]; seen {
			entries[i].Value = pair[1]
			continue
		}
		places[pair[0].Identity()] = len(entries)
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
		text := strings.TrimSpace(v.Text)
		if n, err := strconv.ParseInt(text, 0, 64); err == nil {
			return v.As(value.Int, strconv.FormatInt(n, 10))
		}
		if f, err := strconv.ParseFloat(text, 64); err == nil && strings.ContainsAny(text, ".eE") && !strings.ContainsAny(text, "xX") {
			return v.As(value.Float, value.NewFloat(f, v.Pos).Text)
		}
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
		return quote(v.Text)
	case v.Is(value.Bool):
		return strconv.FormatBool(v.Truthy())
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

// quote writes a string as Puppet does, which leaves a backslash and what follows it alone.
func quote(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r == '\'' }) {
		return "'" + text + "'"
	}
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' }) {
		return "'" + strings.NewReplacer(`\\`, `\\`, `\'`, `\'`, "'", `\'`).Replace(text) + "'"
	}
	escapes := []string{"\t", `\t`, "\n", `\n`, "\r", `\r`, `"`, `\"`, "$", `\$`, `\`, `\\`}
	for control := range ' ' {
		escapes = append(escapes, string(control), fmt.Sprintf(`\u{%X}`, control))
	}
	return `"` + strings.NewReplacer(escapes...).Replace(text) + `"`
}
