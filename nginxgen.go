// Package nginxgen compiles the declarations of Puppet's nginx module into nginx
// configuration.
//
// [Compile] is the way in, and [ParseConf] the one for nginx's own syntax. Their [Result]
// gives the text, runs the checks and explains requests. Every function is safe for concurrent use. None
// prints, exits or panics on input: a mistake in the input is an error that
// [errors.As] finds as a [diag.List], or as its first [diag.Diagnostic].
package nginxgen

import (
	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/schema"
)

// Compile returns the configuration that in stands for. It depends on in alone,
// and gives the same bytes every time. On any error, the [diag.List] holds the
// warnings too.
func Compile(in Input) (*Result, error) {
	return load(in).compile(target{facts: in.Facts})
}

// RenderLocation returns one location block, which needs no server, and the
// warnings about it.
func RenderLocation(location schema.Location) (string, diag.List, error) {
	result, err := Compile(Input{
		Sources: []Source{FromConfig(schema.Config{Locations: []schema.Location{location}})},
		Only:    "location",
	})
	if err != nil {
		return "", nil, err
	}
	text, err := result.Text()
	return text, result.Warnings, err
}
