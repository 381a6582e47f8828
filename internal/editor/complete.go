package editor

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/puppet/ptype"
	"github.com/nginxgen/nginxgen/source"
)

// A Choice is one thing that may be typed.
type Choice struct {
	Word, Meaning string
	Kind          WordKind
}

// A WordKind says what a word is, such as a parameter or a variable.
type WordKind uint8

// The last four are names that the configuration defines.
const (
	Parameter WordKind = iota
	Directive
	Value
	Variable
	Upstream
	Zone
	NamedLocation
)

// Complete returns what may be typed at an offset, in place of the bytes that come just before it.
// results is asked only if names are needed.
func (d Document) Complete(offset int, results func() []*nginxgen.Result) (choices []Choice, replaces int) {
	p := d.placeAt(offset)
	if i := strings.LastIndexByte(p.typed, '$'); i >= 0 && (p.context != 0 || p.spec != nil || p.words != nil) {
		return variables(p.context, results()), len(p.typed) - i
	}
	switch {
	case strings.HasPrefix(p.typed, "#"):
	case p.isTop && (strings.HasPrefix(p.typed, "nginx") || strings.HasPrefix("nginx", strings.TrimSpace(d.Text)) || keyForNginx().MatchString(d.Text)):
		choices = append(parameters(decode.Kind(source.Class), true), parameters(decode.Kind(source.Settings), true)...)
	case p.kind != nil:
		choices = parameters(p.kind, false)
	case p.spec != nil:
		choices = valuesOf(p.spec.Type)
		if choices == nil {
			choices = arguments(directiveOf(p.spec), known.Location, results)
		}
	case p.context != 0 && len(p.words) == 1:
		choices = directives(p.context, results())
	case p.context != 0:
		choices = arguments(p.words[0], p.context, results)
	}
	return choices, len(p.typed)
}

func parameters(kind *param.Kind, withPrefix bool) (choices []Choice) {
	for _, s := range kind.Specs {
		name := s.Name
		if withPrefix {
			name = s.Key()
		}
		if !s.Ignored {
			choices = append(choices, Choice{name, s.Doc(), Parameter})
		}
	}
	return choices
}

// directiveOf returns the directive that a parameter becomes, perhaps by way of the location /, or "".
func directiveOf(s *param.Spec) string {
	if s != nil && s.Implied != "" {
		s = decode.Kind(source.Location).Spec(s.Implied)
	}
	if s == nil {
		return ""
	}
	return s.Directive
}

func valuesOf(t *ptype.Type) (choices []Choice) {
	switch t = t.Core(); t.Base {
	case ptype.Boolean:
		return words("true", "false")
	case ptype.Enum:
		return words(t.Choices...)
	}
	return nil
}

func words(list ...string) (choices []Choice) {
	for _, word := range list {
		choices = append(choices, Choice{Word: word, Kind: Value})
	}
	return choices
}

func directives(context known.Context, results []*nginxgen.Result) (choices []Choice) {
	subject := &rule.Subject{}
	for _, r := range results {
		subject.Version = cmp.Or(subject.Version, r.NginxVersion())
	}
	for _, name := range known.DirectiveNames() {
		if here := rule.UsageOf(subject, name, context).Here; len(here) > 0 {
			choices = append(choices, Choice{name, "It takes " + here[len(here)-1].Arity() + ".", Directive})
		}
	}
	return choices
}

func arguments(directive string, context known.Context, results func() []*nginxgen.Result) (choices []Choice) {
	if kind, prefix, takesName := nameTakenBy(directive); takesName {
		if directive == "proxy_pass" && context&model.AnyHTTP != 0 {
			prefix = "http://"
		}
		return defined(kind, prefix, results())
	}
	if here := rule.UsageOf(&rule.Subject{}, directive, context).Here; len(here) > 0 {
		if entry := here[len(here)-1]; entry.Value != known.Flag {
			return words(entry.Choices...)
		}
		return words("on", "off")
	}
	return nil
}

func defined(kind WordKind, prefix string, results []*nginxgen.Result) (choices []Choice) {
	for _, m := range mentionsIn(results) {
		if m.kind == kind && m.defines {
			choices = append(choices, Choice{Word: prefix + m.name, Kind: kind})
		}
	}
	slices.SortFunc(choices, func(a, b Choice) int { return strings.Compare(a.Word, b.Word) })
	return slices.Compact(choices)
}

func variables(context known.Context, results []*nginxgen.Result) []Choice {
	choices, protocol := defined(Variable, "$", results), known.HTTP
	if context&(known.Stream|known.StreamServer|known.StreamUpstream) != 0 {
		protocol = known.Stream
	}
	for _, name := range known.VariableNames(protocol) {
		choices = append(choices, Choice{Word: "$" + name, Kind: Variable})
	}
	return choices
}
