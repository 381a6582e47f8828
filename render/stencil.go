package render

import (
	"slices"
	"strings"
	"sync"

	"github.com/flosch/pongo2/v6"

	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/schema/section"
)

// Running pongo2 for each block would take a quarter of a compile. But a template
// that only prints its variables, and asks only whether they are empty, gives the
// same text around them every time. So pongo2 runs it once, with markers for the
// variables, and the output is split at the markers. That is a stencil, which
// is filled in for each block.

// A slot is some text of a stencil, and the variable after it, if any.
type slot struct {
	text, variable string
	isSection      bool
}

// stencils holds one for each shape: with a title or none, and with arguments or none.
type stencils [4]func() []slot

const (
	hasTitle = 1 << iota
	hasArguments
)

func (s *stencils) of(d *directive.Directive) []slot {
	shape := 0
	if d.Decl != nil && d.Decl.Title != "" {
		shape |= hasTitle
	}
	if len(d.Args) > 0 {
		shape |= hasArguments
	}
	return s[shape]()
}

const marker = "\x00"

// stencilsOf returns the stencils of t, or nil if it does more than print.
func stencilsOf(t *template) *stencils {
	if !onlyPrints(t) {
		return nil
	}
	var all stencils
	for shape := range all {
		all[shape] = sync.OnceValue(func() []slot { return cut(t, shape) })
	}
	return &all
}

func onlyPrints(t *template) bool {
	allInside := func(open, end string, allowed []string) bool {
		return !slices.ContainsFunc(strings.Split(t.file.Text, open)[1:], func(rest string) bool {
			inside, _, _ := strings.Cut(rest, end)
			return !slices.Contains(allowed, strings.Trim(inside, " -"))
		})
	}
	texts := slices.DeleteFunc(t.variables(), func(name string) bool { return name == "directives" })
	return !strings.Contains(t.file.Text, marker) && allInside("{{", "}}", texts) &&
		allInside("{%", "%}", []string{"if title", "if arguments", "else", "endif"})
}

func cut(t *template, shape int) []slot {
	context := pongo2.Context{}
	for _, name := range t.variables() {
		context[name] = marker + name + marker
	}
	if shape&hasTitle == 0 {
		context["title"], context["kind"] = "", ""
	}
	if shape&hasArguments == 0 {
		context["arguments"] = ""
	}
	text, _ := t.Execute(context) // nothing in such a template can fail
	var slots []slot
	for pair := range slices.Chunk(strings.Split(text+marker, marker), 2) {
		slots = append(slots, slot{pair[0], pair[1], slices.Contains(t.sections, section.Name(pair[1]))})
	}
	return slots
}
