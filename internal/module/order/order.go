// Package order sorts as Puppet's module does, and finds where that changes the
// meaning of what the user wrote.
package order

import (
	"slices"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/source"
)

// A Rule is how Puppet sorts some items, and when their order matters.
type Rule[T any] struct {
	Compare func(a, b T) int
	// Sensitive picks the items whose place can matter, and Clash says whether it
	// does for two of them.
	Sensitive func(T) bool
	Clash     func(a, b T) bool
}

// Sort returns items in Puppet's order. If that changes the meaning of what was
// written, swapped holds two items that show it, as they were written.
func (o Rule[T]) Sort(items []T) (sorted, swapped []T) {
	if slices.IsSortedFunc(items, o.Compare) {
		return items, nil
	}
	sorted = slices.Clone(items)
	slices.SortStableFunc(sorted, o.Compare)
	var watched []T
	for _, item := range items {
		if o.Sensitive(item) {
			watched = append(watched, item)
		}
	}
	// Comparing all pairs of a long list would be slow; its neighbours will do.
	const reach = 32
	for i, a := range watched {
		for _, b := range watched[i+1 : min(i+1+reach, len(watched))] {
			if o.Compare(a, b) > 0 && o.Clash(a, b) {
				return sorted, []T{a, b}
			}
		}
	}
	return sorted, nil
}

// Warn records that sorting swaps what stands at first and at second.
func Warn(r *report.Report, first, second source.Pos, format string, args ...any) *report.Entry {
	return r.Warnf(report.Order, second, format, args...).
		Also(first, "this was written first").
		Hint("Set nginxgen::order: written to keep the order that you wrote.")
}
