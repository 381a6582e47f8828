package hiera

import (
	"slices"

	"github.com/nginxgen/nginxgen/internal/base/value"
)

// Puppet merges each level into the result of those above it, which copies that result once
// for every level. This file gets the same value in time that grows with the data alone.

// mergeAll merges values, the highest first.
func (m merger) mergeAll(values []*value.Value) *value.Value {
	merged := values[0]
	switch {
	case len(values) == 1:
	case m.Strategy != Deep: // how these are grouped makes no difference
		merged = m.merge(m.mergeAll(values[:len(values)/2]), m.mergeAll(values[len(values)/2:]))
	case m.lowWins: // version 3 has no globs, and so few levels
		for _, low := range values[1:] {
			merged = m.deep(low, merged)
		}
	default:
		steps := make([]step, len(values)-1)
		for i, low := range values[1:] {
			steps[i].low = low
		}
		merged = m.deepAll(merged, steps)
	}
	return merged
}

// A step is what one lower level does to a value: it has another for the same key, or it has none.
type step struct {
	low *value.Value
	// shared is passed to withItself, if low is nil.
	shared bool
}

// deepAll takes high through each step. It takes a run of ordinary hashes or arrays all at once.
func (m merger) deepAll(high *value.Value, steps []step) *value.Value {
	for len(steps) > 0 {
		run := 0
		if len(steps) > 2 && m.isOrdinary(high) {
			for run < len(steps) && (steps[run].low == nil || steps[run].low.Kind == high.Kind && m.isOrdinary(steps[run].low)) {
				run++
			}
		}
		switch {
		case run > 1 && high.Is(value.Hash):
			high = m.hashesAtOnce(high, steps[:run])
		case run > 1:
			high = m.arraysAtOnce(high, steps[:run])
		case steps[0].low == nil:
			high, run = m.withItself(high, steps[0].shared), 1
		default:
			high, run = m.deep(high, steps[0].low), 1
		}
		steps = steps[run:]
	}
	return high
}

// isOrdinary reports whether v is a hash without a repeated key, or an array that is just united with others.
func (m merger) isOrdinary(v *value.Value) bool {
	ordinary := v.Is(value.Hash) || v.Is(value.Array) && !m.HashArrays && !slices.ContainsFunc(v.Items, m.knocksOut)
	if ordinary {
		value.Repeats(v.Entries, func(_, _ value.Entry) { ordinary = false })
	}
	return ordinary
}

func (m merger) arraysAtOnce(high *value.Value, steps []step) *value.Value {
	var lows []*value.Value
	for _, s := range slices.Backward(steps) {
		lows = append(lows, s.low.List()...)
	}
	return m.deep(high, value.NewArray(lows, high.Pos))
}

// hashesAtOnce works out the steps of each key. Of levels in a row that lack a key only the first
// counts, since merging a value with itself again changes nothing.
func (m merger) hashesAtOnce(high *value.Value, steps []step) *value.Value {
	type history struct {
		first value.Entry
		steps []step
		// next is the first level that it has not been through.
		next int
	}
	levels, byKey := append([]step{{low: high}}, steps...), map[string]*history{}
	skipTo := func(h *history, level int) {
		if h.next < level {
			h.steps = append(h.steps, step{shared: levels[h.next].low == nil})
		}
	}
	for level, s := range levels {
		for _, e := range s.low.Pairs() {
			if h := byKey[e.Key.Text]; h == nil {
				byKey[e.Key.Text] = &history{first: e, next: level + 1}
			} else if e.Value.Truthy() {
				skipTo(h, level)
				h.steps, h.next = append(h.steps, step{low: e.Value}), level+1
			}
		}
	}
	merged := make([]value.Entry, 0, len(byKey))
	for _, s := range slices.Backward(levels) {
		for _, e := range s.low.Pairs() {
			if h := byKey[e.Key.Text]; h != nil {
				skipTo(h, len(levels))
				merged = append(merged, value.Entry{Key: h.first.Key, Value: m.within(e.Key.Text).deepAll(h.first.Value, h.steps)})
				delete(byKey, e.Key.Text)
			}
		}
	}
	return value.NewHash(merged, high.Pos)
}
