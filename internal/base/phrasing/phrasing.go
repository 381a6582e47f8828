// Package phrasing puts numbers and users' text into the sentences of a report.
package phrasing

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// Count returns a number with its noun.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// Line keeps text within its line, and in its direction. It quotes any that holds a control character.
func Line(text string) string {
	if strings.ContainsFunc(text, func(c rune) bool { return unicode.In(c, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) }) {
		return strconv.Quote(text)
	}
	return text
}
