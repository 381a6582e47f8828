package pcre

import (
	"math"
	"slices"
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
	// endings holds the shortest way from some states of own to the end of a text.
	endings map[int32]string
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

func anyText() *DFA {
	return &DFA{classes: 1, next: []int32{0}, labels: []Label{1}, final: []bool{true}, standIn: []int32{0}}
}

// automaton returns one that labels just the texts of l. With it, a split costs the
// same however many came before.
func (l *Language) automaton() *DFA {
	if l == nil {
		return anyText()
	}
	if l.own == nil {
		outer, viable := l.outer.automaton(), l.dfa.reaching(l.label)
		p := newProduct(outer, l.dfa, func(a, b int32) bool { return viable[b] && outer.isLive(a) })
		p.grow(math.MaxInt, func(int32) bool { return false })
		l.own = p.trimmed(func(a, b int32) bool { return outer.labels[a] != 0 && l.dfa.labels[b] == l.label })
	}
	return l.own
}

// Split returns the parts of l that d labels differently. The first has l's example. Each
// other has the first of preferred that it holds, or else its shortest text, polished if
// that stays within it. work is how many moves it took to find them.
func (l *Language) Split(d *DFA, polish func(string) string, preferred ...string) (parts []*Language, work int, err error) {
	own := l.automaton()
	p := newProduct(own, d, func(state, _ int32) bool { return own.isLive(state) })
	// Once d has made up its mind, any way to end the text will do. So a test of how texts start
	// costs little, however large l is.
	if !p.grow(20_000+4*(len(own.labels)+len(d.labels)), func(state int32) bool { return d.final[state] }) {
		return nil, len(p.next), ErrTooComplex
	}
	var labels []Label
	isEnd := func(pair [2]int32) bool { return own.labels[pair[0]] != 0 || d.final[pair[1]] }
	for _, pair := range p.pairs {
		if label := d.labels[pair[1]]; isEnd(pair) && !slices.Contains(labels, label) {
			labels = append(labels, label)
		}
	}
	if len(labels) <= 1 {
		return []*Language{l}, len(p.next), nil
	}
	const mostTried = 4
	shortest, tried := map[Label]string{}, map[Label]int{}
	for i, pair := range p.pairs {
		if label := d.labels[pair[1]]; isEnd(pair) && tried[label] < mostTried {
			text := p.text(i) + l.ending(pair[0])
			if tried[label] == 0 || len(text) < len(shortest[label]) {
				shortest[label] = text
			}
			tried[label]++
		}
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
	for _, label := range labels {
		add(polish(shortest[label]))
		add(shortest[label])
	}
	// The automaton of each part is built later, and that takes a pass over this one.
	return parts, len(p.next) + len(parts)*len(own.labels), nil
}

// ending returns the shortest text that leads from a state of l's automaton to the end of one of its texts.
func (l *Language) ending(state int32) string {
	if ending, known := l.endings[state]; known {
		return ending
	}
	own := l.own
	if l.endings == nil {
		l.endings = map[int32]string{}
	}
	p := newProduct(own, anyText(), func(a, _ int32) bool { return own.isLive(a) })
	p.pairs[0][0] = state
	first := func() int {
		return slices.IndexFunc(p.pairs, func(pair [2]int32) bool { return own.labels[pair[0]] != 0 })
	}
	p.grow(math.MaxInt, func(int32) bool { return first() >= 0 })
	l.endings[state] = p.text(first())
	return l.endings[state]
}
