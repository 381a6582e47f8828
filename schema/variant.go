package schema

import "github.com/nginxgen/nginxgen/internal/nginx/syntax"

// A Part is the Variant that a directive parameter is made of: a line, a key with
// its values, or a block. YAML, manifests and Go all become Parts, whichever form
// they were written in.
type Part struct {
	Form Form
	// Parts are the values of a key, or the body of a block.
	Parts []Part

	// text supplies the field Text: the line, the key, or what stands before the
	// block's brace. Its other fields say where that was written.
	text
}

type text = syntax.Fragment

// A Form says which choice of the Variant a Part is.
type Form uint8

// The forms that [Line], [Keyed] and [Block] make.
const (
	LineForm Form = iota
	KeyedForm
	BlockForm
)

// Line returns nginx text: one directive, several, or a piece of a block. It needs
// no semicolon at its end. Put untrusted text in it with [Quote].
func Line(nginx string) Part { return Part{Form: LineForm, text: text{Text: nginx}} }

// Keyed returns one directive for each value, with key before it, as one key of a
// hash does. With no values it returns key alone.
func Keyed(key string, values ...string) Part {
	if len(values) == 0 {
		return Line(key)
	}
	keyed := Part{Form: KeyedForm, text: text{Text: key}}
	for _, v := range values {
		keyed.Parts = append(keyed.Parts, Line(v))
	}
	return keyed
}

// Block returns head, such as "if ($arg_a)", with parts between braces.
func Block(head string, parts ...Part) Part {
	return Part{Form: BlockForm, text: text{Text: head}, Parts: parts}
}

// Directives returns the value of a directive parameter. The parts keep their order.
func Directives(parts ...Part) Opt[[]string] {
	var lines []string
	for _, line := range Flatten(parts...) {
		lines = append(lines, line.Text)
	}
	return List(lines...)
}
