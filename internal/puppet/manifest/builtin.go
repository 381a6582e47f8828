package manifest

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/function"
)

// A builtin is a function that needs more than its arguments: a lambda, a scope or
// the resources declared so far. The others are in package function.
type builtin struct {
	run         func(*evaluator, *invocation) *value.Value
	needsLambda bool
}

var builtins = sync.OnceValue(func() map[string]builtin {
	table := map[string]builtin{}
	for _, row := range []struct {
		names string
		builtin
	}{
		{"include contain require", builtin{run: (*evaluator).includeAll}},
		{"hiera_include", builtin{run: (*evaluator).hieraInclude}},
		{"create_resources ensure_resources", builtin{run: (*evaluator).createResources}},
		{"ensure_resource", builtin{run: (*evaluator).ensureResource}},
		{"getparam", builtin{run: (*evaluator).getParam}},
		{"realize", builtin{run: (*evaluator).realize}},
		{"defined", builtin{run: (*evaluator).defined}},
		{"lookup", builtin{run: (*evaluator).lookupFunction}},
		{"hiera hiera_array hiera_hash", builtin{run: (*evaluator).hieraFunction}},
		{"fact get getvar", builtin{run: (*evaluator).navigate}},
		{"fail", builtin{run: (*evaluator).fail}},
		{"new", builtin{run: (*evaluator).convert}},
		{"is_a", builtin{run: (*evaluator).isA}},
		{"type", builtin{run: (*evaluator).typeOf}},
		{"assert_type", builtin{run: (*evaluator).assertType}},
		{"return next break", builtin{run: (*evaluator).leave}},
		{"tag", builtin{run: (*evaluator).tag}},
		{"ensure_packages", builtin{run: (*evaluator).ensurePackages}},
		{"file", builtin{run: (*evaluator).readFile}},
		{"template inline_template", builtin{run: (*evaluator).erb}},
		{"epp inline_epp", builtin{run: (*evaluator).epp}},
		{"unwrap", builtin{(*evaluator).unwrap, true}},
		{"debug info notice warning err crit alert emerg deprecation assert_private", builtin{run: noEffect}},
		{"each map filter any all unique group_by", builtin{(*evaluator).traverse, true}},
		{"reverse_each", builtin{(*evaluator).traverseBackward, true}},
		{"reduce", builtin{(*evaluator).reduce, true}},
		{"sort", builtin{(*evaluator).sort, true}},
		{"with", builtin{(*evaluator).with, true}},
		{"then lest", builtin{(*evaluator).then, true}},
	} {
		for name := range strings.FieldsSeq(row.names) {
			table[name] = row.builtin
		}
	}
	return table
})

// FunctionNames returns every function that a manifest can call, sorted.
func FunctionNames() []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(function.Names(), maps.Keys(builtins())))))
}

// noEffect stands for a function that does nothing to a configuration.
func noEffect(*evaluator, *invocation) *value.Value { return nil }

func (e *evaluator) convert(c *invocation) *value.Value { return e.runPure(function.New, c) }

func (e *evaluator) isA(c *invocation) *value.Value { return e.match(c.arg(0), c.arg(1), c.Pos) }

func (e *evaluator) leave(c *invocation) *value.Value {
	e.jump = &jump{keyword: c.name, value: c.arg(0)}
	return c.arg(0)
}

func (e *evaluator) unwrap(c *invocation) *value.Value { return e.yield(c, function.Unwrap(c.arg(0))) }
