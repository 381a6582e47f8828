// Package ruby reproduces the behaviour that Puppet takes from Ruby: its
// regexes, its random numbers and its order of versions.
package ruby

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/dlclark/regexp2/v2"
)

// A Regexp matches as Ruby's does.
type Regexp struct{ re *regexp2.Regexp }

// A Match is the text of each group, from 0. A group that took no part is nil.
type Match struct {
	Start, End int
	Groups     []*string
}

var errSlow = errors.New("the regex takes more than a second to match")

// Compile reads a Ruby regex.
func Compile(pattern string) (*Regexp, error) {
	translated, err := translate(pattern)
	if err != nil {
		return nil, err
	}
	// In Ruby, ^ and $ always match at each line.
	re, err := regexp2.Compile(translated, regexp2.Multiline|regexp2.RE2, regexp2.OptionMaintainCaptureOrder())
	if err != nil {
		return nil, err
	}
	re.MatchTimeout = time.Second
	return &Regexp{re}, nil
}

// translate rewrites what Ruby spells otherwise than regexp2, and refuses what
// regexp2 would silently read as something else.
func translate(pattern string) (string, error) {
	var out strings.Builder
	inClass := false
	for i := 0; i < len(pattern); i++ {
		rest := pattern[i:]
		switch c := rest[0]; {
		case strings.HasPrefix(rest, `\h`) && inClass:
			out.WriteString("0-9a-fA-F")
			i++
		case strings.HasPrefix(rest, `\h`):
			out.WriteString("[0-9a-fA-F]")
			i++
		case c == '\\' && len(rest) > 1:
			if strings.IndexByte("HKRXg", rest[1]) >= 0 {
				return "", fmt.Errorf("%s is not supported", rest[:2])
			}
			out.WriteString(rest[:2])
			i++
		case inClass && strings.HasPrefix(rest, "[:") && strings.Contains(rest, ":]"):
			n := strings.Index(rest, ":]") + len(":]")
			out.WriteString(rest[:n])
			i += n - 1
		case inClass && (c == '[' || strings.HasPrefix(rest, "&&")):
			return "", errors.New("nested character classes are not supported")
		case !inClass && strings.HasPrefix(rest, "{,"):
			out.WriteString("{0")
		case !inClass && strings.HasPrefix(rest, "(?"):
			// Ruby's m flag is what others call s.
			n := len(rest) - len(strings.TrimLeft(rest[2:], "imx-"))
			out.WriteString(strings.ReplaceAll(rest[:n], "m", "s"))
			i += n - 1
		default:
			inClass = c == '[' || inClass && c != ']'
			out.WriteByte(c)
		}
	}
	return out.String(), nil
}

// Find returns the first match in text, or nil.
func (r *Regexp) Find(text string) (*Match, error) {
	matches, err := r.FindAll(text, 1)
	if len(matches) == 0 {
		return nil, err
	}
	return &matches[0], nil
}

// FindAll returns the first n matches in text, or all if n is negative.
func (r *Regexp) FindAll(text string, n int) ([]Match, error) {
	var matches []Match
	m, err := r.re.FindStringMatch(text)
	for ; m != nil && err == nil; m, err = r.re.FindNextMatch(m) {
		start, length := m.ByteRange()
		match := Match{Start: start, End: start + length}
		for _, group := range m.Groups() {
			var captured *string
			if len(group.Captures) > 0 {
				captured = new(group.String())
			}
			match.Groups = append(match.Groups, captured)
		}
		if matches = append(matches, match); len(matches) == n {
			break
		}
	}
	if err != nil {
		return nil, errSlow
	}
	return matches, nil
}
