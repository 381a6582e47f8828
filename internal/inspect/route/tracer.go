package route

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/pcre"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// A tracer notes each test that a walk puts to its request. All requests that pass and fail those
// tests alike take the same walk. A walk that only explains has a nil tracer, which notes nothing.
type tracer struct {
	*Answer
	probe     *Probe
	questions *Questions
	// block points at the one that the walk is in.
	block **model.Block
}

// input returns a whole dimension as a text. Without a trace it is the given text.
func (t *tracer) input(d Dimension, given string) text {
	if t == nil {
		return certain(given)
	}
	if d.Inputs != (Form{}) && !slices.Contains(t.Lives, d) {
		t.Lives = append(t.Lives, d)
	}
	value := t.probe.Value(d)
	return text{value, true, []atom{{value, input{d}, newDigest(d.Name).number(int(d.Kind)).form(d.Inputs).sum(), d.Kind}}}
}

func (t *tracer) noteUse(d *directive.Directive) {
	if t != nil {
		t.Used = append(t.Used, d)
	}
}

// noteGuard notes that d stands in the request's way.
func (t *tracer) noteGuard(d *directive.Directive) {
	t.noteUse(d)
	if t != nil && t.Guard == nil {
		t.Guard = d
	}
}

// cannotDecide notes that other requests of the class may take another walk.
func (t *tracer) cannotDecide(reason string) {
	if t != nil && t.Undecided == nil {
		t.Undecided = &Undecided{Block: *t.block, Reason: reason}
	}
}

// askRegex notes that the walk depends on whether subject matches.
func (t *tracer) askRegex(subject text, m model.Match) {
	if t != nil && subject.atoms != nil {
		t.ask(subject, t.questions.Of(m))
	}
}

// askAmong is askRegex for whether subject is one of some words.
func (t *tracer) askAmong(subject text, words ...string) {
	if t != nil && subject.atoms != nil {
		quoted := make([]string, len(words))
		for i, word := range words {
			quoted[i] = regexp.QuoteMeta(word)
		}
		t.askRegex(subject, regex("^(?:"+strings.Join(quoted, "|")+`)\z`))
	}
}

// askWhich is askRegex for several matches at once.
func (t *tracer) askWhich(subject text, c choiceOf) {
	if t != nil && subject.atoms != nil && len(c.matches) > 0 {
		t.ask(subject, t.questions.which(c))
	}
}

func (t *tracer) ask(subject text, q *Question) {
	if err := t.tryToAsk(subject, q, q); err != nil {
		t.cannotDecide(ReasonOf(err))
	}
}

// NoAutomaton is the reason for a test that cannot be turned into an automaton at all.
const NoAutomaton = "no automaton can follow one of its tests, as with a back-reference or a lookbehind"

// ReasonOf says why a question cannot be followed.
func ReasonOf(err error) string {
	if errors.Is(err, pcre.ErrTooComplex) {
		return "its regexes are too complex to compare"
	}
	return NoAutomaton
}

// tryToAsk turns a question about a text into tests of the dimensions that it is made from.
func (t *tracer) tryToAsk(subject text, q, asked *Question) error {
	if !subject.known || subject.atoms == nil {
		return nil
	}
	if q.Err != nil {
		return q.Err
	}
	if _, settled := q.After(subject.lead()); settled {
		return nil
	}
	t.askSpelling(subject, q)
	atoms, before, first := t.plain(subject, q), "", len(t.Tests)
	for len(atoms) > 0 {
		if atoms[0].term == nil {
			atoms, before = atoms[1:], before+atoms[0].text
			continue
		}
		state, settled := q.After(before)
		if settled {
			break
		}
		s := stretchOf(atoms)
		derived := t.questions.derive(derivation{question: q, state: state, isLast: s.length == len(atoms), regex: s.regex}, s.template)
		if in, isInput := atoms[0].term.(input); isInput && derived.Err == nil {
			t.Tests = append(t.Tests, Test{Dimension: in.Dimension, Question: derived, Block: *t.block, asked: asked})
		} else if _, isCall := atoms[0].term.(*call); isCall || isInput {
			return errors.Join(derived.Err, pcre.ErrUnknown)
		} else if err := t.tryToAsk(atoms[0].term.operand(), derived, asked); err != nil {
			return err
		}
		if _, isSuffix := atoms[0].term.(*suffix); isSuffix {
			for i := first; i < len(t.Tests); i++ {
				t.Tests[i].isOfRest = true
			}
		}
		for _, a := range atoms[:s.length] {
			before += a.text
		}
		atoms = atoms[s.length:]
	}
	return nil
}

