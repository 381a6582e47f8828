package manifest

import (
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/limit"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/function"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/syntax"
	"github.com/nginxgen/nginxgen/internal/puppet/ptype"
)

// parameterized returns Type[keys], whether a data type or a reference.
func parameterized(typ *value.Value, keys []*value.Value) *value.Value {
	if strings.EqualFold(typ.Text, "Resource") && len(keys) > 0 {
		typ, keys = typ.As(value.Type, keys[0].Text), keys[1:]
		if len(keys) == 0 {
			return typ
		}
	}
	return &value.Value{Kind: value.Type, Text: typ.Text + function.Print(value.NewArray(keys, typ.Pos), true), Items: keys, Pos: typ.Pos}
}

// evalType is eval for a type. Nearly all are made of literals alone, and hosts share those.
func (e *evaluator) evalType(x syntax.Expr) *value.Value {
	if typ := cached(e.Modules, x, func() *value.Value { return constant(x, 0) }); typ != nil {
		return typ
	}
	return e.eval(x)
}

// constant returns the value of a literal, or of a type that holds only such. Otherwise it is nil.
func constant(x syntax.Expr, depth int) *value.Value {
	switch x := x.(type) {
	case *syntax.Literal:
		return x.Value
	case *syntax.TypeName:
		return &value.Value{Kind: value.Type, Text: x.Name, Pos: x.Pos}
	case *syntax.Index:
		name, isType := x.X.(*syntax.TypeName)
		if !isType || depth >= limit.Nesting {
			return nil
		}
		keys := make([]*value.Value, len(x.Keys))
		for i, key := range x.Keys {
			keys[i] = constant(key, depth+1)
			if keys[i] == nil || keys[i].Is(value.Unknown) {
				return nil
			}
		}
		return parameterized(constant(name, depth), keys)
	}
	return nil
}

// dataType returns the type that v names, or nil if nginxgen does not know it.
func (e *evaluator) dataType(v *value.Value) *ptype.Type {
	t, seen := e.types[v.Text]
	if seen || !v.Is(value.Type) {
		return t
	}
	t = e.Modules.types.Parse(v.Text, func(name string) (string, bool) {
		d := e.definition(syntax.TypeAlias, syntax.NormalName(name))
		if d == nil {
			return "", false
		}
		target := e.within(&scope{outer: e.top}, d.Pos, func() *value.Value { return e.evalType(d.Body) })
		return target.Text, target.Is(value.Type)
	})
	e.types[v.Text] = t
	return t
}

// isInstance is v =~ typ.
func (e *evaluator) isInstance(v, typ *value.Value) *value.Value {
	if instance := e.instances[v]; instance != nil && strings.HasPrefix(typ.Text, "Type[") && len(typ.Items) == 1 {
		return e.isInstance(instance, typ.Items[0])
	}
	t := e.dataType(typ)
	switch {
	case v.Is(value.Unknown):
		return v
	case v.IsSensitive() && strings.HasPrefix(typ.Text, "Sensitive[") && len(typ.Items) == 1:
		return e.isInstance(function.Unwrap(v), typ.Items[0])
	case v.IsSensitive() && !strings.Contains(typ.Text, "Sensitive["):
		return value.NewBool(strings.Contains(typ.Text, "Sensitive") || typ.Text == "Any" || typ.Text == "NotUndef", typ.Pos)
	case strings.Contains(typ.Text, "Sensitive") && v.Find((*value.Value).IsSensitive) != nil:
		return beyond(typ.Pos, "nginxgen cannot tell a Sensitive from a collection that holds one")
	case strings.HasPrefix(typ.Text, "Sensitive"):
		return value.NewBool(false, typ.Pos)
	case t == nil:
		return beyond(typ.Pos, "nginxgen does not know the type %q", typ.Text)
	case !e.read(typ.Pos, v):
		return e.exhausted
	case t.Matches(v):
		return value.NewBool(true, typ.Pos)
	}
	if unknown := function.FirstUnknown(v); unknown != nil {
		return unknown
	}
	return value.NewBool(false, typ.Pos)
}

// assertType is assert_type(type, v), whose lambda gives the value if v is no such.
func (e *evaluator) assertType(c *invocation) *value.Value {
	typ, v := c.arg(0), c.arg(1)
	if c.lambda == nil {
		return e.conform(v, typ, "this value")
	}
	switch matched := e.isInstance(v, typ); {
	case matched.Is(value.Unknown):
		return e.speculateLambda(c, matched)
	case matched.Truthy():
		return v
	}
	return e.yield(c, typ, beyond(c.Pos, "nginxgen cannot infer the type of a value"))
}

// conform returns v as a value of typ, reading a scalar by what it spells. If it
// is none, the result is unknown. A type that nginxgen lacks takes anything.
func (e *evaluator) conform(v, typ *value.Value, what string) *value.Value {
	t := e.dataType(typ)
	if t == nil || !e.read(typ.Pos, v) || function.FirstUnknown(v) != nil {
		return v
	}
	coerced, mismatch := t.Coerce(v)
	if mismatch == nil {
		return coerced
	}
	if v.Problem() != nil {
		return value.NewUnknown(*v.Problem())
	}
	e.noteSecrets(v.Pos.Or(typ.Pos), v)
	switch part := mismatch.Value; {
	case mismatch.Problem != "":
		return unknown(report.WrongType, part.Pos.Or(typ.Pos), "within %s, a %s %s", what, mismatch.Type, mismatch.Problem)
	case part != v:
		return unknown(report.WrongType, part.Pos.Or(typ.Pos), "within %s, this must be %s, not %s", what, mismatch.Type, part.Describe())
	}
	return unknown(report.WrongType, v.Pos.Or(typ.Pos), "%s must be %s, not %s", what, t, v.Describe())
}

// typeOf is type(v). Its result is unknown, but for the usual test =~ Type[…].
func (e *evaluator) typeOf(c *invocation) *value.Value {
	typ := beyond(c.Pos, "nginxgen cannot infer the type of a value")
	if len(c.Args) == 1 {
		e.instances[typ] = c.arg(0)
	}
	return typ
}
