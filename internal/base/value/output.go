package value

import (
	"strings"

	"github.com/nginxgen/nginxgen/source"
)

// An Output is the text that a template is writing. It keeps the place where each
// line was written, so that a mistake is reported in the template.
type Output struct {
	text    strings.Builder
	origins []source.Pos
	// begun is set once the last line holds more than blanks.
	begun bool
	taint *Taint
}

// Len returns how many bytes have been written.
func (o *Output) Len() int { return o.text.Len() }

// WriteLines adds text whose lines follow each other in the input, from pos on.
func (o *Output) WriteLines(text string, pos source.Pos) {
	o.write(text, func(line int) source.Pos { return source.Pos{File: pos.File, Line: pos.Line + int32(line)} })
}

// Write adds a string that the expression at pos gave.
func (o *Output) Write(v *Value, pos source.Pos) {
	o.taint = o.taint.With(v.Taint)
	switch inner := v.Rendered(); {
	case inner != nil:
		o.write(v.Text, func(line int) source.Pos { return inner.At(line+1, 0).Written() })
	case v.Lines:
		o.WriteLines(v.Text, source.Pos{File: v.Pos.File, Line: v.Pos.Line + 1})
	default:
		o.write(v.Text, func(int) source.Pos { return source.Pos{File: pos.File, Line: pos.Line} })
	}
}

func (o *Output) write(text string, origin func(line int) source.Pos) {
	n := 0
	for line := range strings.Lines(text) {
		if !o.begun && strings.TrimSpace(line) != "" {
			o.origins, o.begun = append(o.origins, origin(n)), true
		}
		if strings.HasSuffix(line, "\n") {
			if !o.begun {
				o.origins = append(o.origins, origin(n))
			}
			o.begun = false
		}
		n++
	}
	o.text.WriteString(text)
}

// Value returns all that has been written, as a string that was asked for at pos.
func (o *Output) Value(pos source.Pos) *Value {
	taint := Taint{}
	if o.taint != nil {
		taint = Taint{Facts: o.taint.Facts, Secret: o.taint.Secret, Problem: o.taint.Problem}
	}
	if len(o.origins) > 0 {
		taint.rendered = &source.File{Text: o.text.String(), Origins: o.origins, Generated: true}
	}
	return &Value{Kind: String, Text: o.text.String(), Pos: pos, Taint: &taint}
}

// Rendered returns the lines of v with their origins, if v is a template's output.
func (v *Value) Rendered() *source.File {
	// Text that is made from the output inherits its taint, but not its lines.
	if v == nil || v.Taint == nil || v.Taint.rendered == nil || v.Taint.rendered.Text != v.Text {
		return nil
	}
	return v.Taint.rendered
}
