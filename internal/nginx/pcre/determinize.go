package pcre

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"iter"
	"slices"
	"strings"
)

// A determinizer builds a DFA whose states are the lists of threads that Pike's machine
// would be running.
type determinizer struct {
	program
	// If inner is set, each thread runs it on the template as it captures. Threads then stay in
	// the order of PCRE's preference, so that the first to match has the captures that PCRE would.
	inner    *DFA
	template []Piece

	anchors anchors
	states  []state
	numbers map[string]int32
	labels  map[string]Label
	work    int
	seen    map[visit]bool
}

// A state is the threads at a position, and what came before it.
type state struct {
	threads []thread
	before  neighbour
}

type thread struct {
	visit
	// inner is the state of that automaton, once it has read the template up to piece.
	inner     int32
	piece     int32
	capturing bool
}

// A visit is all that decides a thread's future, so of two alike only the first is kept.
type visit struct {
	pc int32
	// mustEnd is set if the next byte has to be the last, and ended once that has been read.
	mustEnd, ended bool
	// pending holds each lookahead that is not settled: its instruction and its state, in eight bytes.
	pending string
}

func (z *determinizer) run() (*DFA, error) {
	if z.err != nil {
		return nil, z.err
	}
	z.numbers, z.labels, z.seen = map[string]int32{}, map[string]Label{"": 0}, map[visit]bool{}
	z.anchors = anchorsOf(z.code)
	d, examples := z.alphabet()
	first := make([]thread, len(z.starts))
	for i, pc := range z.starts {
		first[i].pc = pc
	}
	z.states = []state{{first, edge}}
	mostStates := 2000 + 4*len(z.code) + 8*len(cmp.Or(z.inner, &DFA{}).labels)
	var moved []thread
	for i := 0; i < len(z.states); i++ {
		if len(z.states) > mostStates || z.work > 1000*mostStates {
			return nil, ErrTooComplex
		}
		d.labels = append(d.labels, z.label(z.closure(z.states[i], edge)))
		var ready [edge][]thread
		for _, c := range examples {
			after := z.anchors.kindOf(c, z.anchors.lineEnds)
			if ready[after] == nil {
				ready[after] = z.closure(z.states[i], after)
			}
			moved = z.move(moved[:0], ready[after], c)
			d.next = append(d.next, z.number(moved, z.anchors.kindOf(c, z.anchors.lineStarts)))
		}
	}
	d.link()
	d.Work = z.work
	return d, nil
}

// alphabet returns a DFA with only its classes of bytes, and a byte of each class.
func (z *determinizer) alphabet() (d *DFA, examples []byte) {
	d = &DFA{}
	done := map[byteSet]bool{}
	tellApart := func(set byteSet) {
		var members [256]uint8
		for c := range members {
			if set.has(byte(c)) {
				members[c] = 1
			}
		}
		done[set] = true
		refine(&d.class, &members)
	}
	if z.anchors.words {
		tellApart(wordBytes())
	}
	if z.anchors.lineStarts || z.anchors.lineEnds {
		tellApart(single('\n'))
	}
	for _, in := range z.code {
		if in.op == readByte && !done[in.set] {
			tellApart(in.set)
		} else if in.op == lookAhead {
			refine(&d.class, &in.ahead.class)
		}
	}
	if z.inner != nil {
		refine(&d.class, &z.inner.class)
	}
	for c, class := range d.class {
		if int(class) == len(examples) {
			examples = append(examples, byte(c))
		}
	}
	d.classes = len(examples)
	return d, examples
}

// refine splits each class where other does. Classes are numbered by their first byte.
func refine(classes, other *[256]uint8) {
	var pairs [][2]uint8
	for c := range classes {
		pair := [2]uint8{classes[c], other[c]}
		i := slices.Index(pairs, pair)
		if i < 0 {
			i, pairs = len(pairs), append(pairs, pair)
		}
		classes[c] = uint8(i)
	}
}

// closure runs threads as far as they get without a byte.
func (z *determinizer) closure(s state, after neighbour) []thread {
	ready := []thread{}
	clear(z.seen)
	var run func(t thread)
	run = func(t thread) {
		for !z.seen[t.visit] {
			z.seen[t.visit] = true
			z.work++
			in := &z.code[t.pc]
			switch in.op {
			case readByte, matched:
				ready = append(ready, t)
				return
			case branch:
				preferred := t
				preferred.pc = in.next
				run(preferred)
				t.pc = in.other
				continue
			case assertion:
				if !passes(&t, in, s.before, after) {
					return
				}
			case lookAhead:
				t.pending += encodePair(t.pc, 0)
			case openGroup, closeGroup:
				z.mark(&t, in)
			}
			t.pc = in.next
		}
	}
	for _, t := range s.threads {
		run(t)
	}
	return ready
}

// mark has a thread start or stop reading a capture of the template.
func (z *determinizer) mark(t *thread, in *instruction) {
	switch i := slices.IndexFunc(z.template, func(p Piece) bool { return p.Group == in.number }); {
	case i < 0:
	case in.op == closeGroup:
		t.capturing = false
	default:
		for t.capturing = true; int(t.piece) <= i; t.piece++ {
			t.inner = z.inner.feed(t.inner, z.template[t.piece].Text)
		}
	}
}

