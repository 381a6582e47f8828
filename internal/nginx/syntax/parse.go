package syntax

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/limit"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// Parse reads a file of nginx configuration.
func Parse(file *source.File, r *report.Report) []*directive.Directive {
	return ParseFragment(source.Text{Text: file.Text, Pos: file.At(1, 1), Lines: true}, r)
}

// ParseFragment reads text that is to be a whole file.
func ParseFragment(f source.Text, r *report.Report) []*directive.Directive {
	b := NewBuilder(r)
	b.parse(newText([]source.Text{f}), never)
	return b.Finish()
}

// AddLines adds fragments that are each whole directives or parts of a block.
// A missing semicolon at the end of a fragment is supplied.
func (b *Builder) AddLines(fragments []source.Text) { b.parse(newText(fragments), always) }

// AddRaw adds fragments joined as they stand. A missing last semicolon is
// supplied only where one line holds the whole directive, so that what was meant
// is plain.
func (b *Builder) AddRaw(fragments []source.Text) { b.parse(newText(fragments), atTheEnd) }

// semicolons says when a missing semicolon is supplied.
type semicolons uint8

const (
	never semicolons = iota
	atTheEnd
	always
)

type parser struct {
	*Builder
	lexer  lexer
	source *text
	supply semicolons

	words      []string
	pos        source.Pos // of words[0]
	start, end int        // of words, in the text
	// last is the statement that a comment on the same line belongs to.
	last *directive.Directive
}

func (b *Builder) parse(t *text, supply semicolons) {
	if t.joined == "" {
		return
	}
	if pos, found := t.factInSyntax(); found {
		b.report.Errorf(report.UnsafeFact, pos, "a fact here would end a directive, open a block or start a comment").In(b.decl).
			Hint("A host reports its own facts, so they may only be arguments. Put the fact in quotes.")
		b.broken = true
		return
	}
	p := parser{Builder: b, lexer: lexer{text: t.joined}, source: t, supply: supply}
	for p.step(p.lexer.next()) {
	}
}

// step takes one token, and reports whether to go on.
func (p *parser) step(t token) bool {
	pos := p.source.position(t.start)
	if p.supply == always && p.end <= p.source.fragmentStart() && t.kind != openBrace && t.kind != semicolon {
		p.endStatement()
	}
	switch t.kind {
	case word:
		return p.word(t, pos)
	case comment:
		p.comment(t, pos)
	case semicolon:
		if len(p.words) == 0 && p.supply != always {
			return p.refuse(pos, "a semicolon stands here with no directive before it")
		}
		p.end = t.end
		p.endStatement()
	case openBrace:
		return p.openBlock(pos)
	case closeBrace:
		return p.endWithoutSemicolon(p.supply == always) && p.closeBlock(pos)
	case invalid:
		return p.refuse(pos, t.text)
	case endOfText:
		oneLine := len(p.words) > 0 && !strings.Contains(p.source.joined[p.start:p.end], "\n")
		p.endWithoutSemicolon(p.supply == always || p.supply == atTheEnd && oneLine)
		return false
	}
	return true
}

func (p *parser) word(t token, pos source.Pos) bool {
	if p.supply == always && t.end > p.source.fragmentEnd() {
		return p.refuse(pos, unclosedQuote)
	}
	if len(p.words) == 0 {
		p.pos, p.start = pos, t.start
	}
	p.pos = p.source.extend(p.pos, t.end)
	p.words, p.end, p.last = append(p.words, t.text), t.end, nil
	return true
}

func (p *parser) comment(t token, pos source.Pos) {
	if strings.Contains(t.text, "\r") {
		p.report.Warnf(report.NoEffect, pos, "this comment runs on past a carriage return, since nginx ends a line only at a line feed").
			Hint("Save the file with LF or CRLF line ends.")
	}
	if p.last != nil && !strings.Contains(p.source.joined[p.end:t.start], "\n") {
		p.last.Comment = t.text
	} else {
		comment := &directive.Directive{Form: directive.Comment, Comment: t.text}
		comment.Pos = p.source.extend(pos, t.end)
		p.Add(comment)
	}
	p.last = nil
}

func (p *parser) takeWords() *directive.Directive {
	d := Statement(p.pos, p.words[0], slices.Clone(p.words[1:])...)
	d.Author, p.words = source.ByText, p.words[:0]
	return d
}

func (p *parser) endStatement() {
	if len(p.words) > 0 {
		p.last = p.takeWords()
		p.Add(p.last)
	}
}

func (p *parser) endWithoutSemicolon(allowed bool) bool {
	if len(p.words) > 0 && !allowed {
		return p.refuse(p.pos, "this directive does not end in a semicolon")
	}
	p.endStatement()
	return true
}

func (p *parser) openBlock(pos source.Pos) bool {
	if len(p.words) == 0 {
		return p.refuse(pos, "a { stands here with no directive before it")
	}
	d := p.takeWords()
	if !holdsLua(d.Name) {
		p.push(d)
		return len(p.open) <= limit.Nesting
	}
	code, closed := p.lexer.lua()
	if !closed {
		return p.refuse(d.Pos, "a block of Lua is opened here and never closed")
	}
	d.Form, d.Args = directive.Code, append(d.Args, code)
	p.Add(d)
	return true
}

func (p *parser) closeBlock(pos source.Pos) bool {
	if len(p.open) == 0 || len(p.open) <= p.floor() && !p.MayEscape {
		return p.refuse(pos, "this } closes a block that was not opened")
	}
	if len(p.open) <= p.floor() {
		p.escaped = pos
	}
	p.pop()
	p.last = nil
	return true
}

func (p *parser) refuse(pos source.Pos, message string) bool {
	p.report.Errorf(report.NginxSyntax, pos, "%s", message).In(p.decl)
	p.broken = true
	return false
}
