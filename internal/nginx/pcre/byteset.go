package pcre

import (
	"iter"
	"math/bits"
)

// A byteSet is the bytes that one position of a pattern can match.
type byteSet [4]uint64

func single(c byte) byteSet {
	var s byteSet
	s[c/64] = 1 << (c % 64)
	return s
}

func between(low, high byte) byteSet {
	var s byteSet
	for c := int(low); c <= int(high); c++ {
		s[c/64] |= 1 << (c % 64)
	}
	return s
}

// ranges reads pairs of bounds: "09af" is 0 to 9 and a to f.
func ranges(bounds string) byteSet {
	var s byteSet
	for i := 0; i < len(bounds); i += 2 {
		s = s.union(between(bounds[i], bounds[i+1]))
	}
	return s
}

func (s byteSet) has(c byte) bool { return s[c/64]&(1<<(c%64)) != 0 }

func (s byteSet) size() int {
	n := 0
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

func (s byteSet) union(t byteSet) byteSet {
	return byteSet{s[0] | t[0], s[1] | t[1], s[2] | t[2], s[3] | t[3]}
}

func (s byteSet) overlaps(t byteSet) bool {
	return s[0]&t[0]|s[1]&t[1]|s[2]&t[2]|s[3]&t[3] != 0
}

func (s byteSet) complement() byteSet { return byteSet{^s[0], ^s[1], ^s[2], ^s[3]} }

// folded adds the other case of each ASCII letter. All are in the second word.
func (s byteSet) folded() byteSet {
	const upper, shift = (1<<26 - 1) << ('A' - 64), 'a' - 'A'
	letters := (s[1] | s[1]>>shift) & upper
	s[1] |= letters | letters<<shift
	return s
}

// all yields the members, from the lowest.
func (s byteSet) all() iter.Seq[byte] {
	return func(yield func(byte) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(byte(64*i + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

func (s byteSet) highest() (c byte) {
	for c = range s.all() {
	}
	return c
}
