package render

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/flosch/pongo2/v6"

	"github.com/nginxgen/nginxgen/internal/base/parallel"
	"github.com/nginxgen/nginxgen/internal/nginx/quote"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/schema/section"
	"github.com/nginxgen/nginxgen/source"
)

const indentUnit = "    "

type writer struct {
	*Templates
	out strings.Builder
	// line is a buffer that is reused to build each line.
	line []byte
	err  error
}

// block lays d out by a template, with its body indented by inner.
func (w *writer) block(name string, d *directive.Directive, indent, inner string) {
	t := w.byName[name]
	if t.stencils == nil {
		w.execute(t, d, indent, inner)
		return
	}
	for _, slot := range t.stencils.of(d) {
		w.out.WriteString(slot.text)
		switch {
		case slot.variable == "":
		case slot.isSection:
			from, to := d.Sections.Range(section.Name(slot.variable), len(d.Body))
			w.body(d, from, to, inner)
		case slot.variable == "body":
			w.body(d, 0, len(d.Body), inner)
		case slot.variable == "indent":
			w.out.WriteString(indent)
		default:
			w.out.WriteString(w.variable(slot.variable, d))
		}
	}
}

// variable returns one of the variables that describe a block.
func (w *writer) variable(name string, d *directive.Directive) string {
	switch {
	case name == "name":
		return quote.Word(d.Name)
	case name == "arguments":
		w.line = quote.AppendArgs(w.line[:0], d.Args)
		return string(w.line)
	case d.Decl == nil:
		return ""
	case name == "kind":
		return string(d.Decl.Kind)
	}
	return titleOf(d.Decl)
}

func (w *writer) execute(t *template, d *directive.Directive, indent, inner string) {
	text := func(from, to int) string {
		within := writer{Templates: w.Templates}
		within.body(d, from, to, inner)
		w.err = cmp.Or(w.err, within.err)
		return within.out.String()
	}
	context := pongo2.Context{"indent": indent}
	for _, name := range []string{"name", "arguments", "kind", "title"} {
		context[name] = w.variable(name, d)
	}
	// The body is its sections joined, so nested blocks are laid out only once.
	var body strings.Builder
	for _, name := range t.sections {
		part := text(d.Sections.Range(name, len(d.Body)))
		context[string(name)] = part
		body.WriteString(part)
	}
	context["body"] = body.String()
	if t.sections == nil {
		context["body"] = text(0, len(d.Body))
	}
	if t.wantsDirectives {
		context["directives"] = w.listed(d, inner)
	}
	w.err = cmp.Or(w.err, guard(t.file, func() error { return t.ExecuteWriterUnbuffered(context, &w.out) }))
}

// listed returns a block's directives for a template to loop over.
func (w *writer) listed(block *directive.Directive, indent string) []map[string]string {
	var list []map[string]string
	for _, d := range block.Body {
		one := writer{Templates: w.Templates}
		one.directive(d, indent, 0)
		list = append(list, map[string]string{
			"name": d.Name, "arguments": string(quote.AppendArgs(nil, syntax.HeadArgs(d))), "text": one.out.String(),
		})
	}
	return list
}

// titleOf returns a title that cannot break out of a comment.
func titleOf(decl *source.Decl) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, decl.Title)
}

// body writes some of a block's directives, each after any blank line before it.
func (w *writer) body(block *directive.Directive, from, to int, indent string) {
	const perSpan = 128
	if from == to {
		return
	}
	column := valueColumn(block)
	if to-from <= perSpan || column > 0 {
		w.span(block, from, to, indent, column)
		return
	}
	parts := parallel.Spans(to-from, perSpan, func(i, j int) *writer {
		part := &writer{Templates: w.Templates}
		part.out.Grow(sizeOf(block.Body[from+i:from+j], len(indent)))
		part.span(block, from+i, from+j, indent, column)
		return part
	})
	size := 1 << 10 // for what follows the body
	for _, part := range parts {
		size += part.out.Len()
	}
	w.out.Grow(size)
	for _, part := range parts {
		w.out.WriteString(part.out.String())
		w.err = cmp.Or(w.err, part.err)
	}
}

// sizeOf returns a little more than the bytes that body usually takes.
func sizeOf(body []*directive.Directive, indent int) (size int) {
	const punctuation, closingAndTitle = 3, 48
	for _, d := range body {
		size += indent + len(d.Name) + punctuation
		for _, arg := range d.Args {
			size += 1 + len(arg)
		}
		if d.Form == directive.Block {
			size += 2*indent + closingAndTitle + sizeOf(d.Body, indent+len(indentUnit))
		}
	}
	return size
}

func (w *writer) span(block *directive.Directive, from, to int, indent string, column int) {
	for i := from; i < to; i++ {
		if i > 0 && standApart(block, block.Body[i-1], block.Body[i]) {
			w.out.WriteByte('\n')
		}
		w.directive(block.Body[i], indent, column)
	}
}

func (w *writer) directive(d *directive.Directive, indent string, column int) {
	if d.Form == directive.Block {
		w.block(templateOf(d), d, indent, indent+indentUnit)
		return
	}
	line := append(w.line[:0], indent...)
	switch {
	case d.Form == directive.Comment:
		line = append(append(line, '#'), d.Comment...)
	case d.Form == directive.Code:
		line = append(append(append(syntax.AppendHead(line, d), " {"...), d.Last()...), '}')
	case column > 0 && len(d.Args) > 0:
		key := quote.Word(d.Name)
		line = append(append(line, key...), strings.Repeat(" ", max(column-len(key), 1))...)
		line = append(quote.AppendArgs(line, d.Args), ';')
	default:
		line = append(syntax.AppendHead(line, d), ';')
	}
	if d.Form == directive.Statement && d.Comment != "" {
		line = append(append(line, " #"...), d.Comment...)
	}
	w.line = append(line, '\n')
	w.out.Write(w.line)
}

func templateOf(d *directive.Directive) string {
	if d.Name == "location" && len(d.Args) > 0 || d.Name == "server" && len(d.Args) == 0 {
		return d.Name
	}
	return "block"
}
