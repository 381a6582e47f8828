package manifest

import (
	"cmp"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/hiera"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/function"
	"github.com/nginxgen/nginxgen/source"
)

// lookupFunction is lookup(name, type, merge, default), or the same as a hash.
func (e *evaluator) lookupFunction(c *invocation) *value.Value {
	names, typ, strategy, fallback := c.arg(0), c.arg(1), c.arg(2), function.Item(c.Args, 3)
	var options *value.Value
	if names.Is(value.Hash) {
		options, names = names, orUndef(names.Get("name"), c.Pos)
	} else if typ.Is(value.Hash) {
		options = typ
	}
	if options != nil {
		typ, strategy, fallback = orUndef(options.Get("value_type"), c.Pos), options.Get("merge"), options.Get("default_value")
	}
	if unknown := cmp.Or(function.FirstUnknown(names), function.FirstUnknown(strategy)); unknown != nil {
		return unknown
	}
	merge, problem := hiera.ParseMerge(strategy)
	if problem != nil {
		return value.NewUnknown(*problem)
	}
	for _, name := range names.Texts() {
		if v := cmp.Or(options.Dig("override", name), e.fromHiera(name, merge, c)); v != nil {
			return e.conform(v, typ, "the value of "+name)
		}
	}
	for _, name := range names.Texts() {
		if v := options.Dig("default_values_hash", name); v != nil {
			return v
		}
	}
	return e.notFound(c, names, fallback)
}

// hieraFunction is hiera(name, default) and its kin.
func (e *evaluator) hieraFunction(c *invocation) *value.Value {
	name, merge := c.arg(0), &hiera.Merge{Strategy: hiera.Unique}
	switch c.name {
	case "hiera":
		merge.Strategy = hiera.First
	case "hiera_hash":
		merge = e.Hiera.HashMerge()
	}
	if name.Is(value.Unknown) {
		return name
	}
	if v := e.fromHiera(name.Text, merge, c); v != nil {
		return v
	}
	return e.notFound(c, name, function.Item(c.Args, 1))
}

func (e *evaluator) hieraInclude(c *invocation) *value.Value {
	c.Args = []*value.Value{e.hieraFunction(c)}
	return e.includeAll(c)
}

func (e *evaluator) fromHiera(key string, merge *hiera.Merge, c *invocation) *value.Value {
	const stepsForOne = 10
	v := e.askHiera(key, merge, c.Pos)
	e.spend(stepsForOne, c.Pos)
	if merge != nil && merge.Strategy != hiera.First {
		e.read(c.Pos, v)
	}
	return v
}

func (e *evaluator) notFound(c *invocation, names, fallback *value.Value) *value.Value {
	switch {
	case c.lambda != nil:
		return e.yield(c, names)
	case fallback != nil:
		return fallback
	}
	e.noteSecrets(c.Pos, names)
	return value.NewUnknown(value.Problem{
		Code: report.Hierarchy, Pos: c.Pos, Message: report.Textf("no level of Hiera has the key %q", function.Print(names, false)),
		Hint: "Give its data file as an input, or the hierarchy with --hiera.",
	})
}

// askHiera looks a key up from the current scope.
func (e *evaluator) askHiera(key string, merge *hiera.Merge, pos source.Pos) *value.Value {
	if root, _, _ := strings.Cut(key, "."); strings.HasPrefix(key, "nginx::") {
		e.lookedUp[root] = true
	}
	e.Hiera.Refresh()
	return e.Hiera.Lookup(key, merge, pos)
}

// hieraVariable returns a variable for %{…}, as the code that looks the key up sees it.
func (e *evaluator) hieraVariable(name string) *value.Value {
	// Hiera 3 has names of its own for these two.
	if class := e.scope.owner().className; name == "calling_class" && class != "" {
		return value.NewString(class, source.Pos{})
	}
	switch name {
	case "calling_class":
		name = "name"
	case "calling_module":
		name = "module_name"
	}
	if v := e.lookup(e.scope, name, source.Pos{}); !v.Is(value.Null) {
		return v
	}
	return nil
}
