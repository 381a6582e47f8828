package route

import (
	"regexp"
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/pcre"
)

// A Question is an automaton that a walk puts to a text. Texts with one label answer it alike.
type Question struct {
	*pcre.DFA
	// Err is set if there is no such automaton.
	Err error
	// Examples are texts that would do well to stand for the answers.
	Examples []string
}

// A Test is a question about one dimension of the request.
type Test struct {
	Dimension Dimension
	*Question
	// Block is where it was asked.
	Block *model.Block
	// asked is the question as the configuration puts it, to a text that is made from the dimension.
	asked *Question
	// isOfRest is set if that text is what follows a prefix.
	isOfRest bool
}

// Questions remembers automata, which most servers share with others, and gives equal questions one
// address. The zero value is ready. It is not safe for concurrent use.
type Questions struct {
	single  map[model.Match]*Question
	several map[Form]*Question
	derived map[derivation]*Question
}

// Size counts the questions.
func (qs *Questions) Size() int { return len(qs.single) + len(qs.several) + len(qs.derived) }

func remember[K comparable, V any](cache *map[K]V, key K, build func() V) V {
	value, known := (*cache)[key]
	if !known {
		value = build()
		if *cache == nil {
			*cache = map[K]V{}
		}
		(*cache)[key] = value
	}
	return value
}

// PatternOf returns the regex for the texts that m matches.
func PatternOf(m model.Match) pcre.Pattern {
	switch m.Kind {
	case model.Regex:
		return pcre.Pattern{Text: m.Pattern, Caseless: m.Caseless}
	case model.Exact:
		return pcre.Pattern{Text: "^" + regexp.QuoteMeta(m.Pattern) + `\z`, Caseless: m.Caseless}
	}
	return pcre.Pattern{Text: "^" + regexp.QuoteMeta(m.Pattern), Caseless: m.Caseless}
}

func regex(pattern string) model.Match { return model.Match{Kind: model.Regex, Pattern: pattern} }

func exactly(text string) model.Match { return model.Match{Kind: model.Exact, Pattern: text} }

func newQuestion(matches ...model.Match) *Question {
	q, patterns := &Question{}, make([]pcre.Pattern, len(matches))
	for i, m := range matches {
		patterns[i] = PatternOf(m)
		// Automata spell the shortest text, which has a letter where the author of a regex means a dot.
		if m.Kind == model.Regex && strings.HasPrefix(strings.TrimPrefix(m.Pattern, "^"), "/") {
			q.Examples = append(q.Examples, pcre.Examples(m.Pattern, 1)...)
		}
	}
	q.DFA, q.Err = pcre.Classify(patterns...)
	return q
}

// Of returns the question whether a text matches.
func (qs *Questions) Of(m model.Match) *Question {
	return remember(&qs.single, m, func() *Question { return newQuestion(m) })
}

// A choiceOf is matches that are tried on a text together.
type choiceOf struct {
	matches []model.Match
	form    Form
}

func newChoice(matches []model.Match) choiceOf {
	d := newDigest("choice")
	for _, m := range matches {
		d = d.number(int(m.Kind)).word(m.Pattern)
		if m.Caseless {
			d = d.number(-1)
		}
	}
	return choiceOf{matches, d.sum()}
}

// which returns the question which of the matches hold.
func (qs *Questions) which(c choiceOf) *Question {
	return remember(&qs.several, c.form, func() *Question { return newQuestion(c.matches...) })
}

// A derivation is how a question about a text becomes one about what a stretch of it is made from.
type derivation struct {
	question *Question
	// state is where the text before the stretch has led the automaton.
	state pcre.State
	// isLast is unset if more follows the stretch. The answer is then the state that it leads to.
	isLast bool
	// The stretch is template, filled in from a match of regex. Without a regex it is the text itself.
	regex    pcre.Pattern
	template Form
}

func (qs *Questions) derive(how derivation, template []pcre.Piece) *Question {
	if how.state == 0 && how.isLast && template == nil {
		return how.question
	}
	d := newDigest("template")
	for _, piece := range template {
		d = d.word(piece.Text).number(piece.Group)
	}
	how.template = d.sum()
	return remember(&qs.derived, how, func() *Question {
		q := &Question{DFA: how.question.DFA, Examples: how.question.Examples}
		if !how.isLast {
			q.DFA = q.ByState()
		}
		q.DFA = q.From(how.state)
		if how.regex.Text == targetParts && template[0].Group == pathGroup && template[1].Group == 0 { // the path alone, decoded
			q.DFA = q.Reading(QuestionMark[0], '?')
		}
		if template != nil {
			q.DFA, q.Err = q.Through(how.regex, template)
		}
		return q
	})
}
