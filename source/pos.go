package source

import (
	"cmp"
	"fmt"
)

// A Pos is where the user wrote something. A default has no position,
// so it has the zero Pos. Col is 0 where only the line is known.
type Pos struct {
	File      *File
	Line, Col int32
	// EndLine and EndCol are just past its last character, or 0 if that is not known.
	EndLine, EndCol int32
}

// At returns a position in f.
func (f *File) At(line, col int) Pos { return Pos{File: f, Line: int32(line), Col: int32(col)} }

// To returns the range from the start of p to the end of last.
func (p Pos) To(last Pos) Pos {
	if p.File == last.File && p.Col > 0 {
		p.EndLine, p.EndCol = last.EndLine, last.EndCol
	}
	return p
}

// Wide returns the range that starts at p and has a number of characters.
func (p Pos) Wide(characters int) Pos {
	p.EndLine, p.EndCol = p.Line, p.Col+int32(characters)
	return p
}

// Whole returns the position of a file that has no text to point into.
func Whole(name string) Pos { return Pos{File: &File{Name: name}} }

// GoField returns the position of a value that was given from Go, in the named field.
func GoField(name string) Pos { return Pos{File: &File{Name: name, FromGo: true}} }

// Known reports whether p points into a file.
func (p Pos) Known() bool { return p.File != nil }

// Or returns p, or other if p is not known.
func (p Pos) Or(other Pos) Pos { return cmp.Or(p, other) }

func (p Pos) String() string {
	switch {
	case p.File == nil:
		return "(default)"
	case p.Line == 0:
		return p.File.Name
	}
	return fmt.Sprintf("%s:%d", p.File.Name, p.Line)
}

// Written returns where the user wrote what is at p. For the output of a template,
// that is a line of the template.
func (p Pos) Written() Pos {
	if p.File == nil || len(p.File.Origins) == 0 {
		return p
	}
	return p.File.Origins[min(max(int(p.Line), 1), len(p.File.Origins))-1]
}
