package editor

import (
	"fmt"
	"regexp"
	"sync"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/manual"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// Hover returns what there is to say of the word at an offset, or "". isConf is set if that is nginx's own text.
func (d Document) Hover(offset int, results func() []*nginxgen.Result) (text string, isConf bool) {
	end := offset + len(restOfWord().FindString(d.Text[offset:]))
	p := d.placeAt(end)
	if kind, name := splitTopKey(p.typed); p.isTop && kind != nil {
		p = place{kind: kind, typed: name}
	}
	switch {
	case p.kind != nil && p.kind.Spec(p.typed) != nil:
		text, _ = manual.Explain(string(p.kind.Name) + "." + p.typed) // it has every parameter
		return text, false
	case p.context != 0 && len(p.words) == 1:
		return describeDirective(p.typed, p.context), false
	case d.Language == Nginx:
		return "", false
	}
	return d.blockAt(offset, results()), true
}

var restOfWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^:{0,2}\w+(::\w+)*`) })

func describeDirective(name string, context known.Context) string {
	usage := rule.UsageOf(&rule.Subject{}, name, context)
	if module, isForeign := known.ModuleDirective(name); isForeign {
		return name + " comes with " + module + "."
	} else if len(usage.Here) == 0 {
		return ""
	}
	entry := usage.Here[len(usage.Here)-1]
	text := fmt.Sprintf("%s takes %s, and goes in %s.", name, entry.Arity(), entry.Contexts)
	if first := usage.Here[0]; first.Since != "" {
		text += " It came with nginx " + first.Since + "."
	}
	return text
}

// blockAt returns the blocks that the declaration whose title is at an offset renders.
func (d Document) blockAt(offset int, results []*nginxgen.Result) string {
	line, column := d.lineAndColumn(offset)
	for _, r := range results {
		var blocks []*directive.Directive
		directive.Walk(r.Directives(), func(block *directive.Directive) {
			if decl := block.Decl; decl != nil && !decl.IsImplied() && d.holds(decl.Pos, line) && int(decl.Pos.Col) <= column && column <= int(decl.Pos.EndCol) {
				if blocks == nil || blocks[0].Decl == decl && (decl.Kind != source.Location) && block.Name == blocks[0].Name {
					blocks = append(blocks, block)
				}
			}
		})
		if only, err := r.WithDirectives(blocks); err == nil && blocks != nil {
			text, _ := only.Text() // the whole has been rendered with the same templates
			return text
		}
	}
	return ""
}
