package route

import (
	"regexp"
	"strings"
	"sync"

	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/pcre"
)

const unmatchable = "a regex that nginxgen cannot match as PCRE does"

type trial struct {
	regex   model.Match
	subject string
}

// test matches a regex. The result is undecided if it might differ from PCRE's.
func (r *Router) test(m model.Match, subject string) (match *pcre.Match, decided bool) {
	re, seen := r.regexes[m]
	if !seen {
		re, _ = pcre.Compile(m.Pattern, m.Caseless)
		r.regexes[m] = re
	}
	if re == nil || r.tooSlow[trial{m, subject}] {
		return nil, false
	}
	match, err := re.Match(subject)
	if err != nil {
		r.tooSlow[trial{m, subject}] = true
	}
	return match, err == nil
}

// match is like test, but also stores the captures.
func (w *walk) match(m model.Match, subject text) (matched, decided bool) {
	w.askRegex(subject, m)
	match, decided := w.test(m, subject.text)
	switch {
	case !decided || !subject.known:
		w.captures = nil
		for n := range 10 {
			w.captures = append(w.captures, unknown("$"+string(rune('0'+n))))
		}
		for _, name := range pcre.Names(m.Pattern) {
			w.variables[strings.ToLower(name)] = unknown("$" + name)
		}
		return false, false
	case match == nil:
		return false, true
	}
	w.captures = nil
	w.matches++
	for number, group := range match.Groups {
		captured := subject.group(pcre.Pattern{Text: m.Pattern, Caseless: m.Caseless}, number, group)
		if number == 1 && subject.atoms != nil && !m.Caseless && capturesTheRest().MatchString(m.Pattern) {
			captured = subject.after(len(subject.text) - len(group))
		}
		w.captures = append(w.captures, captured)
		if match.Names[number] != "" {
			w.variables[strings.ToLower(match.Names[number])] = captured
		}
	}
	return true, true
}

// capturesTheRest matches the regexes whose one capture is all that follows a literal start.
var capturesTheRest = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\^([\w/-]|\\[./-])*\([\w/-]*|\()\.[*+]\)\$?$`)
})
