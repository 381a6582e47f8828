package erb

import (
	"math"
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/function"
)

func compare(c *call) *value.Value {
	order := c.order(c.self, c.arg(0))
	if c.name == "<=>" {
		return c.newInt(order)
	}
	return c.newBool(order == 0 && len(c.name) == 2 || order < 0 && c.name[0] == '<' || order > 0 && c.name[0] == '>')
}

func arithmetic(c *call) *value.Value {
	a, b := c.self, c.arg(0, value.Int, value.Float)
	var result *value.Value
	if c.name != "**" {
		result = function.Arithmetic(c.name, a, b, c.pos)
	} else if power := math.Pow(a.Float(), b.Float()); a.Is(value.Int) && b.Is(value.Int) && b.Int() >= 0 && math.Abs(power) < 1<<53 {
		result = value.NewInt(int64(power), c.pos)
	}
	if result == nil {
		c.unsupported()
	}
	return result
}

func convertNumber(c *call) *value.Value {
	switch c.name {
	case "-@":
		return c.invoke(&callNode{at: c.at, name: "*"}, c.newInt(-1), []*value.Value{c.self})
	case "ceil":
		return c.puppet("ceiling", c.self)
	case "to_i":
		if c.self.Float() < 0 {
			return c.puppet("ceiling", c.self)
		}
		return c.puppet("floor", c.self)
	}
	return c.puppet(c.name, c.self)
}

// count is times and upto.
func count(c *call) *value.Value {
	from, to := int64(0), c.self.Int()-1
	if c.name == "upto" {
		from, to = c.self.Int(), c.arg(0, value.Int).Int()
	}
	numbers := c.integers(from, to, c.pos)
	if c.block == nil {
		return numbers
	}
	for _, n := range numbers.Items {
		c.yield(n)
	}
	return c.self
}

// leadingNumber is to_i and to_f, which read as much of a string as is a number.
func leadingNumber(c *call) *value.Value {
	pattern := `\A\s*[-+]?(0[dD])?\d+(_\d+)*`
	if c.name == "to_f" {
		pattern = `\A\s*[-+]?(\d+(_\d+)*(\.\d+(_\d+)*)?|\.\d+)([eE][-+]?\d+(_\d+)*)?`
	}
	digits := "0"
	for _, m := range c.matches(pattern, c.self.Text, 1, c.pos) {
		digits = strings.ReplaceAll(strings.TrimSpace(*m.Groups[0]), "_", "")
	}
	if n, err := strconv.ParseInt(digits, 10, 64); err == nil && c.name == "to_i" {
		return value.NewInt(n, c.pos)
	}
	f, err := strconv.ParseFloat(digits, 64)
	if err != nil || c.name == "to_i" {
		c.unsupported()
	}
	return value.NewFloat(f, c.pos)
}
