// Package directive is the one intermediate form: nginx's own tree of names,
// arguments and bodies. It reads that tree from text as nginx does, and quotes
// it back.
package directive

import (
	"iter"
	"strings"

	"github.com/nginxgen/nginxgen/internal/source"
)

// A Directive is a statement, a block or a line of comment. It is not changed
// once its block is complete, so one Directive may stand in many blocks.
type Directive struct {
	Name string
	// Args are as nginx sees them: without quotes or escapes.
	Args []string
	Body []*Directive
	Form Form
	// Comment follows a statement on its line, or is all of a Comment.
	Comment string
	// Pos is where the user wrote it. A default is nowhere.
	Pos source.Pos
	// Decl is the declaration that a block was made from, if any.
	Decl *source.Decl
}

// A Form is how a directive ends.
type Form uint8

const (
	// Statement ends in a semicolon.
	Statement Form = iota
	// Block has a Body.
	Block
	// Code is a block that holds another language. Its last argument is the
	// text between the braces.
	Code
	// Comment is a comment on a line of its own.
	Comment
)

// New returns a statement.
func New(pos source.Pos, name string, args ...string) *Directive {
	return &Directive{Name: name, Args: args, Pos: pos}
}

// Arg returns argument i, or "" if there is none.
func (d *Directive) Arg(i int) string {
	if d == nil || i < 0 || i >= len(d.Args) {
		return ""
	}
	return d.Args[i]
}

// Last returns the last argument, or "" if there is none.
func (d *Directive) Last() string { return d.Arg(len(d.Args) - 1) }

// Find returns the first directive of a name in d's body, or nil.
func (d *Directive) Find(name string) *Directive {
	if d == nil {
		return nil
	}
	for _, child := range d.Body {
		if child.Name == name && child.Form != Comment {
			return child
		}
	}
	return nil
}

// All returns the directives of a name in d's body.
func (d *Directive) All(name string) iter.Seq[*Directive] {
	return func(yield func(*Directive) bool) {
		if d == nil {
			return
		}
		for _, child := range d.Body {
			if child.Name == name && child.Form != Comment && !yield(child) {
				return
			}
		}
	}
}

// Walk calls visit for each directive of body, each block before its contents.
func Walk(body []*Directive, visit func(*Directive)) {
	for _, d := range body {
		visit(d)
		Walk(d.Body, visit)
	}
}

// Root returns a nameless block around body.
func Root(body []*Directive) *Directive { return &Directive{Form: Block, Body: body} }

// String returns the name and arguments as they would be written.
func (d *Directive) String() string { return string(d.AppendHead(nil)) }

// Canonical returns body with one directive a line and no comments, so that two
// configurations are the same to nginx when their canonical texts are equal.
func Canonical(body []*Directive) string { return string(appendCanonical(nil, body, 0)) }

func appendCanonical(out []byte, body []*Directive, depth int) []byte {
	indent := strings.Repeat("  ", depth)
	for _, d := range body {
		if d.Form == Comment {
			continue
		}
		out = d.AppendHead(append(out, indent...))
		switch d.Form {
		case Block:
			out = appendCanonical(append(out, " {\n"...), d.Body, depth+1)
			out = append(append(out, indent...), "}\n"...)
		case Code:
			out = append(append(append(out, " { "...), strings.TrimSpace(d.Last())...), " }\n"...)
		default:
			out = append(out, ";\n"...)
		}
	}
	return out
}
