// Package erb interprets the ERB templates that use a small, pure subset of Ruby.
// It never runs Ruby. Whatever is beyond the subset makes the output unknown, at
// its line in the template.
package erb

import (
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/source"
)

// A Template is one that has been read. Many hosts may run it at once.
type Template struct {
	body node
	// unreadable is the output of a template that is beyond the subset's syntax.
	unreadable *value.Value
}

// A Scope is the part of Puppet that a template can reach.
type Scope interface {
	// Missing returns an unknown value if Puppet might have a key that a hash lacks, and otherwise nil.
	Missing(hash, key *value.Value, pos source.Pos) *value.Value
	// Variable returns $name. For one that is not set, it returns undef.
	Variable(name string, pos source.Pos) (v *value.Value, isSet bool)
	// Call runs a function of the Puppet language.
	Call(name string, args []*value.Value, pos source.Pos) *value.Value
	// Spend counts steps. Past the limit, it returns an unknown value.
	Spend(steps int, pos source.Pos) *value.Value
}

// Parse reads a template that starts at pos.
func Parse(text string, pos source.Pos) *Template {
	t := &Template{}
	t.unreadable = attempt(func() {
		p := parser{tokens: scan(text, pos), locals: []map[string]bool{{}}}
		t.body = p.program()
	})
	return t
}

// Run writes the template's text to out. If it cannot, it returns an unknown value.
func (t *Template) Run(scope Scope, out *value.Output) (unknown *value.Value) {
	if t.unreadable != nil {
		return t.unreadable
	}
	return attempt(func() {
		in := interpreter{scope: scope, out: out, methods: methods(), frame: &frame{}, replaced: map[*value.Value]bool{}, growing: map[*value.Value]*growth{}, fixed: map[*value.Value]bool{}}
		in.top = in.frame
		in.eval(t.body)
		if in.jump != nil {
			beyond(in.jump.pos, "%s outside a block", in.jump.keyword)
		}
	})
}

// A stop ends a template early. It travels as a panic, which attempt recovers.
type stop struct{ unknown *value.Value }

func attempt(work func()) (unknown *value.Value) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case stop:
			unknown = cause.unknown
		default:
			panic(cause)
		}
	}()
	work()
	return nil
}

// beyond stops at something that Ruby may be able to run, and the subset cannot.
func beyond(pos source.Pos, format string, args ...any) {
	panic(stop{value.NewUnknown(value.Problem{
		Code: report.UnknownValue, Pos: pos, Message: report.Textf("nginxgen's subset of Ruby cannot run %s", report.Textf(format, args...)),
		Hint: "Work the value out in the manifest, or give a compiled catalog as the input.",
	})})
}

func pastLimit(pos source.Pos, format string, args ...any) {
	panic(stop{value.NewUnknown(value.Problem{Code: report.Limit, Pos: pos, Message: report.Textf(format, args...)})})
}
