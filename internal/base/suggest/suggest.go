// Package suggest finds the name that a user probably meant.
package suggest

import (
	"iter"
	"slices"
	"strings"

	"github.com/hbollon/go-edlib"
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
		if d := edlib.OSADamerauLevenshteinDistance(name, strings.ToLower(candidate)); d <= slips {
			best, slips = candidate, d-1
		}
	}
	return best
}

// IsOnlySlip reports whether name is one slip from meant, and no other candidate is within two.
func IsOnlySlip(name, meant string, candidates []string) bool {
	others := slices.DeleteFunc(slices.Clone(candidates), func(other string) bool { return other == meant })
	return Within(1, name, []string{meant}) != "" && Within(2, name, others) == ""
}
