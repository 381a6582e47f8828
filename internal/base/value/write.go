package value

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A YAMLWriter writes values as a person would: in order, with repeats, and with
// quotes only where they are needed.
type YAMLWriter struct {
	// Before returns the lines of comment to put above a key or an item.
	Before func(*Value) []string
	// After returns the comment to put beside a scalar, or "".
	After func(*Value) string
}

// Write returns v as a YAML document.
func (w YAMLWriter) Write(v *Value) string {
	var out strings.Builder
	if w.isBlock(v) {
		w.block(&out, v, "", false)
		return out.String()
	}
	w.inline(&out, v, "  ")
	return strings.TrimPrefix(out.String(), " ")
}

// isBlock reports whether v takes lines of its own. A short list of words does not.
func (w YAMLWriter) isBlock(v *Value) bool {
	const short = 60
	if !v.Is(Array) {
		return len(v.Pairs()) > 0
	}
	width := 0
	for _, item := range v.Items {
		if !item.IsScalar() || strings.ContainsAny(item.Text, " \n") || w.After != nil || w.Before != nil && w.Before(item) != nil {
			return true
		}
		width += len(item.Text) + len(", ")
	}
	return width > short
}

// block writes a hash or an array. If begun, its first line is already indented.
func (w YAMLWriter) block(out *strings.Builder, v *Value, indent string, begun bool) {
	start := func(node *Value) {
		if w.Before != nil {
			for _, line := range w.Before(node) {
				if !begun {
					out.WriteString(indent)
				}
				out.WriteString("#" + commentText(line) + "\n")
				begun = false
			}
		}
		if !begun {
			out.WriteString(indent)
		}
		begun = false
	}
	for _, e := range v.Entries {
		start(e.Key)
		const longestPlainKey = 1000
		if key := yamlScalar(e.Key, false); len(key) > longestPlainKey {
			out.WriteString("? " + key + "\n" + indent + ":")
		} else {
			out.WriteString(key + ":")
		}
		if w.isBlock(e.Value) {
			out.WriteByte('\n')
			w.block(out, e.Value, indent+"  ", false)
		} else {
			w.inline(out, e.Value, indent+"  ")
		}
	}
	for _, item := range v.Items {
		start(item)
		if out.WriteByte('-'); w.isBlock(item) {
			out.WriteByte(' ')
			w.block(out, item, indent+"  ", true)
		} else {
			w.inline(out, item, indent+"  ")
		}
	}
}

// inline writes the rest of a line, or a string of several.
func (w YAMLWriter) inline(out *strings.Builder, v *Value, indent string) {
	var lines string
	switch {
	case v.Is(Hash):
		out.WriteString(" {}")
	case v.Is(Array):
		items := make([]string, len(v.Items))
		for i, item := range v.Items {
			items[i] = yamlScalar(item, true)
		}
		out.WriteString(" [" + strings.Join(items, ", ") + "]")
	case v.Is(String) && fitsLiteral(v.Text):
		if out.WriteString(" |"); !strings.HasSuffix(v.Text, "\n") {
			out.WriteByte('-')
		}
		lines = strings.TrimSuffix(v.Text, "\n") + "\n"
	default:
		out.WriteString(" " + yamlScalar(v, false))
	}
	if w.After != nil && v != nil && w.After(v) != "" {
		out.WriteString("  # " + commentText(w.After(v)))
	}
	out.WriteByte('\n')
	for line := range strings.Lines(lines) {
		if line != "\n" {
			out.WriteString(indent)
		}
		out.WriteString(line)
	}
}

func isUnprintable(r rune) bool { return r == utf8.RuneError || !unicode.IsPrint(r) }

func commentText(text string) string {
	return strings.Map(func(r rune) rune {
		if isUnprintable(r) {
			return ' '
		}
		return r
	}, text)
}

func fitsLiteral(text string) bool {
	body := strings.TrimSuffix(text, "\n")
	return strings.Contains(body, "\n") && strings.TrimSpace(body) == body &&
		!strings.ContainsFunc(body, func(r rune) bool { return r != '\n' && r != '\t' && isUnprintable(r) })
}

func yamlScalar(v *Value, inList bool) string {
	switch {
	case v.Is(Null):
		return "~"
	case v.Kind != String:
		return v.Text
	case strings.ContainsFunc(v.Text, isUnprintable):
		return strconv.Quote(v.Text)
	case isPlain(v.Text, inList):
		return v.Text
	}
	return "'" + strings.ReplaceAll(v.Text, "'", "''") + "'"
}

// isPlain reports whether text reads as that string without quotes.
func isPlain(text string, inList bool) bool {
	if kind, _ := plainScalar(text); kind != String || text == "<<" || text == "=" || strings.Trim(text, "0123456789:") == "" {
		return false
	}
	return !strings.ContainsAny(text[:1], "-?:,[]{}#&*!|>'\"%@`~ ") && !strings.ContainsAny(text[len(text)-1:], ": ") &&
		!strings.Contains(text, ": ") && !strings.Contains(text, " #") && !strings.HasPrefix(text, "...") &&
		!(inList && strings.ContainsAny(text, ",[]{}?:"))
}
