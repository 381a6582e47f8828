package known

import "slices"

// CompareVersions orders two versions of nginx by their numbers. Whatever follows
// those, such as a distribution's suffix, does not count.
func CompareVersions(a, b string) int {
	x, y := versionNumbers(a), versionNumbers(b)
	return slices.Compare(x[:], y[:])
}

func versionNumbers(version string) (numbers [3]int) {
	i := 0
	for _, c := range []byte(version) {
		switch {
		case '0' <= c && c <= '9':
			numbers[i] = 10*numbers[i] + int(c-'0')
		case c == '.' && i+1 < len(numbers):
			i++
		default:
			return numbers
		}
	}
	return numbers
}

// Backported reports whether distributions have added a directive to older versions,
// as part of a security fix. They leave the number of the version as it was.
func Backported(name string) bool { return name == "max_headers" || name == "max_errors" }
