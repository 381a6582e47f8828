package check

import (
	"maps"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// options maps each option that may follow a directive's first arguments to the kind of its
// value. A name that takes a value ends in "=".
type options map[string]known.ValueKind

// check reports each of args that is not among o, and returns whether all are.
func (o options) check(c *rule.Context, b *model.Block, d *directive.Directive, args []string) (valid bool) {
	valid = true
	for _, arg := range args {
		name, setting := arg, ""
		if i := strings.IndexByte(arg, '='); i >= 0 {
			name, setting = arg[:i+1], arg[i+1:]
		}
		if kind, ok := o[name]; !ok {
			c.Reportf(b, d, "%s has no option %q", d.Name, arg).Suggest(name, slices.Sorted(maps.Keys(o)))
			valid = false
		} else if !known.Accepts(kind, setting) {
			c.Reportf(b, d, "%s cannot have %q", d.Name, arg).Hint("%s takes %s.", name, describeValue(kind, nil))
			valid = false
		}
	}
	return valid
}

// aboveZero reports each of the named options that is zero, and returns whether none is.
// The values must be valid.
func aboveZero(c *rule.Context, b *model.Block, d *directive.Directive, args []string, names ...string) bool {
	for _, arg := range args {
		for _, name := range names {
			if setting, given := strings.CutPrefix(arg, name); given && !isPositive(known.AnyValue, setting) {
				c.Reportf(b, d, "%s cannot have %q", d.Name, arg).Hint("Give more than zero, or leave it out.")
				return false
			}
		}
	}
	return true
}

// flags returns options that take no value, or with "=" any value.
func flags(names string) options {
	o := options{}
	for name := range strings.FieldsSeq(names) {
		o[name] = known.AnyValue
	}
	return o
}

// with returns o, and more options whose values are of a kind.
func (o options) with(kind known.ValueKind, names string) options {
	for name := range strings.FieldsSeq(names) {
		o[name] = kind
	}
	return o
}

func hasVariable(arg string) bool { return strings.IndexByte(arg, '$') >= 0 }
