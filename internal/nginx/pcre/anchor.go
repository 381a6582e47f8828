package pcre

// A neighbour is what stands on one side of a position, as far as any anchor can tell.
type neighbour uint8

const (
	otherByte neighbour = iota
	wordByte
	newline
	edge
)

func wordBytes() byteSet { return ranges("09AZ__az") }

// anchors says which kinds of byte the anchors of a program tell apart.
type anchors struct{ words, lineStarts, lineEnds bool }

func anchorsOf(code []instruction) (a anchors) {
	for _, in := range code {
		if in.op == assertion {
			a.words = a.words || in.anchor == opBoundary
			a.lineStarts = a.lineStarts || in.anchor == opLineStart
			a.lineEnds = a.lineEnds || in.anchor == opLineEnd || in.anchor == opEndOfLast
		}
	}
	return a
}

// kindOf tells no more bytes apart than it must, since each kind can multiply the states.
func (a anchors) kindOf(c byte, newlineMatters bool) neighbour {
	switch {
	case c == '\n' && newlineMatters:
		return newline
	case a.words && wordBytes().has(c):
		return wordByte
	}
	return otherByte
}

// passes reports whether a thread gets past an anchor. Before a newline, $ holds only if the text
// ends right after it, so the thread is marked.
func passes(t *thread, in *instruction, before, after neighbour) bool {
	switch in.anchor {
	case opStart:
		return before == edge
	case opLineStart:
		return before == edge || before == newline && after != edge
	case opEnd:
		return after == edge
	case opLineEnd:
		return after == edge || after == newline
	case opEndOfLast:
		t.mustEnd = t.mustEnd || after == newline
		return after == edge || after == newline
	}
	return (before == wordByte) != (after == wordByte) != in.negated
}
