// Package quote writes text so that nginx reads it back as the same arguments.
package quote

import "strings"

// AppendArgs appends arguments, separated by spaces.
func AppendArgs(out []byte, args []string) []byte {
	for i, arg := range args {
		if i > 0 {
			out = append(out, ' ')
		}
		// nginx reads the bracket in `= "a")` as a word of its own.
		if i == len(args)-2 && args[i+1] == ")" {
			return append(appendWord(out, arg, true), ')')
		}
		out = appendWord(out, arg, false)
	}
	return out
}

// Word returns text that nginx reads as the one argument word.
func Word(word string) string { return string(appendWord(nil, word, false)) }

func appendWord(out []byte, word string, force bool) []byte {
	var mark byte
	switch {
	case !force && isBare(word):
		if strings.IndexByte(word, '\\') < 0 {
			return append(out, word...)
		}
	case strings.Contains(word, `"`) && !strings.Contains(word, "'"):
		mark = '\''
	default:
		mark = '"'
	}
	if mark != 0 {
		out = append(out, mark)
	}
	for i := range len(word) {
		switch c := word[i]; {
		case c == '\n':
			out = append(out, `\n`...)
		case c == '\r':
			out = append(out, `\r`...)
		case c == '\t':
			out = append(out, `\t`...)
		case c == mark && mark != 0,
			// nginx keeps a backslash that escapes nothing, so regexes stay readable.
			c == '\\' && (i+1 == len(word) || strings.IndexByte("\"'\\trn\t\r\n", word[i+1]) >= 0):
			out = append(out, '\\', c)
		default:
			out = append(out, c)
		}
	}
	if mark != 0 {
		out = append(out, mark)
	}
	return out
}

func isBare(word string) bool {
	inVariable := false
	for i := range len(word) {
		switch c := word[i]; c {
		case ' ', '\t', '\r', '\n', ';', '"', '\'', '#':
			return false
		case '{':
			if i == 0 || word[i-1] != '$' || i > 1 && word[i-2] == '\\' {
				return false
			}
			inVariable = true
		case '}':
			if !inVariable {
				return false
			}
			inVariable = false
		}
	}
	return word != ""
}

// AppendLine appends a name and its arguments.
func AppendLine(out []byte, name string, args []string) []byte {
	out = appendWord(out, name, false)
	if len(args) > 0 {
		out = AppendArgs(append(out, ' '), args)
	}
	return out
}
