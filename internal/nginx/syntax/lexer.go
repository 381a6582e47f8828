package syntax

import "strings"

type tokenKind uint8

const (
	endOfText tokenKind = iota
	word
	comment
	semicolon
	openBrace
	closeBrace
	// invalid is text that nginx refuses. The token's text says why.
	invalid
)

type token struct {
	kind       tokenKind
	text       string
	start, end int
}

// A lexer splits text as ngx_conf_read_token does. Its oddities are nginx's:
// #, } and quotes are special only where a word could start.
type lexer struct {
	text   string
	offset int
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

func (l *lexer) next() token {
	for l.offset < len(l.text) && isSpace(l.text[l.offset]) {
		l.offset++
	}
	start := l.offset
	kind, text := l.scan()
	return token{kind, text, start, l.offset}
}

func (l *lexer) scan() (tokenKind, string) {
	rest := l.text[l.offset:]
	if rest == "" {
		return endOfText, ""
	}
	kind := closeBrace
	switch rest[0] {
	case '#':
		line, _, _ := strings.Cut(rest, "\n")
		l.offset += len(line)
		return comment, strings.TrimRight(line[1:], " \t\r")
	case '"', '\'':
		return l.quoted(rest)
	case ';':
		kind = semicolon
	case '{':
		kind = openBrace
	case '}':
	default:
		return l.bare(rest)
	}
	l.offset++
	return kind, rest[:1]
}

func (l *lexer) bare(rest string) (tokenKind, string) {
	afterDollar := false
	i := 0
	for ; i < len(rest); i++ {
		c := rest[i]
		if c == '{' && afterDollar {
			continue
		}
		if isSpace(c) || c == ';' || c == '{' {
			break
		}
		if c == '\\' {
			i++
		}
		afterDollar = c == '$'
	}
	i = min(i, len(rest))
	l.offset += i
	return word, unescape(rest[:i])
}

func (l *lexer) quoted(rest string) (tokenKind, string) {
	for i := 1; i < len(rest); i++ {
		switch rest[i] {
		case '\\':
			i++
		case rest[0]:
			l.offset += i + 1
			if i+1 < len(rest) && !isSpace(rest[i+1]) && strings.IndexByte(";{)", rest[i+1]) < 0 {
				return invalid, "a closing quote must be followed by a space or a semicolon"
			}
			return word, unescape(rest[1:i])
		}
	}
	l.offset = len(l.text)
	return invalid, unclosedQuote
}

const unclosedQuote = "a quote is opened and never closed"

func unescape(text string) string {
	if strings.IndexByte(text, '\\') < 0 {
		return text
	}
	const escapes, meanings = `"'\trn`, "\"'\\\t\r\n"
	out := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c == '\\' && i+1 < len(text) {
			if j := strings.IndexByte(escapes, text[i+1]); j >= 0 {
				c = meanings[j]
				i++
			}
		}
		out = append(out, c)
	}
	return string(out)
}
