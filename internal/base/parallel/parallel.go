// Package parallel spreads work over the processors.
package parallel

import (
	"runtime"

	"golang.org/x/sync/errgroup"
)

// Spans cuts n items into spans of a size, and returns what work makes of each, in
// order. The cuts do not depend on the machine, so neither does the result.
func Spans[R any](n, size int, work func(from, to int) R) []R {
	if n <= size {
		return []R{work(0, n)}
	}
	results := make([]R, (n+size-1)/size)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range results {
		group.Go(func() error {
			results[i] = work(i*size, min((i+1)*size, n))
			return nil
		})
	}
	group.Wait()
	return results
}

// Each calls work for every item, in spans of a size.
func Each[T any](items []T, size int, work func(T)) {
	Spans(len(items), size, func(from, to int) (done struct{}) {
		for _, item := range items[from:to] {
			work(item)
		}
		return done
	})
}