func encodePair(pc, state int32) string {
	return string(binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(pc)), uint32(state)))
}

// lookaheads yields the instruction and the state of each that a thread waits for.
func lookaheads(t thread) iter.Seq2[int32, int32] {
	return func(yield func(pc, state int32) bool) {
		for rest := []byte(t.pending); len(rest) > 0; rest = rest[8:] {
			if !yield(int32(binary.BigEndian.Uint32(rest)), int32(binary.BigEndian.Uint32(rest[4:]))) {
				return
			}
		}
	}
}

// move appends the threads that outlive a byte. One that has matched just waits for the end.
func (z *determinizer) move(moved, ready []thread, c byte) []thread {
	z.work += len(ready)
	for _, t := range ready {
		if t.ended {
			continue
		}
		t.mustEnd, t.ended = false, t.mustEnd
		in := &z.code[t.pc]
		if in.op == readByte {
			t.pc = in.next
			if !in.set.has(c) {
				continue
			}
		}
		if t.capturing {
			t.inner = z.inner.step(t.inner, c)
		}
		if t.pending != "" && !z.advanceLookaheads(&t, c) {
			continue
		}
		moved = append(moved, t)
		if in.op == matched && t.pending == "" && !t.ended && len(z.starts) == 1 {
			if z.inner == nil {
				return append(moved[:0], t) // nothing else can matter now
			}
			break // no later thread can be preferred to it
		}
	}
	return moved
}

// advanceLookaheads reports whether all of a thread's may still hold after a byte.
func (z *determinizer) advanceLookaheads(t *thread, c byte) bool {
	var pending []string
	for pc, state := range lookaheads(*t) {
		in := &z.code[pc]
		state = in.ahead.step(state, c)
		if !in.ahead.final[state] {
			pending = append(pending, encodePair(pc, state))
		} else if (in.ahead.labels[state] != 0) == in.negated {
			return false
		}
	}
	slices.Sort(pending)
	t.pending = strings.Join(slices.Compact(pending), "")
	return true
}

// number returns the state that a list of threads is, adding it if it is new.
func (z *determinizer) number(threads []thread, before neighbour) int32 {
	if len(threads) == 0 || len(threads) == 1 && z.code[threads[0].pc].op == matched {
		before = otherByte // no anchor lies ahead
	}
	if z.inner == nil {
		slices.SortFunc(threads, func(a, b thread) int { return cmp.Or(cmp.Compare(a.pc, b.pc), cmp.Compare(a.pending, b.pending)) })
		threads = slices.Compact(threads)
	}
	key := append(make([]byte, 0, 128), byte(before))
	for _, t := range threads {
		if t.ended {
			t.pc = -1 - t.pc
		}
		for _, n := range [...]int32{t.pc, t.inner, t.piece, int32(len(t.pending))} {
			key = binary.AppendUvarint(key, uint64(n))
		}
		key = append(key, t.pending...)
	}
	number, known := z.numbers[string(key)]
	if !known {
		number = int32(len(z.states))
		z.numbers[string(key)], z.states = number, append(z.states, state{slices.Clone(threads), before})
	}
	return number
}

// label returns the label of a text that ends with these threads.
func (z *determinizer) label(threads []thread) Label {
	var patterns []int
	for _, t := range threads {
		holds := z.code[t.pc].op == matched
		for pc, state := range lookaheads(t) {
			holds = holds && (z.code[pc].ahead.labels[state] != 0) != z.code[pc].negated
		}
		if holds && z.inner != nil {
			for _, piece := range z.template[t.piece:] {
				t.inner = z.inner.feed(t.inner, piece.Text)
			}
			return z.inner.labels[t.inner]
		} else if holds {
			patterns = append(patterns, z.code[t.pc].number)
		}
	}
	if z.inner != nil {
		return Unmatched
	}
	slices.Sort(patterns)
	key := strings.Trim(fmt.Sprint(slices.Compact(patterns)), "[]")
	if _, known := z.labels[key]; !known {
		z.labels[key] = Label(len(z.labels))
	}
	return z.labels[key]
}

// link fills in what follows from the table of moves.
func (d *DFA) link() {
	d.final, d.sources = make([]bool, len(d.labels)), make([][]int32, len(d.labels))
	var open []int32
	for state := range int32(len(d.labels)) {
		d.final[state] = true
		for _, to := range d.next[int(state)*d.classes:][:d.classes] {
			d.final[state] = d.final[state] && d.labels[to] == d.labels[state]
			if len(d.sources[to]) == 0 || d.sources[to][len(d.sources[to])-1] != state {
				d.sources[to] = append(d.sources[to], state)
			}
		}
		if !d.final[state] {
			open = append(open, state)
		}
	}
	for i := 0; i < len(open); i++ {
		for _, source := range d.sources[open[i]] {
			if d.final[source] {
				d.final[source], open = false, append(open, source)
			}
		}
	}
	firsts := map[Label]int32{}
	d.standIn = make([]int32, len(d.labels))
	for state, label := range d.labels {
		d.standIn[state] = int32(state)
		if first, seen := firsts[label]; d.final[state] && seen {
			d.standIn[state] = first
		} else if d.final[state] {
			firsts[label] = int32(state)
		}
	}
}
