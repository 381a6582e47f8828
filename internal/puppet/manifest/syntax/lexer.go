package syntax

import (
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/limit"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/source"
)

type tokenKind uint8

const (
	end      tokenKind = iota
	mark               // punctuation or an operator
	name               // a keyword or a bare word
	typeName           // a capitalised name
	variable
	literal // a number, a regex or a string without expressions
	template
	eppText // between the tags of an EPP template
)

type token struct {
	kind tokenKind
	text string
	pos  source.Pos
	// spaced and startsLine tell `$a[1]` from `$a [1]`, and `f(x)` from a new line.
	spaced, startsLine bool
	value              *value.Value // of a literal
	parts              [][]token    // of a template: each text and each expression
	heredoc            bool
}

func (t token) is(text string) bool { return (t.kind == mark || t.kind == name) && t.text == text }

// A failure stops the reading of a manifest. It travels as a panic, which Parse recovers.
type failure struct {
	code    diag.Code
	pos     source.Pos
	message report.Text
	hint    string
}

func fail(pos source.Pos, format string, args ...any) {
	panic(failure{code: report.Syntax, pos: pos, message: report.Textf(format, args...)})
}

func checkDepth(depth int, pos source.Pos) {
	if depth > limit.Nesting {
		panic(failure{code: report.Limit, pos: pos, message: report.Textf("expressions nest deeper than the limit of %d levels", limit.Nesting)})
	}
}

// LongChain is the format of the refusal at limit.Chain.
const LongChain = "a chain of operators is longer than the limit of %d"

func checkChain(length int, pos source.Pos) {
	if length > limit.Chain {
		panic(failure{code: report.Limit, pos: pos, message: report.Textf(LongChain, limit.Chain)})
	}
}

type lexer struct {
	rest string
	pos  source.Pos
	// heredocs is how much text after this line's end belongs to heredocs already read.
	heredocs int
	depth    int
	// isEPP is set in an EPP template, and inText outside its tags.
	isEPP, inText bool
}

func (l *lexer) advance(n int) string {
	text := l.rest[:n]
	for i := range n {
		if c := text[i]; c == '\n' {
			l.pos.Line, l.pos.Col = l.pos.Line+1, 1
		} else if c&0xC0 != 0x80 {
			l.pos.Col++
		}
	}
	l.rest = l.rest[n:]
	return text
}

// embedded reads an expression within a string, up to the brace that closes it.
func (l *lexer) embedded() []token {
	outer, start := l.depth, l.pos
	l.depth++
	checkDepth(l.depth, start)
	var list []token
	for t, braces := l.next(token{}), 0; ; t = l.next(t) {
		switch {
		case t.kind == end:
			fail(start, "this ${ is never closed")
		case t.is("}") && braces == 0:
			l.depth = outer
			return append(list, token{pos: t.pos})
		case t.is("{"):
			braces++
		case t.is("}"):
			braces--
		case t.is("("), t.is("["):
			l.depth++
		case t.is(")"), t.is("]"):
			l.depth--
		}
		checkDepth(l.depth+braces, t.pos)
		list = append(list, t)
	}
}

func (l *lexer) skipBlanks() {
	for l.rest != "" {
		switch {
		case l.rest[0] == '\n':
			l.advance(min(1+l.heredocs, len(l.rest)))
			l.heredocs = 0
		case l.rest[0] == ' ' || l.rest[0] == '\t' || l.rest[0] == '\r':
			l.advance(1)
		case strings.HasPrefix(l.rest, "\u00a0"):
			l.advance(len("\u00a0"))
		case l.rest[0] == '#':
			line, _, _ := strings.Cut(l.rest, "\n")
			l.advance(len(line))
		case strings.HasPrefix(l.rest, "/*"):
			n := strings.Index(l.rest[2:], "*/")
			if n < 0 {
				fail(l.pos, "this comment is never closed")
			}
			l.advance(n + len("/**/"))
		default:
			return
		}
	}
}

