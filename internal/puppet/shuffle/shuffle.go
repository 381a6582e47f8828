// Package shuffle gives each host its own lasting order of a list.
package shuffle

import (
	"bytes"
	"crypto/sha256"
	"slices"
)

// Shuffle returns items in ascending order of SHA-256(seed, a zero byte, name).
// An item's rank depends on no other item, so adding or removing one leaves the
// others' relative order alone. Changing this would reorder users' fleets.
func Shuffle[T any](items []T, seed string, name func(T) string) []T {
	type ranked struct {
		item T
		rank [sha256.Size]byte
	}
	list := make([]ranked, len(items))
	for i, item := range items {
		list[i] = ranked{item, sha256.Sum256([]byte(seed + "\x00" + name(item)))}
	}
	slices.SortStableFunc(list, func(a, b ranked) int { return bytes.Compare(a.rank[:], b.rank[:]) })
	shuffled := make([]T, len(items))
	for i, r := range list {
		shuffled[i] = r.item
	}
	return shuffled
}
