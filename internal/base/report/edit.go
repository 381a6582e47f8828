package report

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/source"
)

// An edit is a change to the input that mends a mistake. Its range is worked out only if it is shown.
type edit struct {
	pos      source.Pos
	old, new string
	// key is set if new is a parameter to add beside that one, with old as its value.
	key     string
	certain bool
}

// Replace offers to mend the mistake by writing new for old, which stands within its range.
func (e *Entry) Replace(old, new string) *Entry { return e.ReplaceAt(e.pos, old, new) }

// ReplaceAt is Replace within another range.
func (e *Entry) ReplaceAt(pos source.Pos, old, new string) *Entry {
	e.edit = &edit{pos: pos, old: old, new: new}
	return e
}

// AddBeside offers to mend the mistake by giving a parameter a value, beside the key that holds
// the mistake. The value must read the same in YAML and in a manifest.
func (e *Entry) AddBeside(key, parameter, value string) *Entry {
	e.edit = &edit{pos: e.pos, key: key, new: parameter, old: value}
	return e
}

// CertainIf marks the edit that was offered as what the user must have meant.
func (e *Entry) CertainIf(condition bool) *Entry {
	if e.edit != nil {
		e.edit.certain = condition
	}
	return e
}

// fix returns the edit with its range, or nil if the input does not spell it out plainly.
func (e *edit) fix() *diag.Fix {
	if e == nil || !e.pos.Known() || e.pos.File.Generated || e.pos.Line == 0 {
		return nil
	}
	if e.key != "" {
		return e.addition()
	}
	at := RangeOf(e.pos)
	line := []rune(e.pos.File.Line(at.Line))
	from, to := min(at.Column-1, len(line)), len(line)
	if at.EndLine == at.Line {
		to = max(from, min(at.EndColumn-1, to))
	}
	before, found := cutWord(string(line[from:to]), e.old)
	if !found {
		return nil
	}
	at.Column += utf8.RuneCountInString(before)
	at.EndLine, at.EndColumn = at.Line, at.Column+utf8.RuneCountInString(e.old)
	return &diag.Fix{Range: at, Text: e.new, Certain: e.certain}
}

// cutWord returns what comes before a word, if text has that just once and not within another word.
func cutWord(text, word string) (before string, found bool) {
	const edge = `[^\w.:/-]`
	matches := regexp.MustCompile(`(?:^|`+edge+`)(`+regexp.QuoteMeta(strings.ToValidUTF8(word, ""))+`)(?:$|:$|: |`+edge+`)`).FindAllStringSubmatchIndex(text, 2)
	if len(matches) != 1 || word == "" {
		return "", false
	}
	return text[:matches[0][2]], true
}

// addition puts a line above that of the key. Only a key that starts its line can have one.
func (e *edit) addition() *diag.Fix {
	for n := int(e.pos.Line); n > 0; n-- {
		line := e.pos.File.Line(n)
		indent, rest, found := strings.Cut(line, e.key)
		if !found {
			continue
		}
		above := diag.Range{Position: diag.Position{File: e.pos.File.Name, Line: n, Column: 1}, EndLine: n, EndColumn: 1}
		rest = strings.TrimLeft(rest, " ")
		switch {
		case strings.TrimSpace(indent) != "":
		case strings.HasPrefix(rest, "=>"):
			return &diag.Fix{Range: above, Text: indent + e.new + " => " + e.old + ",\n", Certain: e.certain}
		case strings.HasPrefix(rest, ":") && !strings.HasSuffix(strings.TrimSpace(rest), ",") && !strings.HasSuffix(strings.TrimSpace(rest), "}"):
			return &diag.Fix{Range: above, Text: indent + e.new + ": " + e.old + "\n", Certain: e.certain}
		}
		break
	}
	return nil
}
