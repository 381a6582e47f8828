package syntax

import "strings"

// holdsLua reports whether a block's body is Lua, which nginx's lexer never sees.
func holdsLua(name string) bool { return strings.HasSuffix(name, "_by_lua_block") }

// lua reads up to the brace that closes a block of Lua, and returns the code.
// Braces in Lua's strings and comments do not count.
func (l *lexer) lua() (code string, closed bool) {
	rest := l.text[l.offset:]
	depth := 0
	for i := 0; i < len(rest); {
		switch rest[i] {
		case '{':
			depth++
		case '}':
			if depth == 0 {
				l.offset += i + 1
				return rest[:i], true
			}
			depth--
		}
		i += luaTokenLength(rest[i:])
	}
	l.offset = len(l.text)
	return "", false
}

// luaTokenLength returns the length of the string or comment that text starts
// with, and otherwise 1.
func luaTokenLength(text string) int {
	switch {
	case strings.HasPrefix(text, "--"):
		if n := longBracketLength(text[2:]); n > 0 {
			return 2 + n
		}
		line, _, _ := strings.Cut(text, "\n")
		return len(line)
	case text[0] == '"' || text[0] == '\'':
		for i := 1; i < len(text) && text[i] != '\n'; i++ {
			if text[i] == '\\' {
				i++
			} else if text[i] == text[0] {
				return i + 1
			}
		}
	}
	return max(longBracketLength(text), 1)
}

// longBracketLength returns the length of a leading [[…]] or [=[…]=], or 0.
func longBracketLength(text string) int {
	if !strings.HasPrefix(text, "[") {
		return 0
	}
	body := strings.TrimLeft(text[1:], "=")
	if !strings.HasPrefix(body, "[") {
		return 0
	}
	closer := "]" + text[1:len(text)-len(body)] + "]"
	if end := strings.Index(text, closer); end >= 0 {
		return end + len(closer)
	}
	return len(text)
}
