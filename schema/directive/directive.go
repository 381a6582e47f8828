// Package directive is the one intermediate form: nginx's own tree of names,
// arguments and bodies. Every form of input becomes directives, and package
// render turns them into text.
package directive

import (
	"iter"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/nginx/quote"
	"github.com/nginxgen/nginxgen/schema/section"
	"github.com/nginxgen/nginxgen/source"
)

// A Directive is a statement, a block or a line of comment.
type Directive struct {
	Name string
	// Args are as nginx sees them: without quotes or escapes.
	Args []string
	Body []*Directive
	Form Form
	// Author says whether it stands for a parameter or a default, or is the user's own text.
	Author source.Author
	// Comment follows a statement on its line, or is all of a Comment.
	Comment string
	// Pos is where the user wrote its name and arguments. A default has none.
	Pos source.Pos
	// Decl is the declaration that a block was made from, if any.
	Decl *source.Decl
	// Sections say which parameters made which part of a block's body.
	Sections section.Spans
}

// Position returns Pos as a diagnostic has it.
func (d *Directive) Position() diag.Position { return report.Position(d.Pos) }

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

// Arg returns argument i, or "" if there is none.
func (d *Directive) Arg(i int) string {
	if d == nil || i < 0 || i >= len(d.Args) {
		return ""
	}
	return d.Args[i]
}

// Last returns the last argument, or "" if there is none.
func (d *Directive) Last() string {
	if d == nil {
		return ""
	}
	return d.Arg(len(d.Args) - 1)
}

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

// String returns the name and arguments as they would be written.
func (d *Directive) String() string {
	args := d.Args
	if d.Form == Code && len(args) > 0 {
		args = args[:len(args)-1]
	}
	return string(quote.AppendLine(nil, d.Name, args))
}