// askSpelling notes that the walk depends on how the client writes the path, if this one would
// answer q otherwise in another spelling.
func (t *tracer) askSpelling(subject text, q *Question) {
	i := slices.IndexFunc(subject.atoms, func(a atom) bool {
		r, isRespelled := a.term.(*respelling)
		return isRespelled && r.operation == asSent
	})
	if i < 0 {
		return
	}
	path := subject.atoms[i].term.operand()
	labelWith := func(sent string) pcre.Label {
		return q.Label(strings.Replace(subject.text, subject.atoms[i].text, sent, 1))
	}
	labelIn := func(spelling string) pcre.Label { return labelWith(spell(path.text, spelling)) }
	// A space, say, is only ever sent as an escape, so q never sees it. Paths with such bytes get a
	// class of their own, or one of them might be the example for paths that q does match.
	if labelIn(Verbatim) != labelWith(path.text) {
		t.askRegex(path, regex(`[[:cntrl:] #?]`))
	}
	spelling, usual := t.input(Dimension{Kind: Spelling}, ""), labelIn("")
	if labelIn(Verbatim) != usual {
		t.askRegex(spelling, exactly(Verbatim))
	}
	if labelIn(Escaped) != usual || labelIn(Doubled) != usual {
		t.askWhich(spelling, newChoice([]model.Match{exactly(Escaped), exactly(Doubled)}))
	} else if labelIn(Winding) != usual {
		t.askRegex(spelling, exactly(Winding))
	}
}

// lead returns the literal text that t starts with.
func (t text) lead() (lead string) {
	for _, a := range t.parts() {
		if a.term != nil {
			break
		}
		lead += a.text
	}
	return lead
}

// plain returns the atoms of a text that q is about to be put to, without those terms that only
// stand for another text. q may be nil.
func (t *tracer) plain(subject text, q *Question) (atoms []atom) {
	if len(subject.atoms) > 1 {
		q = nil // it is not put to any one of them
	}
	for _, a := range subject.parts() {
		switch term := a.term.(type) {
		case *deferred:
			term.settle(q)
			atoms = append(atoms, t.plain(term.value, q)...)
		case *respelling:
			if term.operation == asSent && t.probe.isSampleSpelling() {
				atoms = append(atoms, atom{text: a.text})
			} else {
				atoms = append(atoms, t.plain(term.of, q)...)
			}
		default:
			if a.kinds == Host && !t.probe.HostVaries {
				a, t.UsesName = atom{text: a.text}, true
			}
			atoms = append(atoms, a)
		}
	}
	return atoms
}

// A stretch is the first atoms of a text that one automaton can read: literals, and captures of one
// match in their order. It is template, filled in from a match of regex in what the first is made from.
type stretch struct {
	length   int
	regex    pcre.Pattern
	template []pcre.Piece
}

func stretchOf(atoms []atom) stretch {
	s := stretch{length: 1, regex: pcre.Pattern{Text: "(?s)^(.*)"}, template: []pcre.Piece{{Group: 1}, {}}}
	first, isCapture := atoms[0].term.(*capture)
	if isCapture {
		s.regex, s.template[0].Group = first.regex, first.group
	} else if rest, isSuffix := atoms[0].term.(*suffix); isSuffix {
		s.regex.Text = "(?s)^.{" + strconv.Itoa(len(rest.prefix)) + "}(.*)"
	}
	for ; s.length < len(atoms); s.length++ {
		a, last := atoms[s.length], &s.template[len(s.template)-1]
		if a.term == nil {
			last.Text += a.text
			continue
		}
		next, follows := a.term.(*capture)
		if !isCapture || !follows || next.regex != first.regex || next.group <= s.template[len(s.template)-2].Group || next.of.form() != first.of.form() {
			break
		}
		last.Group = next.group
		s.template = append(s.template, pcre.Piece{})
	}
	if _, isInput := atoms[0].term.(input); isInput && s.length == 1 {
		return stretch{length: 1}
	}
	return s
}

// hold runs part of a walk, and keeps back its tests until release is called.
func (t *tracer) hold(part func()) (release func(*Question)) {
	tests, lookups, undecided := len(t.Tests), len(t.Lookups), t.Undecided
	part()
	heldTests, heldLookups, heldUndecided := slices.Clone(t.Tests[tests:]), slices.Clone(t.Lookups[lookups:]), t.Undecided
	t.Tests, t.Lookups, t.Undecided = t.Tests[:tests], t.Lookups[:lookups], undecided
	return func(*Question) {
		t.Tests, t.Lookups = append(t.Tests, heldTests...), append(t.Lookups, heldLookups...)
		if t.Undecided == nil {
			t.Undecided = heldUndecided
		}
	}
}

// postpone returns the value of a variable, whose tests settle notes once they matter. how is the
// digest of all that decides the value.
func (t *tracer) postpone(variable string, value text, how digest, settle func(*Question)) text {
	const all = ^Kind(0)
	return text{value.text, value.known, []atom{{value.text, &deferred{variable, value, settle}, how.sum(), all}}}
}

// settled returns a text with its deferred variables in full, for a walk that must take it apart.
func (t *tracer) settled(subject text) text {
	result := text{known: subject.known}
	for _, a := range subject.parts() {
		if d, isDeferred := a.term.(*deferred); isDeferred {
			d.settle(nil)
			result = join(result, t.settled(d.value))
		} else {
			result = join(result, a.asText())
		}
	}
	return result
}
