package erb

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/function"
	"github.com/nginxgen/nginxgen/internal/puppet/ruby"
	"github.com/nginxgen/nginxgen/source"
)

// This file holds what Ruby does with a value of any class. A symbol and a class are
// each a value.Type, with a text that no type of Puppet's has.

func symbol(name string, pos source.Pos) *value.Value {
	return &value.Value{Kind: value.Type, Text: ":" + name, Pos: pos}
}

func isSymbol(v *value.Value) bool { return v.Is(value.Type) && strings.HasPrefix(v.Text, ":") }

const classPrefix = "the class "

func class(name string, pos source.Pos) *value.Value {
	if name == "Fixnum" {
		name = "Integer"
	}
	return &value.Value{Kind: value.Type, Text: classPrefix + name, Pos: pos}
}

func classOf(c *call) *value.Value {
	if c.self.Kind > value.Regexp && !isSymbol(c.self) {
		c.unsupported()
	}
	return class(className(c.self), c.pos)
}

func className(v *value.Value) string {
	switch {
	case v.IsSensitive():
		return "Puppet::Pops::Types::PSensitiveType::Sensitive"
	case v.Is(value.Null):
		return "NilClass"
	case v.Is(value.Bool) && v.Truthy():
		return "TrueClass"
	case v.Is(value.Bool):
		return "FalseClass"
	case isSymbol(v):
		return "Symbol"
	case v.Is(value.Type):
		return v.Text
	case v.Is(value.Default):
		return "default, a range or an enumerator"
	}
	return v.Kind.String()
}

func isInstance(v, class *value.Value, pos source.Pos) bool {
	name, isClass := strings.CutPrefix(class.Text, classPrefix)
	if !isClass || v.Is(value.Default) {
		beyond(pos, "a test of %s for %s", className(v), class.Text)
	}
	switch name {
	case "Numeric":
		return className(v) == "Integer" || className(v) == "Float"
	case "Enumerable":
		return v.Is(value.Array) || v.Is(value.Hash)
	case "Array", "Hash", "String", "Integer", "Float", "Symbol", "Regexp", "NilClass", "TrueClass", "FalseClass", "Puppet::Pops::Types::PSensitiveType::Sensitive":
		return className(v) == name
	}
	beyond(pos, "a test for %s", class.Text)
	return false
}

// equal is ==.
func equal(a, b *value.Value) bool {
	switch {
	case function.IsNumber(a) && function.IsNumber(b):
		return function.CompareNumbers(a, b) == 0
	case a.Is(value.Array) && b.Is(value.Array):
		return slices.EqualFunc(a.Items, b.Items, equal)
	case a.Is(value.Hash) && b.Is(value.Hash):
		return slices.EqualFunc(value.SortedByKey(a.Entries), value.SortedByKey(b.Entries), func(x, y value.Entry) bool {
			return value.Equal(x.Key, y.Key) && equal(x.Value, y.Value)
		})
	}
	return value.Equal(a, b)
}

// caseEqual is ===.
func (in *interpreter) caseEqual(pattern, v *value.Value, pos source.Pos) bool {
	switch {
	case pattern.Is(value.Regexp) && (className(v) == "String" || isSymbol(v)):
		return in.match(pattern, in.toString(v, pos), pos) != nil
	case pattern.Is(value.Regexp):
		in.captures = nil
		return false
	case pattern.Is(value.Type) && !isSymbol(pattern):
		return isInstance(v, pattern, pos)
	}
	in.readAll(value.NewArray([]*value.Value{pattern, v}, pos), pos)
	return equal(pattern, v)
}

// match returns the first match of a regex, or nil, and sets $1 and its kin.
func (in *interpreter) match(pattern, subject *value.Value, pos source.Pos) *ruby.Match {
	matches := in.matches(pattern.Text, subject.Text, 1, pos)
	in.captures = nil
	if len(matches) == 0 {
		return nil
	}
	in.captures = function.Captures(&matches[0], subject)
	return &matches[0]
}

// loseMatch makes $1 and its kin unknown, after a method that sets them in Ruby.
func (in *interpreter) loseMatch() { in.captures = &value.Value{Kind: value.Unknown} }

// stepsToCompile is the cost of a regex, and of each match of it.
const stepsToCompile = 20

