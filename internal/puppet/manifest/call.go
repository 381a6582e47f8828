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
	// isStatement is set if nothing uses the result.
	isStatement bool
}

// arg returns argument i, or undef.
func (c *invocation) arg(i int) *value.Value { return orUndef(function.Item(c.Args, int64(i)), c.Pos) }

func (e *evaluator) call(x *syntax.Call) *value.Value {
	args, unknown := e.evalAll(x.Args)
	if unknown != nil {
		args = append(args, unknown)
	}
	return e.invoke(&invocation{Call: function.Call{Args: args, Pos: x.Pos}, name: x.Name, lambda: x.Lambda, isStatement: x.Statement})
}

func (e *evaluator) invoke(c *invocation) *value.Value {
	c.FQDN = func() *value.Value {
		return cmp.Or(e.Facts.FQDN(), value.NewUnknown(*e.missingFact([]string{"networking", "fqdn"}, c.Pos).Problem()))
	}
	if own := e.Functions[c.name]; own != nil {
		return e.runPure(own, c)
	}
	if builtin := e.builtins[strings.TrimPrefix(c.name, "stdlib::")]; builtin.run != nil && (c.lambda != nil || !builtin.needsLambda) {
		return builtin.run(e, c)
	}
	if d := e.definition(syntax.Function, syntax.NormalName(c.name)); d != nil {
		return e.within(&scope{outer: e.top, caller: e.scope.owner()}, c.Pos, func() *value.Value {
			e.bindArguments(d, c.Args)
			return e.land(e.eval(d.Body), "return", "next", "break")
		})
	}
	if pure := function.Lookup(c.name); pure != nil && c.lambda == nil {
		return e.runPure(pure, c)
	}
	if c.isStatement && c.lambda == nil {
		e.reportUnrunStatement(c)
	}
	return e.speculateLambda(c, beyond(c.Pos, "nginxgen cannot run the function %s", c.name))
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
	var classes []value.Entry
	for _, name := range value.Flatten(c.Args) {
		switch {
		case name.Is(value.Unknown):
			e.reportUnknownName(name.Problem(), c.Pos)
		case name.Is(value.Type):
			for _, ref := range references(name) {
				classes = append(classes, value.Entry{Key: value.NewString(ref.title, c.Pos)})
			}
		default:
			classes = append(classes, value.Entry{Key: placedAt(name, c.Pos)})
		}
	}
	e.includeEach(classes)
	return nil
}

// navigate is fact('a.b'), getvar('x.a.b', default) and get($x, 'a.b', default).
func (e *evaluator) navigate(c *invocation) *value.Value {
	from, path, fallback := c.arg(0), c.arg(1), c.arg(2)
	switch c.name {
	case "fact":
		from, path = e.variable("facts", c.Pos), c.arg(0)
		fallback = e.missingFact(hiera.SplitKey(path.Text), c.Pos)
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
	keys := hiera.SplitKey(path.Text)
	if name, _, _ := strings.Cut(c.arg(0).Text, "."); c.name == "getvar" && from == nil {
		fallback = cmp.Or(e.omitted([]string{strings.TrimPrefix(name, "::")}, c.Pos), fallback)
	} else if from != nil && from == e.Facts.Values {
		fallback = cmp.Or(e.omitted(keys, c.Pos), fallback)
	}
	if path.Text != "" {
		from = hiera.Dig(from, path.Text)
	}
	if from.Is(value.Null) {
		return fallback
	}
	return from
}
