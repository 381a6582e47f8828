package pcre

import "slices"

// A tree is a parsed pattern. Options such as (?i) are already applied to its nodes.
type tree struct {
	root     *node
	captures []*node // capture n is at index n-1
}

type op uint8

const (
	opByte      op = iota // one byte of a set
	opSequence            // each sub in turn
	opChoice              // one of the subs
	opRepeat              // the sub, from min to max times
	opCapture             // the sub, remembered
	opAtomic              // the sub, never tried again; also a possessive repeat
	opAhead               // a lookahead for the sub
	opBehind              // a lookbehind for the sub
	opReference           // the text of an earlier capture

	opStart     // ^ and \A
	opEnd       // \z
	opEndOfLast // $ and \Z, which also match before a final newline
	opLineStart // ^ under (?m)
	opLineEnd   // $ under (?m)
	opBoundary  // \b, and \B if negated
)

const unbounded = -1

type node struct {
	op       op
	lazy     bool // opRepeat
	negated  bool // opAhead, opBehind, opBoundary
	caseless bool // opReference
	subs     []*node
	set      byteSet // opByte
	min, max int     // opRepeat
	number   int     // opCapture, opReference
	name     string  // opCapture
}

func wrap(op op, sub *node) *node { return &node{op: op, subs: []*node{sub}} }

func (n *node) isLookaround() bool { return n.op == opAhead || n.op == opBehind }

func (n *node) isAnchor() bool { return n.op >= opStart }

// contains reports whether n, or any node within it, passes the test.
func (n *node) contains(test func(*node) bool) bool {
	return test(n) || slices.ContainsFunc(n.subs, func(sub *node) bool { return sub.contains(test) })
}

// consumes is like contains, but skips what adds nothing to the matched text.
func (n *node) consumes(test func(*node) bool) bool {
	if n.isLookaround() || n.op == opRepeat && n.max == 0 {
		return false
	}
	return test(n) || slices.ContainsFunc(n.subs, func(sub *node) bool { return sub.consumes(test) })
}

// matchesEmpty reports whether n can match without consuming anything, if its
// anchors, lookarounds and references are all taken to hold, or all to fail.
func (n *node) matchesEmpty(assertionsHold bool) bool {
	switch n.op {
	case opByte:
		return false
	case opChoice:
		return slices.ContainsFunc(n.subs, func(sub *node) bool { return sub.matchesEmpty(assertionsHold) })
	case opSequence, opCapture, opAtomic:
		return !slices.ContainsFunc(n.subs, func(sub *node) bool { return !sub.matchesEmpty(assertionsHold) })
	case opRepeat:
		return n.min == 0 || n.subs[0].matchesEmpty(assertionsHold)
	}
	return assertionsHold
}
