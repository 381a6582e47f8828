package phrasing

import "strings"

// Fenced returns text, which ends in a newline, as a block of Markdown that it cannot leave.
func Fenced(language, text string) string {
	fence := FenceFor(text)
	return fence + language + "\n" + text + fence + "\n"
}

// FenceFor returns a run of backticks that is longer than any in text.
func FenceFor(text string) string {
	longest := 2
	for run := range strings.FieldsFuncSeq(text, func(c rune) bool { return c != '`' }) {
		longest = max(longest, len(run))
	}
	return strings.Repeat("`", longest+1)
}
