package model

import (
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/pcre"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// A Definer is the way in which a directive gives a variable its value.
type Definer uint8

const (
	// BySet is the directive set. Until it runs, the variable is empty.
	BySet Definer = iota
	// ByCapture is a named group of a regex. Until it matches, the variable is empty.
	ByCapture
	// ByTable is map, geo or split_clients.
	ByTable
	// BySubrequest is auth_request_set.
	BySubrequest
	// ByModule is another module's directive, which may define any variable that it names.
	ByModule
)

// EachVariable calls found for each variable that d defines, with its name in lower
// case and without its $.
func EachVariable(d *directive.Directive, found func(name string, by Definer)) {
	define := func(arg string, by Definer) {
		if name, isVariable := strings.CutPrefix(arg, "$"); isVariable {
			found(strings.ToLower(name), by)
		}
	}
	captures := func(text string) {
		if len(text) > len("(?<a>)") && strings.IndexByte(text, '?') > 0 {
			for _, name := range pcre.Names(text) {
				define("$"+name, ByCapture)
			}
		}
	}
	for _, arg := range d.Args {
		captures(arg)
	}
	switch d.Name {
	case "set":
		define(d.Arg(0), BySet)
	case "auth_request_set":
		define(d.Arg(0), BySubrequest)
	case "map", "geo", "split_clients":
		define(d.Last(), ByTable)
		for _, entry := range d.Body {
			captures(entry.Name)
		}
	default:
		if strings.HasSuffix(d.Name, "_set") || len(known.Directives(d.Name)) == 0 {
			directive.Walk([]*directive.Directive{d}, func(d *directive.Directive) {
				for _, word := range append([]string{d.Name}, d.Args...) {
					define(word, ByModule)
				}
			})
		}
	}
}
