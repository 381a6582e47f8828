package ptype

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/limit"
	"github.com/nginxgen/nginxgen/internal/puppet/ruby"
)

// Aliases returns the text of the type that a user's alias stands for.
type Aliases func(name string) (definition string, ok bool)

// Parse reads a type as Puppet writes it. The aliases of the nginx module and
// those that it uses from stdlib are known; others are asked of aliases, which
// may be nil.
func Parse(text string, aliases Aliases) (*Type, error) {
	budget := 100 * limit.Nesting
	return (&parser{rest: text, aliases: aliases, budget: &budget}).whole()
}

type parser struct {
	rest    string
	aliases Aliases
	depth   int
	// budget counts down the types left to read, since aliases can multiply.
	budget *int
	err    error
}

func (p *parser) whole() (*Type, error) {
	t := p.typ()
	if strings.TrimSpace(p.rest) != "" {
		p.fail(fmt.Errorf("unexpected %q in a type", p.rest))
	}
	return t, p.err
}

func (p *parser) fail(err error) {
	if p.err == nil {
		p.err = err
	}
	p.rest = ""
}

func (p *parser) skip(mark string) bool {
	var found bool
	p.rest, found = strings.CutPrefix(strings.TrimLeft(p.rest, " \t\n"), mark)
	return found
}

func (p *parser) word() string {
	p.skip("")
	end := strings.IndexAny(p.rest, "[]{}, =\n")
	if end < 0 {
		end = len(p.rest)
	}
	word := p.rest[:end]
	p.rest = p.rest[end:]
	return word
}

// delimited reads the rest of a string or a regex.
func (p *parser) delimited(end byte) string {
	for i := 0; i < len(p.rest); i++ {
		switch p.rest[i] {
		case '\\':
			i++
		case end:
			text := p.rest[:i]
			p.rest = p.rest[i+1:]
			return text
		}
	}
	p.fail(errors.New("a quote in a type is never closed"))
	return ""
}

func (p *parser) quoted() string {
	text := p.delimited('\'')
	if !strings.Contains(text, `\`) {
		return text
	}
	return strings.NewReplacer(`\\`, `\`, `\'`, `'`).Replace(text)
}

func (p *parser) typ() *Type {
	*p.budget--
	p.depth++
	if p.depth > limit.Nesting || *p.budget < 0 {
		p.fail(errors.New("the type is too large, or refers to itself"))
		return &Type{Base: Any}
	}
	defer func() { p.depth-- }()

	name := p.word()
	t := &Type{Base: Base(name)}
	if !slices.Contains([]Base{
		Any, Array, Boolean, Collection, Data, Enum, Float, Hash, Integer, NotUndef, Numeric,
		Optional, Pattern, Regexp, Scalar, ScalarData, String, Struct, Tuple, Undef, Variant,
	}, t.Base) {
		return p.alias(name)
	}
	var bounds []string
	if p.skip("[") {
		for p.err == nil && !p.skip("]") {
			bounds = p.argument(t, bounds)
			p.skip(",")
		}
	}
	p.setBounds(t, bounds)
	if t.Base == Pattern {
		t.matches = p.patterns(t.Choices)
	}
	return t
}

func (p *parser) argument(t *Type, bounds []string) []string {
	switch {
	case p.skip("'"):
		if text := p.quoted(); t.Base == Enum || t.Base == Pattern {
			t.Choices = append(t.Choices, text)
		} else {
			t.Params = append(t.Params, &Type{Base: Enum, Choices: []string{text}, Max: Unbounded})
		}
	case p.skip("/"):
		t.Choices = append(t.Choices, p.delimited('/'))
	case p.skip("{"):
		for p.err == nil && !p.skip("}") {
			t.Fields = append(t.Fields, p.field())
			p.skip(",")
		}
	case p.rest != "" && 'A' <= p.rest[0] && p.rest[0] <= 'Z':
		t.Params = append(t.Params, p.typ())
	default:
		bound := p.word()
		if bound == "" {
			p.fail(fmt.Errorf("unexpected %q in a type", p.rest))
		}
		return append(bounds, bound)
	}
	return bounds
}

func (p *parser) field() Field {
	f := Field{Optional: p.skip("Optional[")}
	if !p.skip("'") {
		p.fail(errors.New("the key of a Struct must be a string"))
	}
	f.Key = p.quoted()
	p.skip("]")
	p.skip("=>")
	f.Type = p.typ()
	f.Optional = f.Optional || f.Type.Matches(nil)
	return f
}

func (p *parser) setBounds(t *Type, bounds []string) {
	t.Min, t.Max = usualBounds(t)
	if len(bounds) > 0 {
		t.Max = Unbounded
	}
	for i, bound := range bounds {
		n, err := strconv.ParseInt(bound, 0, 64)
		switch {
		case bound == "default":
		case err != nil || i > 1:
			p.fail(fmt.Errorf("%q is not a bound that nginxgen can read", bound))
		case i == 0:
			t.Min = n
		default:
			t.Max = n
		}
	}
}

func (p *parser) patterns(patterns []string) func(string) bool {
	var compiled []*ruby.Regexp
	for _, pattern := range patterns {
		re, err := ruby.Compile(pattern)
		if err != nil {
			p.fail(err)
		}
		compiled = append(compiled, re)
	}
	return func(text string) bool {
		return len(compiled) == 0 || slices.ContainsFunc(compiled, func(re *ruby.Regexp) bool {
			match, _ := re.Find(text)
			return match != nil
		})
	}
}

func (p *parser) alias(name string) *Type {
	known := knownAlias(name)
	t := &Type{Base: Alias, Name: name, Exact: known.exact, meaning: known.meaning, example: known.example}
	if known.pattern != "" {
		t.Params = []*Type{known.patternType()}
		return t
	}
	definition, ok := known.definition, known.definition != ""
	if !ok && p.aliases != nil {
		definition, ok = p.aliases(name)
	}
	if !ok {
		p.fail(fmt.Errorf("the type %q is not known", name))
		return t
	}
	inner := parser{rest: definition, aliases: p.aliases, depth: p.depth, budget: p.budget}
	target, err := inner.whole()
	if err != nil {
		p.fail(err)
	}
	t.Params = []*Type{target}
	return t
}
