// Package phrasing puts numbers and users' text into the sentences of a report.
package phrasing

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Count returns a number with its noun.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// Line keeps text within its line, and in its direction. It quotes any that holds a control
// character, or that is not UTF-8.
func Line(text string) string {
	misleads := func(c rune) bool { return unicode.In(c, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) }
	if strings.ContainsFunc(text, misleads) || !utf8.ValidString(text) {
		return strconv.Quote(text)
	}
	return text
}
