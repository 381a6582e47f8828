// Package suggest finds the name that a user probably meant.
package suggest

import (
	"iter"
	"slices"
	"strings"
)

// Closest returns the candidate nearest to name, or "" if none is near.
func Closest(name string, candidates []string) string {
	return Within(1+len(name)/5, name, candidates)
}

// Few is Closest for candidates that grow with the input. It searches for the first few names
// only, so that many mistakes among many candidates stay quick. The zero Few is ready.
type Few struct{ found map[string]string }

// Closest returns the candidate nearest to name, or "".
func (f *Few) Closest(name string, candidates iter.Seq[string]) string {
	const few = 20
	closest, known := f.found[name]
	if !known && len(f.found) < few {
		if f.found == nil {
			f.found = map[string]string{}
		}
		closest = Closest(name, slices.Collect(candidates))
		f.found[name] = closest
	}
	return closest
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
		if d := distance(name, strings.ToLower(candidate), slips); d <= slips {
			best, slips = candidate, d-1
		}
	}
	return best
}

// distance counts the insertions, deletions, changes and swaps from a to b. It stops
// counting once there are more than most.
func distance(a, b string, most int) int {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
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
		if slices.Min(row) > most {
			return most + 1
		}
	}
	return row[len(b)]
}
