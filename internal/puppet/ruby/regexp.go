// Package ruby reproduces the behaviour that Puppet takes from Ruby: its
// regexes, its random numbers and its order of versions.
package ruby

import (
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/dlclark/regexp2/v2"
)

// A Regexp matches as Ruby's does.
type Regexp struct {
	re *regexp2.Regexp
	// asciiOnly is set if it has a class such as [[:alpha:]], which in Ruby alone
	// takes letters beyond ASCII.
	asciiOnly bool
}

// A Match is the text of each group, from 0. A group that took no part is nil.
type Match struct {
	Start, End int
	Groups     []*string
}

// ErrSlow is the failure of a match that runs out of time.
var ErrSlow = errors.New("the regex takes more than the limit of a second to match")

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
	return &Regexp{re, strings.Contains(pattern, "[:")}, nil
}

// translate rewrites what Ruby spells otherwise than regexp2, and refuses what
// regexp2 would silently read as something else.
func translate(pattern string) (string, error) {
	var out strings.Builder
	inClass := false
	hasNames := strings.Count(pattern, "(?<") > strings.Count(pattern, "(?<=")+strings.Count(pattern, "(?<!")
	for i := 0; i < len(pattern); i++ {
		rest := pattern[i:]
		switch c := rest[0]; {
		case strings.HasPrefix(rest, `\h`) && inClass:
			out.WriteString("0-9a-fA-F")
			i++
		case strings.HasPrefix(rest, `\h`):
			out.WriteString("[0-9a-fA-F]")
			i++
		case strings.HasPrefix(rest, `\s`) && inClass:
			out.WriteString(`\v\s`)
			i++
		case !inClass && respelled(rest) != "":
			out.WriteString(respelled(rest))
			i++
		case !inClass && c == '^':
			out.WriteString(`(?:\A|^(?!\z))`) // no line starts after the last newline
		case !inClass && c == '(' && hasNames && !strings.HasPrefix(rest, "(?"):
			out.WriteString("(?:") // beside a named group, a plain one captures nothing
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
		case !inClass && strings.HasPrefix(rest, "{,") && len(rest) > 2 && isDigit(rest[2]) && strings.HasPrefix(strings.TrimLeft(rest[2:], "0123456789"), "}"):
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

// respelled returns regexp2's spelling of a leading escape, or "" if it is Ruby's.
func respelled(rest string) string {
	switch rest[:min(2, len(rest))] {
	case `\s`:
		return `[\v\s]`
	case `\S`:
		return `[^\v\s]`
	case `\Z`:
		return `(?=\n?\z)`
	}
	return ""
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
	if r.asciiOnly && utf8.RuneCountInString(text) != len(text) {
		return nil, errors.New("a class such as [[:alpha:]] is supported only for ASCII text")
	}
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
		matches = append(matches, match)
		if len(matches) == n {
			break
		}
	}
	if err != nil {
		return nil, ErrSlow
	}
	return matches, nil
}