func (in *interpreter) matches(pattern, subject string, most int, pos source.Pos) []ruby.Match {
	in.spend(stepsToCompile+len(pattern)+len(subject)/bytesPerStep, pos)
	var matches []ruby.Match
	re, err := ruby.Compile(pattern)
	if err == nil {
		matches, err = re.FindAll(subject, most)
	}
	if errors.Is(err, ruby.ErrSlow) {
		pastLimit(pos, "%v", err)
	} else if err != nil {
		beyond(pos, "this regex")
	}
	in.spend(len(matches)*stepsToCompile, pos)
	return matches
}

// order is <=>, where Ruby can compare the two.
func (c *call) order(a, b *value.Value) int {
	switch {
	case function.IsNumber(a) && function.IsNumber(b):
		return function.CompareNumbers(a, b)
	case a.Is(value.String) && b.Is(value.String):
		return strings.Compare(a.Text, b.Text)
	case a.Is(value.Array) && b.Is(value.Array):
		return slices.CompareFunc(a.Items, b.Items, c.order)
	case !equal(a, b):
		beyond(c.pos, "a comparison of %s with %s", className(a), className(b))
	}
	return 0
}

// toString is to_s.
func (in *interpreter) toString(v *value.Value, pos source.Pos) *value.Value {
	switch {
	case v.IsSensitive():
		return function.Redacted(pos)
	case v.Is(value.String):
		return v
	case v.Is(value.Null):
		return v.As(value.String, "")
	case isSymbol(v):
		return v.As(value.String, v.Text[1:])
	}
	taint := in.readAll(v, pos)
	return function.Tainted(value.NewString(inspect(v, pos), pos), taint)
}

func inspect(v *value.Value, pos source.Pos) string {
	return v.Map(func(part *value.Value) *value.Value {
		switch {
		case part.Is(value.Int):
			return value.NewInt(part.Int(), pos)
		case part.Is(value.Float):
			return value.NewFloat(part.Float(), pos)
		case part.Is(value.String) && (strings.Contains(part.Text, "#") || strings.ContainsFunc(part.Text, escapesOddly)):
			beyond(pos, "inspect on a string with special characters")
		case isSymbol(part) && (part.Text == ":" || symbolAt(part.Text[1:]) != part.Text[1:]):
			beyond(pos, "inspect on a symbol with special characters")
		case part.Kind > value.Hash && !isSymbol(part):
			beyond(pos, "to_s on %s", className(part))
		}
		return part
	}).Inspect()
}

// escapesOddly reports whether Ruby and Go may spell a character differently in quotes.
func escapesOddly(r rune) bool { return r > '~' || r < ' ' && r != '\n' && r != '\t' }

func (in *interpreter) length(v *value.Value, pos source.Pos) int {
	in.spend(len(v.Entries)/itemsPerStep+len(v.Text)/weightPerStep, pos)
	if v.Is(value.Hash) {
		return len(items(v))
	}
	return utf8.RuneCountInString(v.Text) + len(v.Items)
}

// items returns the items of an array, or the pairs of a hash.
func items(v *value.Value) []*value.Value {
	if !v.Is(value.Hash) {
		return v.Items
	}
	pairs := make([][]*value.Value, len(v.Entries))
	for i, e := range v.Entries {
		pairs[i] = []*value.Value{e.Key, e.Value}
	}
	return (&function.Call{}).Items(distinct(pairs, v.Pos))
}

// hashOf is distinct for keys that have not been checked or charged for.
func (in *interpreter) hashOf(pairs [][]*value.Value, pos source.Pos) *value.Value {
	for _, pair := range pairs {
		key := function.Item(pair, 0)
		in.spend(1+len(key.String())/bytesPerStep, pos)
		in.readAll(key, pos)
	}
	return distinct(pairs, pos)
}

// distinct returns a hash of pairs. A repeated key keeps its first place and its last value.
func distinct(pairs [][]*value.Value, pos source.Pos) *value.Value {
	var entries []value.Entry
	places := map[string]int{}
	for _, pair := range pairs {
		if len(pair) != 2 || pair[0].Is(value.Array) || pair[0].Is(value.Hash) {
			beyond(pos, "this as a key and its value")
		}
		if i, seen := places[pair[0].Identity()]; seen {
			entries[i].Value = pair[1]
		} else {
			places[pair[0].Identity()], entries = len(entries), append(entries, value.Entry{Key: pair[0], Value: pair[1]})
		}
	}
	return value.NewHash(entries, pos)
}

func newStrings(texts []string, pos source.Pos) *value.Value {
	list := make([]*value.Value, len(texts))
	for i, text := range texts {
		list[i] = value.NewString(text, pos)
	}
	return value.NewArray(list, pos)
}
