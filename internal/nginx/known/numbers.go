package known

import (
	"math/bits"
	"strings"
)

// numberSet is a set of argument counts or positions. Its top bit stands for
// that number and all above it.
type numberSet uint16

const topNumber = 15

// parseNumbers reads a list of digits such as "0,2+", where "2+" is 2 and above.
func parseNumbers(list string) numberSet {
	var set numberSet
	if list == "" {
		return set
	}
	for item := range strings.SplitSeq(list, ",") {
		n := item[0] - '0'
		set |= 1 << n
		if strings.HasSuffix(item, "+") {
			set |= ^numberSet(0) << n
		}
	}
	return set
}

func (s numberSet) has(n int) bool {
	return n >= 0 && s&(1<<min(n, topNumber)) != 0
}

// bounds returns the least and the greatest number, or -1 if there is no greatest.
func (s numberSet) bounds() (least, greatest int) {
	least = bits.TrailingZeros16(uint16(s))
	if s.has(topNumber) {
		return least, -1
	}
	return least, bits.Len16(uint16(s)) - 1
}
