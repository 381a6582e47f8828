package pcre

import "slices"

// Backtracks reports whether a failing match can plainly take exponential time:
// a loop can match the same text in two ways, and something after it can fail.
func Backtracks(pattern string) bool {
	t, err := parse(pattern, false)
	return err == nil && backtracks(t.root, false)
}

func backtracks(n *node, restCanFail bool) bool {
	switch {
	case n.op == opAtomic, n.isLookaround():
		restCanFail = false // a later failure does not come back in here
	case n.op == opRepeat && n.max == unbounded && restCanFail && ambiguous(n):
		return true
	}
	for _, sub := range slices.Backward(n.subs) {
		if backtracks(sub, restCanFail) {
			return true
		}
		restCanFail = restCanFail || n.op == opSequence && !sub.matchesEmpty(false)
	}
	return false
}

// ambiguous reports whether two paths through a loop can part and meet again on
// the same text. Each round then doubles the paths to try.
func ambiguous(loop *node) bool {
	a := automaton{budget: maxAutomatonNodes}
	a.loop(loop.subs[0])
	if a.budget < 0 {
		return false
	}
	type pair struct{ left, right int }
	var pending []pair
	seen := map[pair]bool{}
	for state := range a.sets {
		pending = append(pending, pair{state, state})
	}
	for len(pending) > 0 {
		from := pending[0]
		pending = pending[1:]
		for i, left := range a.follow[from.left] {
			for j, right := range a.follow[from.right] {
				to := pair{left, right}
				sameMove := from.left == from.right && i == j
				if sameMove || seen[to] || !a.sets[left].overlaps(a.sets[right]) {
					continue
				}
				if left == right {
					return true
				}
				seen[to] = true
				pending = append(pending, to)
			}
		}
	}
	return false
}