func (l *lexer) next(previous token) token {
	if l.inText {
		return l.text()
	}
	before := l.pos
	l.skipBlanks()
	if l.isEPP {
		if t, isTag := l.tag(); isTag {
			return t
		}
	}
	t := token{pos: l.pos, spaced: l.pos != before, startsLine: l.pos.Line != before.Line}
	if l.rest == "" {
		return t
	}
	word := l.rest[:nameLength(l.rest, true)]
	switch c := l.rest[0]; {
	case c == '\'':
		t.kind, t.value = literal, value.NewString(l.singleQuoted(), t.pos)
	case c == '"':
		l.advance(1)
		t.kind, t.parts = template, l.interpolated(doubleQuoted(), t.pos)
	case strings.HasPrefix(l.rest, "@("):
		t.kind, t.parts, t.heredoc = template, l.heredoc(), true
	case c == '$':
		t.kind, t.text = variable, l.advance(1 + nameLength(l.rest[1:], false))[1:]
		if t.text == "" {
			fail(t.pos, "a variable needs a name after its $")
		}
	case '0' <= c && c <= '9':
		t.kind, t.value = literal, l.number()
	case word != "":
		t.kind = name
		if isUpper(strings.TrimPrefix(word, "::")[0]) {
			t.kind, word = typeName, word[:nameLength(word, false)]
		}
		t.text = l.advance(len(word))
	case c == '/' && mayPrecedeRegex(previous) && regexLength(l.rest) > 0:
		text := l.advance(regexLength(l.rest))
		t.kind, t.value = literal, &value.Value{Kind: value.Regexp, Text: strings.ReplaceAll(text[1:len(text)-1], `\/`, "/"), Pos: t.pos}
	default:
		t.kind, t.text = mark, l.advance(l.markLength())
	}
	if t.pos.Col > 0 {
		t.pos.EndLine, t.pos.EndCol = l.pos.Line, l.pos.Col
	}
	if t.value != nil {
		t.value.Pos = t.pos
	}
	return t
}

func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }

func isWordByte(c byte) bool {
	return c == '_' || isUpper(c) || 'a' <= c && c <= 'z' || '0' <= c && c <= '9'
}

// nameLength returns the length of a leading a::b, or where hyphens count, a-b.
func nameLength(text string, hyphens bool) int {
	n := 0
	for i := 0; i < len(text); i++ {
		switch {
		case isWordByte(text[i]):
			n = i + 1
		case i == n && strings.HasPrefix(text[i:], "::"):
			i++
		case !hyphens || text[i] != '-' || n == 0:
			return n
		}
	}
	return n
}

func (l *lexer) markLength() int {
	const longMarks = "<<| |>> <| |> => +> == =~ != !~ <= >= << >> -> ~> <- <~ += -= @@"
	for candidate := range strings.FieldsSeq(longMarks) {
		if strings.HasPrefix(l.rest, candidate) {
			return len(candidate)
		}
	}
	if strings.IndexByte("{}[]()=<>!+-*/%,;:.|?@", l.rest[0]) < 0 {
		fail(l.pos, "unexpected character %q", []rune(l.rest[:min(4, len(l.rest))])[0])
	}
	return 1
}

// mayPrecedeRegex reports whether a / after t starts a regex, and does not divide.
func mayPrecedeRegex(t token) bool {
	switch t.kind {
	case mark:
		return t.text != ")" && t.text != "]" && t.text != "|>" && t.text != "|>>"
	case name:
		return isKeyword(t.text) && t.text != "true" && t.text != "false"
	}
	return t.kind == end || t.kind == eppText
}

func regexLength(text string) int {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '/':
			return i + 1
		}
	}
	return 0
}

func (l *lexer) number() *value.Value {
	pos, n := l.pos, 0
	digitAt := func(i int) bool { return i < len(l.rest) && '0' <= l.rest[i] && l.rest[i] <= '9' }
	for n < len(l.rest) && (isWordByte(l.rest[n]) ||
		l.rest[n] == '.' && digitAt(n+1) ||
		l.rest[n] == '-' && digitAt(n+1) && (l.rest[n-1] == 'e' || l.rest[n-1] == 'E') && !strings.ContainsAny(l.rest[:n], "xX")) {
		n++
	}
	text := l.advance(n)
	if i, err := strconv.ParseInt(text, 0, 64); err == nil && strings.ContainsAny(text, "xX") {
		return value.NewInt(i, pos)
	} else if err == nil {
		return &value.Value{Kind: value.Int, Text: text, Pos: pos}
	}
	f, err := strconv.ParseFloat(text, 64)
	if err != nil || !strings.ContainsAny(text, ".eE") {
		panic(failure{report.Syntax, pos, report.Textf("%q is not a number", text), "Put text in quotes."})
	}
	if strings.ContainsAny(text, "eE") {
		return value.NewFloat(f, pos)
	}
	return &value.Value{Kind: value.Float, Text: text, Pos: pos}
}
