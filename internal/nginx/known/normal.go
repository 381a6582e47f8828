package known

import (
	"strconv"
	"strings"
)

// Normal returns a directive's argument in one spelling, of those that nginx reads as the same value.
func Normal(directive, arg string) string {
	kind := AnyValue
	if entries := Directives(directive); len(entries) > 0 {
		kind = entries[len(entries)-1].Value
	}
	switch directive { // these read their own arguments
	case "expires", "keepalive_timeout", "ssl_session_timeout":
		kind = Seconds
	case "limit_rate", "limit_rate_after":
		kind = Size
	}
	switch {
	case kind == Flag || kind == Enum || kind == Bitmask:
		return strings.ToLower(arg)
	case !Accepts(kind, arg):
	case kind == Msec:
		return strconv.FormatInt(Milliseconds(arg), 10)
	case kind == Seconds:
		return strconv.FormatInt(seconds(arg), 10)
	case kind == Size || kind == Offset || kind == Number:
		return strconv.FormatInt(Bytes(arg), 10)
	}
	return arg
}

// Bytes returns a size such as 10m in bytes. The size must be valid.
func Bytes(size string) int64 {
	digits := strings.TrimRight(size, "kKmMgG")
	n, _ := strconv.ParseInt(digits, 10, 64)
	return n << map[string]int{"k": 10, "m": 20, "g": 30}[strings.ToLower(size[len(digits):])]
}
