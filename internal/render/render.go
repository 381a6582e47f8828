// Package render lays directives out as text, through templates.
package render

import (
	"bytes"
	"runtime"
	"strings"
	"sync"
	"unicode"

	"github.com/flosch/pongo2/v6"
	"golang.org/x/sync/errgroup"

	"github.com/nginxgen/nginxgen/internal/directive"
	"github.com/nginxgen/nginxgen/internal/source"
)

const (
	indentUnit = "    "
	// worthSharing is how many blocks or files it takes to gain from a second processor.
	worthSharing = 256
)

// File returns the text of the file at a path.
func (s *Set) File(path string, body []*directive.Directive) (string, error) {
	name := "file"
	if path == "nginx.conf" {
		name = "main"
	}
	w := writer{Set: s}
	w.block(name, &directive.Directive{Body: body}, "", "")
	return w.out.String(), w.err
}

// Files returns the text of n files, rendered on every processor. file gives
// each one's path and body, and whether it has any text.
func (s *Set) Files(n int, file func(i int) (path string, body []*directive.Directive, hasText bool)) ([]string, error) {
	texts := make([]string, n)
	workers := min(runtime.GOMAXPROCS(0), 1+n/worthSharing)
	var group errgroup.Group
	for worker := range workers {
		group.Go(func() (err error) {
			for i := worker; i < n && err == nil; i += workers {
				if path, body, hasText := file(i); hasText {
					texts[i], err = s.File(path, body)
				}
			}
			return err
		})
	}
	return texts, group.Wait()
}

// Fragments returns the text of directives that stand in no file.
func (s *Set) Fragments(body []*directive.Directive) (string, error) {
	w := writer{Set: s}
	w.body(directive.Root(body), 0, len(body), "")
	return w.out.String(), w.err
}

type writer struct {
	*Set
	out bytes.Buffer
	err error
}

func variableNames() []string {
	return []string{"name", "arguments", "kind", "title", "indent", "body", "directives"}
}

// block runs a template on d, whose body it indents by inner.
func (w *writer) block(name string, d *directive.Directive, indent, inner string) {
	t := w.byName[name]
	start := w.out.Len()
	w.wholeBody(d, inner)
	context := pongo2.Context{
		"name":      directive.Quote(d.Name),
		"arguments": string(directive.AppendArgs(nil, d.Args)),
		"indent":    indent,
		"body":      string(w.out.Bytes()[start:]),
	}
	w.out.Truncate(start)
	if d.Decl != nil {
		context["kind"], context["title"] = d.Decl.Kind, titleOf(d.Decl)
	}
	if t.wantsDirectives {
		context["directives"] = w.listed(d, inner)
	}
	if err := guard(t.file, func() error { return t.ExecuteWriterUnbuffered(context, &w.out) }); err != nil && w.err == nil {
		w.err = err
	}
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

// wholeBody writes the body of block, on every processor if it is long.
func (w *writer) wholeBody(block *directive.Directive, indent string) {
	n := len(block.Body)
	if n < worthSharing || isTable(block) {
		w.body(block, 0, n, indent)
		return
	}
	parts := make([]writer, 4*runtime.GOMAXPROCS(0))
	var group sync.WaitGroup
	for i := range parts {
		parts[i].Set = w.Set
		group.Go(func() { parts[i].body(block, n*i/len(parts), n*(i+1)/len(parts), indent) })
	}
	group.Wait()
	size := 0
	for i := range parts {
		size += parts[i].out.Len()
	}
	w.out.Grow(size)
	for i := range parts {
		w.out.Write(parts[i].out.Bytes())
		if w.err == nil {
			w.err = parts[i].err
		}
	}
}

// body writes the directives of block from index from up to to.
func (w *writer) body(block *directive.Directive, from, to int, indent string) {
	column := valueColumn(block)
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
	line := append(w.out.AvailableBuffer(), indent...)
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
	w.out.Write(append(line, '\n'))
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
