package pcre

import "slices"

const maxAutomatonNodes = 200

// An automaton has a state for each byte position of a pattern, as Glushkov's
// does, but keeps a move twice where the pattern offers it in two ways.
type automaton struct {
	sets   []byteSet // what each state matches
	follow [][]int   // the states that can come after each
	budget int       // nodes left to add; negative if the automaton is incomplete
}

// A fragment is the part of an automaton that one node makes.
type fragment struct {
	first, last []int
	required    bool // it cannot match the empty string
}

func (a *automaton) add(n *node) fragment {
	a.budget--
	if a.budget < 0 {
		return fragment{}
	}
	var f fragment
	switch n.op {
	case opByte:
		state := []int{len(a.sets)}
		a.sets, a.follow = append(a.sets, n.set), append(a.follow, nil)
		f = fragment{state, state, true}
	case opSequence, opCapture:
		for _, sub := range n.subs {
			f = a.chain(f, a.add(sub))
		}
	case opChoice:
		f.required = true
		for _, sub := range n.subs {
			g := a.add(sub)
			f = fragment{append(f.first, g.first...), append(f.last, g.last...), f.required && g.required}
		}
	case opRepeat:
		f = a.repeat(n)
	default:
		a.budget = -1 // assertions and atomic groups rule out paths that we would count
	}
	return f
}

// repeat unrolls counts: x{2,4} is xx(x(x)?)?, and x{2,} is xx+.
func (a *automaton) repeat(n *node) fragment {
	var f fragment
	copies := n.min
	if n.max == unbounded {
		f = a.loop(n.subs[0])
		f.required = f.required && n.min > 0
		copies--
	}
	for i := n.min; i < n.max && a.budget >= 0; i++ {
		f = a.chain(a.add(n.subs[0]), f)
		f.required = false
	}
	for i := 0; i < copies && a.budget >= 0; i++ {
		f = a.chain(a.add(n.subs[0]), f)
	}
	return f
}

func (a *automaton) loop(body *node) fragment {
	f := a.add(body)
	a.link(f.last, f.first)
	return f
}

func (a *automaton) chain(f, g fragment) fragment {
	a.link(f.last, g.first)
	both := fragment{f.first, g.last, f.required || g.required}
	if !f.required {
		both.first = slices.Concat(f.first, g.first)
	}
	if !g.required {
		both.last = slices.Concat(f.last, g.last)
	}
	return both
}

func (a *automaton) link(from, to []int) {
	for _, state := range from {
		a.follow[state] = append(a.follow[state], to...)
	}
}
