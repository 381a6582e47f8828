package pcre

import "slices"

// A DFA reads a text byte by byte, and gives it a label. It never changes once built.
type DFA struct {
	// class gives each byte a column of next. Bytes that no pattern tells apart share one.
	class   [256]uint8
	classes int
	next    []int32
	labels  []Label
	// final marks the states whose label no further byte can change.
	final []bool
	// standIn gives each state itself, or if it is final, the first final state with its label.
	standIn []int32
	// sources lists, for each state, those that lead to it.
	sources [][]int32
	// Work counts the steps that it took to build.
	Work int
}

// A Label stands for one set of matching patterns. The label of none is 0.
type Label int32

// A Pattern is a regex.
type Pattern struct {
	Text     string
	Caseless bool
}

func (d *DFA) step(state int32, c byte) int32 { return d.next[int(state)*d.classes+int(d.class[c])] }

// isLive is false for a state from which every text ends with the label 0.
func (d *DFA) isLive(state int32) bool { return !d.final[state] || d.labels[state] != 0 }

func (d *DFA) feed(state int32, text string) int32 {
	for i := range len(text) {
		state = d.step(state, text[i])
	}
	return state
}

// Label returns the label of a text.
func (d *DFA) Label(text string) Label { return d.labels[d.feed(0, text)] }

// Classify returns the automaton that labels a text by which of the patterns match it.
func Classify(patterns ...Pattern) (*DFA, error) {
	var p program
	for _, pattern := range patterns {
		t, err := parse(pattern.Text, pattern.Caseless)
		if err != nil {
			return nil, err
		}
		p.add(t.root, false)
	}
	return (&determinizer{program: p}).run()
}

// A Piece of a template is some text, and then a capture unless Group is 0.
type Piece struct {
	Text  string
	Group int
}

// Unmatched is the label that Through gives a text which its pattern does not match.
const Unmatched Label = -1

// Through returns the automaton that gives a text the label which d gives the template,
// filled in from the pattern's match in that text. It is how a test of a rewritten path
// becomes a test of the path that was sent. The captures must be in order, and apart.
func (d *DFA) Through(pattern Pattern, template []Piece) (*DFA, error) {
	t, err := parse(pattern.Text, pattern.Caseless)
	if err != nil {
		return nil, err
	}
	last, used := 0, map[int]bool{}
	for _, piece := range template {
		if piece.Group != 0 && piece.Group <= last {
			return nil, ErrUnknown
		}
		last, used[piece.Group] = max(last, piece.Group), true
	}
	isUsed := func(n *node) bool { return n.op == opCapture && used[n.number] }
	if t.root.contains(func(n *node) bool {
		return (isUsed(n) || n.op == opAhead || n.op == opRepeat && n.max != 1) && slices.ContainsFunc(n.subs, func(sub *node) bool { return sub.contains(isUsed) })
	}) {
		return nil, ErrUnknown
	}
	var p program
	p.add(t.root, false)
	return (&determinizer{program: p, inner: d, template: template}).run()
}

// reaching returns the states from which some text leads to a label.
func (d *DFA) reaching(label Label) []bool {
	reaches := make([]bool, len(d.labels))
	var pending []int32
	for state, l := range d.labels {
		if l == label {
			reaches[state], pending = true, append(pending, int32(state))
		}
	}
	for i := 0; i < len(pending); i++ {
		for _, source := range d.sources[pending[i]] {
			if !reaches[source] {
				reaches[source], pending = true, append(pending, source)
			}
		}
	}
	return reaches
}

// A State is where a DFA stands after some text.
type State int32

// After returns the state that a text leads to. settled is set if nothing that follows can change its label.
func (d *DFA) After(text string) (s State, settled bool) {
	state := d.feed(0, text)
	return State(state), d.final[state]
}

// From returns the automaton for what follows a text that has led d to a state.
func (d *DFA) From(s State) *DFA {
	if s == 0 {
		return d
	}
	swapped := func(state int32) int32 {
		switch state {
		case 0:
			return int32(s)
		case int32(s):
			return 0
		}
		return state
	}
	from := &DFA{class: d.class, classes: d.classes, next: make([]int32, len(d.next)), labels: make([]Label, len(d.labels))}
	for state := range int32(len(d.labels)) {
		from.labels[swapped(state)] = d.labels[state]
		for column := range d.classes {
			from.next[int(swapped(state))*d.classes+column] = swapped(d.next[int(state)*d.classes+column])
		}
	}
	from.link()
	return from
}

// Reading returns the automaton that treats the byte c as d treats the byte as.
func (d *DFA) Reading(c, as byte) *DFA {
	reading := *d
	reading.class[c] = d.class[as]
	return &reading
}

// ByState returns the automaton that labels a text by the state in which it leaves d. Two texts with
// one such label get the same from d, whatever follows them.
func (d *DFA) ByState() *DFA {
	byState := *d
	byState.labels = make([]Label, len(d.labels))
	for state := range byState.labels {
		byState.labels[state] = Label(state)
		if d.final[state] { // all that are settled on one label are as good as one
			byState.labels[state] = Unmatched - 2 - d.labels[state]
		}
	}
	return &byState
}
