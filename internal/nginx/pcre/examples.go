package pcre

import (
	"slices"
	"strings"
)

const maxExampleLength = 1024

// Examples returns up to limit short strings that the pattern spells, one for
// each alternative, in the order written. A lone "." is taken to mean a dot.
// Assertions are ignored, so an example need not match.
func Examples(pattern string, limit int) []string {
	t, err := parse(pattern, false)
	if err != nil || limit <= 0 {
		return nil
	}
	return speller{limit}.spell(t.root)
}

type speller struct{ limit int }

func (s speller) spell(n *node) []string {
	switch n.op {
	case opByte:
		if n.set == single('\n').complement() {
			return []string{"."}
		}
		return plainest(n.set)
	case opSequence, opCapture, opAtomic:
		return s.sequence(n.subs)
	case opChoice:
		var all []string
		for _, sub := range n.subs {
			all = s.add(all, s.spell(sub)...)
		}
		return all
	case opRepeat:
		return s.repeat(n)
	case opReference:
		return nil
	}
	return []string{""}
}

// sequence varies one item at a time, and keeps the others at their first example.
func (s speller) sequence(items []*node) []string {
	all := []string{""}
	for _, item := range items {
		endings := s.spell(item)
		if len(endings) == 0 || len(all) == 0 {
			return nil
		}
		var longer []string
		for _, start := range all {
			longer = s.add(longer, start+endings[0])
		}
		for _, ending := range endings[1:] {
			longer = s.add(longer, all[0]+ending)
		}
		all = longer
	}
	return all
}

func (s speller) repeat(n *node) []string {
	var rounds, all []string
	if body := n.subs[0]; body.op == opByte {
		rounds = plainest(body.set)
	} else {
		rounds = s.spell(body)
	}
	if n.min == 0 {
		all = []string{""}
		if len(rounds) == 1 || n.max == 0 {
			return all // no alternatives are lost
		}
	}
	for _, round := range rounds {
		if count := max(n.min, 1); count*len(round) <= maxExampleLength {
			all = s.add(all, strings.Repeat(round, count))
		}
	}
	return all
}

func (s speller) add(all []string, examples ...string) []string {
	for _, example := range examples {
		if len(all) < s.limit && len(example) <= maxExampleLength && !slices.Contains(all, example) {
			all = append(all, example)
		}
	}
	return all
}

// plainest returns the byte of a set that best fits a host name or a path, if it has any.
func plainest(set byteSet) []string {
	for _, bounds := range [...]string{"az", "09", "AZ", "!~", "\x00\xff"} {
		for c := int(bounds[0]); c <= int(bounds[1]); c++ {
			if set.has(byte(c)) {
				return []string{string([]byte{byte(c)})}
			}
		}
	}
	return nil
}
