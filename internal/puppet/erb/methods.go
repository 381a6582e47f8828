package erb

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/nginxgen/nginxgen/internal/base/value"
)

// A method is one row of the table below.
type method struct {
	// classes has a letter for each class: String, Array, Hash, Integer, Float, Regexp,
	// NilClass, and O for any other. A * is all of them.
	classes string
	names   string
	// arity is the most arguments that it takes.
	arity  int
	traits trait
	run    func(*call) *value.Value
}

type trait uint8

const (
	// yields takes a block.
	yields trait = 1 << iota
	// readsAll goes all through its receiver and arguments, so none may be unknown.
	readsAll
	// makesText gives new text, which is as secret as what it was made from.
	makesText
	// picks gives a part of its receiver, which costs nothing to make.
	picks
	// changesSelf returns what Ruby turns the receiver into.
	changesSelf
	// grows adds to its receiver, and charges only for that.
	grows

	opaque = readsAll | makesText
)

// methodTable lists every method of the subset. The first row that fits counts.
func methodTable() []method {
	return []method{
		{"*", "nil?", 0, 0, func(c *call) *value.Value { return c.newBool(c.self.Is(value.Null)) }},
		{"*", "!", 0, 0, func(c *call) *value.Value { return c.newBool(!c.self.Truthy()) }},
		{"*", "==", 1, readsAll, func(c *call) *value.Value { return c.newBool(equal(c.self, c.arg(0))) }},
		{"*", "!=", 1, readsAll, func(c *call) *value.Value { return c.newBool(!equal(c.self, c.arg(0))) }},
		{"*", "eql?", 1, readsAll, func(c *call) *value.Value { return c.newBool(value.Equal(c.self, c.arg(0))) }},
		{"*", "===", 1, 0, func(c *call) *value.Value { return c.newBool(c.caseEqual(c.self, c.arg(0), c.pos)) }},
		{"*", "is_a? kind_of?", 1, 0, func(c *call) *value.Value { return c.newBool(isInstance(c.self, c.arg(0, value.Type), c.pos)) }},
		{"*", "class", 0, 0, classOf},
		{"*", "respond_to?", 1, 0, respondsTo},
		{"*", "to_s", 0, 0, func(c *call) *value.Value { return c.toString(c.self, c.pos) }},
		{"*", "inspect", 0, opaque, func(c *call) *value.Value { return c.newString(inspect(c.self, c.pos)) }},
		{"*", "dup clone", 0, 0, duplicate},
		{"*", "freeze", 0, 0, func(c *call) *value.Value { return c.borrow(c.self) }},
		{"SIF", "< <= > >=", 1, readsAll, compare},
		{"SIFA", "<=>", 1, readsAll, compare},

		{"IF", "+ - * / % **", 1, opaque, arithmetic},
		{"IF", "-@ abs round floor ceil to_i", 0, opaque, convertNumber},
		{"IF", "to_f", 0, opaque, func(c *call) *value.Value { return value.NewFloat(c.self.Float(), c.pos) }},
		{"IF", "zero?", 0, 0, func(c *call) *value.Value { return c.newBool(c.self.Float() == 0) }},
		{"I", "even? odd?", 0, 0, func(c *call) *value.Value { return c.newBool((c.self.Int()%2 == 0) == (c.name == "even?")) }},
		{"I", "times", 0, yields, count},
		{"I", "upto", 1, yields, count},

		{"SAH", "size length", 0, 0, func(c *call) *value.Value { return c.newInt(c.length(c.self, c.pos)) }},
		{"SAH", "empty?", 0, 0, func(c *call) *value.Value {
			return c.newBool(len(c.self.Text)+len(c.self.Items)+len(c.self.Entries) == 0)
		}},
		{"S", "+", 1, grows, appendText},
		{"S", "<< concat", 1, grows | changesSelf, appendText},
		{"S", "*", 1, opaque, repeat},
		{"S", "%", 1, opaque, format},
		{"S", "[] slice", 2, opaque, substring},
		{"S", "upcase downcase capitalize reverse", 0, opaque, func(c *call) *value.Value { return c.puppet(c.name, c.self) }},
		{"S", "strip lstrip rstrip chomp", 1, opaque, trim},
		{"S", "ljust rjust", 2, opaque, justify},
		{"S", "split", 2, opaque, split},
		{"S", "lines chars", 0, opaque, pieces},
		{"S", "sub gsub", 2, opaque | yields, substitute},
		{"S", "tr", 2, opaque, translate},
		{"S", "include?", 1, readsAll, contains},
		{"S", "start_with? end_with?", 9, readsAll, contains},
		{"SRN", "=~ !~", 1, readsAll, matchOperator},
		{"SR", "match?", 1, readsAll, matchOperator},
		{"SN", "to_i to_f", 0, opaque, leadingNumber},
		{"S", "to_sym", 0, opaque, func(c *call) *value.Value { return symbol(c.self.Text, c.pos) }},

		{"A", "[] slice", 2, picks, element},
		{"A", "first last take drop", 1, picks, ends},
		{"A", "join", 1, opaque, join},
		{"A", "include? member?", 1, readsAll, func(c *call) *value.Value { return c.newBool(position(c) != nil) }},
		{"A", "index", 1, readsAll, position},
		{"A", "+", 1, grows, appendItems},
		{"A", "concat", 1, grows | changesSelf, appendItems},
		{"A", "<< push", 9, grows | changesSelf, appendItems},
		{"A", "- | &", 1, readsAll, setOperation},
		{"A", "uniq", 0, readsAll, func(c *call) *value.Value { return c.newArray(value.Unique(c.self.Items)) }},
		{"A", "flatten", 0, readsAll, func(c *call) *value.Value { return c.newArray(value.Flatten(c.self.Items)) }},
		{"A", "compact", 0, readsAll, func(c *call) *value.Value { return c.puppet("delete_undef_values", c.self) }},
		{"A", "reverse", 0, readsAll, func(c *call) *value.Value { return c.puppet("reverse", c.self) }},
		{"A", "min max", 0, readsAll, extreme},

		{"H", "[]", 1, picks, func(c *call) *value.Value { return c.get(c.self, 0) }},
		{"H", "[]=", 2, grows | changesSelf, store},
		{"H", "merge", 1, 0, func(c *call) *value.Value { return merged(c, c.arg(0, value.Hash)) }},
		{"H", "fetch", 2, picks, fetch},
		{"H", "key? has_key? include? member?", 1, 0, func(c *call) *value.Value { return c.newBool(c.get(c.self, 0) != nil) }},
		{"H", "keys values each_key each_value", 0, yields, column},
		{"AH", "dig", 9, picks, dig},
		{"AHN", "to_a", 0, 0, toArray},
		{"AH", "to_h", 0, 0, func(c *call) *value.Value { return toHash(c, items(c.self)) }},
		{"AH", "each", 0, yields, each},
		{"H", "each_pair", 0, yields, each},
		{"AH", "each_with_index", 1, yields, eachWithIndex},
		{"AH", "map collect flat_map", 0, yields, collect},
		{"AH", "select filter reject find detect count any? all? none?", 0, yields, filter},
		{"AH", "sort sort_by", 0, yields, sorted},
		{"AH", "inject reduce", 1, yields, inject},
	}
}

