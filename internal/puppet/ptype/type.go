// Package ptype holds Puppet's data types: how they are written and printed,
// and which values they take.
package ptype

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Base is one of Puppet's own types, or Alias.
type Base string

// The types that Puppet has built in, as far as data can have them.
const (
	Any        Base = "Any"
	Array      Base = "Array"
	Boolean    Base = "Boolean"
	Collection Base = "Collection"
	Data       Base = "Data"
	Enum       Base = "Enum"
	Float      Base = "Float"
	Hash       Base = "Hash"
	Integer    Base = "Integer"
	NotUndef   Base = "NotUndef"
	Numeric    Base = "Numeric"
	Optional   Base = "Optional"
	Pattern    Base = "Pattern"
	Regexp     Base = "Regexp"
	Scalar     Base = "Scalar"
	ScalarData Base = "ScalarData"
	String     Base = "String"
	Struct     Base = "Struct"
	Tuple      Base = "Tuple"
	Undef      Base = "Undef"
	Variant    Base = "Variant"
	// Alias is a named type. Its one parameter is what it stands for.
	Alias Base = "Alias"
)

// A Type is a set of values.
type Type struct {
	Base Base
	// Name is that of an Alias.
	Name   string
	Params []*Type
	// Min and Max bound a number, or the length of a string or a collection.
	Min, Max int64
	// Choices are the strings of an Enum, or the regexes of a Pattern.
	Choices []string
	Fields  []Field

	// Exact is set on an Alias that takes no value of another kind: 80 is no line of text.
	Exact bool

	// matches decides a Pattern.
	matches func(string) bool
	// meaning and example describe an Alias to someone who got it wrong.
	meaning, example string
}

// A Field is one key of a Struct.
type Field struct {
	Key      string
	Optional bool
	Type     *Type
}

// Unbounded is the Max, and its negative the Min, of a type without that bound.
const Unbounded = math.MaxInt64

// Param returns parameter i. One that was left out is Any.
func (t *Type) Param(i int) *Type {
	if i < len(t.Params) {
		return t.Params[i]
	}
	return &Type{Base: Any}
}

// Core returns t without the Optional and the aliases around it.
func (t *Type) Core() *Type {
	for t.Base == Optional || t.Base == Alias {
		t = t.Param(0)
	}
	return t
}

// String returns the type as Puppet prints it.
func (t *Type) String() string {
	if t.Base == Alias {
		return t.Name
	}
	var parts []string
	for _, param := range t.Params {
		parts = append(parts, param.String())
	}
	for _, choice := range t.Choices {
		if t.Base == Pattern {
			parts = append(parts, "/"+choice+"/")
		} else {
			parts = append(parts, "'"+choice+"'")
		}
	}
	if t.Base == Enum {
		slices.Sort(parts)
	}
	if t.Base == Struct {
		parts = append(parts, t.fieldsString())
	}
	parts = append(parts, t.bounds()...)
	if len(parts) == 0 {
		return string(t.Base)
	}
	return fmt.Sprintf("%s[%s]", t.Base, strings.Join(parts, ", "))
}

func (t *Type) fieldsString() string {
	var fields []string
	for _, f := range t.Fields {
		key := "'" + f.Key + "'"
		if f.Optional && !f.Type.Matches(nil) {
			key = "Optional[" + key + "]"
		}
		fields = append(fields, key+" => "+f.Type.String())
	}
	return "{" + strings.Join(fields, ", ") + "}"
}

func (t *Type) bounds() []string {
	usualMin, usualMax := usualBounds(t)
	low := strconv.FormatInt(t.Min, 10)
	if t.Min == -Unbounded {
		low = "default"
	}
	switch {
	case t.Min == usualMin && t.Max == usualMax:
		return nil
	case t.Max == Unbounded:
		return []string{low}
	}
	return []string{low, strconv.FormatInt(t.Max, 10)}
}

// usualBounds returns the bounds that t has when none are written.
func usualBounds(t *Type) (low, high int64) {
	switch {
	case t.Base == Integer, t.Base == Float, t.Base == Numeric:
		return -Unbounded, Unbounded
	case t.Base == Tuple && len(t.Params) > 0:
		return int64(len(t.Params)), int64(len(t.Params))
	}
	return 0, Unbounded
}
