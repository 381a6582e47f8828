package source

import (
	"fmt"
)

// An Author is what put a directive in the configuration. It decides what a fault there gets.
type Author uint8

const (
	// ByParameter is a directive that a declared parameter stands for.
	ByParameter Author = iota
	// ByDefault is one that nobody asked for in its block.
	ByDefault
	// ByText is the user's own nginx text.
	ByText
)

// A Kind is a sort of declaration.
type Kind string

// The kinds. Class is the class nginx, and Settings the keys under nginxgen::.
const (
	Class      Kind = "nginx"
	Settings   Kind = "nginxgen"
	Server     Kind = "server"
	Location   Kind = "location"
	Upstream   Kind = "upstream"
	Member     Kind = "member"
	Map        Kind = "map"
	Geo        Kind = "geo"
	StreamHost Kind = "streamhost"
	MailHost   Kind = "mailhost"
	Snippet    Kind = "snippet"
	// FileResource is a file that a resource outside the module declares.
	FileResource Kind = "file"
)

// A Decl names a declaration: a server, a location within it, and so on.
type Decl struct {
	Kind   Kind
	Title  string
	Pos    Pos
	Parent *Decl
}

func (d *Decl) String() string {
	if d.Title == "" && d.Kind == Class {
		return "class nginx"
	}
	return fmt.Sprintf("%s %q", d.Kind, d.Title)
}

// Outermost returns the declaration that d stands in and that stands in none. It is nil if d is.
func (d *Decl) Outermost() *Decl {
	for d != nil && d.Parent != nil {
		d = d.Parent
	}
	return d
}

// Enclosing returns the nearest declaration of a kind, from d outward, or nil.
func (d *Decl) Enclosing(kind Kind) *Decl {
	for d != nil && d.Kind != kind {
		d = d.Parent
	}
	return d
}

// IsImplied reports whether d is the location / that a server's parameters stand for.
func (d *Decl) IsImplied() bool {
	return d != nil && d.Parent != nil && d.Title == "/" && d.Pos == d.Parent.Pos
}

// Named returns a declaration that is only a title, by which a mistake in a key can be waived.
func Named(title string, parent *Decl) *Decl { return &Decl{Title: title, Parent: parent} }
