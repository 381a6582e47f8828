package render

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/flosch/pongo2/v6"
)

// Running pongo2 for each block would take a quarter of a compile. But a template
// that only prints its variables, and asks only whether they are empty, gives the
// same text around them every time. So pongo2 runs it once, with markers for the
// variables, and what it gives is cut into a stencil for all blocks to fill.

// A stencil is text and the names of variables, in turn.
type stencil []string

// A shape says which of a block's variables are empty.
type shape struct{ noTitle, noArguments bool }

const marker = "\x00"

var plainTags = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\{\{ *(name|arguments|kind|title|indent|body) *\}\}|\{% *(if (title|arguments)|else|endif) *%\}`)
})

// stencilsOf returns a stencil for each shape, or nil if t does more than print.
func stencilsOf(t *template) map[shape]func() stencil {
	if rest := plainTags().ReplaceAllString(t.file.Text, ""); slices.ContainsFunc([]string{"{{", "{%", marker}, func(tag string) bool { return strings.Contains(rest, tag) }) {
		return nil
	}
	stencils := map[shape]func() stencil{}
	for _, s := range []shape{{false, false}, {false, true}, {true, false}, {true, true}} {
		stencils[s] = sync.OnceValue(func() stencil { return cut(t, s) })
	}
	return stencils
}

func cut(t *template, s shape) stencil {
	context := pongo2.Context{}
	for _, name := range variableNames() {
		context[name] = marker + name + marker
	}
	if s.noTitle {
		context["title"], context["kind"] = "", ""
	}
	if s.noArguments {
		context["arguments"] = ""
	}
	text, _ := t.Execute(context) // nothing in such a template can fail
	return strings.Split(text, marker)
}
