// Package templates holds the built-in pongo2 templates. They lay text out, and
// decide nothing: by the time they run, every parameter has become directives.
package templates

import (
	"embed"
	"io/fs"
)

//go:embed *.tmpl
var files embed.FS

// FS returns the templates, one file for each kind of block.
func FS() fs.FS { return files }
