package pcre

import (
	"errors"
	"slices"
)

// A program is patterns as a nondeterministic automaton, in the form of Pike's machine.
type program struct {
	code []instruction
	// starts holds the first instruction of each pattern.
	starts []int32
	err    error
}

type opcode uint8

const (
	readByte   opcode = iota
	branch            // to next, or failing that to other
	openGroup         // number
	closeGroup        // number
	assertion         // anchor must hold here, or if negated must not
	lookAhead         // ahead must match here, or if negated must not
	matched           // the pattern with this number
)

type instruction struct {
	op          opcode
	negated     bool
	anchor      op
	next, other int32
	number      int
	set         byteSet
	ahead       *DFA
}

// ErrTooComplex means that an automaton would take more than its share of work.
var ErrTooComplex = errors.New("the automaton would be too large")

func (p *program) emit(i instruction) int32 {
	const most = 1 << 20
	if len(p.code) > most {
		p.err = ErrTooComplex
	}
	p.code = append(p.code, i)
	return int32(len(p.code) - 1)
}

// add adds a pattern that may match anywhere, or if anchored only at the start.
func (p *program) add(root *node, anchored bool) {
	start := p.compile(root, p.emit(instruction{op: matched, number: len(p.starts)}))
	if !anchored && !startsAnchored(root) {
		skip := p.emit(instruction{op: branch, next: start})
		other := p.emit(instruction{op: readByte, set: byteSet{}.complement(), next: skip})
		p.code[skip].other, start = other, skip
	}
	p.starts = append(p.starts, start)
}

func startsAnchored(n *node) bool {
	if n.op == opChoice {
		return !slices.ContainsFunc(n.subs, func(sub *node) bool { return !startsAnchored(sub) })
	}
	return n.op == opStart || (n.op == opSequence || n.op == opCapture) && len(n.subs) > 0 && startsAnchored(n.subs[0])
}

// compile returns the start of code that matches n, and then goes on to next.
func (p *program) compile(n *node, next int32) int32 {
	if p.err != nil {
		return next
	}
	switch n.op {
	case opByte:
		return p.emit(instruction{op: readByte, set: n.set, next: next})
	case opSequence:
		for _, sub := range slices.Backward(n.subs) {
			next = p.compile(sub, next)
		}
		return next
	case opChoice:
		start := p.compile(n.subs[len(n.subs)-1], next)
		for _, sub := range slices.Backward(n.subs[:len(n.subs)-1]) {
			start = p.emit(instruction{op: branch, next: p.compile(sub, next), other: start})
		}
		return start
	case opRepeat:
		return p.repeat(n, next)
	case opCapture:
		body := p.compile(&node{op: opSequence, subs: n.subs}, p.emit(instruction{op: closeGroup, number: n.number, next: next}))
		return p.emit(instruction{op: openGroup, number: n.number, next: body})
	case opStart, opLineStart, opEnd, opEndOfLast, opLineEnd, opBoundary:
		return p.emit(instruction{op: assertion, anchor: n.op, negated: n.negated, next: next})
	case opAhead:
		return p.lookAhead(n, next)
	}
	p.err = ErrUnknown // what depends on earlier text, and atomic groups
	return next
}

func (p *program) repeat(n *node, next int32) int32 {
	choose := func(again int32) instruction {
		if n.lazy {
			return instruction{op: branch, next: next, other: again}
		}
		return instruction{op: branch, next: again, other: next}
	}
	start := next
	if n.max == unbounded {
		start = p.emit(instruction{})
		loop := choose(p.compile(n.subs[0], start))
		p.code[start] = loop
	}
	for i := n.min; i < n.max && p.err == nil; i++ {
		start = p.emit(choose(p.compile(n.subs[0], start)))
	}
	for i := 0; i < n.min && p.err == nil; i++ {
		start = p.compile(n.subs[0], start)
	}
	return start
}

func (p *program) lookAhead(n *node, next int32) int32 {
	var inner program
	if n.contains(func(sub *node) bool { return sub.op == opStart || sub.op == opLineStart || sub.op == opBoundary }) {
		inner.err = ErrUnknown
	}
	inner.add(&node{op: opSequence, subs: n.subs}, true)
	var ahead *DFA
	ahead, p.err = (&determinizer{program: inner}).run()
	return p.emit(instruction{op: lookAhead, ahead: ahead, negated: n.negated, next: next})
}
