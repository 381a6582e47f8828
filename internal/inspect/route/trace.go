package route

import (
	"cmp"
	"crypto/sha256"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/pcre"
	"github.com/nginxgen/nginxgen/routing"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// A trace is a walk that also notes each test which it puts to the request. All requests
// that pass and fail those tests alike take the same walk.

// A Dimension is a part of a request that can vary by itself.
type Dimension string

// Each header is a dimension too: HeaderPrefix, and its name.
const (
	Target       Dimension = "target"
	Host         Dimension = "host"
	Method       Dimension = "method"
	Client       Dimension = "client"
	HeaderPrefix           = "header "
)

// targetParts takes a target apart into the path, the ? and the query.
const (
	targetParts                      = `^([^?]*)(\??)(.*)`
	pathGroup, markGroup, queryGroup = 1, 2, 3
)

// A Probe is a request that stands for a class.
type Probe struct {
	Listener model.Address
	Scheme   string
	// Values has the text of each dimension. That of Target is not yet encoded, and that of
	// Client is as ClientBits spells it.
	Values map[Dimension]string
	// HostVaries is set if the host is not one name, but any of a class.
	HostVaries bool
	// Anonymous has the host pick the server, and then stand for any name that picks it.
	Anonymous bool
	// ArrivalOnly ends the walk once it has a server.
	ArrivalOnly bool
	// PathFixed is set if the class has no other path.
	PathFixed bool
	// DoubledSlash sends the path in a form that nginx has to normalise.
	DoubledSlash bool
	// Strict has a file's walk go on to the method and the disk. Without it, the answer says
	// only that files are served, which is enough to show two answers equal.
	Strict bool
}

// Request returns what a client would send.
func (p Probe) Request() routing.Request {
	host := p.Values[Host]
	if p.Listener.Port != "" && p.Listener.Port != defaultPort(p.Scheme) {
		host += ":" + p.Listener.Port
	}
	path, query, _ := strings.Cut(p.Values[Target], "?")
	if p.DoubledSlash {
		path = "/" + path
	}
	request := routing.Request{URL: p.Scheme + "://" + host + withQuery(escape(path, ""), query), Method: p.Values[Method], Client: clientOf(p.Values[Client]).String()}
	for dimension, value := range p.Values {
		if name, isHeader := strings.CutPrefix(string(dimension), HeaderPrefix); isHeader && value != "" {
			if request.Header == nil {
				request.Header = http.Header{}
			}
			request.Header.Set(name, value)
		}
	}
	// These two addresses stand for any that has no listener of its own.
	if ip, isIP := p.Listener.IP(); isIP && !ip.IsUnspecified() {
		request.Address = ip.String()
	} else if isIP {
		request.Address = "2001:db8:ffff::ffff"
	} else {
		request.Address = "203.0.113.254"
	}
	return request
}

// A Test is a question that a walk put to one dimension of its request.
type Test struct {
	Dimension Dimension
	// Key is equal for two tests that ask the same.
	Key TestKey
	// Block is where it was asked.
	Block *model.Block

	question *question
	subject  text
}

// A TestKey is a question, and the form of the text that it is put to.
type TestKey struct{ question, form string }

// Examples returns texts that would do well to stand for the answers.
func (t Test) Examples() []string { return t.question.examples }

// A question is patterns that are tried on a text together.
type question struct {
	key      string
	patterns []pcre.Pattern
	examples []string
}

func newQuestion(patterns ...pcre.Pattern) *question {
	var key strings.Builder
	for _, p := range patterns {
		key.WriteString(p.Text + "\x00" + strconv.FormatBool(p.Caseless))
	}
	sum := sha256.Sum256([]byte(key.String()))
	return &question{key: string(sum[:16]), patterns: patterns}
}

func exactly(text string, caseless bool) pcre.Pattern {
	return pcre.Pattern{Text: "^" + regexp.QuoteMeta(text) + "$", Caseless: caseless}
}

// A questionKey is what a Router remembers a question by: a directive or a socket, or else a text.
type questionKey struct {
	directive *directive.Directive
	socket    *model.Socket
	regex     model.Match
	// about tells apart the questions of one directive.
	about string
}

// ask notes that the walk depends on how a question is answered for subject.
func (w *walk) ask(subject text, key questionKey, build func() *question) {
	if w.trace == nil || subject.atoms == nil || !subject.known {
		return
	}
	q := w.questions[key]
	if q == nil {
		q = build()
		w.questions[key] = q
	}
	switch dimensions := subject.dimensions(make([]Dimension, 0, 2)); {
	case len(dimensions) == 0 || len(q.patterns) == 0:
	case len(dimensions) > 1:
		w.cannotDecide("a test of several parts of the request at once")
	default:
		w.trace.Tests = append(w.trace.Tests, Test{dimensions[0], TestKey{q.key, subject.form()}, w.block, q, subject})
	}
}

// askRegex is ask for one regex.
func (w *walk) askRegex(subject text, m model.Match) {
	w.ask(subject, questionKey{regex: m}, func() *question { return newQuestion(pcre.Pattern{Text: m.Pattern, Caseless: m.Caseless}) })
}

// askAmong is ask for whether subject is one of some words.
func (w *walk) askAmong(subject text, words ...string) {
	if w.trace != nil && subject.atoms != nil {
		quoted := make([]string, len(words))
		for i, word := range words {
			quoted[i] = regexp.QuoteMeta(word)
		}
		w.askRegex(subject, model.Match{Kind: model.Regex, Pattern: "^(?:" + strings.Join(quoted, "|") + ")$"})
	}
}

// Automaton returns the one that answers the test for any text of its dimension.
func (t Test) Automaton() (*pcre.DFA, error) {
	d, err := pcre.Classify(t.question.patterns...)
	for subject := t.subject; err == nil; {
		var first *origin
		template := []pcre.Piece{{}}
		for _, a := range subject.atoms {
			last := &template[len(template)-1]
			if a.origin == nil {
				last.Text += a.text
				continue
			}
			first = cmp.Or(first, a.origin)
			if first.regex != a.origin.regex || first.subject.form() != a.origin.subject.form() {
				return nil, pcre.ErrUnknown
			}
			last.Group = max(a.origin.group, 1)
			template = append(template, pcre.Piece{})
		}
		switch {
		case first.dimension != "" && len(template) == 2 && template[0].Text+template[1].Text == "":
			return d, nil
		case first.dimension != "":
			return d.Through(pcre.Pattern{Text: "^(.*)"}, template)
		case first.regex.Text == "":
			return nil, pcre.ErrUnknown
		}
		d, err = d.Through(first.regex, template)
		subject = first.subject
	}
	return nil, err
}

// varying returns a whole dimension as a text.
func (w *walk) varying(dimension Dimension, value string) text {
	if w.trace == nil {
		return certain(value)
	}
	return text{value, true, []atom{{value, &origin{key: "\x01" + string(dimension) + "\x02", dimension: dimension}}}}
}

// cannotDecide notes that other requests of the class may take another walk.
func (w *walk) cannotDecide(reason string) {
	if w.trace != nil && w.trace.Undecided == nil {
		w.trace.Undecided = &Undecided{w.block, reason}
	}
}

// An Undecided is a block whose effect on requests cannot be worked out.
type Undecided struct {
	Block  *model.Block
	Reason string
}

// A Case is what some configurations answer to one request, on one state of the live system.
type Case struct {
	// Assumed says in words what that state is.
	Assumed []string
	// IsGuess is set if it rests on a variable whose value is not known.
	IsGuess bool
	Answers []*Answer
}

// Trace follows a probe through each router, for every state of the live system that matters
// to any of them. complete is unset if there are too many.
func Trace(probe Probe, routers ...*Router) (cases []Case, complete bool) {
	sent, err := parseRequest(probe.Request())
	if err != nil {
		return nil, false
	}
	choices, forksOnPassword := []bool{}, slices.ContainsFunc(routers, func(r *Router) bool { return r.has401Page })
	w := &walk{variables: map[string]text{}, disk: map[string]fileKind{}}
	for choices != nil && len(cases) < 4*mostAlternatives {
		c := Case{Answers: make([]*Answer, len(routers))}
		w.forks = nil
		clear(w.disk)
		for i, r := range routers { // each goes on from what those before it have assumed
			c.Answers[i] = &Answer{Tests: make([]Test, 0, 8), Used: make([]*directive.Directive, 0, 16)}
			clear(w.variables)
			*w = walk{
				Router: r, request: sent, probe: &probe, trace: c.Answers[i], choices: choices, forksOnPassword: forksOnPassword,
				forks: w.forks, disk: w.disk, variables: w.variables, received: w.received,
			}
			w.trace.Outcome = w.run()
			w.trace.Server, w.trace.Location = w.server, w.location()
		}
		// That only one side asks for a password then shows in the case of a client without it.
		if forksOnPassword && slices.ContainsFunc(c.Answers, func(a *Answer) bool { return a.Passwords == nil }) {
			for _, a := range c.Answers {
				a.Passwords = nil
			}
		}
		for _, f := range w.forks {
			c.Assumed, c.IsGuess = append(c.Assumed, f.condition), c.IsGuess || f.isGuess
		}
		cases, choices = append(cases, c), w.nextChoices()
	}
	return cases, choices == nil
}
