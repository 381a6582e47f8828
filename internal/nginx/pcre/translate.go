package pcre

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// A translator writes a tree for regexp2 in the few constructs that both
// engines read alike. It drops names, as regexp2 numbers named captures last.
type translator struct {
	strings.Builder
	closed map[int]bool // captures that end before this point
	unsure bool
}

func translate(t tree) (string, error) {
	out := translator{closed: map[int]bool{}}
	out.node(t.root)
	if out.unsure {
		return "", ErrUnknown
	}
	return out.String(), nil
}

// runeFor moves bytes beyond ASCII to a private use area of Unicode, where nothing
// is a letter or has a case.
func runeFor(c byte) rune {
	if c < utf8.RuneSelf {
		return rune(c)
	}
	return 0xe000 + rune(c)
}

func (t *translator) node(n *node) {
	switch n.op {
	case opByte:
		t.set(n.set)
	case opSequence:
		t.group("(?:", n, "")
	case opChoice:
		t.group("(?:", n, "|")
	case opRepeat:
		t.repeat(n)
	case opCapture:
		t.group("(", n, "")
		t.closed[n.number] = true
	case opAtomic:
		t.group("(?>", n, "")
	case opAhead:
		t.group(pick(n.negated, "(?!", "(?="), n, "")
	case opBehind:
		t.unsure = t.unsure || n.subs[0].contains(dependsOnDirection)
		t.group(pick(n.negated, "(?<!", "(?<="), n, "")
	case opReference:
		t.unsure = t.unsure || !t.closed[n.number]
		fmt.Fprintf(t, `%s\%d)`, pick(n.caseless, "(?i:", "(?:"), n.number)
	case opStart:
		t.WriteString(`\A`)
	case opEnd:
		t.WriteString(`\z`)
	case opEndOfLast:
		t.WriteString(`(?=\n?\z)`)
	case opLineStart:
		t.WriteString(`(?:\A|(?<=\n)(?!\z))`)
	case opLineEnd:
		t.WriteString(`(?=\n|\z)`)
	case opBoundary:
		t.WriteString(pick(n.negated, `\B`, `\b`))
	}
}

// dependsOnDirection reports whether n may match differently from right to left. That matters
// in a lookbehind, which regexp2 matches backwards and PCRE2 forwards.
func dependsOnDirection(n *node) bool {
	return n.op == opCapture || n.op == opAtomic || n.op == opReference || n.op == opRepeat && n.min != n.max
}

func (t *translator) group(opening string, n *node, separator string) {
	t.WriteString(opening)
	for i, sub := range n.subs {
		if i > 0 {
			t.WriteString(separator)
		}
		t.node(sub)
	}
	t.WriteByte(')')
}

func (t *translator) repeat(n *node) {
	// The engines leave a loop at different points once a round matches nothing.
	t.unsure = t.unsure || n.max != 1 && n.subs[0].matchesEmpty(true)
	// regexp2 merges (?:a++)? into one loop that cannot be skipped.
	t.unsure = t.unsure || n.contains(func(n *node) bool { return n.op == opAtomic })
	t.group("(?:", n, "")
	if n.max == unbounded {
		fmt.Fprintf(t, "{%d,}", n.min)
	} else {
		fmt.Fprintf(t, "{%d,%d}", n.min, n.max)
	}
	t.WriteString(pick(n.lazy, "?", ""))
}

func (t *translator) set(s byteSet) {
	if s.size() == 0 {
		t.WriteString("(?!)")
		return
	}
	t.WriteByte('[')
	for c := 0; c <= 0xff; c++ {
		if !s.has(byte(c)) {
			continue
		}
		low := byte(c)
		for c < 0xff && s.has(byte(c+1)) {
			c++
		}
		fmt.Fprintf(t, `\u%04x-\u%04x`, runeFor(low), runeFor(byte(c)))
	}
	t.WriteByte(']')
}

func pick(condition bool, ifTrue, ifFalse string) string {
	if condition {
		return ifTrue
	}
	return ifFalse
}
