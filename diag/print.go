package diag

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
)

// Print writes the diagnostics for a person to read, each with its source line
// and hint. Many warnings that are alike are written once, with a count. With
// color it uses a terminal's escape codes.
func (l List) Print(w io.Writer, color bool) error {
	out := bufio.NewWriter(w)
	paint := func(style, text string) string {
		if !color {
			return text
		}
		return "\x1b[" + style + "m" + text + "\x1b[0m"
	}
	alike := l.alike()
	for i, d := range l {
		others, isFolded := alike[i]
		if isFolded && others == nil {
			continue
		}
		style := "1;33"
		if d.Severity == Error {
			style = "1;31"
		}
		fmt.Fprintf(out, "%s%s: %s [%s]\n", paint("1", d.prefix()), paint(style, string(d.Severity)), printable(d.Message), d.Code)
		if d.Source != "" {
			line, indent, width := excerpt(d.Source, d.Range)
			number := strconv.Itoa(d.Line)
			fmt.Fprintf(out, "  %s | %s\n", number, line)
			fmt.Fprintf(out, "  %*s | %*s%s\n", len(number), "", indent, "", paint(style, strings.Repeat("^", width)))
		}
		for _, note := range d.Notes {
			fmt.Fprintf(out, "  %s\n", note)
		}
		for line := range strings.Lines(d.Hint) {
			fmt.Fprintf(out, "  %s\n", printable(strings.TrimSuffix(line, "\n")))
		}
		if len(d.Hosts) > 0 {
			fmt.Fprintf(out, "  Hosts: %s\n", printable(some(d.Hosts)))
		}
		if isFolded {
			fmt.Fprintf(out, "  There are %d more like this: %s.\n", len(others), printable(some(others)))
		}
	}
	return out.Flush()
}

// alike finds the warnings of which many differ only in what they quote. By index, it gives the
// first of them the places of the others, and each other nil.
func (l List) alike() map[int][]string {
	const many = 5
	groups := map[string][]int{}
	for i, d := range l {
		if d.Severity == Warning && d.File != "" {
			key := string(d.Code) + cmp.Or(d.Pattern, d.Message)
			groups[key] = append(groups[key], i)
		}
	}
	folded := map[int][]string{}
	for _, group := range groups {
		for n := 1; n < len(group) && len(group) >= many; n++ {
			folded[group[0]], folded[group[n]] = append(folded[group[0]], l[group[n]].Position.String()), nil
		}
	}
	return folded
}

func (d Diagnostic) prefix() string {
	if d.Field != "" {
		return printable(d.Field) + ": "
	}
	return prefix(d.Position)
}

func prefix(p Position) string {
	if p.File == "" {
		return ""
	}
	return printable(p.String()) + ": "
}

// excerpt cuts a long line down to the part around a range, and returns where
// that starts in it and how wide it is.
func excerpt(source string, at Range) (line string, indent, width int) {
	const before, longest = 60, 140
	runes := []rune(printable(source))
	indent = min(max(at.Column-1, 0), len(runes))
	if len(runes) > longest && indent > before {
		runes = append([]rune("…"), runes[indent-before:]...)
		indent = before + 1
	}
	if len(runes) > longest {
		runes = append(runes[:longest:longest], '…')
	}
	width = len(runes) - indent
	if at.EndLine <= at.Line {
		width = min(width, at.EndColumn-at.Column)
	}
	return string(runes), indent, max(width, 1)
}

// printable replaces control characters, so that the user's text cannot
// send commands to the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

func some(names []string) string {
	const shown = 5
	if len(names) <= shown {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
}
