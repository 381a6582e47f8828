package erb

import (
	"slices"
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/source"
)

type tokenKind uint8

const (
	end     tokenKind = iota
	newline           // or a semicolon
	text              // between two tags
	mark              // punctuation or an operator
	word              // a keyword, a local variable or a method
	constant
	variable // @name or $1
	label    // name: in a hash
	literal
	template // a string or a regex, which may have #{…} in it
)

type token struct {
	kind   tokenKind
	text   string
	pos    source.Pos
	spaced bool
	value  *value.Value // of a literal
	parts  [][]token    // of a template: each text and each expression
}

func (t token) is(text string) bool { return (t.kind == mark || t.kind == word) && t.text == text }

// endsValue reports whether a / or a % after t is an operator.
func (t token) endsValue() bool {
	switch t.kind {
	case end, newline, label:
		return false
	case mark:
		return t.text == ")" || t.text == "]" || t.text == "}"
	}
	return t.kind != word || t.text == "end" || !isKeyword(t.text)
}

func isKeyword(text string) bool {
	return slices.Contains([]string{"and", "begin", "case", "class", "def", "do", "else", "elsif", "end", "for", "if", "in",
		"not", "or", "rescue", "return", "then", "unless", "until", "when", "while"}, text)
}

type lexer struct {
	rest  string
	pos   source.Pos
	depth int
	// inComment is set if the code ends within a comment.
	inComment bool
}

func (l *lexer) advance(n int) string {
	text := l.rest[:n]
	l.rest, l.pos.Line = l.rest[n:], l.pos.Line+int32(strings.Count(text, "\n"))
	return text
}

// all reads to the end of the code or, within a string, to the brace that closes #{.
func (l *lexer) all() (tokens []token) {
	for t, braces := l.next(token{}), 0; t.kind != end; t = l.next(t) {
		switch {
		case t.is("{"):
			braces++
		case t.is("}") && braces == 0 && l.depth > 0:
			return tokens
		case t.is("}"):
			braces--
		}
		tokens = append(tokens, t)
	}
	return tokens
}

func (l *lexer) skipBlanks() {
	for {
		l.advance(len(l.rest) - len(strings.TrimLeft(l.rest, " \t\r")))
		switch {
		case strings.HasPrefix(l.rest, "\\\n"):
			l.advance(2)
		case strings.HasPrefix(l.rest, "#"):
			comment, _, ended := strings.Cut(l.rest, "\n")
			l.advance(len(comment))
			l.inComment = !ended
		case strings.HasPrefix(l.rest, "\n") && continuesChain(strings.TrimLeft(l.rest[1:], " \t")):
			l.advance(1)
		default:
			return
		}
	}
}

func continuesChain(line string) bool {
	return strings.HasPrefix(line, ".") && !strings.HasPrefix(line, "..")
}

func (l *lexer) next(previous token) token {
	before := len(l.rest)
	l.skipBlanks()
	t := token{pos: l.pos, spaced: len(l.rest) < before}
	if l.rest == "" {
		return t
	}
	// In x.split /,/ the spacing alone makes an argument of what looks like an operator.
	startsValue := !previous.endsValue() || previous.kind == word && t.spaced && len(l.rest) > 1 && l.rest[1] != ' '
	switch c, name := l.rest[0], wordAt(l.rest); {
	case c == '\n' || c == ';':
		t.kind, t.text = newline, l.advance(1)
	case '0' <= c && c <= '9':
		t.kind, t.value = literal, l.number()
	case name != "":
		l.name(&t, name, previous)
	case (c == '@' || c == '$') && wordAt(l.rest[1:]) != "":
		t.kind, t.text = variable, l.advance(1+len(wordAt(l.rest[1:])))
	case c == '\'':
		t.kind, t.value = literal, value.NewString(l.singleQuoted(), t.pos)
	case c == '"':
		l.advance(1)
		t.kind, t.parts = template, l.interpolated('"', false)
	case c == '/' && startsValue:
		l.advance(1)
		l.regexp(&t, '/')
	case c == '%' && startsValue && len(l.rest) > 2 && (l.rest[1] == 'w' || l.rest[1] == 'r'):
		l.percent(&t)
	case c == ':' && symbolAt(l.rest[1:]) != "" && (t.spaced || !previous.endsValue()):
		t.kind, t.value = literal, symbol(l.advance(1 + len(symbolAt(l.rest[1:])))[1:], t.pos)
	default:
		t.kind, t.text = mark, l.advance(l.markLength())
	}
	return t
}

func wordAt(text string) string {
	for i := range len(text) {
		if c := text[i]; c != '_' && (c|0x20 < 'a' || c|0x20 > 'z') && (c < '0' || c > '9') {
			return text[:i]
		}
	}
	return text
}

// methodAt returns a leading word, with any ? or ! that belongs to it.
func methodAt(text string) string {
	name := wordAt(text)
	if rest := text[len(name):]; name != "" && rest != "" && (rest[0] == '?' || rest[0] == '!') && !strings.HasPrefix(rest[1:], "=") {
		return text[:len(name)+1]
	}
	return name
}

func symbolAt(text string) string {
	if strings.HasPrefix(text, "+") {
		return "+"
	}
	if text == "" || '0' <= text[0] && text[0] <= '9' {
		return ""
	}
	return methodAt(text)
}

func (l *lexer) name(t *token, name string, previous token) {
	rest := l.rest[len(name):]
	switch {
	case strings.HasPrefix(rest, ": ") && (previous.is("{") || previous.is(",") || previous.is("(")):
		t.kind, t.text = label, name
		l.advance(len(name) + 1)
	case 'A' <= name[0] && name[0] <= 'Z':
		t.kind, t.text = constant, l.advance(len(name))
	default:
		t.kind, t.text = word, l.advance(len(methodAt(l.rest)))
	}
}

func (l *lexer) markLength() int {
	for candidate := range strings.FieldsSeq("<=> === ||= &&= ... == != =~ !~ <= >= && || << >> ** += -= *= => .. :: &.") {
		if strings.HasPrefix(l.rest, candidate) {
			return len(candidate)
		}
	}
	if !strings.Contains("()[]{}.,?:|&=<>+-*/%!", l.rest[:1]) {
		beyond(l.pos, "the character %q here", []rune(l.rest[:min(4, len(l.rest))])[0])
	}
	return 1
}

func (l *lexer) number() *value.Value {
	digits := wordAt(l.rest)
	if rest, dotted := strings.CutPrefix(l.rest[len(digits):], "."); dotted && rest != "" && '0' <= rest[0] && rest[0] <= '9' {
		digits += "." + wordAt(rest)
	}
	l.advance(len(digits))
	if n, err := strconv.ParseInt(digits, 0, 64); err == nil {
		return value.NewInt(n, l.pos)
	}
	f, err := strconv.ParseFloat(digits, 64)
	if err != nil || !strings.Contains(digits, ".") {
		beyond(l.pos, "the number %s", digits)
	}
	return value.NewFloat(f, l.pos)
}
