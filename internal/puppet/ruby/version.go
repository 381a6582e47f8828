package ruby

import (
	"cmp"
	"strings"
)

// CompareVersions orders two versions as Puppet's versioncmp does.
func CompareVersions(a, b string) int {
	for restA, restB := a, b; restA != "" && restB != ""; {
		x, y := versionPart(restA), versionPart(restB)
		restA, restB = restA[len(x):], restB[len(y):]
		switch {
		case x == y:
			continue
		case x == "-":
			return -1
		case y == "-":
			return 1
		case x == ".":
			return -1
		case y == ".":
			return 1
		case isDigit(x[0]) && isDigit(y[0]) && x[0] != '0' && y[0] != '0':
			return cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(x, y))
		}
		return cmp.Compare(strings.ToUpper(x), strings.ToUpper(y))
	}
	return cmp.Compare(a, b)
}

// versionPart returns the leading separator, number or word of a version.
func versionPart(version string) string {
	separates := func(c byte) bool { return c == '-' || c == '.' }
	n := 1
	for !separates(version[0]) && n < len(version) && !separates(version[n]) && isDigit(version[n]) == isDigit(version[0]) {
		n++
	}
	return version[:n]
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// WithoutTrailingZeros returns a version as versioncmp's third argument has it
// compared. As in Puppet, that makes 1.10 into 1.1.
func WithoutTrailingZeros(version string) string {
	numbers, _, _ := strings.Cut(version, "-")
	return strings.TrimRight(numbers, ".0") + strings.TrimRight(version[len(numbers):], "-")
}
