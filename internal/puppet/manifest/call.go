package manifest

import (
	"cmp"
	"errors"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/hiera"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/function"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/syntax"
	"github.com/nginxgen/nginxgen/internal/puppet/ruby"
)

// An invocation is a call whose arguments have been evaluated.
type invocation struct {
	function.Call
	name   string
	lambda *syntax.Definition
}

// arg returns argument i, or undef.
func (c *invocation) arg(i int) *value.Value { return orUndef(function.Item(c.Args, int64(i)), c.Pos) }

func (e *evaluator) call(x *syntax.Call) *value.Value {
	args, unknown := e.evalAll(x.Args)
	c := &invocation{Call: function.Call{Args: args, Pos: x.Pos}, name: x.Name, lambda: x.Lambda}
	c.FQDN = func() *value.Value {
		return cmp.Or(e.Facts.Variable("fqdn"), value.NewUnknown(*e.missingFact("fact networking.fqdn", x.Pos).Problem()))
	}
	if unknown != nil {
		c.Args = append(c.Args, unknown)
	}
	if own := e.Functions[x.Name]; own != nil {
		return e.runPure(own, c)
	}
	if builtin := e.builtins[strings.TrimPrefix(x.Name, "stdlib::")]; builtin.run != nil && (c.lambda != nil || !builtin.needsLambda) {
		return builtin.run(e, c)
	}
	if d := e.definition(syntax.Function, syntax.NormalName(x.Name)); d != nil {
		return e.within(&scope{outer: e.top, caller: e.scope.owner()}, x.Pos, func() *value.Value {
			e.bindArguments(d, c.Args)
			return e.land(e.eval(d.Body), "return", "next", "break")
		})
	}
	if pure := function.Lookup(x.Name); pure != nil && c.lambda == nil {
		return e.runPure(pure, c)
	}
	return e.speculateLambda(c, beyond(x.Pos, "nginxgen cannot run the function %s", x.Name))
}

func (e *evaluator) runPure(f function.Func, c *invocation) *value.Value {
	if !e.read(c.Pos, c.Args...) {
		return e.exhausted
	}
	result, err := f.Run(&c.Call)
	switch {
	case errors.Is(err, function.ErrTooLarge), errors.Is(err, ruby.ErrSlow):
		return e.exhaust(c.Pos, "%v", err)
	case err != nil:
		e.noteSecrets(c.Pos, c.Args...)
		return failed(c.Pos, nil, "%s fails: %v", c.name, err)
	}
	return e.made(result, c.Pos)
}

// bindArguments sets the parameters of a function or a lambda, in the current scope.
func (e *evaluator) bindArguments(d *syntax.Definition, args []*value.Value) {
	for i, p := range d.Parameters {
		v := function.Item(args, int64(i))
		if p.Rest && (v != nil || p.Default == nil) {
			v = value.NewArray(args[min(i, len(args)):], p.Pos)
		}
		e.bind(p, v, d)
		if bound := e.scope.variables[p.Name]; p.Rest && !bound.Is(value.Unknown) {
			e.scope.set(p.Name, value.NewArray(function.Wrap(bound), p.Pos))
		}
	}
}

func (e *evaluator) includeAll(c *invocation) *value.Value {
	for _, name := range value.Flatten(c.Args) {
		switch {
		case name.Is(value.Unknown):
			e.warnOfUnknownName(name.Problem(), c.Pos)
		case name.Is(value.Type):
			for _, ref := range references(name) {
				e.include(ref.title, nil, c.Pos)
			}
		default:
			e.include(name.Text, nil, name.Pos.Or(c.Pos))
		}
	}
	return nil
}

// navigate is fact('a.b'), getvar('x.a.b', default) and get($x, 'a.b', default).
func (e *evaluator) navigate(c *invocation) *value.Value {
	from, path, fallback := c.arg(0), c.arg(1), c.arg(2)
	switch c.name {
	case "fact":
		from, path = e.variable("facts", c.Pos), c.arg(0)
		fallback = e.missingFact("fact "+path.Text, c.Pos)
	case "getvar":
		name, rest, _ := strings.Cut(c.arg(0).Text, ".")
		from, path, fallback = e.lookup(e.scope, name, c.Pos), c.arg(0).As(c.arg(0).Kind, rest), c.arg(1)
	}
	if path.Is(value.Unknown) {
		return path
	}
	if strings.Contains("."+path.Text, ".-") {
		return beyond(c.Pos, "nginxgen cannot follow a negative index in %s", c.name)
	}
	if path.Text != "" {
		from = hiera.Dig(from, path.Text)
	}
	if from.Is(value.Null) {
		return fallback
	}
	return from
}
