package erb

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/limit"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/function"
	"github.com/nginxgen/nginxgen/source"
)

// Each of these is the work that counts as one step.
const itemsPerStep, bytesPerStep, glancesPerStep, weightPerStep = 2, 32, 64, 256

type interpreter struct {
	scope   Scope
	out     *value.Output
	methods map[string][]method
	// frame holds the variables of the block being run, and top those of the template.
	frame, top *frame
	depth      int
	// captures are $1, $2, … of the last match.
	captures *value.Value
	// jump is a next or break that is on its way out.
	jump *jump
	// replaced holds what Ruby would have changed in place. Values cannot change, so
	// the variable gets a new one, and any other use of the old one is refused.
	replaced map[*value.Value]bool
	growing  map[*value.Value]*growth
	// fixed holds what may not be replaced. The parts of borrowed join it when it is needed.
	fixed    map[*value.Value]bool
	borrowed []*value.Value
}

type frame struct {
	variables map[string]*value.Value
	// locals are the variables that belong to the frame, whether or not they are set yet.
	locals map[string]bool
	outer  *frame
}

func (f *frame) set(name string, v *value.Value) {
	if f.variables == nil {
		f.variables = map[string]*value.Value{}
	}
	f.variables[name] = v
}

// holder returns the frame that a variable belongs to.
func (f *frame) holder(name string) *frame {
	for f.outer != nil && !f.locals[name] {
		f = f.outer
	}
	return f
}

type jump struct {
	keyword string
	value   *value.Value
	pos     source.Pos
}

func (in *interpreter) spend(steps int, pos source.Pos) {
	if exhausted := in.scope.Spend(steps, pos); exhausted != nil {
		panic(stop{exhausted})
	}
}

// eval returns the value of x, which is neither nil nor unknown.
func (in *interpreter) eval(x node) *value.Value {
	if x == nil {
		return &value.Value{}
	}
	if in.jump != nil {
		beyond(in.jump.pos, "%s within an expression", in.jump.keyword)
	}
	in.depth++
	if in.depth > limit.RubyChain {
		pastLimit(x.position(), "a chain of operators is longer than the limit of %d", limit.RubyChain)
	}
	in.spend(1, x.position())
	v := cmp.Or(in.dispatch(x), &value.Value{Pos: x.position()})
	in.depth--
	switch {
	case v.Is(value.Unknown):
		panic(stop{v})
	case in.replaced[v]:
		changedElsewhere(x.position())
	case v.IsSensitive() && !v.Is(value.String):
		beyond(x.position(), "a Sensitive that holds no string")
	case v.Weight() > limit.Expansion:
		pastLimit(x.position(), "%v", function.ErrTooLarge)
	case v.Height() > limit.Nesting:
		pastLimit(x.position(), "data nests deeper than the limit of %d levels", limit.Nesting)
	}
	return v
}

func (in *interpreter) refuseReplaced(v *value.Value, pos source.Pos) {
	if in.replaced[v] {
		changedElsewhere(pos)
	}
}

func changedElsewhere(pos source.Pos) {
	beyond(pos, "the use of a value that was changed under another name")
}

func (in *interpreter) dispatch(x node) *value.Value {
	switch x := x.(type) {
	case *textNode:
		in.reserve(len(x.text), x.pos)
		in.out.WriteLines(x.text, x.pos)
	case *printNode:
		if v := in.eval(x.x); in.jump == nil {
			v = in.toString(v, x.pos)
			in.reserve(len(v.Text), x.pos)
			in.out.Write(v, x.pos)
		}
	case *literalNode:
		return new(*x.value) // each is an object of its own, as in Ruby
	case *stringNode:
		return in.interpolate(x)
	case *variableNode:
		return in.variable(x)
	case *arrayNode:
		return value.NewArray(in.evalAll(x.items), x.pos)
	case *hashNode:
		hash := in.hashOf(slices.Collect(slices.Chunk(in.evalAll(x.items), 2)), x.pos)
		if 2*len(hash.Entries) < len(x.items) { // its place depends on the version of Ruby
			beyond(x.pos, "a hash that repeats a key")
		}
		return hash
	case *rangeNode:
		beyond(x.pos, "a range here")
	case *callNode:
		return in.call(x)
	case *assignNode:
		return in.assignment(x)
	case *logicNode:
		if a := in.eval(x.a); a.Truthy() == x.isOr {
			return a
		}
		return in.eval(x.b)
	case *definedNode:
		return in.defined(x)
	case *sequenceNode:
		return in.sequence(x)
	case *ifNode:
		if in.eval(x.test).Truthy() {
			return in.eval(x.then)
		}
		return in.eval(x.otherwise)
	case *caseNode:
		return in.choose(x)
	case *jumpNode:
		in.jump = &jump{x.keyword, in.eval(x.value), x.pos}
	}
	return nil
}

// reserve charges for text that is about to be written.
func (in *interpreter) reserve(size int, pos source.Pos) {
	in.spend(size/bytesPerStep, pos)
	if in.out.Len()+size > limit.Expansion {
		pastLimit(pos, "%v", function.ErrTooLarge)
	}
}

