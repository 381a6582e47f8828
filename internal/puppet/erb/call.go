package erb

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/limit"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/function"
	"github.com/nginxgen/nginxgen/internal/puppet/ruby"
	"github.com/nginxgen/nginxgen/source"
)

// A call is one use of a method. Its accessors stop the template if an argument is
// missing or of the wrong kind.
type call struct {
	*interpreter
	*callNode
	self *value.Value
	args []*value.Value
}

func (in *interpreter) call(x *callNode) *value.Value {
	receiver, _ := x.receiver.(*callNode)
	span, onRange := x.receiver.(*rangeNode)
	switch {
	case x.receiver == nil:
		return in.function(&call{in, x, nil, in.evalAll(x.args)})
	case receiver != nil && receiver.receiver == nil && receiver.name == "scope":
		return in.borrow(in.askScope(&call{in, x, nil, in.evalAll(x.args)}))
	case onRange && goesThrough(x.name):
		from, to := in.bounds(span)
		return in.enumerate(x, in.integers(from, to, x.pos))
	case receiver != nil && receiver.enumerates:
		return in.enumerate(x, in.eval(receiver))
	}
	self := in.eval(x.receiver)
	if self.Is(value.Null) && x.ifNotNil {
		return self
	}
	if x.name == "[]" && len(x.args) == 1 {
		if span, isRange := x.args[0].(*rangeNode); isRange {
			return in.invoke(x, self, in.startAndLength(span, self))
		}
	}
	return in.invoke(x, self, in.evalAll(x.args))
}

// enumerate runs a method on an array that stands in for a range or an enumerator.
func (in *interpreter) enumerate(x *callNode, list *value.Value) *value.Value {
	result := in.invoke(x, list, in.evalAll(x.args))
	if result == list && x.block != nil {
		return &value.Value{Kind: value.Default} // Ruby gives something else, which nothing may read
	}
	return result
}

func (in *interpreter) integers(from, to int64, pos source.Pos) *value.Value {
	in.spend(int(min(max(float64(to)-float64(from), 0), limit.Steps+1)), pos)
	var items []*value.Value
	for n := from; n <= to && n >= from; n++ {
		items = append(items, value.NewInt(n, pos))
	}
	return value.NewArray(items, pos)
}

// startAndLength returns the two arguments that self[from..to] stands for.
func (in *interpreter) startAndLength(x *rangeNode, self *value.Value) []*value.Value {
	from, to := in.bounds(&rangeNode{x.at, x.from, x.to, false})
	size, first := int64(in.length(self, x.pos)), from
	if first < 0 {
		first += size
	}
	to = min(to, size)
	if to < 0 {
		to += size
	}
	if !x.exclusive {
		to++
	}
	return []*value.Value{value.NewInt(from, x.pos), value.NewInt(max(to-first, 0), x.pos)}
}

func (in *interpreter) invoke(x *callNode, self *value.Value, args []*value.Value) *value.Value {
	c := &call{in, x, self, args}
	m, found := in.methodOf(self, x.name)
	if !found || len(args) > m.arity || x.block != nil && m.traits&yields == 0 || x.block == nil && m.traits&yields != 0 && needsBlock(x) {
		c.unsupported()
	}
	if m.traits&yields != 0 {
		in.spend((len(self.Items)+len(self.Entries))/itemsPerStep, x.pos)
	}
	var taint *value.Taint
	if m.traits&readsAll != 0 {
		taint = in.readAll(value.NewArray(append(slices.Clip(args), self), x.pos), x.pos)
	}
	result := m.run(c)
	if in.jump != nil && x.block != nil { // a break
		result, in.jump = in.jump.value, nil
	}
	in.refuseReplaced(self, x.pos) // by the block
	if result == nil {
		return nil
	}
	if m.traits&picks != 0 && len(args) > 0 && self.Is(value.Array) { // it may be a slice
		in.spend(len(result.Items)/glancesPerStep, x.pos)
	} else if result != self && m.traits&(picks|grows) == 0 {
		in.spend((len(result.Items)+len(result.Entries))/itemsPerStep+len(result.Text)/bytesPerStep, x.pos)
	}
	if m.traits&makesText != 0 {
		result = function.Tainted(result, taint)
	}
	if m.traits&changesSelf != 0 {
		in.replace(x, self, result)
	}
	return result
}

