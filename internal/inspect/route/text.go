package route

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/pcre"
)

// A text is a string that may be only partly known. Each unknown variable stays in it as $name.
type text struct {
	text  string
	known bool
	// atoms say how it was made from the request. They are kept only in a trace, and are nil
	// for a text that is the same for every request.
	atoms []atom
}

// An atom is a part of a text. Its term is nil if it is literal.
type atom struct {
	text string
	term term
	form Form
	// kinds are those of the dimensions that it may depend on.
	kinds Kind
}

func certain(s string) text { return text{text: s, known: true} }

func unknown(s string) text { return text{text: s} }

// derive returns the text that a term makes of t.
func (t text) derive(result string, how term, d digest) text {
	return text{result, t.known, []atom{{result, how, d.form(t.form()).sum(), t.kinds()}}}
}

func (t text) kinds() (kinds Kind) {
	for _, a := range t.atoms {
		kinds |= a.kinds
	}
	return kinds
}

func (t text) parts() []atom {
	if t.atoms == nil {
		return []atom{{text: t.text}}
	}
	return t.atoms
}

func join(texts ...text) text {
	joined, varies, size := certain(""), false, 0
	for _, t := range texts {
		joined.text, joined.known, varies = joined.text+t.text, joined.known && t.known, varies || t.atoms != nil
		size += max(len(t.atoms), 1)
	}
	if !varies {
		return joined
	}
	joined.atoms = make([]atom, 0, size)
	for _, t := range texts {
		joined.atoms = append(joined.atoms, t.atoms...)
		if t.atoms == nil && t.text != "" {
			joined.atoms = append(joined.atoms, atom{text: t.text})
		}
	}
	return joined
}

func (a atom) asText() text {
	if a.term == nil {
		return certain(a.text)
	}
	return text{a.text, true, []atom{a}}
}

// group returns what a regex captured in t.
func (t text) group(regex pcre.Pattern, number int, captured string) text {
	if t.atoms == nil {
		return text{text: captured, known: t.known}
	}
	d := newDigest("group").word(regex.Text).number(number)
	if regex.Caseless {
		d = d.word("caseless")
	}
	return t.derive(captured, &capture{t, regex, number}, d)
}

// through returns the result of an operation on t.
func (t text) through(op operation, result string) text {
	if t.atoms == nil {
		return text{text: result, known: t.known}
	}
	return t.derive(result, &call{op, t}, newDigest(string(op)))
}

// respelled returns t with each atom written as spell has it.
func (t text) respelled(op operation, spell func(string) string) text {
	result := text{known: t.known}
	for _, a := range t.parts() {
		if a.term == nil || a.kinds == Host { // a name has no byte to escape
			a.text = spell(a.text)
			result = join(result, a.asText())
		} else {
			result = join(result, a.asText().derive(spell(a.text), &respelling{op, a.asText()}, newDigest(string(op))))
		}
	}
	return result
}

// after returns t without its first n bytes, which a test must have shown to be fixed.
func (t text) after(n int) text {
	n = min(n, len(t.text))
	rest := []text{{known: t.known}}
	for _, a := range t.parts() {
		switch {
		case n == 0:
			rest = append(rest, a.asText())
		case a.term == nil:
			rest = append(rest, certain(a.text[min(n, len(a.text)):]))
		case n <= len(a.text):
			s := suffix{a.asText(), a.text[:n]}
			if inner, isSuffix := a.term.(*suffix); isSuffix {
				s = suffix{inner.of, inner.prefix + s.prefix}
			}
			rest = append(rest, s.of.derive(a.text[n:], &s, newDigest("after").number(len(s.prefix))))
		}
		n = max(n-len(a.text), 0)
	}
	return join(rest...)
}

// targetParts takes a target apart into the path, the ? and the query.
const (
	targetParts                      = `(?s)^([^?]*)(\??)(.*)`
	pathGroup, markGroup, queryGroup = 1, 2, 3
)

// partOfTarget returns the capture that a is, if it is one of targetParts.
func (a atom) partOfTarget() *capture {
	if c, isCapture := a.term.(*capture); isCapture && c.regex.Text == targetParts {
		return c
	}
	return nil
}

// cut splits t at its first ?, as strings.Cut does.
func (t text) cut() (path, query text) {
	before, after, found := strings.Cut(t.text, "?")
	path = text{text: before, known: t.known || !strings.Contains(before, "$")}
	query = text{text: after, known: t.known || !strings.Contains(after, "$")}
	i := slices.IndexFunc(t.atoms, func(a atom) bool {
		return strings.Contains(a.text, "?") || a.partOfTarget() != nil && a.partOfTarget().group == markGroup
	})
	switch {
	case i < 0:
		path.atoms = t.atoms
	case t.atoms[i].term == nil || !found || t.atoms[i].text == "?":
		left, right, _ := strings.Cut(t.atoms[i].text, "?")
		path.atoms, query.atoms = append(slices.Clip(t.atoms[:i]), atom{text: left}), append([]atom{{text: right}}, t.atoms[i+1:]...)
	default:
		parts := pcre.Pattern{Text: targetParts}
		return t.group(parts, pathGroup, before), t.group(parts, queryGroup, after)
	}
	return path, query
}

// withQuery returns t and then, unless query is empty, a ? and query.
func (t text) withQuery(query text) text { return join(t, query.mark(), query) }

// mark is $is_args, for a query.
func (t text) mark() text {
	mark := strings.Repeat("?", min(len(t.text), 1))
	if len(t.atoms) == 1 && t.atoms[0].partOfTarget() != nil {
		query := t.atoms[0].partOfTarget()
		return query.of.group(query.regex, markGroup, mark)
	}
	if slices.ContainsFunc(t.atoms, func(a atom) bool { return a.term == nil && a.text != "" }) {
		return certain(mark)
	}
	return join(certain("?"), t).group(pcre.Pattern{Text: `(?s)^(?:(\?).|)`}, 1, mark)
}

func (t text) form() Form {
	d, literal := newDigest("text"), ""
	for _, a := range t.parts() {
		switch s, isSuffix := a.term.(*suffix); {
		case a.term == nil:
			literal += a.text
		case isSuffix:
			// "/srv/a/" and then what follows "/a/" in a path is the same as "/srv" and then the
			// whole path. So root and alias get one form where they mean the same.
			prefix := s.prefix
			for prefix != "" && strings.HasSuffix(literal, prefix[len(prefix)-1:]) {
				literal, prefix = literal[:len(literal)-1], prefix[:len(prefix)-1]
			}
			d, literal = d.word(literal).word(prefix).form(s.of.atoms[0].form), ""
		default:
			d, literal = d.word(literal).word("").form(a.form), ""
		}
	}
	return d.word(literal).sum()
}
