package syntax

import (
	"slices"

	"github.com/nginxgen/nginxgen/internal/base/limit"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/schema/section"
	"github.com/nginxgen/nginxgen/source"
)

// A Builder grows the directives of one file. Generated directives and the
// user's text go through the same stack of open blocks, so that text may open a
// block in one parameter and close it in another.
type Builder struct {
	// MayEscape lets the user's text close a generated block, if it opens another in its place.
	MayEscape bool

	report *report.Report
	// decl is the declaration whose text was added last.
	decl *source.Decl
	// pending holds the directives of every open block, the innermost last.
	pending []*directive.Directive
	open    []openBlock
	// floors holds the depth of each block that Begin opened. The matching End
	// expects to be at that depth again.
	floors []int
	// escaped is where the user's text last closed a block that Begin opened.
	escaped source.Pos
	// broken is set after a syntax error, when braces can no longer be trusted.
	broken bool
	// size is that of the directives added since TakeSize.
	size int
}

type openBlock struct {
	block *directive.Directive
	start int // of its body, in pending
}

// NewBuilder returns a Builder that reports mistakes in the user's text to r.
func NewBuilder(r *report.Report) *Builder { return &Builder{report: r} }

// Within returns b, which blames a declaration for the mistakes in what is added next.
func (b *Builder) Within(decl *source.Decl) *Builder {
	b.decl = decl
	return b
}

// Add appends directives to the innermost open block.
func (b *Builder) Add(directives ...*directive.Directive) {
	b.pending = append(b.pending, directives...)
	directive.Walk(directives, func(d *directive.Directive) {
		b.size += limit.DirectiveSize + len(d.Name)
		for _, arg := range d.Args {
			b.size += len(arg)
		}
	})
}

// TakeSize returns what has been added since the last call, counted as for limit.Output.
func (b *Builder) TakeSize() (size int) {
	size, b.size = b.size, 0
	return size
}

// Current returns what the innermost open block holds so far.
func (b *Builder) Current() []*directive.Directive {
	if len(b.open) == 0 {
		return b.pending
	}
	return b.pending[b.open[len(b.open)-1].start:]
}

// Begin opens a generated block, and returns it.
func (b *Builder) Begin(pos source.Pos, name string, args ...string) *directive.Directive {
	block := Statement(pos, name, args...)
	b.push(block)
	b.floors = append(b.floors, len(b.open))
	return block
}

// EndSection ends a section of the generated block. The section gets the given name, and holds
// all that was added since the previous one.
func (b *Builder) EndSection(name section.Name) {
	const usual = 3 // sections that are not empty
	floor := b.floor()
	if floor > len(b.open) { // the user's text has closed the block
		return
	}
	generated, end := b.open[floor-1], len(b.pending)
	if floor < len(b.open) { // a block that the user's text left open belongs where it starts
		end = b.open[floor].start
	}
	spans := generated.block.Sections
	end -= generated.start
	if end > 0 && (len(spans) == 0 || end > spans[len(spans)-1].End) {
		generated.block.Sections = append(slices.Grow(spans, usual-min(len(spans), usual)), section.Span{Name: name, End: end})
	}
}

// End closes the block of the matching Begin.
func (b *Builder) End() {
	floor := b.floor()
	b.floors = b.floors[:len(b.floors)-1]
	b.closeDownTo(floor)
	if len(b.open) == floor {
		b.pop()
	} else {
		b.fail(b.escaped, "this } closes a block that was not opened")
	}
}

// Finish returns the file's directives, and leaves b ready for another file.
func (b *Builder) Finish() []*directive.Directive {
	b.closeDownTo(0)
	b.broken = false
	return b.take(0)
}

func (b *Builder) floor() int {
	if len(b.floors) == 0 {
		return 0
	}
	return b.floors[len(b.floors)-1]
}

func (b *Builder) closeDownTo(depth int) {
	for len(b.open) > depth {
		b.fail(b.pop().Pos, "a block is opened here and never closed")
	}
}

func (b *Builder) push(block *directive.Directive) {
	if len(b.open) == limit.Nesting && !b.broken {
		b.report.Errorf(report.Limit, block.Pos, "blocks nest deeper than the limit of %d levels", limit.Nesting)
		b.broken = true
	}
	block.Form = directive.Block
	b.Add(block)
	b.open = append(b.open, openBlock{block, len(b.pending)})
}

func (b *Builder) pop() *directive.Directive {
	top := b.open[len(b.open)-1]
	b.open = b.open[:len(b.open)-1]
	top.block.Body = b.take(top.start)
	return top.block
}

func (b *Builder) take(start int) []*directive.Directive {
	body := make([]*directive.Directive, len(b.pending)-start)
	copy(body, b.pending[start:])
	b.pending = b.pending[:start]
	return body
}

// fail reports a mistake in braces, unless an earlier mistake may have caused it.
func (b *Builder) fail(pos source.Pos, message string) {
	if !b.broken {
		b.report.Errorf(report.NginxSyntax, pos, "%s", message).In(b.decl)
	}
	b.broken = true
}
