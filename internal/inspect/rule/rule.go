// Package rule runs checks over a configuration. A rule is one value that holds
// its code, its reason, its examples and its test, so that adding one touches
// nothing else.
package rule

import (
	"strings"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// A Rule finds one kind of mistake. It sets one or more of the
// functions Directive, Block and Whole.
type Rule struct {
	Code     diag.Code
	Severity diag.Severity
	// Reason says why the mistake matters.
	Reason string
	// Bad is an input that has the mistake, and Good the same without it.
	Bad, Good string

	// Directive is called for each directive named in Names, or with no Names for
	// all. It sees only those whose context and number of arguments are right.
	Names     []string
	Directive func(c *Context, b *model.Block, d *directive.Directive)
	// Block is called for each block that has one of the contexts in In.
	In    known.Context
	Block func(c *Context, b *model.Block)
	// Whole is called once.
	Whole func(c *Context)
}

// AsPuppet starts an example of a fault that is otherwise mended.
const AsPuppet = "nginxgen::defaults: puppet\n"

// InLocation returns an example whose location / holds the given nginx text.
func InLocation(text string) string { return inServer("location_raw_append", text) }

// InServer returns an example whose server holds the given nginx text.
func InServer(text string) string { return inServer("raw_append", text) }

// InHTTP returns an example whose http block holds the given nginx text.
func InHTTP(text string) string { return "nginx::http_raw_append: |\n" + indented(text, "  ") }

// Server returns an example whose server has the given parameters.
func Server(parameters string) string {
	return "nginx::nginx_servers:\n  example.com:\n" + indented(parameters, "    ")
}

func inServer(parameter, text string) string {
	return Server(parameter + ": |\n" + indented(text, "  "))
}

func indented(text, indent string) string {
	return indent + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n"+indent) + "\n"
}
