package syntax

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/source"
)

// A text is fragments joined by newlines, with a cursor that moves forward
// through them to tell where an offset was written.
type text struct {
	joined    string
	fragments []source.Text
	ends      []int // of each fragment, in joined

	current int // the fragment at the cursor
	cursor  int
	line    int32 // of the cursor, within the fragment
	column  int32
}

func newText(fragments []source.Text) *text {
	t := &text{fragments: fragments, ends: make([]int, len(fragments))}
	texts := make([]string, len(fragments))
	end := -1
	for i, f := range fragments {
		end += 1 + len(f.Text)
		texts[i], t.ends[i] = f.Text, end
	}
	t.joined = strings.Join(texts, "\n")
	return t
}

func (t *text) fragmentEnd() int   { return t.ends[t.current] }
func (t *text) fragmentStart() int { return t.fragmentEnd() - len(t.fragments[t.current].Text) }

// position moves the cursor on to offset.
func (t *text) position(offset int) source.Pos {
	for offset > t.fragmentEnd() {
		t.current++
		t.cursor, t.line, t.column = t.fragmentStart(), 0, 0
	}
	f := &t.fragments[t.current]
	if !f.Lines {
		return f.Pos.Written()
	}
	for ; t.cursor < offset; t.cursor++ {
		if c := t.joined[t.cursor]; c == '\n' {
			t.line, t.column = t.line+1, 0
		} else if c&0xC0 != 0x80 { // not the tail of a UTF-8 character
			t.column++
		}
	}
	pos := source.Pos{File: f.Pos.File, Line: f.Pos.Line + t.line, Col: f.Pos.Col}
	if pos.Col > 0 {
		pos.Col += t.column
	}
	return pos.Written()
}

// extend returns pos with its end at an offset, if the text at the cursor has columns.
func (t *text) extend(pos source.Pos, offset int) source.Pos {
	if f := &t.fragments[t.current]; f.Lines && f.Pos.Col > 0 && offset <= t.fragmentEnd() {
		end := t.position(offset)
		pos.EndLine, pos.EndCol = end.Line, end.Col
	}
	return pos
}

// factInSyntax returns the position of a fact that changes the structure of the text. A fact
// is harmless if blanking it out moves no semicolon, brace or comment.
func (t *text) factInSyntax() (source.Pos, bool) {
	first := slices.IndexFunc(t.fragments, func(f source.Text) bool { return len(f.Facts) > 0 })
	if first < 0 {
		return source.Pos{}, false
	}
	blanked := slices.Clone(t.fragments)
	for i, f := range blanked {
		for _, fact := range f.Facts {
			blanked[i].Text = strings.ReplaceAll(blanked[i].Text, fact, strings.Repeat("x", len(fact)))
		}
	}
	return t.fragments[first].Pos.Written(), !slices.Equal(structure(t.joined), structure(newText(blanked).joined))
}

// structure returns where each token that is not a word starts and ends.
func structure(text string) []int {
	var offsets []int
	l := lexer{text: text}
	for t := l.next(); t.kind != endOfText; t = l.next() {
		if t.kind != word {
			offsets = append(offsets, t.start, t.end)
		}
	}
	return offsets
}
