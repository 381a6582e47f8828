package route

import (
	"regexp"
	"strings"
	"sync"

	"github.com/nginxgen/nginxgen/internal/base/parallel"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/pcre"
)

const unmatchable = "a regex that nginxgen cannot match as PCRE does"

// A compiled is a regex, or nil if it cannot be matched as PCRE does.
type compiled struct {
	*pcre.Regexp
	// tooSlow holds the texts on which it has run out of time, so that each does so only once.
	tooSlow sync.Map
}

// Regexes holds those that have been compiled. The zero value is ready, and it is safe for concurrent use.
type Regexes struct{ compiled sync.Map }

// test matches a regex. The result is undecided if it might differ from PCRE's.
func (r *Router) test(m model.Match, subject string) (match *pcre.Match, decided bool) {
	re := parallel.Once(&r.options.Regexes.compiled, m, func() *compiled {
		re, _ := pcre.Compile(m.Pattern, m.Caseless)
		return &compiled{Regexp: re}
	})
	if _, isSlow := re.tooSlow.Load(subject); isSlow || re.Regexp == nil {
		return nil, false
	}
	match, err := re.Match(subject)
	if err != nil {
		re.tooSlow.Store(subject, true)
	}
	return match, err == nil
}

// match is like test, but also stores the captures. A trace always decides, if need be by a guess.
func (w *walk) match(m model.Match, subject text) (matched, decided bool) {
	match, decided := w.test(m, subject.text)
	if w.trace != nil && subject.known {
		var err error
		if subject.atoms != nil {
			q := w.trace.questions.Of(m)
			err = w.trace.tryToAsk(subject, q, q)
		}
		if (err != nil || !decided) && w.guess(m, subject, match != nil) != (match != nil) {
			match = oppositeOf(m, match)
		}
		decided = true
	}
	if !decided || !subject.known {
		w.captures = nil
		for n := range 10 {
			w.captures = append(w.captures, unknown("$"+string(rune('0'+n))))
		}
		for _, name := range pcre.Names(m.Pattern) {
			w.variables[strings.ToLower(name)] = unknown("$" + name)
		}
		return false, false
	}
	if match != nil {
		w.keepCaptures(m, match, subject)
	}
	return match != nil, true
}

// oppositeOf returns no match for a match, and for none, one whose captures are empty.
func oppositeOf(m model.Match, match *pcre.Match) *pcre.Match {
	if match != nil {
		return nil
	}
	names := append(make([]string, 10), pcre.Names(m.Pattern)...)
	return &pcre.Match{Groups: make([]string, len(names)), Names: names}
}

func (w *walk) keepCaptures(m model.Match, match *pcre.Match, subject text) {
	w.dropCaptures()
	w.matches++
	w.captures = []text{{}} // nginx has no $0
	for number := 1; number < len(match.Groups); number++ {
		group := match.Groups[number]
		captured := subject.group(PatternOf(m), number, group)
		// A dot takes no newline, so only without one is such a capture all that follows.
		if number == 1 && subject.atoms != nil && !m.Caseless && capturesTheRest().MatchString(m.Pattern) {
			w.trace.askRegex(subject, regex(`\n`))
			if !strings.Contains(subject.text, "\n") {
				captured = subject.after(len(subject.text) - len(group))
			}
		}
		w.captures = append(w.captures, captured)
		if match.Names[number] != "" {
			w.variables[strings.ToLower(match.Names[number])] = captured
		}
	}
}

func (w *walk) dropCaptures() { w.captures, w.behindCaptures = nil, nil }

// capturesTheRest matches the regexes whose one capture is all that follows a literal start.
var capturesTheRest = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\^([\w/-]|\\[./-])*\([\w/-]*|\()\.[*+]\)\$?$`)
})
