package syntax

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// Format returns a file of nginx's with one directive a line, and four spaces for each block. Words, comments,
// blank lines, breaks within a directive, Lua and line ends stay as they were written. It returns false, having
// reported why, unless the result parses to the same tree.
func Format(file *source.File, r *report.Report) (string, bool) {
	raw, hasMark := strings.CutPrefix(cmp.Or(file.Raw, file.Text), "\ufeff")
	if file.Marked && !hasMark {
		r.Errorf(report.NginxSyntax, source.Whole(file.Name), "this file is in UTF-16, which nginx cannot read").Hint("Save it as UTF-8.")
		return "", false
	}
	var mistakes report.Report
	before := Parse(withPlaceholdersEnded(file.Name, file.Text), &mistakes)
	if mistakes.Errors() > 0 {
		r.Merge(&mistakes)
		return "", false
	}
	f := formatter{lexer: lexer{text: raw}, newline: "\n"}
	if first, _, found := strings.Cut(raw, "\n"); found && strings.HasSuffix(first, "\r") {
		f.newline = "\r\n"
	}
	if hasMark {
		f.out.WriteString("\ufeff")
	}
	f.run()
	text := f.out.String()
	after := Parse(withPlaceholdersEnded(file.Name, strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n")), &mistakes)
	if mistakes.Errors() > 0 || Canonical(before) != Canonical(after) || !slices.Equal(commentsOf(before), commentsOf(after)) {
		r.Errorf(report.Output, source.Whole(file.Name), "this file cannot be formatted without a change to what it says, so it is left alone")
		return "", false
	}
	return text, true
}

// Placeholder is the regex for a ${NAME} in capitals, which envsubst fills in before nginx reads the file.
const Placeholder = `\$\{[A-Z_][A-Z0-9_]*\}`

// lonePlaceholder matches the rest of a line for which envsubst puts whole directives.
var lonePlaceholder = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("^" + Placeholder + `(?:[ \t]+#.*|[ \t\r]*)(?:\n|$)`)
})

// withPlaceholdersEnded puts a semicolon after each of those, so that the text parses.
func withPlaceholdersEnded(name, text string) *source.File {
	f := formatter{lexer: lexer{text: text}}
	f.run()
	var ended strings.Builder
	start := 0
	for _, end := range f.placeholderEnds {
		ended.WriteString(text[start:end] + ";")
		start = end
	}
	return &source.File{Name: name, Text: ended.String() + text[start:]}
}

func commentsOf(body []*directive.Directive) (comments []string) {
	directive.Walk(body, func(d *directive.Directive) {
		if d.Comment != "" {
			comments = append(comments, d.Comment)
		}
	})
	return comments
}

type formatter struct {
	lexer
	out     strings.Builder
	newline string
	depth   int
	// last is the token before, and name that of the directive being written, or nil between two.
	last token
	name *token
	// placeholderEnds holds the offset after each lone placeholder.
	placeholderEnds []int
}

func (f *formatter) run() {
	for t := f.next(); t.kind != endOfText && t.kind != invalid; t = f.next() {
		if t.kind == closeBrace {
			f.depth, f.name = f.depth-1, nil
		}
		f.separate(t)
		written := f.text[t.start:t.end]
		if t.kind == comment {
			written = strings.TrimRight(written, " \t\r")
		}
		f.out.WriteString(written)
		switch {
		case t.kind == word && f.name == nil && lonePlaceholder().MatchString(f.text[t.start:]):
			f.placeholderEnds = append(f.placeholderEnds, t.end)
		case t.kind == word && f.name == nil:
			f.name = &t
		case t.kind == openBrace && f.name != nil && holdsLua(f.name.text):
			code, _ := f.lua()
			f.out.WriteString(code + "}")
			t, f.name = token{kind: closeBrace, end: f.offset}, nil
		case t.kind == openBrace:
			f.depth, f.name = f.depth+1, nil
		case t.kind == semicolon:
			f.name = nil
		}
		f.last = t
	}
	if f.last.kind != endOfText {
		f.out.WriteString(f.newline)
	}
}

// separate writes what goes between the last token and t.
func (f *formatter) separate(t token) {
	breaks, depth := strings.Count(f.text[f.last.end:t.start], "\n"), f.depth
	if f.name != nil && t.kind != openBrace {
		depth++
	}
	startsLine := f.last.kind == comment || t.kind == comment
	switch t.kind {
	case word: // a break within a directive stays
		startsLine = startsLine || f.name == nil || breaks > 0
	case closeBrace: // so does an empty block on one line
		startsLine = startsLine || f.last.kind != openBrace || breaks > 0
	}
	switch {
	case f.last.kind == endOfText:
	case t.kind == comment && breaks == 0:
		f.out.WriteByte(' ')
	case startsLine:
		f.out.WriteString(strings.Repeat(f.newline, max(breaks, 1)) + strings.Repeat("    ", max(depth, 0)))
	case t.kind == openBrace, t.kind == word && t.start > f.last.end: // a ) may touch a closing quote
		f.out.WriteByte(' ')
	}
}
