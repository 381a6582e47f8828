package mutation

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// A mutator makes one change to its own copy of a configuration.
type mutator struct {
	*rand.Rand
	root *directive.Directive
}

// mutate returns body with one change, and says what that was.
func mutate(random *rand.Rand, body []*directive.Directive) (mutant []*directive.Directive, change string) {
	m := mutator{random, clone(syntax.Root(body))}
	changes := []struct {
		name  string
		apply func(parent, d *directive.Directive)
	}{
		{"moved", m.move}, {"repeated", m.repeat}, {"misspelt", m.misspell},
		{"given another argument", m.addArgument}, {"given a changed argument", m.changeArgument}, {"given one argument fewer", m.dropArgument},
	}
	chosen, d := pick(m, changes), pick(m, m.all())
	before := d.String()
	chosen.apply(m.parentOf(d), d)
	return m.root.Body, before + " was " + chosen.name + ": " + d.String()
}

func pick[T any](m mutator, from []T) T { return from[m.IntN(len(from))] }

func clone(d *directive.Directive) *directive.Directive {
	c := &directive.Directive{Name: d.Name, Args: slices.Clone(d.Args), Form: d.Form}
	for _, child := range d.Body {
		if child.Form != directive.Comment {
			c.Body = append(c.Body, clone(child))
		}
	}
	return c
}

func (m mutator) all() (all []*directive.Directive) {
	directive.Walk(m.root.Body, func(d *directive.Directive) { all = append(all, d) })
	return all
}

func (m mutator) blocks() []*directive.Directive {
	return slices.DeleteFunc(append(m.all(), m.root), func(d *directive.Directive) bool { return d.Form != directive.Block })
}

func (m mutator) parentOf(d *directive.Directive) *directive.Directive {
	blocks := m.blocks()
	return blocks[slices.IndexFunc(blocks, func(b *directive.Directive) bool { return slices.Contains(b.Body, d) })]
}

func (m mutator) insert(into, d *directive.Directive) {
	into.Body = slices.Insert(into.Body, m.IntN(len(into.Body)+1), d)
}

func (m mutator) move(parent, d *directive.Directive) {
	parent.Body = slices.DeleteFunc(parent.Body, func(other *directive.Directive) bool { return other == d })
	m.insert(pick(m, m.blocks()), d)
}

func (m mutator) repeat(parent, d *directive.Directive) { m.insert(parent, clone(d)) }

func (m mutator) misspell(_, d *directive.Directive) { d.Name = m.slip(d.Name) }

func (m mutator) addArgument(_, d *directive.Directive) {
	d.Args = slices.Insert(d.Args, m.IntN(len(d.Args)+1), m.argument())
}

func (m mutator) changeArgument(_, d *directive.Directive) {
	if len(d.Args) == 0 {
		return
	}
	if i := m.IntN(len(d.Args)); m.IntN(2) == 0 {
		d.Args[i] = m.slip(d.Args[i])
	} else {
		d.Args[i] = m.argument()
	}
}

func (m mutator) dropArgument(_, d *directive.Directive) {
	if len(d.Args) > 0 {
		i := m.IntN(len(d.Args))
		d.Args = slices.Delete(d.Args, i, i+1)
	}
}

// argument returns one from elsewhere in the configuration, or a common one.
func (m mutator) argument() string {
	if donor := pick(m, m.all()); len(donor.Args) > 0 && m.IntN(2) == 0 {
		return pick(m, donor.Args)
	}
	return pick(m, append(strings.Fields("on off 0 1 -1 404 70000 10s 1h 4k 1g any default none always $host $1 / * ~ = a=b"), ""))
}

// slip drops, doubles, swaps or changes a character.
func (m mutator) slip(word string) string {
	if len(word) < 2 {
		return word + "x"
	}
	i := m.IntN(len(word) - 1)
	return pick(m, []string{
		word[:i] + word[i+1:],
		word[:len(word)-1],
		word[:i+1] + word[i:],
		word[:i] + word[i+1:i+2] + word[i:i+1] + word[i+2:],
		word[:i] + string(rune('a'+m.IntN(26))) + word[i+1:],
	})
}
