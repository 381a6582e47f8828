package manifest

import (
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/limit"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/function"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/syntax"
	"github.com/nginxgen/nginxgen/source"
)

// eval returns the value of x, which is never nil.
func (e *evaluator) eval(x syntax.Expr) *value.Value {
	// A chain such as a + b + c nests in the tree, though not on the page.
	if e.depth >= limit.Chain {
		return e.exhaust(x.Position(), syntax.LongChain, limit.Chain)
	}
	if !e.spend(1, x.Position()) {
		return e.exhausted
	}
	e.depth++
	v := e.dispatch(x)
	e.depth--
	return orUndef(e.orMissingFact(x, v), x.Position())
}

func (e *evaluator) dispatch(x syntax.Expr) *value.Value {
	switch x := x.(type) {
	case *syntax.Literal:
		return x.Value
	case *syntax.Interpolation:
		return e.interpolate(x)
	case *syntax.Variable:
		return e.variable(x.Name, x.Pos)
	case *syntax.TypeName:
		return &value.Value{Kind: value.Type, Text: x.Name, Pos: x.Pos}
	case *syntax.Array:
		return e.array(x)
	case *syntax.Hash:
		return e.hash(x)
	case *syntax.Unary:
		return e.unary(x)
	case *syntax.Binary:
		return e.binary(x)
	case *syntax.Index:
		return e.index(x)
	case *syntax.Call:
		return e.call(x)
	case *syntax.Block:
		return e.block(x)
	case *syntax.If:
		return e.conditional(x)
	case *syntax.Case:
		return e.choose(x)
	case *syntax.Resource:
		return e.resourceExpression(x)
	case *syntax.Amendment:
		e.amend(x)
	case *syntax.Collector:
		e.collect(x)
	case *syntax.Text, *syntax.Print:
		e.write(x)
	}
	return nil
}

// evalAll returns the values of a list, with each splat opened. If a splat is
// unknown, so is the length of the list, and that value is returned too.
func (e *evaluator) evalAll(list []syntax.Expr) (values []*value.Value, unknown *value.Value) {
	for _, x := range list {
		v := e.eval(x)
		switch splat, _ := x.(*syntax.Unary); {
		case splat == nil || splat.Op != "*":
			values = append(values, v)
		case v.Is(value.Unknown):
			unknown = v
		default:
			values = append(values, v.Items...)
		}
	}
	return values, unknown
}

func (e *evaluator) array(x *syntax.Array) *value.Value {
	items, unknown := e.evalAll(x.Items)
	if unknown != nil {
		return unknown
	}
	return e.made(value.NewArray(items, x.Pos), x.Pos)
}

func (e *evaluator) hash(x *syntax.Hash) *value.Value {
	entries := make([]value.Entry, len(x.Keys))
	for i := range x.Keys {
		entries[i] = value.Entry{Key: e.eval(x.Keys[i]), Value: e.eval(x.Values[i])}
		if entries[i].Key.Is(value.Unknown) {
			return entries[i].Key
		}
		if entries[i].Key.Is(value.Array) || entries[i].Key.Is(value.Hash) {
			return beyond(x.Keys[i].Position(), "nginxgen cannot use %s as a key", entries[i].Key.Describe())
		}
	}
	return e.made(value.NewHash(entries, x.Pos), x.Pos)
}

func (e *evaluator) interpolate(x *syntax.Interpolation) *value.Value {
	result := &value.Value{Kind: value.String, Pos: x.Pos, Lines: x.Heredoc}
	var text strings.Builder
	for _, part := range x.Parts {
		v := e.eval(part)
		if unknown := function.FirstUnknown(v); unknown != nil {
			return &value.Value{Kind: value.Unknown, Pos: unknown.Pos, Taint: &value.Taint{Problem: unknown.Problem(), Prefix: text.String() + unknown.KnownPrefix()}}
		}
		if v.IsSensitive() {
			v = function.Redacted(part.Position())
		}
		if text.Len()+v.Weight() > limit.Expansion {
			return e.exhaust(x.Pos, "%v", function.ErrTooLarge)
		}
		printed := function.Print(v, false)
		if _, isLiteral := part.(*syntax.Literal); !isLiteral && strings.Contains(printed, "\n") {
			result.Lines = false
		}
		text.WriteString(printed)
		result.Taint = result.Taint.With(v.Taints())
	}
	result.Text = text.String()
	return e.made(result, x.Pos)
}

func (e *evaluator) index(x *syntax.Index) *value.Value {
	target := e.eval(x.X)
	keys, unknown := e.evalAll(x.Keys)
	if unknown == nil {
		unknown = function.FirstUnknown(value.NewArray(keys, x.Pos))
	}
	switch {
	case target.Is(value.Unknown):
		return target
	case unknown != nil:
		return unknown
	case target.Is(value.Type):
		return e.made(parameterized(target, keys), x.Pos)
	case target.Is(value.Hash) && len(keys) == 1:
		const entriesPerStep = 64
		if keys[0].Is(value.String) {
			target = &value.Value{Kind: value.Hash, Entries: e.hashes.Candidates(target, keys[0].Text)}
		}
		e.spend(len(target.Entries)/entriesPerStep, x.Pos)
		return function.Get(target, keys[0])
	case target.Is(value.Hash):
		var found []*value.Value
		for _, key := range keys {
			if v := function.Get(target, key); !v.Is(value.Null) {
				found = append(found, v)
			}
		}
		return value.NewArray(found, x.Pos)
	}
	return e.made(orUndef(slice(target, keys, x.Pos), x.Pos), x.Pos)
}

// slice returns target[index] or target[index, count], of an array or a string.
func slice(target *value.Value, keys []*value.Value, pos source.Pos) *value.Value {
	usable := (target.Is(value.Array) || target.Is(value.String)) && (len(keys) == 1 || len(keys) == 2)
	for _, key := range keys {
		usable = usable && key.Is(value.Int)
	}
	if !usable {
		return failed(pos, append(keys, target), "%s cannot be indexed in this way", target.Describe())
	}
	if target.Is(value.Array) && len(keys) == 1 {
		return function.Item(target.Items, keys[0].Int())
	}
	characters := []rune(target.Text)
	size, from, count := int64(len(target.Items)+len(characters)), keys[0].Int(), int64(1)
	if from < 0 {
		from += size
	}
	if len(keys) == 2 {
		count = keys[1].Int()
	}
	to := min(from, size) + min(count, size-min(from, 0))
	if count < 0 {
		to = size + count + 1
	}
	from = min(max(from, 0), size)
	to = min(max(to, from), size)
	if target.Is(value.String) {
		return function.Part(target, string(characters[from:to]))
	}
	return value.NewArray(target.Items[from:to:to], pos)
}
