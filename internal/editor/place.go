package editor

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/source"
)

// A place is what stands to be typed at the end of some text. The text need not parse, so it is found by the
// keys and the brackets that lead there.
type place struct {
	// kind is set where one of its parameters is to be named, and spec within a parameter's value.
	kind *param.Kind
	spec *param.Spec
	// isTop is set where the parameter needs its prefix, as in nginx::gzip.
	isTop bool
	// context is set within nginx's own text. words are then those of the directive so far.
	context known.Context
	words   []string
	// typed is as much of the word as is there.
	typed string
}

// A trail is the way to the end of a data file or a manifest.
type trail struct {
	keys  []string
	typed string
	// inValue is set if what is typed follows its key directly, and so is no key itself.
	inValue bool
}

func (d Document) placeAt(offset int) place {
	text := strings.TrimPrefix(d.Text[:offset], byteOrderMark)
	switch d.Language {
	case Data:
		return placeInData(trailInYAML(text))
	case Manifest:
		if kind, t := trailInManifest(text); kind != nil {
			return follow(kind, t)
		}
	case Nginx:
		return placeInText(text, d.outermost(offset))
	}
	return place{}
}

// outermost returns the contexts in which a file of nginx's may stand.
func (d Document) outermost(offset int) known.Context {
	if blocks, _ := syntax.Unfinished(d.Text[:offset]); len(blocks) > 0 {
		for _, context := range []known.Context{known.Main, known.HTTP, known.Server, known.Location} {
			if model.ContextWithin(context, blocks[0]) != 0 {
				return context
			}
		}
	}
	_, after, _ := strings.Cut(d.Text[offset:], "\n")
	rest := d.Text[:strings.LastIndexByte(d.Text[:offset], '\n')+1] + after
	if body := syntax.Parse(&source.File{Text: rest}, &report.Report{}); len(body) > 0 {
		return model.ContextOf(body)
	}
	return known.Main | known.HTTP | known.Server
}

func placeInText(text string, context known.Context) place {
	blocks, words := syntax.Unfinished(text)
	for _, name := range blocks {
		context = model.ContextWithin(context&-context, name) // of several, the outermost
	}
	if words == nil {
		return place{}
	}
	return place{context: context, words: words, typed: words[len(words)-1]}
}

func placeInData(t trail) place {
	if len(t.keys) == 0 {
		return place{isTop: true, typed: t.typed}
	}
	kind, name := splitTopKey(t.keys[0])
	if kind == nil {
		return place{}
	}
	t.keys[0] = name
	return follow(kind, t)
}

// splitTopKey returns the kind and the parameter that a key such as nginx::gzip names. For another module's, the kind is nil.
func splitTopKey(key string) (kind *param.Kind, name string) {
	for _, kind := range []*param.Kind{decode.Kind(source.Class), decode.Kind(source.Settings)} {
		if name, found := strings.CutPrefix(key, kind.Prefix()); found {
			return kind, name
		}
	}
	return nil, ""
}

// follow goes from a declaration of some kind along the keys of a trail.
func follow(kind *param.Kind, t trail) place {
	if len(t.keys) == 0 {
		return place{kind: kind, typed: t.typed}
	}
	switch s := kind.Spec(t.keys[0]); {
	case s == nil:
	case s.IsCollection() && len(t.keys) > 1 && !(t.inValue && len(t.keys) == 2):
		return follow(s.Of, trail{t.keys[2:], t.typed, t.inValue})
	case s.IsCollection():
	case s.Of != nil:
		return follow(s.Of, trail{t.keys[1:], t.typed, t.inValue})
	case decode.HoldsDirectives(s.Name):
		// A key is a directive, whose value is its arguments or else a hash for its block.
		text := ""
		for i, key := range t.keys[1:] {
			text += key + " "
			if i < len(t.keys)-2 || !t.inValue && opensBlock(key) {
				text += "{ "
			}
		}
		return placeInText(text+t.typed, contextOf(s))
	default:
		return place{spec: s, typed: t.typed[strings.LastIndexAny(t.typed, " \t\n")+1:]}
	}
	return place{}
}

func opensBlock(key string) bool {
	name, _, _ := strings.Cut(key, " ")
	return slices.ContainsFunc(known.Directives(name), func(d known.Directive) bool { return d.Block })
}

// contextOf returns where the directives of a parameter go.
func contextOf(s *param.Spec) known.Context {
	prefix, _, _ := strings.Cut(s.Name, "_")
	return cmp.Or(
		map[string]known.Context{"location": known.Location, "nginx": known.Main, "stream": known.Stream, "events": known.Events}[prefix],
		map[source.Kind]known.Context{
			source.Class: known.HTTP, source.Location: known.Location, source.Upstream: known.Upstream,
			source.StreamHost: known.StreamServer, source.MailHost: known.MailServer, source.Snippet: known.Server | known.Location,
		}[s.Kind.Name],
		known.Server)
}
