package pcre

import (
	"fmt"
	"time"

	"github.com/dlclark/regexp2/v2"
)

const matchTimeLimit = 250 * time.Millisecond

// Regexp matches as PCRE2 does. It is safe for concurrent use.
type Regexp struct {
	engine *regexp2.Regexp
	names  []string // by capture number; "" for those without one
}

// Match holds what a pattern captured. A capture that took no part is empty, as in nginx.
type Match struct {
	Groups []string          // by number; Groups[0] is the whole match
	Named  map[string]string // by name
	Names  []string          // of each group, or ""
}

// Compile returns the error of Check for an invalid pattern, and ErrUnknown for
// one that it might match differently from PCRE2.
func Compile(pattern string, caseless bool) (*Regexp, error) {
	t, err := parse(pattern, caseless)
	if err != nil {
		return nil, err
	}
	translated, err := translate(t)
	if err != nil {
		return nil, err
	}
	engine, err := regexp2.Compile(translated)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnknown, err)
	}
	engine.MatchTimeout = matchTimeLimit
	names := make([]string, len(t.captures)+1)
	for _, capture := range t.captures {
		names[capture.number] = capture.name
	}
	return &Regexp{engine, names}, nil
}

// Match returns the first match in s, or nil if there is none. It fails if the
// search takes too much time or memory.
func (r *Regexp) Match(s string) (*Match, error) {
	subject := make([]rune, len(s))
	for i := range len(s) {
		subject[i] = runeFor(s[i])
	}
	found, err := r.engine.FindRunesMatch(subject)
	if found == nil || err != nil {
		return nil, err
	}
	m := &Match{Groups: make([]string, len(r.names)), Named: map[string]string{}, Names: r.names}
	for number, name := range r.names {
		if group := found.GroupByNumber(number); group != nil {
			m.Groups[number] = s[group.RuneIndex : group.RuneIndex+group.RuneLength]
		}
		if name != "" {
			m.Named[name] = m.Groups[number]
		}
	}
	return m, nil
}
