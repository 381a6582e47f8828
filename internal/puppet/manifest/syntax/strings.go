package syntax

import (
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/source"
)

func (l *lexer) singleQuoted() string {
	var text strings.Builder
	for i := 1; i < len(l.rest); i++ {
		switch c := l.rest[i]; {
		case c == '\'':
			l.advance(i + 1)
			return text.String()
		case c == '\\' && i+1 < len(l.rest) && (l.rest[i+1] == '\\' || l.rest[i+1] == '\''):
			i++
		}
		text.WriteByte(l.rest[i])
	}
	fail(l.pos, "this quote is never closed")
	return ""
}

// A dialect is the rules of one kind of string.
type dialect struct {
	// escapes are the characters that a backslash acts on.
	escapes      string
	interpolates bool
	// quoted is set if a double quote ends the string.
	quoted bool
}

func doubleQuoted() dialect { return dialect{"\\$'\"rntsu\n", true, true} }

// interpolated reads the rest of a string, as its texts and its expressions.
func (l *lexer) interpolated(d dialect, start source.Pos) [][]token {
	var parts [][]token
	var text strings.Builder
	flush := func() {
		parts = append(parts, []token{{kind: literal, pos: start, value: value.NewString(text.String(), start)}, {}})
		text.Reset()
	}
	for {
		switch {
		case l.rest == "" && d.quoted:
			fail(start, "this quote is never closed")
		case l.rest == "" || d.quoted && l.rest[0] == '"':
			l.advance(min(1, len(l.rest)))
			flush()
			return parts
		case l.rest[0] == '\\' && len(l.rest) > 1 && strings.IndexByte(d.escapes, l.rest[1]) >= 0:
			text.WriteString(l.escape())
		case d.interpolates && strings.HasPrefix(l.rest, "${"):
			flush()
			l.advance(2)
			parts = append(parts, asVariable(l.embedded()))
		case d.interpolates && l.rest[0] == '$' && nameLength(l.rest[1:], false) > 0:
			flush()
			parts = append(parts, []token{l.next(token{}), {}})
		default:
			text.WriteString(l.advance(1))
		}
	}
}

// asVariable reads the first word of ${name}, ${name[…]} and ${name.f} as a variable.
func asVariable(tokens []token) []token {
	if len(tokens) < 2 || tokens[1].kind != end && !tokens[1].is("[") && !tokens[1].is(".") {
		return tokens
	}
	switch first := &tokens[0]; {
	case first.kind == name && first.text != "true" && first.text != "false":
		first.kind = variable
	case first.kind == literal && first.value.Is(value.Int):
		first.kind, first.text = variable, first.value.Text
	}
	return tokens
}

func (l *lexer) escape() string {
	c := l.advance(2)[1:]
	if c != "u" {
		return strings.NewReplacer("r", "\r", "n", "\n", "t", "\t", "s", " ", "\n", "").Replace(c)
	}
	digits, length := l.rest[:min(4, len(l.rest))], 4
	if braced, ok := strings.CutPrefix(l.rest, "{"); ok {
		digits, _, _ = strings.Cut(braced[:min(8, len(braced))], "}")
		length = len(digits) + 2
	}
	code, err := strconv.ParseUint(digits, 16, 21)
	if err != nil || length > len(l.rest) {
		return `\u`
	}
	l.advance(length)
	return string(rune(code))
}

// heredoc reads @(TAG:syntax/escapes), and the text that starts on the next line.
func (l *lexer) heredoc() [][]token {
	start := l.pos
	line, following, _ := strings.Cut(l.rest, "\n")
	header, _, closed := strings.Cut(line[2:], ")")
	if !closed {
		fail(start, "this heredoc's @( is never closed")
	}
	tag, d := heredocDialect(header)
	following = following[l.heredocs:]
	var body []string
	for text := range strings.Lines(following) {
		l.heredocs += len(text)
		margin, trims, isEnd := heredocEnd(text, tag)
		if !isEnd {
			body = append(body, text)
			continue
		}
		for i := range body {
			body[i] = strings.TrimPrefix(body[i], margin)
		}
		joined := strings.Join(body, "")
		if trims {
			joined = strings.TrimSuffix(joined, "\n")
		}
		l.advance(len("@()") + len(header))
		inner := lexer{rest: joined, pos: source.Pos{File: start.File, Line: start.Line + 1, Col: 1}, depth: l.depth}
		return inner.interpolated(d, start)
	}
	fail(start, "this heredoc never reaches its end tag, %q", tag)
	return nil
}

func heredocDialect(header string) (tag string, d dialect) {
	header, escapes, hasEscapes := strings.Cut(header, "/")
	escapes = strings.TrimSpace(escapes)
	if hasEscapes && escapes == "" {
		escapes = "trnsuL$"
	}
	if hasEscapes {
		d.escapes = `\` + strings.ReplaceAll(escapes, "L", "\n")
	}
	tag, _, _ = strings.Cut(header, ":")
	tag = strings.TrimSpace(tag)
	d.interpolates = strings.HasPrefix(tag, `"`)
	return strings.TrimSpace(strings.Trim(tag, `"`)), d
}

// heredocEnd reads a line such as "    |- TAG".
func heredocEnd(line, tag string) (margin string, trims, isEnd bool) {
	rest, isEnd := strings.CutSuffix(strings.TrimRight(line, " \t\n"), tag)
	rest, trims = strings.CutSuffix(strings.TrimRight(rest, " \t"), "-")
	indent, hasMargin := strings.CutSuffix(strings.TrimRight(rest, " \t"), "|")
	if hasMargin {
		margin = indent
	}
	return margin, trims, isEnd && strings.Trim(indent, " \t") == ""
}