// needsBlock reports whether a method that may take a block gives an enumerator without one.
func needsBlock(x *callNode) bool {
	return !x.enumerates && !slices.Contains([]string{"sub", "gsub", "keys", "values", "count", "any?", "all?", "none?", "sort", "inject", "reduce"}, x.name)
}

// readAll charges for going through v, and returns its taint. No part may be unknown.
func (in *interpreter) readAll(v *value.Value, pos source.Pos) *value.Taint {
	in.spend(v.Weight()/weightPerStep, pos)
	v.Find(func(part *value.Value) bool {
		switch {
		case part.Is(value.Unknown):
			panic(stop{part})
		case in.replaced[part]:
			changedElsewhere(pos)
		case part.IsSensitive():
			beyond(pos, "this on a Sensitive; unwrap it first")
		case part.Is(value.Default):
			beyond(pos, "this on %s", className(part))
		}
		return false
	})
	return v.Taints()
}

// replace gives the receiver of x the value that Ruby would have changed it to.
func (in *interpreter) replace(x *callNode, old, changed *value.Value) {
	target := x.receiver
	for { // a << b << c changes a twice
		inner, ok := target.(*callNode)
		if !ok || inner.name != "<<" {
			break
		}
		target = inner.receiver
	}
	if inner, ok := target.(*callNode); target == nil || ok && inner.name != "[]" {
		beyond(x.pos, "%s on anything but a variable", x.name)
	}
	if in.isFixed(old, x.pos) {
		beyond(x.pos, "%s on a value that is frozen, or that Puppet may use again; dup it first", x.name)
	}
	if in.eval(target) != old {
		changedElsewhere(x.pos)
	}
	in.assign(target, changed)
	in.replaced[old] = true
}

// borrow notes that no part of v may change, and returns it.
func (in *interpreter) borrow(v *value.Value) *value.Value {
	in.borrowed = append(in.borrowed, v)
	return v
}

// isFixed reports whether v is frozen, or is a part of a value of Puppet's.
func (in *interpreter) isFixed(v *value.Value, pos source.Pos) bool {
	for _, whole := range in.borrowed {
		if whole != nil && !in.fixed[whole] {
			in.spend(whole.Weight()/weightPerStep, pos)
			whole.Find(func(part *value.Value) bool { in.fixed[part] = true; return false })
		}
	}
	in.borrowed = nil
	return in.fixed[v]
}

func (c *call) unsupported() {
	if problem := c.self.Problem(); problem != nil && c.self.Is(value.Null) {
		panic(stop{value.NewUnknown(*problem)})
	}
	if c.self == nil {
		beyond(c.pos, "the function %s", c.name)
	}
	beyond(c.pos, "%s on %s in this way", c.name, className(c.self))
}

// optional returns argument i, or nil if there are fewer.
func (c *call) optional(i int) *value.Value {
	if i >= len(c.args) {
		return nil
	}
	return c.args[i]
}

// arg returns argument i, which must be of one of the kinds if any are given.
func (c *call) arg(i int, kinds ...value.Kind) *value.Value {
	v := c.optional(i)
	if v == nil || len(kinds) > 0 && (!slices.Contains(kinds, v.Kind) || v.IsSensitive()) {
		c.unsupported()
	}
	return v
}

func (c *call) text(i int) string { return c.arg(i, value.String).Text }

// count returns argument i, which must be an integer that is not negative.
func (c *call) count(i int) int {
	n := c.arg(i, value.Int).Int()
	if n < 0 {
		c.unsupported()
	}
	return int(min(n, math.MaxInt32))
}

// fits stops a method that is about to make a value of the given weight.
func (c *call) fits(weight int) {
	if weight > limit.Expansion {
		pastLimit(c.pos, "%v", function.ErrTooLarge)
	}
}

func (c *call) newString(text string) *value.Value         { return value.NewString(text, c.pos) }
func (c *call) newBool(truth bool) *value.Value            { return value.NewBool(truth, c.pos) }
func (c *call) newInt(n int) *value.Value                  { return value.NewInt(int64(n), c.pos) }
func (c *call) newArray(items []*value.Value) *value.Value { return value.NewArray(items, c.pos) }

