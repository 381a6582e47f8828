package pcre

import (
	"encoding/binary"
	"slices"
	"sync"
)

// A product runs two automata side by side. Its states are numbered breadth first, so the text
// that first reaches one is its shortest.
type product struct {
	a, b *DFA
	keep func(a, b int32) bool

	class [256]uint8
	// alphabet has one byte of each class that a text may hold, and column gives a class its place there.
	alphabet []byte
	column   [256]int
	pairs    [][2]int32
	// next has a row for each pair, with nowhere for a move to one that is not kept.
	next []int32
	// via is the move that first reached each pair, as an index of next.
	via []int
}

const nowhere = -1

// plainFirst lists the bytes that texts are made of, the most readable first. Of the
// control characters it has only the newline, which regexes treat apart.
var plainFirst = sync.OnceValue(func() []byte {
	order := []byte("abcdefghijklmnopqrstuvwxyz0123456789/.-_")
	for _, bounds := range []string{"AZ", "!~", "  ", "\x80\xff", "\n\n"} {
		for c := int(bounds[0]); c <= int(bounds[1]); c++ {
			if !slices.Contains(order, byte(c)) {
				order = append(order, byte(c))
			}
		}
	}
	return order
})

func newProduct(a, b *DFA, keep func(a, b int32) bool) *product {
	p := &product{a: a, b: b, keep: keep, class: a.class, pairs: [][2]int32{{}}, via: []int{nowhere}}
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

// grow finds every pair, and reports false if there are more than most.
func (p *product) grow(most int) bool {
	numbers := map[[2]int32]int32{{}: 0}
	for i := 0; i < len(p.pairs); i++ {
		if len(p.pairs) > most {
			return false
		}
		for _, c := range p.alphabet {
			pair := [2]int32{p.a.step(p.pairs[i][0], c), p.b.step(p.pairs[i][1], c)}
			if !p.keep(pair[0], pair[1]) {
				p.next = append(p.next, nowhere)
				continue
			}
			number, seen := numbers[pair]
			if !seen {
				number = int32(len(p.pairs))
				numbers[pair], p.pairs, p.via = number, append(p.pairs, pair), append(p.via, len(p.next))
			}
			p.next = append(p.next, number)
		}
	}
	return true
}

// text returns the shortest that leads to a pair.
func (p *product) text(pair int) string {
	var text []byte
	for ; pair > 0; pair = p.via[pair] / len(p.alphabet) {
		text = append(text, p.alphabet[p.via[pair]%len(p.alphabet)])
	}
	slices.Reverse(text)
	return string(text)
}

// minimal returns the smallest automaton that labels the texts which lead to an accepted pair.
// It is Moore's algorithm: states stay in one group until some byte tells them apart.
func (p *product) minimal(accepts func(a, b int32) bool) *DFA {
	dead, width := len(p.pairs), len(p.alphabet)
	target := func(state, column int) int {
		if state == dead || column == width || p.next[state*width+column] == nowhere {
			return dead
		}
		return int(p.next[state*width+column])
	}
	labels := make([]Label, dead+1)
	for i, pair := range p.pairs {
		if accepts(pair[0], pair[1]) {
			labels[i] = 1
		}
	}
	group, count := make([]int32, dead+1), 0
	for key := []byte{}; ; {
		finer, numbers := make([]int32, dead+1), make(map[string]int32, count)
		for state := range finer {
			key = append(key[:0], byte(labels[state]))
			for column := range width {
				key = binary.AppendUvarint(key, uint64(group[target(state, column)]))
			}
			number, seen := numbers[string(key)]
			if !seen {
				number = int32(len(numbers))
				numbers[string(key)] = number
			}
			finer[state] = number
		}
		group = finer
		if len(numbers) == count {
			break
		}
		count = len(numbers)
	}
	// The last column is for the bytes that no text holds.
	d := &DFA{classes: width + 1, labels: make([]Label, count), next: make([]int32, count*(width+1))}
	for c, class := range p.class {
		d.class[c] = uint8((p.column[class] + d.classes) % d.classes)
	}
	for state, g := range group {
		d.labels[g] = labels[state]
		for column := range d.classes {
			d.next[int(g)*d.classes+column] = group[target(state, column)]
		}
	}
	d.link()
	return d
}
