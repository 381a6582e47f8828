package pcre

import (
	"math"
)

// A Language is the texts to which each of some automata gives a certain label. It is
// never empty. Splitting it again and again yields the classes that no test tells apart.
type Language struct {
	// Example is one of its texts.
	Example string

	// It is the part of outer that has label under dfa.
	outer *Language
	dfa   *DFA
	label Label
	// own is worked out on first use.
	own *DFA
}

// NewLanguage returns the texts that a pattern matches, of which example must be one.
func NewLanguage(pattern, example string) (*Language, error) {
	d, err := Classify(Pattern{Text: pattern})
	if err != nil {
		return nil, err
	}
	return &Language{Example: example, dfa: d, label: d.Label(example)}, nil
}

// Within returns the part of l to which d gives the label of example, which l must have.
func (l *Language) Within(d *DFA, example string) *Language {
	return &Language{Example: example, outer: l, dfa: d, label: d.Label(example)}
}

// Has reports whether a text belongs to l.
func (l *Language) Has(text string) bool {
	return l == nil || l.dfa.Label(text) == l.label && l.outer.Has(text)
}

// automaton returns the smallest that labels just the texts of l. With it, a split costs the
// same however many came before.
func (l *Language) automaton() *DFA {
	if l == nil {
		return &DFA{classes: 1, next: []int32{0}, labels: []Label{1}, final: []bool{true}}
	}
	if l.own == nil {
		outer, viable := l.outer.automaton(), l.dfa.reaching(l.label)
		p := newProduct(outer, l.dfa, func(a, b int32) bool { return viable[b] && (!outer.final[a] || outer.labels[a] != 0) })
		p.grow(math.MaxInt) // the split that made l has gone through more
		l.own = p.minimal(func(a, b int32) bool { return outer.labels[a] != 0 && l.dfa.labels[b] == l.label })
	}
	return l.own
}

// Split returns the parts of l that d labels differently. The first has l's example. Each
// other has the first of preferred that it holds, or else its shortest text, polished if
// that stays within it. work is how many moves it took to find them.
func (l *Language) Split(d *DFA, polish func(string) string, preferred ...string) (parts []*Language, work int, err error) {
	own := l.automaton()
	p := newProduct(own, d, func(state, _ int32) bool { return !own.final[state] || own.labels[state] != 0 })
	if !p.grow(20_000 + 4*(len(own.labels)+len(d.labels))) {
		return nil, len(p.next), ErrTooComplex
	}
	var found []string
	labelled := map[Label]bool{}
	for i, pair := range p.pairs {
		if label := d.labels[pair[1]]; own.labels[pair[0]] != 0 && !labelled[label] {
			labelled[label], found = true, append(found, p.text(i))
		}
	}
	if len(found) <= 1 {
		return []*Language{l}, len(p.next), nil
	}
	taken := map[Label]bool{}
	add := func(text string) {
		if label := d.Label(text); !taken[label] && own.Label(text) != 0 {
			taken[label], parts = true, append(parts, &Language{Example: text, outer: l, dfa: d, label: label})
		}
	}
	add(l.Example)
	for _, text := range preferred {
		add(text)
	}
	for _, text := range found {
		add(polish(text))
		add(text)
	}
	return parts, len(p.next), nil
}