// yield runs the block. After a break it does nothing, so a method needs no test for one.
func (c *call) yield(args ...*value.Value) *value.Value {
	if c.block == nil || len(args) > 1 && c.block.locals["&"] { // &:name would pass on the others
		c.unsupported()
	}
	if c.jump != nil {
		return c.jump.value
	}
	outer := c.frame
	if c.block.locals != nil {
		c.frame = &frame{locals: c.block.locals, outer: outer}
	}
	if len(c.block.parameters) > 1 && len(args) == 1 {
		c.refuseReplaced(args[0], c.pos)
		args = function.Wrap(args[0])
	}
	c.assign(&arrayNode{c.at, c.block.parameters}, c.newArray(args))
	result := c.eval(c.block.body)
	c.frame = outer
	if c.jump != nil && c.jump.keyword == "next" {
		result, c.jump = c.jump.value, nil
	}
	return result
}

// puppet runs a function of the Puppet language that does just what the method does.
func (c *call) puppet(name string, args ...*value.Value) *value.Value {
	result, err := function.Lookup(name).Run(&function.Call{Args: args, Pos: c.pos})
	if errors.Is(err, function.ErrTooLarge) || errors.Is(err, ruby.ErrSlow) {
		pastLimit(c.pos, "%v", err)
	} else if err != nil {
		c.unsupported()
	}
	return result
}

// function runs a method that has no receiver.
func (in *interpreter) function(c *call) *value.Value {
	switch {
	case c.block != nil:
	case c.name == "has_variable?":
		return in.askScope(c)
	case (c.name == "sprintf" || c.name == "format") && len(c.args) > 0:
		return in.invoke(&callNode{at: c.at, name: "%"}, c.arg(0, value.String), []*value.Value{c.newArray(c.args[1:])})
	case len(c.args) != 1:
	case c.name == "Array" && c.arg(0).IsScalar():
		return c.newArray(c.args)
	case c.name == "Array":
		return in.invoke(&callNode{at: c.at, name: "to_a"}, c.arg(0), nil)
	case c.name == "String":
		return in.toString(c.arg(0), c.pos)
	case c.name == "Integer":
		if n, err := strconv.ParseInt(c.arg(0, value.Int, value.String).Text, 0, 64); err == nil {
			return c.arg(0).As(value.Int, strconv.FormatInt(n, 10))
		}
	}
	c.unsupported()
	return nil
}

// handOver returns the items of argument i, for a function of the Puppet language.
func (c *call) handOver(i int) []*value.Value {
	list := c.arg(i, value.Array)
	c.spend(list.Weight()/weightPerStep, c.pos)
	if odd := list.Find(func(part *value.Value) bool {
		c.refuseReplaced(part, c.pos)
		return part.Kind > value.Regexp
	}); odd != nil {
		beyond(c.pos, "a function of Puppet's on %s", className(odd))
	}
	return list.Items
}

// askScope runs a method of scope.
func (in *interpreter) askScope(c *call) *value.Value {
	in.spend(len(c.optional(0).String())/bytesPerStep, c.pos)
	switch name, isFunction := strings.CutPrefix(c.name, "function_"); {
	case c.block != nil:
	case (c.name == "[]" || c.name == "lookupvar") && len(c.args) == 1:
		v, _ := in.scope.Variable(c.text(0), c.pos)
		return v
	case c.name == "has_variable?" && c.receiver == nil || c.name == "exist?" || c.name == "include?":
		v, isSet := in.scope.Variable(c.text(0), c.pos)
		if v.Is(value.Unknown) && (!isSet || c.name != "exist?") {
			return v
		}
		return c.newBool(isSet && (c.name == "exist?" || !v.Is(value.Null)))
	case c.name == "call_function":
		clear(in.growing) // what it returns may share the entries of an argument
		return in.scope.Call(c.text(0), c.handOver(1), c.pos)
	case isFunction:
		clear(in.growing)
		return in.scope.Call(name, c.handOver(0), c.pos)
	}
	beyond(c.pos, "scope.%s", c.name)
	return nil
}
