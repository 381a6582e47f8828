package erb

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/nginxgen/nginxgen/internal/base/limit"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/function"
	"github.com/nginxgen/nginxgen/internal/puppet/ruby"
)

func repeat(c *call) *value.Value {
	c.fits(len(c.self.Text) * c.count(0))
	return c.newString(strings.Repeat(c.self.Text, c.count(0)))
}

func format(c *call) *value.Value {
	args := []*value.Value{c.self}
	for _, arg := range function.Wrap(c.arg(0)) {
		if function.IsNumber(arg) {
			arg = arg.As(arg.Kind, inspect(arg, c.pos))
		} else if arg.Kind > value.String {
			c.unsupported()
		}
		args = append(args, arg)
	}
	return c.puppet("sprintf", withWidths(c, args[0], args[1:])...)
}

var formatPatterns = sync.OnceValues(func() (directive, hugeWidth *regexp.Regexp) {
	return regexp.MustCompile(`%[-+ #\d.*]*.`), regexp.MustCompile(`\d{5}`)
})

// withWidths returns a format and its arguments, with the width of each %-*s written in.
func withWidths(c *call, format *value.Value, args []*value.Value) []*value.Value {
	var kept []*value.Value
	directive, hugeWidth := formatPatterns()
	text := directive.ReplaceAllStringFunc(format.Text, func(d string) string {
		c.spend(1, c.pos)
		if (d == "%*s" || d == "%-*s") && len(args) > 0 && args[0].Is(value.Int) && args[0].Int() > 0 {
			d, args = strings.Replace(d, "*", args[0].Text, 1), args[1:]
		}
		if hugeWidth.MatchString(d) {
			c.unsupported()
		}
		if d != "%%" && len(args) > 0 {
			kept, args = append(kept, args[0]), args[1:]
		}
		return d
	})
	return slices.Concat([]*value.Value{format.As(value.String, text)}, kept, args)
}

// span returns the bounds of [index] or [start, length] within a size, if it has any.
func span(c *call, size int) (from, to int, found bool) {
	start, length := c.arg(0, value.Int).Int(), int64(1)
	if start < 0 {
		start += int64(size)
	}
	if len(c.args) == 2 {
		length = min(c.arg(1, value.Int).Int(), int64(size))
	}
	found = start >= 0 && length >= 0 && (start < int64(size) || start == int64(size) && len(c.args) == 2)
	return int(start), int(min(start+length, int64(size))), found
}

func substring(c *call) *value.Value {
	switch wanted := c.arg(0); {
	case wanted.Is(value.String) && len(c.args) == 1:
		if !strings.Contains(c.self.Text, wanted.Text) {
			return nil
		}
		return c.newString(wanted.Text)
	case wanted.Is(value.Regexp):
		group := 0
		if len(c.args) == 2 {
			group = c.count(1)
		}
		c.match(wanted, c.self, c.pos)
		return function.Item(c.captures.List(), int64(group))
	}
	characters := []rune(c.self.Text)
	if from, to, found := span(c, len(characters)); found {
		return c.newString(string(characters[from:to]))
	}
	return nil
}

func trim(c *call) *value.Value {
	if len(c.args) == 0 {
		return c.puppet(c.name, c.self)
	}
	if c.name != "chomp" || c.text(0) == "" || c.text(0) == "\n" {
		c.unsupported()
	}
	return c.newString(strings.TrimSuffix(c.self.Text, c.text(0)))
}

func justify(c *call) *value.Value {
	filler, missing := " ", max(c.count(0)-c.length(c.self, c.pos), 0)
	if len(c.args) == 2 {
		filler = c.text(1)
	}
	c.fits(missing)
	if len(filler) != 1 {
		c.unsupported()
	}
	if c.name == "ljust" {
		return c.newString(c.self.Text + strings.Repeat(filler, missing))
	}
	return c.newString(strings.Repeat(filler, missing) + c.self.Text)
}

// patternOf returns a regex, or the one that matches just a string.
func patternOf(v *value.Value) string {
	if v.Is(value.Regexp) {
		return v.Text
	}
	return regexp.QuoteMeta(v.Text)
}

