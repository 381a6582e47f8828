// Package render lays directives out as text, through templates.
package render

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/flosch/pongo2/v6"

	"github.com/nginxgen/nginxgen/internal/directive"
	"github.com/nginxgen/nginxgen/internal/source"
)

const indentUnit = "    "

// File returns the text of the file at a path.
func (s *Set) File(path string, body []*directive.Directive) (string, error) {
	name := "file"
	if path == "nginx.conf" {
		name = "main"
	}
	w := s.writerFor(body)
	w.block(name, &directive.Directive{Body: body}, "", "")
	return w.out.String(), w.err
}

// Fragments returns the text of directives that stand in no file.
func (s *Set) Fragments(body []*directive.Directive) (string, error) {
	w := s.writerFor(body)
	w.body(directive.Root(body), "")
	return w.out.String(), w.err
}

type writer struct {
	*Set
	out strings.Builder
	// line is room to put one line together in.
	line []byte
	err  error
}

func (s *Set) writerFor(body []*directive.Directive) *writer {
	const usualLine = 48
	w, lines := &writer{Set: s}, 2
	directive.Walk(body, func(*directive.Directive) { lines++ })
	w.out.Grow(lines * usualLine)
	return w
}

func variableNames() []string {
	return []string{"name", "arguments", "kind", "title", "indent", "body", "directives"}
}

// block lays d out by a template, with its body indented by inner.
func (w *writer) block(name string, d *directive.Directive, indent, inner string) {
	t := w.byName[name]
	if t.stencils == nil {
		w.execute(t, d, indent, inner)
		return
	}
	for i, piece := range t.stencils[shape{d.Decl == nil || d.Decl.Title == "", len(d.Args) == 0}]() {
		switch {
		case i%2 == 0:
			w.out.WriteString(piece)
		case piece == "body":
			w.body(d, inner)
		case piece == "indent":
			w.out.WriteString(indent)
		default:
			w.out.WriteString(w.variable(piece, d))
		}
	}
}

// variable returns one of the variables that describe a block.
func (w *writer) variable(name string, d *directive.Directive) string {
	switch {
	case name == "name":
		return directive.Quote(d.Name)
	case name == "arguments":
		w.line = directive.AppendArgs(w.line[:0], d.Args)
		return string(w.line)
	case d.Decl == nil:
		return ""
	case name == "kind":
		return d.Decl.Kind
	}
	return titleOf(d.Decl)
}

func (w *writer) execute(t *template, d *directive.Directive, indent, inner string) {
	within := writer{Set: w.Set}
	within.body(d, inner)
	context := pongo2.Context{"indent": indent, "body": within.out.String()}
	for _, name := range []string{"name", "arguments", "kind", "title"} {
		context[name] = w.variable(name, d)
	}
	if t.wantsDirectives {
		context["directives"] = w.listed(d, inner)
	}
	w.err = cmp.Or(w.err, within.err, guard(t.file, func() error { return t.ExecuteWriterUnbuffered(context, &w.out) }))
}

// listed returns a block's directives for a template to loop over.
func (w *writer) listed(block *directive.Directive, indent string) []map[string]string {
	var list []map[string]string
	for _, d := range block.Body {
		one := writer{Set: w.Set}
		one.directive(d, indent, 0)
		list = append(list, map[string]string{
			"name": d.Name, "arguments": string(directive.AppendArgs(nil, d.HeadArgs())), "text": one.out.String(),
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

func (w *writer) body(block *directive.Directive, indent string) {
	column := valueColumn(block)
	for i, d := range block.Body {
		if i > 0 && standApart(block, block.Body[i-1], d) {
			w.out.WriteByte('\n')
		}
		w.directive(d, indent, column)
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
		line = append(append(append(d.AppendHead(line), " {"...), d.Last()...), '}')
	case column > 0 && len(d.Args) > 0:
		key := directive.Quote(d.Name)
		line = append(append(line, key...), strings.Repeat(" ", max(column-len(key), 1))...)
		line = append(directive.AppendArgs(line, d.Args), ';')
	default:
		line = append(d.AppendHead(line), ';')
	}
	if d.Form == directive.Statement && d.Comment != "" {
		line = append(append(line, " #"...), d.Comment...)
	}
	w.line = append(line, '\n')
	w.out.Write(w.line)
}

func templateOf(d *directive.Directive) string {
	switch d.Name {
	case "location", "upstream", "map", "geo":
		if len(d.Args) > 0 {
			return d.Name
		}
	case "server":
		if len(d.Args) == 0 {
			return d.Name
		}
	}
	return "block"
}
