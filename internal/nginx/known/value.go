package known

import (
	"math"
	"slices"
	"strings"
)

// ValueKind says how nginx reads a directive's arguments.
type ValueKind uint8

// The kinds of value. All but Bitmask and Bufs concern the first argument only.
const (
	AnyValue ValueKind = iota // the directive has rules of its own
	Flag                      // on or off
	Size                      // bytes, with an optional k or m
	Offset                    // bytes, with an optional k, m or g
	Msec                      // a time in units from weeks to milliseconds
	Seconds                   // a time in units from years to seconds
	Number                    // digits
	Enum                      // one of the directive's Choices
	Bitmask                   // each argument is one of the directive's Choices
	Bufs                      // a Number and a Size, neither of them zero
)

var valueKindKeys = [...]string{
	Flag: "flag", Size: "size", Offset: "offset", Msec: "msec", Seconds: "seconds",
	Number: "number", Enum: "enum", Bitmask: "bitmask", Bufs: "bufs",
}

func parseValueKind(key string) ValueKind {
	return ValueKind(max(slices.Index(valueKindKeys[:], key), 0))
}

// Accepts reports whether a 64-bit nginx reads arg as a value of that kind. It
// is true for AnyValue, Enum, Bitmask and Bufs, which one argument does not settle.
func Accepts(kind ValueKind, arg string) bool {
	switch kind {
	case Flag:
		return compareFolded("on", arg) == 0 || compareFolded("off", arg) == 0
	case Size:
		return isBytes(arg, "kKmM")
	case Offset:
		return isBytes(arg, "kKmMgG")
	case Msec:
		return isTime(arg, msecUnits[:])
	case Seconds:
		return isTime(arg, secondsUnits[:])
	case Number:
		return isBytes(arg, "")
	}
	return true
}

// isBytes accepts digits and perhaps one suffix. Suffixes come in pairs, each
// pair 1024 times the one before.
func isBytes(arg, suffixes string) bool {
	n, suffix, ok := cutNumber(arg)
	if !ok || suffix == arg || len(suffix) > 1 {
		return false
	}
	if suffix == "" {
		return true
	}
	i := strings.Index(suffixes, suffix)
	return i >= 0 && n <= math.MaxInt64>>(10*(i/2+1))
}

// cutNumber reads leading digits, which may be none. It fails on overflow.
func cutNumber(s string) (n int64, rest string, ok bool) {
	for ; s != "" && '0' <= s[0] && s[0] <= '9'; s = s[1:] {
		digit := int64(s[0] - '0')
		if n > (math.MaxInt64-digit)/10 {
			return 0, s, false
		}
		n = n*10 + digit
	}
	return n, s, true
}

// compareFolded compares lower with s in lower case. Like nginx it folds ASCII
// only, and unlike strings.ToLower it never allocates.
func compareFolded(lower, s string) int {
	for i := range min(len(lower), len(s)) {
		c := s[i]
		if 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		}
		if lower[i] != c {
			return int(lower[i]) - int(c)
		}
	}
	return len(lower) - len(s)
}
