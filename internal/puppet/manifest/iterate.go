package manifest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/function"
)

// yield runs the lambda of c.
func (e *evaluator) yield(c *invocation, args ...*value.Value) *value.Value {
	return e.within(&scope{outer: e.scope, isLambda: true}, c.Pos, func() *value.Value {
		e.bindArguments(c.lambda, args)
		return e.land(e.eval(c.lambda.Body), "next")
	})
}

// speculateLambda runs the lambda of c, if any, since there is no telling how
// often Puppet would, or with what.
func (e *evaluator) speculateLambda(c *invocation, cause *value.Value) *value.Value {
	if c.lambda == nil {
		return cause
	}
	return e.speculate(cause, func() {
		e.land(e.yield(c, slices.Repeat([]*value.Value{cause}, len(c.lambda.Parameters))...), "break")
	})
}

// items returns what the first argument of c yields, as an array.
func (e *evaluator) items(c *invocation) *value.Value {
	if over := c.arg(0); over.Is(value.Array) || over.Is(value.Unknown) {
		return over
	}
	return e.runPure(func(call *function.Call) *value.Value { return value.NewArray(call.Items(c.arg(0)), c.Pos) }, c)
}

// stops reports whether a loop must end after a turn. If so, unknown is set where
// it is not certain that it does.
func (e *evaluator) stops(c *invocation) (stop bool, unknown *value.Value) {
	j := e.jump
	if j == nil {
		return e.exhausted != nil, e.exhausted
	}
	if j.uncertainty != nil {
		e.jump = nil
		unknown = e.speculateLambda(c, j.value)
		e.jump = j
	}
	e.land(nil, "break")
	return true, unknown
}

// traverse runs the lambda for each item, and sums up as the function's name says.
func (e *evaluator) traverse(c *invocation) *value.Value {
	over, items := c.arg(0), e.items(c)
	if items.Is(value.Unknown) {
		return e.speculateLambda(c, items)
	}
	if c.name == "unique" && over.Is(value.Hash) {
		return beyond(c.Pos, "nginxgen cannot run unique on a hash")
	}
	var results []*value.Value
	for i, item := range items.Items {
		args := []*value.Value{item}
		if len(c.lambda.Parameters) > 1 {
			args = item.Items
			if !over.Is(value.Hash) {
				args = []*value.Value{value.NewInt(int64(i), c.Pos), item}
			}
		}
		result := e.yield(c, args...)
		if stop, unknown := e.stops(c); unknown != nil {
			return unknown
		} else if stop {
			break
		}
		results = append(results, result)
		if (c.name == "any" || c.name == "all") && !result.Is(value.Unknown) && result.Truthy() == (c.name == "any") {
			return value.NewBool(result.Truthy(), c.Pos)
		}
	}
	return e.made(summary(c, items.Items, value.NewArray(results, c.Pos)), c.Pos)
}

func summary(c *invocation, items []*value.Value, results *value.Value) *value.Value {
	over := c.arg(0)
	switch c.name {
	case "each":
		return over
	case "map":
		return results
	}
	var kept []*value.Value
	var groups []value.Entry
	groupOf := map[string]int{}
	for i, result := range results.Items {
		if result.Is(value.Unknown) {
			return result
		}
		id := result.Identity()
		if _, seen := groupOf[id]; !seen {
			groupOf[id], groups = len(groups), append(groups, value.Entry{Key: result, Value: &value.Value{Kind: value.Array, Pos: c.Pos}})
		}
		group := groups[groupOf[id]].Value
		group.Items = append(group.Items, items[i])
		if c.name == "unique" && len(group.Items) == 1 || c.name != "unique" && result.Truthy() {
			kept = append(kept, items[i])
		}
	}
	switch {
	case c.name == "group_by":
		for i, group := range groups {
			groups[i].Value = value.NewArray(group.Value.Items, c.Pos)
		}
		return value.NewHash(groups, c.Pos)
	case c.name == "any":
		return value.NewBool(len(kept) > 0, c.Pos)
	case c.name == "all":
		return value.NewBool(len(kept) == len(items), c.Pos)
	case c.name == "unique":
		return like(over, kept, c)
	case over.Is(value.Hash):
		entries := make([]value.Entry, len(kept))
		for i, pair := range kept {
			entries[i] = value.Entry{Key: pair.Items[0], Value: pair.Items[1]}
		}
		return value.NewHash(entries, c.Pos)
	}
	return value.NewArray(kept, c.Pos)
}

func (e *evaluator) reduce(c *invocation) *value.Value {
	items := e.items(c)
	if items.Is(value.Unknown) {
		return e.speculateLambda(c, items)
	}
	memo := function.Item(c.Args, 1)
	for _, item := range items.Items {
		if memo == nil {
			memo = item
			continue
		}
		next := e.yield(c, memo, item)
		if stop, unknown := e.stops(c); stop {
			return cmp.Or(unknown, memo)
		}
		memo = next
	}
	return memo
}

func (e *evaluator) sort(c *invocation) *value.Value {
	items := e.items(c)
	var unknown *value.Value
	sorted := slices.SortedStableFunc(slices.Values(items.Items), func(a, b *value.Value) int {
		order := e.yield(c, a, b)
		if !order.Is(value.Int) {
			unknown = failed(c.Pos, []*value.Value{order}, "the lambda of sort must give an integer, not %s", order.Describe())
			return 0
		}
		return cmp.Compare(order.Int(), 0)
	})
	if items.Is(value.Unknown) {
		return items
	}
	return cmp.Or(unknown, like(c.arg(0), sorted, c))
}

// like returns items as an array or, if they are the characters of a string, as one.
func like(original *value.Value, items []*value.Value, c *invocation) *value.Value {
	array := value.NewArray(items, c.Pos)
	if original.Is(value.String) {
		return function.Part(original, strings.Join(array.Texts(), ""))
	}
	return array
}

func (e *evaluator) traverseBackward(c *invocation) *value.Value {
	c.Args = []*value.Value{e.runPure(function.Lookup("reverse_each"), c)}
	e.traverse(c)
	return nil
}

func (e *evaluator) with(c *invocation) *value.Value { return e.yield(c, c.Args...) }

// then runs the lambda if there is a value, and lest if there is none.
func (e *evaluator) then(c *invocation) *value.Value {
	switch v := c.arg(0); {
	case v.Is(value.Unknown):
		return e.speculateLambda(c, v)
	case v.Is(value.Null) == (c.name == "lest"):
		return e.yield(c, v)
	default:
		return v
	}
}
