package pcre

import "slices"

// Limits on the work that Disjoint does.
const (
	maxAffixes     = 64
	maxAffixLength = 128
)

// Disjoint reports whether no string can match both patterns, judging by what
// they demand of its start or of its end. False means only that this does not prove it.
func Disjoint(a, b string, caseless bool) bool {
	first, err := parse(a, caseless)
	if err != nil {
		return false
	}
	second, err := parse(b, caseless)
	if err != nil {
		return false
	}
	return forwards.separates(first.root, second.root) || backwards.separates(first.root, second.root)
}

// An affix is one way for a matching string to begin, read from one of its ends.
type affix struct {
	steps []step // anchored if the first is an edge
	done  bool   // nothing further is known
}

// A step is a byte of a set, or an edge of the string.
type step struct {
	set  byteSet
	edge bool
}

func (a affix) anchored() bool { return len(a.steps) > 0 && a.steps[0].edge }

func (a affix) excludes(b affix) bool {
	if !a.anchored() || !b.anchored() {
		return false
	}
	for i := range min(len(a.steps), len(b.steps)) {
		if x, y := a.steps[i], b.steps[i]; !(x.edge && y.edge) && !x.set.overlaps(y.set) {
			return true
		}
	}
	return false
}

type direction bool

const forwards, backwards direction = true, false

func (d direction) separates(a, b *node) bool {
	others := d.extend([]affix{{}}, b)
	for _, one := range d.extend([]affix{{}}, a) {
		if slices.ContainsFunc(others, func(other affix) bool { return !one.excludes(other) }) {
			return false
		}
	}
	return true
}

// extend continues each affix through n, and may reuse their memory. Ignoring
// an assertion is safe: it only admits more strings.
func (d direction) extend(affixes []affix, n *node) []affix {
	if !slices.ContainsFunc(affixes, func(a affix) bool { return !a.done }) {
		return affixes
	}
	switch n.op {
	case opByte:
		return advance(affixes, step{set: n.set})
	case opSequence, opCapture, opAtomic:
		for i, sub := range n.subs {
			if d == backwards {
				sub = n.subs[len(n.subs)-1-i]
			}
			affixes = d.extend(affixes, sub)
		}
	case opChoice:
		var all []affix
		for _, sub := range n.subs {
			all = append(all, d.extend(fork(affixes), sub)...)
			if len(all) > maxAffixes {
				return finish(affixes)
			}
		}
		return all
	case opRepeat:
		return d.repeat(affixes, n)
	case opReference:
		return finish(affixes)
	case opStart, opEnd, opEndOfLast:
		return d.anchor(affixes, n.op)
	}
	return affixes
}

// repeat follows the first round only.
func (d direction) repeat(affixes []affix, n *node) []affix {
	all := d.extend(fork(affixes), n.subs[0])
	if n.max != 1 {
		all = finish(all)
	}
	if n.min == 0 {
		all = append(all, affixes...)
	}
	if len(all) > maxAffixes {
		return finish(affixes)
	}
	return all
}

func (d direction) anchor(affixes []affix, anchor op) []affix {
	edge, newline := step{edge: true}, step{set: single('\n')}
	opens := (anchor == opStart) == (d == forwards)
	var all []affix
	for _, a := range affixes {
		switch {
		case a.done, opens != (len(a.steps) == 0):
			all = append(all, a)
		case opens:
			all = append(all, affix{steps: []step{edge}})
			if anchor == opEndOfLast {
				all = append(all, affix{steps: []step{edge, newline}})
			}
		default:
			all = append(all, affix{slices.Concat(a.steps, []step{edge}), true})
			if anchor == opEndOfLast {
				all = append(all, affix{slices.Concat(a.steps, []step{newline, edge}), true})
			}
		}
	}
	return all
}

func advance(affixes []affix, next step) []affix {
	for i := range affixes {
		if a := &affixes[i]; !a.done {
			a.steps = append(a.steps, next)
			a.done = !a.anchored() || len(a.steps) >= maxAffixLength
		}
	}
	return affixes
}

func finish(affixes []affix) []affix {
	for i := range affixes {
		affixes[i].done = true
	}
	return affixes
}

// fork returns affixes that can grow without changing the originals.
func fork(affixes []affix) []affix {
	forked := slices.Clone(affixes)
	for i := range forked {
		forked[i].steps = slices.Clip(forked[i].steps)
	}
	return forked
}
