package known

import (
	"math"
	"slices"
	"strings"
)

type timeUnit struct {
	suffix string
	scale  int64
}

const (
	minute = 60
	hour   = 60 * minute
	day    = 24 * hour
)

// Units stand in the order in which a time must use them.
var (
	secondsUnits = [...]timeUnit{
		{"y", 365 * day}, {"M", 30 * day}, {"w", 7 * day}, {"d", day}, {"h", hour}, {"m", minute}, {"s", 1},
	}
	msecUnits = [...]timeUnit{
		{"w", 7 * day * 1000}, {"d", day * 1000}, {"h", hour * 1000}, {"m", minute * 1000}, {"s", 1000}, {"ms", 1},
	}
)

// Milliseconds returns the length of a time that is a valid [Msec].
func Milliseconds(arg string) int64 {
	total, _ := parseTime(arg, msecUnits[:])
	return total
}

func isTime(arg string, units []timeUnit) bool {
	_, valid := parseTime(arg, units)
	return valid
}

// parseTime reads times such as "1h 30m". A number without a unit is in seconds,
// and a unit without a number adds nothing.
func parseTime(arg string, units []timeUnit) (total int64, valid bool) {
	second := units[indexOfUnit(units, "s")].scale
	for rest := arg; rest != ""; rest = strings.TrimLeft(rest, " ") {
		n, after, ok := cutNumber(rest)
		if !ok {
			return 0, false
		}
		var suffix string
		suffix, rest = cutUnit(after)
		scale := second
		switch i := indexOfUnit(units, suffix); {
		case i >= 0:
			scale, units = units[i].scale, units[i+1:]
		case suffix == " " && indexOfUnit(units, "s") >= 0:
			units = nil // a space stands for "s", but no unit may follow it
		case suffix != "":
			return 0, false
		}
		if n > (math.MaxInt64-total)/scale {
			return 0, false
		}
		total += n * scale
	}
	return total, strings.ContainsAny(arg, "0123456789")
}

func cutUnit(s string) (suffix, rest string) {
	n := min(len(s), 1)
	if strings.HasPrefix(s, "ms") {
		n = 2
	}
	return s[:n], s[n:]
}

func indexOfUnit(units []timeUnit, suffix string) int {
	return slices.IndexFunc(units, func(u timeUnit) bool { return u.suffix == suffix })
}

// seconds returns the length of a time that is a valid [Seconds].
func seconds(arg string) int64 {
	total, _ := parseTime(arg, secondsUnits[:])
	return total
}
