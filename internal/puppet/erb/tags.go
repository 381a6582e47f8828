package erb

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/source"
)

// scan cuts a template into its texts and the tokens of its code, as ERB does in
// the trim mode that Puppet uses.
func scan(template string, pos source.Pos) []token {
	pos.Col = 0
	s := tagScanner{rest: template, pos: pos}
	for s.rest != "" || s.inComment {
		s.text()
		if s.rest != "" {
			s.tag()
		}
	}
	return append(s.tokens, token{kind: end, pos: s.pos})
}

type tagScanner struct {
	rest   string
	pos    source.Pos
	tokens []token
	// inComment is set after a tag that ends within a comment. ERB puts what follows
	// on the same line of Ruby, so the comment swallows it.
	inComment bool
}

func (s *tagScanner) advance(n int) string {
	text := s.rest[:n]
	s.rest, s.pos.Line = s.rest[n:], s.pos.Line+int32(strings.Count(text, "\n"))
	return text
}

func (s *tagScanner) text() {
	t := token{kind: text, pos: s.pos}
	var written strings.Builder
	for {
		part, after, _ := strings.Cut(s.rest, "<%")
		s.advance(len(part))
		if indented := strings.TrimRight(part, " \t"); strings.HasPrefix(after, "-") && (indented == "" || strings.HasSuffix(indented, "\n")) {
			part = indented
		}
		written.WriteString(part)
		if !strings.HasPrefix(after, "%") {
			break
		}
		written.WriteString(s.advance(len("<%%"))[:len("<%")])
	}
	t.text = written.String()
	switch {
	case s.inComment && (strings.TrimSpace(t.text) != "" || !strings.Contains(t.text, "\n")):
		beyond(t.pos, "a # comment that runs on past its tag; write <%%# … %%>")
	case !s.inComment && t.text != "":
		s.tokens = append(s.tokens, t, token{kind: newline, pos: s.pos})
	}
	s.inComment = false
}

func (s *tagScanner) tag() {
	start := s.pos
	s.advance(len("<%"))
	sign := ""
	if s.rest != "" && strings.Contains("=#-", s.rest[:1]) {
		sign = s.advance(1)
	}
	n := 0
	for ; !strings.HasPrefix(s.rest[n:], "%>"); n++ {
		if n == len(s.rest) {
			beyond(start, "a tag that is never closed")
		}
		if strings.HasPrefix(s.rest[n:], "%%>") {
			n += len("%%")
		}
	}
	code, trims := strings.CutSuffix(strings.ReplaceAll(s.advance(n), "%%>", "%>"), "-")
	s.advance(len("%>"))
	trims = trims && (strings.HasPrefix(s.rest, "\n") || strings.HasPrefix(s.rest, "\r\n"))
	if trims {
		s.advance(strings.Index(s.rest, "\n") + 1)
	}
	if sign == "#" {
		return
	}
	l := lexer{rest: strings.ReplaceAll(code, "\r\n", "\n"), pos: start}
	tokens := l.all()
	if sign == "=" {
		if l.inComment {
			beyond(start, "a comment within <%%= … %%>")
		}
		tokens = slices.Concat([]token{{kind: mark, text: "<%=", pos: start}}, tokens, []token{{kind: mark, text: "%>", pos: l.pos}})
	}
	s.tokens, s.inComment = append(append(s.tokens, tokens...), token{kind: newline, pos: l.pos}), l.inComment && !trims
}
