// Package source says where something was written: in which file, at which place, and within
// which declaration.
package source

import (
	"strings"
	"sync"
)

// A File is the text of one input, with no byte order mark and with LF line ends.
type File struct {
	Name string
	Text string
	// Generated is set for text that nginxgen wrote, which may hold secrets.
	Generated bool
	// FromGo is set if Name is a field of a Go struct, and there is no text.
	FromGo bool
	// Marked is set if the file starts with a byte order mark.
	Marked bool
	// Raw is the file's own bytes, if they differ from Text.
	Raw string
	// Origins is set for the output of a template. It holds where each line was written.
	Origins []Pos

	split sync.Once
	lines []string
}

// Line returns line n, counted from 1, or "" if there is none.
func (f *File) Line(n int) string {
	f.split.Do(func() { f.lines = strings.Split(f.Text, "\n") })
	if n < 1 || n > len(f.lines) {
		return ""
	}
	return f.lines[n-1]
}
