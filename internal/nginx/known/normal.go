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
		digits := strings.TrimRight(arg, "kKmMgG")
		n, _ := strconv.ParseInt(digits, 10, 64)
		power := map[string]int{"k": 10, "m": 20, "g": 30}[strings.ToLower(arg[len(digits):])]
		return strconv.FormatInt(n<<power, 10)
	}
	return arg
}
