package source

import (
	"cmp"
	"fmt"
)

// A Pos is where the user wrote something. The zero Pos is nowhere: a default,
// or a value given from Go. Col is 0 where only the line is known.
type Pos struct {
	File      *File
	Line, Col int32
}

// At returns a position in f.
func (f *File) At(line, col int) Pos { return Pos{f, int32(line), int32(col)} }

// Whole returns the position of a file that has no text to point into.
func Whole(name string) Pos { return Pos{File: &File{Name: name}} }

// Known reports whether p is somewhere.
func (p Pos) Known() bool { return p.File != nil }

// Or returns p, or other if p is nowhere.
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

// A Decl names a declaration: a server, a location within it, and so on.
type Decl struct {
	Kind   string
	Title  string
	Pos    Pos
	Parent *Decl
}

func (d *Decl) String() string {
	if d.Title == "" && d.Kind == "nginx" {
		return "class nginx"
	}
	return fmt.Sprintf("%s %q", d.Kind, d.Title)
}
