// Package schema declares every parameter, as a field of its kind's struct.
// Fill in a [Config] to compile from Go, with the validation that data gets.
//
// Each field's comment gives the parameter's meaning and an example in YAML. Its
// tags give its name in data, its Puppet type and its default.
//
// A directive parameter, such as [Location.LocationCustomCfgPrepend], takes any
// nginx directives. Its forms are one Variant, [Part]. [Directives] makes a
// parameter of Parts, and [Normalize] turns them into the intermediate form.
package schema

import (
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/nginx/quote"
)

// An Opt is a parameter in one of three states. The zero Opt is absent, and takes
// what it inherits or else its default. [Set] gives it data, and [Undef] cancels
// what it would inherit. Its methods are
//
//	IsSet() bool // whether it holds data
//	Get() T      // the data, or T's zero value
//
// It prints as its data. In JSON, undef is null and an absent field is left out.
type Opt[T param.Data] = param.Opt[T]

// Pairs is a hash that keeps its order, and may repeat a key.
type Pairs = param.Pairs

// A Pair is one key of a hash. It has the fields
//
//	Key, Value string
//	Pairs      Pairs // a hash in place of Value
type Pair = param.Pair

// Set returns an Opt that holds a copy of data.
func Set[T param.Data](data T) Opt[T] { return param.Set(data) }

// List returns an Opt that holds the items.
func List(items ...string) Opt[[]string] { return param.Set(items) }

// Undef returns an Opt that cancels what the parameter would inherit, as ~ does
// in YAML.
func Undef[T param.Data]() Opt[T] { return param.Undef[T]() }

// Quote returns text as one nginx argument, for use within a line of directives.
// It cannot then end the directive or open a block, but nginx still expands any
// $variable in it.
func Quote(text string) string { return quote.Word(text) }

type declared = param.Declared
