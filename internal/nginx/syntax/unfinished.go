package syntax

import (
	"cmp"
	"strings"
)

// Unfinished says where a text that is still being typed has got to. blocks are the names of those that are open,
// and words those of the last directive. The last word is what is being typed, and is "" after a space.
// Within a comment or Lua there are no words.
func Unfinished(text string) (blocks, words []string) {
	l := lexer{text: text}
	for {
		t := l.next()
		atEnd := t.end == len(text)
		switch t.kind {
		case endOfText:
			return blocks, append(words, "")
		case word, invalid:
			words = append(words, strings.TrimLeft(text[t.start:t.end], `"'`))
			if atEnd {
				return blocks, words
			}
		case comment:
			if atEnd {
				return blocks, nil
			}
		case openBrace:
			if name := cmp.Or(words...); !holdsLua(name) {
				blocks = append(blocks, name)
			} else if _, closed := l.lua(); !closed {
				return blocks, nil
			}
			words = nil
		case closeBrace:
			blocks, words = blocks[:max(len(blocks)-1, 0)], nil
		case semicolon:
			words = nil
		}
	}
}
