// Package syntax reads nginx's text into directives, exactly as nginx does, and
// builds trees of them.
package syntax

import (
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/quote"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// Statement returns a directive that ends in a semicolon.
func Statement(pos source.Pos, name string, args ...string) *directive.Directive {
	d := &directive.Directive{Name: name, Args: args}
	d.Pos = pos
	return d
}

// Root returns a nameless block around body.
func Root(body []*directive.Directive) *directive.Directive {
	return &directive.Directive{Form: directive.Block, Body: body}
}

// HeadArgs returns the arguments that stand before d's semicolon or brace.
func HeadArgs(d *directive.Directive) []string {
	if d.Form == directive.Code {
		return d.Args[:len(d.Args)-1]
	}
	return d.Args
}

// AppendHead appends d's name and arguments, quoted where nginx needs it.
func AppendHead(out []byte, d *directive.Directive) []byte {
	return quote.AppendLine(out, d.Name, HeadArgs(d))
}

// Canonical returns body with one directive a line and no comments, so that two
// configurations are the same to nginx when their canonical texts are equal.
func Canonical(body []*directive.Directive) string { return string(appendCanonical(nil, body, 0)) }

func appendCanonical(out []byte, body []*directive.Directive, depth int) []byte {
	indent := strings.Repeat("  ", depth)
	for _, d := range body {
		if d.Form == directive.Comment {
			continue
		}
		out = AppendHead(append(out, indent...), d)
		switch d.Form {
		case directive.Block:
			out = appendCanonical(append(out, " {\n"...), d.Body, depth+1)
			out = append(append(out, indent...), "}\n"...)
		case directive.Code:
			out = append(append(append(out, " { "...), strings.TrimSpace(d.Last())...), " }\n"...)
		default:
			out = append(out, ";\n"...)
		}
	}
	return out
}
