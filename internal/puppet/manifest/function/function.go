// Package function holds the functions of the Puppet language that depend on
// their arguments alone. To add one, add it to the table in the file for its subject.
package function

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/nginxgen/nginxgen/internal/base/limit"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/source"
)

// A Func computes a value. It reads its arguments through the methods of Call,
// which stop it with an error if one is missing or of the wrong kind.
type Func func(c *Call) *value.Value

// A Call is one use of a function.
type Call struct {
	Args []*value.Value
	Pos  source.Pos
	// FQDN gives the host's name, or an unknown value.
	FQDN func() *value.Value
}

// ErrTooLarge is the failure of a function whose result would pass the limit.
var ErrTooLarge = fmt.Errorf("a value grows past the limit of %d MiB", limit.Expansion>>20)

var table = sync.OnceValue(func() map[string]Func {
	all := collectionFuncs()
	maps.Copy(all, searchFuncs())
	for _, subject := range []map[string]Func{textFuncs(), conversionFuncs(), encodingFuncs(), hostFuncs()} {
		for name, f := range subject {
			all[name] = Opaque(f)
		}
	}
	return all
})

// Lookup returns the function of a name, or nil.
func Lookup(name string) Func { return table()[strings.TrimPrefix(name, "stdlib::")] }

// Names returns the name of every function, sorted.
func Names() []string { return slices.Sorted(maps.Keys(table())) }

// A stop ends a function early. It travels as a panic, which Run recovers.
type stop struct {
	result *value.Value
	err    error
}

// Run calls f. An unknown argument makes the result unknown.
func (f Func) Run(c *Call) (result *value.Value, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case stop:
			result, err = cause.result, cause.err
		default:
			panic(cause)
		}
	}()
	result = f(c)
	if result == nil {
		result = &value.Value{Pos: c.Pos}
	}
	return result, nil
}

// Opaque marks f as reading all through its arguments. Any unknown part of them
// makes its result unknown, and its text is tainted as theirs is.
func Opaque(f Func) Func {
	return func(c *Call) *value.Value {
		all := value.NewArray(c.Args, c.Pos)
		c.known(all)
		return Tainted(f(c), all.Taints())
	}
}

// Tainted returns a result that was made from text with the given taint.
func Tainted(result *value.Value, taint *value.Taint) *value.Value {
	if taint == nil || result == nil {
		return result
	}
	return result.Map(func(v *value.Value) *value.Value {
		tainted := *v
		tainted.Taint = &value.Taint{Secret: taint.Secret || v.IsSecret(), Problem: cmp.Or(taint.Problem, v.Problem())}
		if len(taint.Facts)+len(v.Facts()) > 0 { // there is no telling which part came from the fact
			tainted.Taint = tainted.Taint.With(value.FactTaint(v.Text))
		}
		return &tainted
	})
}

// Redacted returns what Puppet prints in place of a Sensitive.
func Redacted(pos source.Pos) *value.Value {
	const text = "Sensitive [value redacted]"
	return &value.Value{Kind: value.String, Text: text, Pos: pos, Taint: &value.Taint{Problem: &value.Problem{
		Code: report.Secret, Pos: pos, Warning: true, Refusal: true,
		Message: report.Textf("a Sensitive is written as %s here, as in Puppet", text), Hint: "To write its value, unwrap it.",
	}}}
}

// Unwrap returns v with no part of it a Sensitive. Those parts are still secrets.
func Unwrap(v *value.Value) *value.Value {
	return v.Map(func(part *value.Value) *value.Value {
		if !part.IsSensitive() {
			return part
		}
		plain, taint := *part, *part.Taint
		plain.Taint, taint.Sensitive = &taint, false
		return &plain
	})
}

// known returns v, and stops the function if any part of it is unknown.
func (c *Call) known(v *value.Value) *value.Value {
	if unknown := FirstUnknown(v); unknown != nil {
		panic(stop{result: unknown})
	}
	return v
}

// FirstUnknown returns the first part of v that is unknown, or nil.
func FirstUnknown(v *value.Value) *value.Value {
	return v.Find(func(part *value.Value) bool { return part.Is(value.Unknown) })
}

// Fail stops the function with an error.
func (c *Call) Fail(err error) { panic(stop{err: err}) }

func (c *Call) failf(format string, args ...any) { c.Fail(fmt.Errorf(format, args...)) }

// fits stops a function that is about to make a value of the given weight.
func (c *Call) fits(weight int) {
	if weight > limit.Expansion || weight < 0 {
		c.Fail(ErrTooLarge)
	}
}

// optional returns argument i, or nil if there are fewer.
func (c *Call) optional(i int) *value.Value {
	if i >= len(c.Args) {
		return nil
	}
	if c.Args[i].Is(value.Unknown) {
		panic(stop{result: c.Args[i]})
	}
	return c.Args[i]
}

// arg returns argument i, which must be of one of the kinds if any are given.
func (c *Call) arg(i int, kinds ...value.Kind) *value.Value {
	v := c.optional(i)
	if v == nil {
		c.Fail(errors.New("it needs more arguments"))
	}
	var names []string
	for _, kind := range kinds {
		if v.Is(kind) {
			return v
		}
		names = append(names, kind.String())
	}
	if names != nil && v.Problem() != nil {
		panic(stop{result: value.NewUnknown(*v.Problem())})
	}
	if names != nil {
		c.failf("argument %d must be %s, not %s", i+1, strings.Join(names, " or "), v.Describe())
	}
	return v
}

// legacyArg returns argument i as Puppet's older functions see it, with undef empty.
func (c *Call) legacyArg(i int) *value.Value {
	v := c.arg(i)
	if v.Is(value.Null) {
		return v.As(value.String, "")
	}
	return v
}

// text returns the spelling of argument i, which must be a scalar.
func (c *Call) text(i int) string {
	return c.arg(i, value.String, value.Int, value.Float, value.Bool).Text
}

func (c *Call) newString(text string) *value.Value { return value.NewString(text, c.Pos) }
func (c *Call) newBool(b bool) *value.Value        { return value.NewBool(b, c.Pos) }
func (c *Call) newInt(n int) *value.Value          { return value.NewInt(int64(n), c.Pos) }

func (c *Call) newArray(items []*value.Value) *value.Value { return value.NewArray(items, c.Pos) }

func (c *Call) newStrings(texts []string) *value.Value {
	items := make([]*value.Value, len(texts))
	for i, text := range texts {
		items[i] = c.newString(text)
	}
	return c.newArray(items)
}
