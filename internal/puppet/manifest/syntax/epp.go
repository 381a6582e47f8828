package syntax

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/source"
)

// An EPP is a template in the Puppet language.
type EPP struct {
	// Parameters are those of its first tag, and Declares is set if it has such a tag.
	Parameters []Parameter
	Declares   bool
	Body       *Block
}

// ParseEPP reads a template that starts at pos. If it cannot, it returns why not.
func ParseEPP(text string, pos source.Pos) (template *EPP, problem *value.Problem) {
	defer onFailure(func(f failure) {
		template, problem = nil, &value.Problem{Code: f.code, Pos: f.pos, Message: f.message, Hint: f.hint}
	})
	l := &lexer{rest: text, pos: pos, isEPP: true, inText: true}
	p := parser{tokens: l.all(), lexer: l, program: &Program{}}
	template = &EPP{}
	p.dropEmptyTexts()
	if p.accept("|") {
		template.Parameters, template.Declares = p.parameters("|"), true
	}
	template.Body = p.statements()
	if p.peek().kind != end {
		p.unexpected("a statement")
	}
	if len(p.program.Definitions) > 0 {
		fail(p.program.Definitions[0].Pos, "a template cannot define anything")
	}
	markStatement(template.Body)
	return template, nil
}

// all reads a whole template. It brackets each <%= … %>, which holds one expression.
func (l *lexer) all() (tokens []token) {
	// run is the index of the first of the last texts that only comments part.
	run, isOpen, printing := 0, false, false
	for t := (token{}); ; {
		before := l.rest
		t = l.next(t)
		read := before[:len(before)-len(l.rest)]
		afterComment := strings.HasPrefix(read, "<%#")
		switch {
		case isOpen && (t.kind == end || t.is("<%=") || afterComment):
			fail(t.pos, "the tag before this is never closed")
		case t.kind == end:
			return append(tokens, t)
		case t.is("<%="):
			tokens, isOpen, printing = append(tokens, t, token{kind: mark, text: "(", pos: t.pos}), true, true
			continue
		case t.kind != eppText:
			tokens = append(tokens, t)
			continue
		case printing && tokens[len(tokens)-1].is("("):
			fail(t.pos, "expected an expression, and found the end of the tag")
		case printing:
			tokens, printing = append(tokens, token{kind: mark, text: ")", pos: t.pos}, token{kind: mark, text: ";", pos: t.pos}), false
		}
		if !afterComment {
			run = len(tokens)
		}
		tokens, isOpen = append(tokens, t), strings.HasSuffix(read, "<%") || strings.HasSuffix(read, "<%-")
		if strings.HasSuffix(read, "<%-") || strings.HasPrefix(l.rest, "<%#-") {
			tokens = append(tokens[:run], trimEnd(tokens[run:])...)
		}
		endsOddly := l.rest == "" && (strings.HasSuffix(read, "<%%") || afterComment && t.text == "" && strings.HasSuffix(read, "%>"))
		if endsOddly && slices.ContainsFunc(tokens[run:], func(t token) bool { return t.text != "" }) {
			fail(t.pos, "Puppet drops the text before a comment or a <%%%% that ends a template")
		}
	}
}

// trimEnd takes the blanks off the end of a row of texts.
func trimEnd(texts []token) []token {
	for n := len(texts) - 1; ; n-- {
		texts[n].text = strings.TrimRight(texts[n].text, " \t")
		if n == 0 || texts[n].text != "" {
			return texts[:n+1]
		}
	}
}

// text reads up to the next tag that holds code. It leaves the = of <%= unread, and
// stops at a comment too, so that the lines of each text follow each other.
func (l *lexer) text() token {
	t := token{kind: eppText, pos: l.pos, spaced: true, startsLine: true}
	var text strings.Builder
	for {
		part, after, opened := strings.Cut(l.rest, "<%")
		text.WriteString(strings.ReplaceAll(l.advance(len(part)), "%%>", "%>"))
		if !strings.HasPrefix(after, "%") {
			t.text = text.String()
			l.inText = false
			if opened && !strings.HasPrefix(after, "=") && !strings.HasPrefix(after, "#") {
				l.advance(len("<%") + len(after) - len(strings.TrimPrefix(after, "-")))
			}
			return t
		}
		text.WriteString(l.advance(len("<%%"))[:len("<%")])
	}
}

// tag reads the start or the end of a tag, if one is next.
func (l *lexer) tag() (t token, isTag bool) {
	switch {
	case strings.HasPrefix(l.rest, "<%="):
		return token{kind: mark, pos: l.pos, text: l.advance(len("<%=")), spaced: true, startsLine: true}, true
	case strings.HasPrefix(l.rest, "<%#"):
		n := commentEnd(l.rest)
		if n < 0 {
			fail(l.pos, "this comment is never closed")
		}
		l.advance(len(strings.TrimSuffix(l.rest[:n], "-")))
	case !strings.HasPrefix(l.rest, "%>") && !strings.HasPrefix(l.rest, "-%>"):
		return t, false
	}
	if rest, trims := strings.CutPrefix(l.rest, "-%>"); trims {
		l.advance(len(l.rest) - len(strings.TrimPrefix(strings.TrimPrefix(strings.TrimLeft(rest, " \t"), "\r"), "\n")))
	} else {
		l.advance(len("%>"))
	}
	return l.text(), true
}

// dropEmptyTexts passes over what lies between two tags that touch, as in
// <% } -%> <% else { %>, where Puppet sees no text at all.
func (p *parser) dropEmptyTexts() {
	for p.peek().kind == eppText && p.peek().text == "" && (p.ahead(1).kind != end && !p.ahead(1).is("<%=")) {
		p.tokens = p.tokens[1:]
	}
}

// commentEnd returns the offset of the first %> that is not %%>, or -1.
func commentEnd(text string) int {
	for i := len("<%#"); i < len(text); i++ {
		if strings.HasPrefix(text[i:], "%>") && text[i-1] != '%' {
			return i
		}
	}
	return -1
}