func (in *interpreter) evalAll(list []node) []*value.Value {
	values := make([]*value.Value, len(list))
	for i, x := range list {
		values[i] = in.eval(x)
	}
	return values
}

func (in *interpreter) sequence(x *sequenceNode) (result *value.Value) {
	for _, statement := range x.statements {
		result = in.eval(statement)
		if in.jump != nil {
			break
		}
	}
	return result
}

func (in *interpreter) interpolate(x *stringNode) *value.Value {
	result := value.NewString("", x.pos)
	var text strings.Builder
	for _, part := range x.parts {
		v := in.toString(in.eval(part), x.pos)
		in.reserve(text.Len()+len(v.Text), x.pos)
		text.WriteString(v.Text)
		result.Taint = result.Taint.With(v.Taint)
	}
	result.Text = text.String()
	if x.flags != "" {
		result.Kind = value.Regexp
	}
	if len(x.flags) > 1 {
		result.Text = "(?" + x.flags[1:] + ")" + result.Text
	}
	return result
}

func (in *interpreter) variable(x *variableNode) *value.Value {
	if v := in.frame.holder(x.name).variables[x.name]; v != nil {
		return v
	}
	switch x.name[0] {
	case '@':
		v, _ := in.scope.Variable(x.name[1:], x.pos)
		return in.borrow(v)
	case '$':
		n, err := strconv.Atoi(x.name[1:])
		if err != nil || n == 0 {
			beyond(x.pos, "the global variable %s", x.name)
		}
		if in.captures.Is(value.Unknown) {
			beyond(x.pos, "%s after sub, gsub or split", x.name)
		}
		return function.Item(in.captures.List(), int64(n))
	}
	return nil // its assignment was passed over
}

func (in *interpreter) defined(x *definedNode) *value.Value {
	name, ok := x.x.(*variableNode)
	switch {
	case !ok || name.name[0] == '$':
		beyond(x.pos, "defined? of anything but a variable")
	case name.name[0] != '@':
		return value.NewString("local-variable", x.pos)
	case in.top.variables[name.name] == nil && in.eval(name).Is(value.Null): // Puppet leaves an undef out
		return nil
	}
	return value.NewString("instance-variable", x.pos)
}

func (in *interpreter) assignment(x *assignNode) *value.Value {
	var place []node // the h and the k of h[k] = v, which Ruby works out once, and first
	if index, ok := x.target.(*callNode); ok {
		place = append([]node{index.receiver}, index.args...)
	}
	before, v := in.evalAll(place), in.eval(x.value)
	if in.jump != nil {
		return nil
	}
	if !slices.EqualFunc(before, in.evalAll(place), func(a, b *value.Value) bool { return a == b || a.Kind <= value.String && value.Equal(a, b) }) {
		beyond(x.pos, "an assignment that changes its own index")
	}
	in.assign(x.target, v)
	return v
}

// assign sets a target to v.
func (in *interpreter) assign(target node, v *value.Value) {
	switch target := target.(type) {
	case *variableNode:
		if target.name[0] == '$' {
			beyond(target.pos, "an assignment to %s", target.name)
		}
		in.frame.holder(target.name).set(target.name, v)
	case *arrayNode:
		in.spend(len(target.items)/itemsPerStep, target.pos)
		in.refuseReplaced(v, target.pos)
		for i, item := range target.items {
			in.assign(item, cmp.Or(function.Item(function.Wrap(v), int64(i)), &value.Value{}))
		}
	case *callNode:
		in.invoke(&callNode{at: target.at, receiver: target.receiver, name: "[]="}, in.eval(target.receiver), append(in.evalAll(target.args), v))
	default:
		beyond(target.position(), "this assignment")
	}
}

func (in *interpreter) choose(x *caseNode) *value.Value {
	test := in.eval(x.test)
	for _, option := range x.options {
		for _, pattern := range option.patterns {
			var matched bool
			if span, isRange := pattern.(*rangeNode); isRange {
				from, to := in.bounds(span)
				matched = test.Is(value.Int) && from <= test.Int() && test.Int() <= to
				if test.Is(value.Float) {
					beyond(span.pos, "a float in a range")
				}
			} else if v := in.eval(pattern); x.test == nil {
				matched = v.Truthy()
			} else {
				matched = in.caseEqual(v, test, pattern.position())
			}
			if matched {
				return in.eval(option.then)
			}
		}
	}
	return in.eval(x.otherwise)
}

// bounds returns the first and the last integer of a range.
func (in *interpreter) bounds(x *rangeNode) (from, to int64) {
	a, b := in.eval(x.from), in.eval(x.to)
	if !a.Is(value.Int) || !b.Is(value.Int) {
		beyond(x.pos, "a range of anything but integers")
	}
	if x.exclusive {
		return a.Int(), b.Int() - 1
	}
	return a.Int(), b.Int()
}
