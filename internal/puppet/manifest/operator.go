package manifest

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/function"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/syntax"
	"github.com/nginxgen/nginxgen/internal/puppet/ruby"
	"github.com/nginxgen/nginxgen/source"
)

func (e *evaluator) unary(x *syntax.Unary) *value.Value {
	switch v := e.eval(x.X); {
	case v.Is(value.Unknown):
		return v
	case x.Op == "!":
		return value.NewBool(!v.Truthy(), x.Pos)
	case x.Op == "-":
		return arithmetic("*", value.NewInt(-1, x.Pos), v, x.Pos)
	case v.Is(value.Hash):
		return value.NewArray((&function.Call{}).Items(v), x.Pos)
	default:
		return value.NewArray(v.List(), x.Pos)
	}
}

func (e *evaluator) binary(x *syntax.Binary) *value.Value {
	switch x.Op {
	case "=":
		v := e.eval(x.Y)
		e.destructure(x.X, v)
		return v
	case "and", "or":
		return e.logical(x)
	}
	a, b := e.eval(x.X), e.eval(x.Y)
	switch {
	case slices.Contains([]string{"->", "~>", "<-", "<~"}, x.Op):
		return b // the order of resources means nothing to a configuration
	case a.Is(value.Unknown) && (e.instances[a] == nil || x.Op != "=~" && x.Op != "!~"):
		return a
	case b.Is(value.Unknown):
		return b
	case x.Op == "+" && (a.Is(value.Array) || a.Is(value.Hash)), x.Op == "<<" && a.Is(value.Array):
		return e.made(add(x.Op, a, b, x.Pos), x.Pos)
	case x.Op == "=~":
		return e.match(a, b, x.Pos)
	case x.Op == "!~":
		return not(e.match(a, b, x.Pos))
	case x.Op == "in":
		return e.member(a, b, x.Pos)
	case !e.read(x.Pos, a, b):
		return e.exhausted
	}
	if unknown := function.FirstUnknown(value.NewArray([]*value.Value{a, b}, x.Pos)); unknown != nil {
		return unknown
	}
	switch {
	case a.Is(value.Type) && b.Is(value.Type) && a.Text != b.Text && len(a.Items)+len(b.Items) > 0:
		return beyond(x.Pos, "nginxgen cannot compare types")
	case x.Op == "==" || x.Op == "!=":
		return value.NewBool(equal(a, b) == (x.Op == "=="), x.Pos)
	case slices.Contains([]string{"<", "<=", ">", ">="}, x.Op):
		return compare(x.Op, a, b, x.Pos)
	case x.Op == "-" && a.Is(value.Hash) && b.Is(value.Hash):
		var keys []*value.Value
		for _, entry := range b.Entries {
			keys = append(keys, entry.Key)
		}
		return function.Subtract(a, keys)
	case x.Op == "-" && (a.Is(value.Array) || a.Is(value.Hash)):
		return function.Subtract(a, itemsOf(b))
	}
	return arithmetic(x.Op, a, b, x.Pos)
}

func not(v *value.Value) *value.Value {
	if v.Is(value.Unknown) {
		return v
	}
	return value.NewBool(!v.Truthy(), v.Pos)
}

// destructure assigns v to a variable, or its parts to an array of them.
func (e *evaluator) destructure(target syntax.Expr, v *value.Value) {
	switch target := target.(type) {
	case *syntax.Variable:
		e.assign(target.Name, v, target.Pos)
	case *syntax.Array:
		for i, item := range target.Items {
			part := function.Item(v.Items, int64(i))
			if variable, ok := item.(*syntax.Variable); ok && v.Is(value.Hash) {
				part = v.Get(variable.Name)
			}
			e.destructure(item, cmp.Or(part, failed(item.Position(), []*value.Value{v}, "%s has no value for this variable", v.Describe())))
		}
	default:
		e.report.Errorf(report.Syntax, target.Position(), "only a variable can be assigned to")
	}
}

// logical gives and and or a value even with one side unknown, where the other
// settles it.
func (e *evaluator) logical(x *syntax.Binary) *value.Value {
	settles := func(v *value.Value) bool { return !v.Is(value.Unknown) && v.Truthy() == (x.Op == "or") }
	a := e.eval(x.X)
	b := a
	switch {
	case settles(a):
	case a.Is(value.Unknown):
		e.speculate(a, func() { b = e.eval(x.Y) })
		if !settles(b) {
			return a
		}
	default:
		b = e.eval(x.Y)
	}
	return not(not(b))
}

// itemsOf returns what v adds to an array: its items, its pairs, or itself.
func itemsOf(v *value.Value) []*value.Value {
	if v.Is(value.Hash) {
		return (&function.Call{}).Items(v)
	}
	return function.Wrap(v)
}

func add(op string, a, b *value.Value, pos source.Pos) *value.Value {
	switch {
	case op == "<<":
		return value.NewArray(append(slices.Clip(a.Items), b), pos)
	case a.Is(value.Array):
		return value.NewArray(slices.Concat(a.Items, itemsOf(b)), pos)
	}
	hashType := &value.Value{Kind: value.Type, Text: "Hash"}
	hash, err := function.Func(function.New).Run(&function.Call{Args: []*value.Value{hashType, b}, Pos: pos})
	if err != nil || !hash.Is(value.Hash) {
		return failed(pos, []*value.Value{b, hash}, "%s cannot be added to a hash", b.Describe())
	}
	return value.NewHash(value.Overlay(a.Entries, hash.Entries), pos)
}