func split(c *call) *value.Value {
	const weightOfOne = 16
	c.fits(len(c.self.Text) * weightOfOne)
	if c.optional(0).Is(value.Regexp) {
		c.loseMatch()
	}
	onBlanks := len(c.args) == 0 || c.arg(0).Is(value.String) && c.text(0) == " "
	switch {
	case len(c.args) < 2 && onBlanks:
		return newStrings(strings.FieldsFunc(c.self.Text, func(r rune) bool { return strings.ContainsRune(" \t\n\v\f\r\x00", r) }), c.pos)
	case len(c.args) < 2:
		c.spend(len(c.arg(0).Text), c.pos)
		return c.puppet("split", c.self, c.newString(patternOf(c.arg(0, value.String, value.Regexp))))
	case onBlanks || c.text(0) == "" || c.arg(1, value.Int).Int() == 0:
		c.unsupported()
	case c.self.Text == "":
		return c.newArray(nil)
	}
	return newStrings(strings.SplitN(c.self.Text, c.text(0), int(c.arg(1).Int())), c.pos)
}

// pieces is lines and chars.
func pieces(c *call) *value.Value {
	const weightOfOne = 16
	c.fits(len(c.self.Text) * weightOfOne)
	if c.name == "chars" {
		return newStrings(strings.Split(c.self.Text, ""), c.pos)
	}
	return newStrings(slices.Collect(strings.Lines(c.self.Text)), c.pos)
}

func substitute(c *call) *value.Value {
	pattern, flags, most := patternOf(c.arg(0, value.String, value.Regexp)), "", 1
	if c.name == "gsub" {
		flags, most = "G", limit.Steps/stepsToCompile+1
	}
	defer c.loseMatch()
	if c.block == nil || len(c.args) == 2 {
		c.matches(pattern, c.self.Text, most, c.pos) // for its cost
		return c.puppet("regsubst", c.self, c.newString(pattern), c.arg(1, value.String), c.newString(flags))
	}
	result, from := c.newString(""), 0
	var text strings.Builder
	for _, m := range c.matches(pattern, c.self.Text, most, c.pos) {
		c.captures = function.Captures(&m, c.self)
		part := c.toString(c.yield(c.captures.Items[0]), c.pos)
		c.fits(text.Len() + len(part.Text))
		text.WriteString(c.self.Text[from:m.Start] + part.Text)
		result.Taint, from = result.Taint.With(part.Taint), m.End
	}
	result.Text = text.String() + c.self.Text[from:]
	return result
}

// translate is tr, without its ranges and negation.
func translate(c *call) *value.Value {
	from, to := []rune(c.text(0)), []rune(c.text(1))
	for _, set := range [][]rune{from, to} {
		if len(set) > 1 && (set[0] == '^' || slices.Contains(set, '\\') || slices.Contains(set[1:len(set)-1], '-')) {
			c.unsupported()
		}
	}
	replacements := map[rune]rune{}
	for i, r := range from {
		replacements[r] = -1
		if len(to) > 0 {
			replacements[r] = to[min(i, len(to)-1)]
		}
	}
	return c.newString(strings.Map(func(r rune) rune { return cmp.Or(replacements[r], r) }, c.self.Text))
}

func contains(c *call) *value.Value {
	test := map[string]func(s, part string) bool{"include?": strings.Contains, "start_with?": strings.HasPrefix, "end_with?": strings.HasSuffix}[c.name]
	for i := range max(len(c.args), 1) {
		if test(c.self.Text, c.text(i)) {
			return c.newBool(true)
		}
	}
	return c.newBool(false)
}

func matchOperator(c *call) *value.Value {
	subject, pattern := c.self, c.arg(0)
	if subject.Is(value.Regexp) {
		if c.name == "=~" && strings.Contains(subject.Text, "(?<") { // a named group would set a variable
			c.unsupported()
		}
		subject, pattern = pattern, subject
	}
	if !pattern.Is(value.Regexp) || !subject.Is(value.String) && !subject.Is(value.Null) {
		c.unsupported()
	}
	var m *ruby.Match
	if before := c.captures; subject.Is(value.String) {
		m = c.match(pattern, subject, c.pos)
		if c.name == "match?" {
			c.captures = before
		}
	} else if c.self.Is(value.Regexp) && c.name != "match?" {
		c.captures = nil
	}
	switch {
	case c.name != "=~":
		return c.newBool((m != nil) == (c.name == "match?"))
	case m == nil:
		return nil
	}
	return c.newInt(utf8.RuneCountInString(subject.Text[:m.Start]))
}
