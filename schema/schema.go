// Package schema declares every parameter, as a field of its kind's struct.
// Fill in a [Config] to compile from Go, with the validation that data gets.
//
// Each field's comment gives the parameter's meaning and an example in YAML. Its
// tags give its name in data, its Puppet type and its default.
//
// A directive parameter, such as [Location.LocationCustomCfgPrepend], takes any nginx
// directives. It is a [Variant], whichever form it was written in, and [Normalize] turns
// that into the intermediate form. Any other parameter is an [Opt].
//
// Each type is read and written as the documented data, by encoding/json and by
// go.yaml.in/yaml/v4. A mistake, such as an unknown parameter, is a [diag.List].
// A secret is never written out.
package schema

import "github.com/nginxgen/nginxgen/internal/nginx/quote"

// Quote returns text as one nginx argument, for use within a line of directives.
// It cannot then end the directive or open a block, but nginx still expands any
// $variable in it. [Literal] refuses those.
func Quote(text string) string { return quote.Word(text) }
