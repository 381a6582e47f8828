// Package suggest finds the name that a user probably meant.
package suggest

import "strings"

// Closest returns the candidate nearest to name, or "" if none is near.
func Closest(name string, candidates []string) string {
	return Within(1+len(name)/5, name, candidates)
}

// Within returns the candidate nearest to name, if it is no more than the
// given number of slips away. Letter case is not a slip.
func Within(slips int, name string, candidates []string) string {
	const longest = 256 // keeps the quadratic distance cheap
	best := ""
	name = strings.ToLower(name)
	for _, candidate := range candidates {
		if gap := len(name) - len(candidate); gap > slips || -gap > slips || len(name) > longest {
			continue
		}
		if d := distance(name, strings.ToLower(candidate)); d <= slips {
			best, slips = candidate, d-1
		}
	}
	return best
}

// distance counts the insertions, deletions, changes and swaps from a to b.
func distance(a, b string) int {
	rows := make([]int, 3*(len(b)+1))
	older, old, row := rows[:len(b)+1], rows[len(b)+1:2*len(b)+2], rows[2*len(b)+2:]
	for j := range row {
		row[j] = j
	}
	for i := 1; i <= len(a); i++ {
		older, old, row = old, row, older
		row[0] = i
		for j := 1; j <= len(b); j++ {
			change := old[j-1]
			if a[i-1] != b[j-1] {
				change++
			}
			row[j] = min(change, old[j]+1, row[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
	}
	return row[len(b)]
}
