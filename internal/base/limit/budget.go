package limit

import "sync/atomic"

// A Budget counts towards a limit. Goroutines may share one.
type Budget struct{ left atomic.Int64 }

// NewBudget returns a Budget that allows most.
func NewBudget(most int) *Budget {
	b := &Budget{}
	b.left.Store(int64(most))
	return b
}

// Spend counts n, and reports whether the limit still holds.
func (b *Budget) Spend(n int) bool { return b.left.Add(-int64(n)) >= 0 }

// IsSpent reports whether the limit has been passed.
func (b *Budget) IsSpent() bool { return b.left.Load() < 0 }
