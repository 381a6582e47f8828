package pcre

import (
	"slices"
	"sync"
)

// A product runs two automata side by side. Its states are numbered breadth first, so the text
// that first reaches one is its shortest.
type product struct {
	a, b *DFA
	keep func(a, b int32) bool

	class [256]uint8
	// alphabet has one byte of each class, and column gives a class its place there.
	alphabet []byte
	column   [256]int
	pairs    [][2]int32
	// next has a row for each pair, with nowhere for a move to one that is not kept.
	next []int32
	// via is the move that first reached each pair.
	via []move
}

type move struct {
	from int
	by   byte
}

const nowhere = -1

// plainFirst lists every byte, the most readable first.
var plainFirst = sync.OnceValue(func() []byte {
	order := []byte("abcdefghijklmnopqrstuvwxyz0123456789/.-_")
	for _, bounds := range []string{"AZ", "!~", "  ", "\x80\xff", "\n\n", "\x01\x7f", "\x00\x00"} {
		for c := int(bounds[0]); c <= int(bounds[1]); c++ {
			if !slices.Contains(order, byte(c)) {
				order = append(order, byte(c))
			}
		}
	}
	return order
})

func newProduct(a, b *DFA, keep func(a, b int32) bool) *product {
	p := &product{a: a, b: b, keep: keep, class: a.class, pairs: [][2]int32{{}}, via: []move{{}}}
	refine(&p.class, &b.class)
	for class := range p.column {
		p.column[class] = nowhere
	}
	for _, c := range plainFirst() {
		if p.column[p.class[c]] == nowhere {
			p.column[p.class[c]], p.alphabet = len(p.alphabet), append(p.alphabet, c)
		}
	}
	return p
}

// grow finds every pair, and reports false if there are more than most. It does not go on from one
// whose state in b is a last one.
func (p *product) grow(most int, isLast func(b int32) bool) bool {
	numbers := map[[2]int32]int32{p.pairs[0]: 0}
	for i := 0; i < len(p.pairs); i++ {
		if len(p.pairs) > most {
			return false
		}
		var last [2]int32 // most bytes lead where the one before does
		if isLast(p.pairs[i][1]) {
			continue
		}
		for _, c := range p.alphabet {
			pair := [2]int32{p.a.step(p.pairs[i][0], c), p.b.standIn[p.b.step(p.pairs[i][1], c)]}
			if c != p.alphabet[0] && pair == last {
				p.next = append(p.next, p.next[len(p.next)-1])
				continue
			}
			last = pair
			if !p.keep(pair[0], pair[1]) {
				p.next = append(p.next, nowhere)
				continue
			}
			number, seen := numbers[pair]
			if !seen {
				number = int32(len(p.pairs))
				numbers[pair], p.pairs, p.via = number, append(p.pairs, pair), append(p.via, move{i, c})
			}
			p.next = append(p.next, number)
		}
	}
	return true
}

// text returns the shortest that leads to a pair.
func (p *product) text(pair int) string {
	var text []byte
	for ; pair > 0; pair = p.via[pair].from {
		text = append(text, p.via[pair].by)
	}
	slices.Reverse(text)
	return string(text)
}

// trimmed returns the automaton that labels the texts which lead to an accepted pair. All the pairs
// that lead to none become one state. Merging the other equal states costs more than it saves.
func (p *product) trimmed(accepts func(a, b int32) bool) *DFA {
	width := len(p.alphabet)
	sources, numbers := make([][]int32, len(p.pairs)), slices.Repeat([]int32{nowhere}, len(p.pairs))
	for i, to := range p.next {
		if from := int32(i / width); to != nowhere && (len(sources[to]) == 0 || sources[to][len(sources[to])-1] != from) {
			sources[to] = append(sources[to], from)
		}
	}
	live := []int32{0}
	numbers[0] = 0
	add := func(pair int32) {
		if numbers[pair] == nowhere {
			numbers[pair], live = int32(len(live)), append(live, pair)
		}
	}
	for i, pair := range p.pairs {
		if accepts(pair[0], pair[1]) {
			add(int32(i))
		}
	}
	for i := 0; i < len(live); i++ {
		for _, source := range sources[live[i]] {
			add(source)
		}
	}
	// The last state is the dead one.
	dead := len(live)
	d := &DFA{classes: width, labels: make([]Label, dead+1), next: slices.Repeat([]int32{int32(dead)}, (dead+1)*width), final: make([]bool, dead+1)}
	d.final[dead] = true
	for c, class := range p.class {
		d.class[c] = uint8(p.column[class])
	}
	for state, pair := range live {
		if accepts(p.pairs[pair][0], p.pairs[pair][1]) {
			d.labels[state] = 1
		}
		for column, to := range p.next[int(pair)*width:][:width] {
			if to != nowhere && numbers[to] != nowhere {
				d.next[state*d.classes+column] = numbers[to]
			}
		}
	}
	return d
}
