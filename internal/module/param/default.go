package param

import (
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/source"
)

// A Default says what value a parameter has when none is given. The zero Default is none.
type Default struct {
	From Basis
	// Name is the parameter, or the default by operating system, that gives the value.
	Name string
	// Text is a literal, or else what follows the named value.
	Text string

	tag string
}

// A Basis is where a default comes from.
type Basis uint8

const (
	// NoDefault leaves the parameter unset.
	NoDefault Basis = iota
	// FromLiteral is fixed text, or a list of such.
	FromLiteral
	// FromTitle is the title of the declaration.
	FromTitle
	// FromSibling is another parameter of the same declaration.
	FromSibling
	// FromClass is a parameter of the class nginx.
	FromClass
	// FromFacts depends on the host's operating system or version of nginx.
	FromFacts
)

// Literal returns the default that is fixed text, or a list such as [a, b].
func Literal(text string) Default { return Default{From: FromLiteral, Text: text, tag: text} }

// ParseDefault reads a default as a tag spells it.
func ParseDefault(tag string) Default {
	name, isReference := strings.CutPrefix(tag, "$")
	switch {
	case tag == "":
		return Default{}
	case tag == "$name", tag == "[$name]":
		return Default{From: FromTitle, tag: tag}
	case !isReference:
		return Literal(tag)
	}
	name, text, _ := strings.Cut(strings.TrimPrefix(name, "{"), "}")
	d := Default{From: FromSibling, Name: name, Text: text, tag: tag}
	if name, found := strings.CutPrefix(name, "nginx::"); found {
		d.From, d.Name = FromClass, name
	} else if name, found := strings.CutPrefix(name, "host::"); found {
		d.From, d.Name = FromFacts, name
	}
	return d
}

// String returns the default as its tag spells it.
func (d Default) String() string { return d.tag }

// Value returns the default's value, given that which Name names.
func (d Default) Value(named *value.Value) *value.Value {
	list, isList := strings.CutPrefix(d.Text, "[")
	switch {
	case d.From == FromLiteral && isList:
		var items []*value.Value
		for item := range strings.SplitSeq(strings.TrimSuffix(list, "]"), ", ") {
			items = append(items, value.NewString(item, source.Pos{}))
		}
		return value.NewArray(items, source.Pos{})
	case d.Text != "":
		return value.NewString(named.String()+d.Text, source.Pos{})
	}
	return named
}
