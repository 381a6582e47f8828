package pcre

import (
	"slices"
	"strings"
)

// An Outline rules out matches of a pattern, at far less cost than it takes to compile it. That is
// what makes a table of thousands quick. Its answers err only towards "may".
type Outline struct {
	// root is nil for a literal, and for a pattern that cannot be read.
	root *node
	// needed is in lower case, and every text that matches holds it.
	needed string
	// A literal is at the start of a text, and if isWhole is set, it is all of it.
	literal                      string
	isLiteral, isWhole, caseless bool
}

// OutlineOf returns that of a regex.
func OutlineOf(p Pattern) Outline {
	t, err := parse(p.Text, p.Caseless)
	if err != nil {
		return Outline{}
	}
	var longest, run []byte
	var visit func(*node)
	visit = func(n *node) {
		c, isFixed := fixedByte(n)
		switch {
		case isFixed:
			run = append(run, c)
			if len(run) > len(longest) {
				longest = run
			}
		case n.op == opSequence || n.op == opCapture:
			for _, sub := range n.subs {
				visit(sub)
			}
		default:
			run = nil
		}
	}
	visit(t.root)
	return Outline{root: t.root, needed: string(longest)}
}

// OutlineOfLiteral returns that of the texts which start with, or wholly are, a literal.
func OutlineOfLiteral(literal string, isWhole, caseless bool) Outline {
	return Outline{literal: literal, isLiteral: true, isWhole: isWhole, caseless: caseless}
}

// fixedByte returns the lower case of the byte that n matches, if it matches just one, in any case.
func fixedByte(n *node) (byte, bool) {
	if n.op != opByte || n.set.size() == 0 || n.set.size() > 2 {
		return 0, false
	}
	c := n.set.highest()
	if 'A' <= c && c <= 'Z' {
		c += 'a' - 'A'
	}
	return c, c < 0x80 && n.set.folded() == single(c).folded()
}

// MayMatch reports whether a regex may match a text, which is given in lower case.
func (o *Outline) MayMatch(lowered string) bool { return strings.Contains(lowered, o.needed) }

// A Subject is the texts that a fixed lead and then some text of a language make.
type Subject struct {
	lead string
	dfa  *DFA
	stop byte
}

// Subject returns those of l. If stop is not 0, a text may also end where it has that byte, as a path
// does at its query. Where the text itself holds that byte, l has a zero byte in its place.
func (l *Language) Subject(lead string, stop byte) Subject { return Subject{lead, l.automaton(), stop} }

// MayMeet reports whether the pattern may match any of the texts.
func (o *Outline) MayMeet(s Subject) bool {
	// A state below 0 is that many bytes before the end of the lead.
	states := append(make([]int32, 0, 4), -int32(len(s.lead)))
	if o.isLiteral {
		return s.spells(o, states[0], o.literal)
	}
	return o.root == nil || !startsAnchored(o.root) || len(s.run(o.root, states)) > 0
}

func (s Subject) spells(o *Outline, state int32, rest string) bool {
	for i := range len(rest) {
		c := rest[i]
		if other := c ^ 0x20; o.caseless && 'a' <= c|0x20 && c|0x20 <= 'z' {
			// Both cases mostly lead to the same state, and then one try is enough.
			own, _ := s.step(state, c)
			if next, isLive := s.step(state, other); isLive && next != own && s.spells(o, next, rest[i+1:]) {
				return true
			}
		}
		next, isLive := s.step(state, c)
		if !isLive {
			return false
		}
		state = next
	}
	return !o.isWhole || s.mayEnd(state)
}

func (s Subject) step(state int32, c byte) (next int32, isLive bool) {
	if state < 0 {
		if s.lead[len(s.lead)+int(state)] != c {
			return state, false
		}
		return state + 1, true
	}
	if c == s.stop {
		c = 0
	}
	next = s.dfa.step(state, c)
	return next, s.dfa.isLive(next)
}

func (s Subject) mayEnd(state int32) bool {
	return state >= 0 && (s.dfa.labels[state] != 0 || s.stop != 0 && s.dfa.isLive(s.dfa.step(state, s.stop)))
}

// run returns the states that n can lead to from any of states. It takes every lookaround to hold.
func (s Subject) run(n *node, states []int32) (after []int32) {
	add := func(more ...int32) {
		for _, state := range more {
			if !slices.Contains(after, state) {
				after = append(after, state)
			}
		}
	}
	switch n.op {
	case opByte:
		for c := range n.set.all() {
			for _, state := range states {
				if next, isLive := s.step(state, c); isLive {
					add(next)
				}
			}
		}
	case opSequence, opCapture, opAtomic:
		after = states
		for i := 0; i < len(n.subs) && len(after) > 0; i++ {
			after = s.run(n.subs[i], after)
		}
	case opChoice:
		for _, sub := range n.subs {
			add(s.run(sub, states)...)
		}
	case opRepeat, opReference:
		return s.repeat(n, states)
	case opEnd, opEndOfLast:
		return slices.DeleteFunc(slices.Clone(states), func(state int32) bool {
			next, isLive := s.step(state, '\n')
			return !s.mayEnd(state) && !(isLive && s.mayEnd(next))
		})
	default:
		return states
	}
	return after
}

// repeat takes any bound above 1 for none, and a back-reference for any text.
func (s Subject) repeat(n *node, states []int32) []int32 {
	sub := &node{op: opByte, set: byteSet{}.complement()}
	if n.op == opRepeat {
		sub = n.subs[0]
	}
	if n.min > 0 {
		states = s.run(sub, states)
	}
	after := slices.Clone(states)
	for fresh := states; len(fresh) > 0; {
		fresh = slices.DeleteFunc(slices.Clone(s.run(sub, fresh)), func(state int32) bool { return slices.Contains(after, state) })
		after = append(after, fresh...)
		if n.max == 1 {
			break
		}
	}
	return after
}