var methods = sync.OnceValue(func() map[string][]method {
	byName := map[string][]method{}
	for _, m := range methodTable() {
		for name := range strings.FieldsSeq(m.names) {
			byName[name] = append(byName[name], m)
		}
	}
	return byName
})

// MethodNames returns every method of the subset that has a word for a name, sorted.
func MethodNames() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(methods())), func(name string) bool { return wordAt(name) == "" })
}

func (in *interpreter) methodOf(self *value.Value, name string) (method, bool) {
	if self.IsSensitive() && name == "unwrap" {
		return method{run: func(c *call) *value.Value { return c.puppet("unwrap", c.self) }}, true
	}
	letter := "O"
	if class := className(self); slices.Contains([]string{"String", "Array", "Hash", "Integer", "Float", "Regexp", "NilClass"}, class) {
		letter = class[:1]
	}
	for _, m := range in.methods[name] {
		if m.classes == "*" || strings.Contains(m.classes, letter) {
			return m, true
		}
	}
	return method{}, false
}

// respondsTo answers only where the subset lacks a method for just the classes that Ruby does.
func respondsTo(c *call) *value.Value {
	name := c.toString(c.arg(0), c.pos).Text
	_, found := c.methodOf(c.self, name)
	if !found && !slices.Contains([]string{"each", "join", "keys", "unwrap"}, name) || c.self.Kind > value.Hash {
		c.unsupported()
	}
	return c.newBool(found)
}
