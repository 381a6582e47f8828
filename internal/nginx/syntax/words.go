package syntax

import (
	"errors"
	"strings"
)

// Word returns text as one argument. Text that already reads as one, in the
// user's own quotes or in none, is read as nginx would; any other is literal.
func Word(text string) string {
	if arg, ok := OneWord(text); ok {
		return arg
	}
	return text
}

// OneWord returns the argument that text is, if it is exactly one.
func OneWord(text string) (string, bool) {
	l := lexer{text: text}
	first := l.next()
	return first.text, first.kind == word && l.next().kind == endOfText
}

// AppendWords appends the arguments that text spells. Text that would end its
// directive, open a block or start a comment is an error, except that a regex
// may hold a count in braces without the quotes that nginx would need.
func AppendWords(args []string, text string) ([]string, error) {
	l := lexer{text: text}
	previous := token{end: -1}
	for {
		t := l.next()
		switch t.kind {
		case endOfText:
			return args, nil
		case word:
			args = append(args, t.text)
		case invalid:
			return args, errors.New(t.text)
		case semicolon:
			if l.next().kind == endOfText {
				return args, nil // a final semicolon is taken as the directive's own
			}
			return args, errors.New("; would end the directive")
		case comment:
			return args, errors.New("# would start a comment")
		case openBrace:
			if previous.kind == word && previous.end == t.start && startsWithCount(text[t.end:]) {
				_, tail := l.bare(text[t.end:])
				args[len(args)-1] += "{" + tail
				t = token{kind: word, end: l.offset}
				break
			}
			return args, errors.New("{ would open a block")
		case closeBrace:
			return args, errors.New("} would close a block")
		}
		previous = t
	}
}

// startsWithCount reports whether text is the rest of a count such as {2,4}.
func startsWithCount(text string) bool {
	rest := strings.TrimLeft(text, "0123456789,")
	return len(rest) < len(text) && strings.HasPrefix(rest, "}")
}
