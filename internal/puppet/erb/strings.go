package erb

import (
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/limit"
	"github.com/nginxgen/nginxgen/internal/base/value"
)

func (l *lexer) singleQuoted() string {
	var text strings.Builder
	for i := 1; i < len(l.rest); i++ {
		switch {
		case l.rest[i] == '\'':
			l.advance(i + 1)
			return text.String()
		case strings.HasPrefix(l.rest[i:], `\\`), strings.HasPrefix(l.rest[i:], `\'`):
			i++
		}
		text.WriteByte(l.rest[i])
	}
	beyond(l.pos, "a quote that is never closed")
	return ""
}

// interpolated reads the rest of a string or a regex, as its texts and its expressions.
func (l *lexer) interpolated(closer byte, isRegexp bool) (parts [][]token) {
	start := l.pos
	var text strings.Builder
	flush := func() {
		parts = append(parts, []token{{kind: literal, pos: start, value: value.NewString(text.String(), start)}})
		text.Reset()
	}
	for braces := 0; ; {
		switch {
		case l.rest == "" || l.rest == `\`:
			beyond(start, "a quote that is never closed")
		case l.rest[0] == closer && braces == 0:
			l.advance(1)
			flush()
			return parts
		case l.rest[0] == '\\' && isRegexp:
			text.WriteString(l.advance(2))
		case l.rest[0] == '\\':
			text.WriteString(l.escape())
		case strings.HasPrefix(l.rest, "#{"):
			flush()
			l.advance(2)
			l.depth++
			if l.depth > limit.Nesting {
				tooDeep(start)
			}
			parts = append(parts, l.all())
			l.depth--
		case strings.HasPrefix(l.rest, "#@"), strings.HasPrefix(l.rest, "#$") && !strings.HasPrefix(l.rest[2:], " "):
			beyond(l.pos, "%s in a string; use #{…}", l.rest[:2])
		default:
			if closer == '}' {
				braces += strings.Count(l.rest[:1], "{") - strings.Count(l.rest[:1], "}")
			}
			text.WriteString(l.advance(1))
		}
	}
}

func (l *lexer) escape() string {
	c := l.advance(2)[1:]
	if strings.Contains("01234567abcCefMuvx", c) {
		beyond(l.pos, `the escape \%s`, c)
	}
	return strings.NewReplacer("n", "\n", "t", "\t", "r", "\r", "s", " ", "\n", "").Replace(c)
}

// regexp reads the rest of a regex. The token's text is "/" and its flags.
func (l *lexer) regexp(t *token, closer byte) {
	t.kind, t.parts = template, l.interpolated(closer, true)
	t.text = "/" + l.advance(len(l.rest)-len(strings.TrimLeft(l.rest, "imx")))
}

// percent reads %w[a b] or %r{regex}.
func (l *lexer) percent(t *token) {
	head := l.advance(len("%w["))
	i := strings.IndexByte("{([", head[2])
	if head == "%r{" {
		l.regexp(t, '}')
		return
	}
	if i < 0 || head[1] != 'w' {
		beyond(t.pos, "%s", head)
	}
	words, _, closed := strings.Cut(l.rest, "})]"[i:i+1])
	if !closed || strings.ContainsAny(words, `\`+head[2:]) {
		beyond(t.pos, "this %s", head)
	}
	l.advance(len(words) + 1)
	t.kind, t.value = literal, newStrings(strings.Fields(words), t.pos)
}