// equal is Puppet's ==, to which letter case means nothing.
func equal(a, b *value.Value) bool {
	switch {
	case function.IsNumber(a) && function.IsNumber(b):
		return function.CompareNumbers(a, b) == 0
	case a.Is(value.Null) || b.Is(value.Null):
		return a.Is(value.Null) && b.Is(value.Null)
	case a.Kind != b.Kind:
		return false
	case a.Kind == value.Bool:
		return a.Truthy() == b.Truthy()
	case a.Kind == value.Array:
		return slices.EqualFunc(a.Items, b.Items, equal)
	case a.Kind == value.Hash:
		return slices.EqualFunc(value.SortedByKey(a.Entries), value.SortedByKey(b.Entries), func(x, y value.Entry) bool {
			return value.Equal(x.Key, y.Key) && equal(x.Value, y.Value)
		})
	case a.Kind == value.Regexp:
		return a.Text == b.Text
	}
	return foldASCII(a.Text) == foldASCII(b.Text)
}

// foldASCII lowers the only letters whose case Puppet's comparisons ignore.
func foldASCII(text string) string {
	folded := []byte(text)
	for i, c := range folded {
		if 'A' <= c && c <= 'Z' {
			folded[i] += 'a' - 'A'
		}
	}
	return string(folded)
}

func compare(op string, a, b *value.Value, pos source.Pos) *value.Value {
	var order int
	switch {
	case function.IsNumber(a) && function.IsNumber(b):
		order = function.CompareNumbers(a, b)
	case a.Is(value.String) && b.Is(value.String):
		order = cmp.Compare(foldASCII(a.Text), foldASCII(b.Text))
	default:
		return failed(pos, []*value.Value{a, b}, "%s cannot be compared with %s", a.Describe(), b.Describe())
	}
	return value.NewBool(order == 0 && len(op) == 2 || order < 0 && op[0] == '<' || order > 0 && op[0] == '>', pos)
}

func arithmetic(op string, a, b *value.Value, pos source.Pos) *value.Value {
	x, y := function.Number(a), function.Number(b)
	switch {
	case x == nil || y == nil || op == "+=" || op == "-=":
		return failed(pos, []*value.Value{a, b}, "%s cannot be applied to %s and %s", op, a.Describe(), b.Describe())
	case (op == "/" || op == "%") && y.Float() == 0:
		return failed(pos, nil, "this divides by zero")
	}
	if result := function.Arithmetic(op, x, y, pos); result != nil {
		return result
	}
	return failed(pos, []*value.Value{a, b}, "%s has no result for %s and %s", op, a.Describe(), b.Describe())
}

func (e *evaluator) match(v, pattern *value.Value, pos source.Pos) *value.Value {
	switch {
	case pattern.Is(value.Type):
		return e.isInstance(v, pattern)
	case v.IsScalar() && (pattern.Is(value.Regexp) || pattern.Is(value.String)):
		return e.matchRegexp(v, pattern)
	}
	return failed(pos, []*value.Value{v, pattern}, "%s cannot be matched against %s", v.Describe(), pattern.Describe())
}

// matchRegexp sets the captures of the current scope if v matches.
func (e *evaluator) matchRegexp(v, pattern *value.Value) *value.Value {
	const stepsToCompile = 20
	if !e.spend(stepsToCompile, pattern.Pos) || !e.read(pattern.Pos, v) {
		return e.exhausted
	}
	var match *ruby.Match
	re, err := e.Modules.regexp(pattern)
	if err == nil {
		match, err = re.Find(v.Text)
	}
	if errors.Is(err, ruby.ErrSlow) {
		return e.exhaust(pattern.Pos, "%v", err)
	} else if err != nil {
		e.noteSecrets(pattern.Pos, pattern)
		return beyond(pattern.Pos, "nginxgen cannot match this regex: %q", err)
	}
	if match != nil {
		e.scope.captures = function.Captures(match, v)
	}
	return value.NewBool(match != nil, pattern.Pos)
}

// member is the operator in.
func (e *evaluator) member(needle, haystack *value.Value, pos source.Pos) *value.Value {
	candidates := haystack.Items
	switch {
	case !e.read(pos, needle, haystack):
		return e.exhausted
	case haystack.Is(value.String) && needle.Is(value.Regexp):
		return e.matchRegexp(haystack, needle)
	case haystack.Is(value.String):
		return value.NewBool(needle.Is(value.String) && strings.Contains(strings.ToLower(haystack.Text), strings.ToLower(needle.Text)), pos)
	case haystack.Is(value.Hash):
		for _, entry := range haystack.Entries {
			candidates = append(candidates, entry.Key)
		}
	}
	result := value.NewBool(false, pos)
	e.spend(len(candidates)/4, pos)
	for _, candidate := range candidates {
		matched := value.NewBool(equal(candidate, needle), pos)
		if needle.Is(value.Regexp) || needle.Is(value.Type) || function.FirstUnknown(candidate) != nil {
			matched = e.matches(candidate, needle)
		}
		if matched.Is(value.Unknown) {
			result = matched
		} else if matched.Truthy() {
			return matched
		}
	}
	return result
}
