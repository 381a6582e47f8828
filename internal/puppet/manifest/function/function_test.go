package function_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/function"
	"github.com/nginxgen/nginxgen/source"
)

// These tests cover what Puppet has no answer to: Go's functions, taints and our own limits.

func call(f function.Func, args ...*value.Value) (*value.Value, error) {
	return f.Run(&function.Call{Args: args})
}

func returning(result any, err error) function.Func {
	return function.FromGo(func(...any) (any, error) { return result, err })
}

func TestAGoFunctionGetsPlainValues(t *testing.T) {
	var got []any
	record := function.FromGo(func(args ...any) (any, error) {
		got = args
		return nil, nil
	})
	_, err := call(record, value.Parse(&source.File{Text: `[null, true, 1, 1.5, a, [b], {c: 2}]`}, &report.Report{}).Items...)
	require.NoError(t, err)
	assert.Equal(t, []any{nil, true, int64(1), 1.5, "a", []any{"b"}, map[string]any{"c": int64(2)}}, got)
}

func TestAGoFunctionReturnsPlainValues(t *testing.T) {
	got, err := call(returning([]any{nil, true, 1, int64(2), 1.5, "a", []string{"b"}, map[string]any{"d": 3, "c": 4}}, nil))
	require.NoError(t, err)
	assert.Equal(t, `[nil, true, 1, 2, 1.5, "a", ["b"], {"c"=>4, "d"=>3}]`, got.Inspect())
}

func TestAGoFunctionFails(t *testing.T) {
	endless := []any{nil}
	endless[0] = endless
	for want, f := range map[string]function.Func{
		"no such site":          returning(nil, errors.New("no such site")),
		"it returned a uint8":   returning(uint8(1), nil),
		"deeper than the limit": returning(endless, nil),
	} {
		_, err := call(f)
		assert.ErrorContains(t, err, want)
	}
}

func TestAResultIsTaintedAsItsArgumentsAre(t *testing.T) {
	got, err := call(function.Lookup("upcase"), &value.Value{Kind: value.String, Text: "key", Taint: &value.Taint{Secret: true}})
	require.NoError(t, err)
	assert.Equal(t, "KEY", got.Text)
	assert.True(t, got.IsSecret())

	got, err = call(function.Lookup("upcase"), &value.Value{Kind: value.String, Text: "a; b", Taint: value.FactTaint("a; b")})
	require.NoError(t, err)
	assert.Contains(t, got.Facts(), "A; B")
}

func TestAnUnknownArgumentIsTheResult(t *testing.T) {
	unknown := value.NewUnknown(value.Problem{Message: report.Textf("only Puppet knows")})
	for _, name := range []string{"upcase", "flatten", "keys", "stdlib::merge"} {
		got, err := call(function.Lookup(name), unknown)
		require.NoError(t, err, name)
		assert.Same(t, unknown, got, name)
	}
}

func TestRefusals(t *testing.T) {
	for expression, want := range map[string]string{
		`shuffle([a, b])`:      "it needs a seed",
		`fqdn_rand(0)`:         "its bound must be 1 or more",
		`range(1, 5, 0)`:       "its step must not be 0",
		`Integer(1e30)`:        "too large for an integer",
		`regsubst(a, '(', '')`: "cannot read the regex",
	} {
		_, err := evaluate(t, "$result = "+expression)
		assert.ErrorContains(t, err, want, expression)
	}
}
