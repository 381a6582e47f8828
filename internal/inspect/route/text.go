package route

import (
	"slices"
	"strconv"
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

// An atom is a part of a text. Its origin is nil if it is literal.
type atom struct {
	text   string
	origin *origin
}

// An origin is a way to get text from a request. With neither a dimension nor a regex, it is
// known only by its key.
type origin struct {
	// key is equal for two origins that give the same text for every request. It stands between
	// the bytes 1 and 2, as it does in a form.
	key string
	// dimension is set for a whole part of the request.
	dimension Dimension
	// The text is otherwise this group of the match of regex in subject.
	subject text
	regex   pcre.Pattern
	group   int
	// dropped is set if it is all of subject after that literal start.
	dropped string
}

func certain(s string) text { return text{text: s, known: true} }
func unknown(s string) text { return text{text: s} }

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
	if a.origin == nil {
		return certain(a.text)
	}
	return text{a.text, true, []atom{a}}
}

// group returns what a regex captured in t.
func (t text) group(regex pcre.Pattern, number int, captured string) text {
	if t.atoms == nil {
		return text{text: captured, known: t.known}
	}
	key := "\x01" + strconv.Itoa(number) + " of " + regex.Text + " " + strconv.FormatBool(regex.Caseless) + " in " + t.form() + "\x02"
	return text{captured, t.known, []atom{{captured, &origin{key: key, subject: t, regex: regex, group: number}}}}
}

// changed returns what a named operation makes of t, where no automaton follows that.
func (t text) changed(how, result string) text {
	if t.atoms == nil {
		return text{text: result, known: t.known}
	}
	return text{result, t.known, []atom{{result, &origin{key: "\x01" + how + " " + t.form() + "\x02", subject: t}}}}
}

// after returns t without its first n bytes, which a test must have shown to be fixed.
func (t text) after(n int) text {
	n = min(n, len(t.text))
	rest := []text{{known: t.known}}
	for _, a := range t.parts() {
		switch {
		case n == 0:
			rest = append(rest, a.asText())
		case a.origin == nil:
			rest = append(rest, certain(a.text[min(n, len(a.text)):]))
		case n <= len(a.text):
			whole, dropped := a.asText(), a.text[:n]
			if a.origin.dropped != "" {
				whole, dropped = a.origin.subject, a.origin.dropped+dropped
			}
			tail := whole.group(pcre.Pattern{Text: "^.{" + strconv.Itoa(len(dropped)) + "}(.*)"}, 1, a.text[n:])
			tail.atoms[0].origin.dropped, rest = dropped, append(rest, tail)
		}
		n = max(n-len(a.text), 0)
	}
	return join(rest...)
}

// cut splits t at its first ?, as strings.Cut does.
func (t text) cut() (path, query text) {
	before, after, found := strings.Cut(t.text, "?")
	path, query = text{text: before, known: t.known || !strings.Contains(before, "$")}, text{text: after, known: t.known || !strings.Contains(after, "$")}
	i := slices.IndexFunc(t.atoms, func(a atom) bool {
		return strings.Contains(a.text, "?") || a.origin != nil && a.origin.group == markGroup && a.origin.regex.Text == targetParts
	})
	switch {
	case i < 0:
		path.atoms = t.atoms
	case t.atoms[i].origin == nil || !found || t.atoms[i].text == "?":
		left, right, _ := strings.Cut(t.atoms[i].text, "?")
		path.atoms, query.atoms = append(slices.Clip(t.atoms[:i]), atom{text: left}), append([]atom{{text: right}}, t.atoms[i+1:]...)
	default:
		path.atoms, query.atoms = t.changed("path of", before).atoms, t.changed("query of", after).atoms
	}
	return path, query
}

// withQuery returns t and then, unless query is empty, a ? and query.
func (t text) withQuery(query text) text {
	return join(t, query.mark(), query)
}

// mark is $is_args, for a query.
func (t text) mark() text {
	mark := strings.Repeat("?", min(len(t.text), 1))
	if len(t.atoms) == 1 && t.atoms[0].origin != nil && t.atoms[0].origin.regex.Text == targetParts {
		return t.atoms[0].origin.subject.group(t.atoms[0].origin.regex, markGroup, mark)
	}
	if slices.ContainsFunc(t.atoms, func(a atom) bool { return a.origin == nil && a.text != "" }) {
		return certain(mark)
	}
	return t.changed("mark of", mark)
}

// form spells how t is made, so that two texts with one form are equal for every request.
func (t text) form() string {
	if len(t.atoms) == 0 {
		return t.text
	}
	if o := t.atoms[0].origin; len(t.atoms) == 1 && o != nil && o.dropped == "" {
		return o.key
	}
	form := make([]byte, 0, 256)
	for _, a := range t.atoms {
		switch o := a.origin; {
		case o == nil:
			form = append(form, a.text...)
		case o.dropped != "":
			// /srv/a/ and what follows /a/ are /srv and the whole.
			kept := len(o.dropped)
			for kept > 0 && len(form) > 0 && form[len(form)-1] == o.dropped[kept-1] {
				form, kept = form[:len(form)-1], kept-1
			}
			if kept > 0 {
				form = append(form, "\x01less "+o.dropped[:kept]+"\x02"...)
			}
			form = append(form, o.subject.form()...)
		default:
			form = append(form, o.key...)
		}
	}
	return string(form)
}

// dimensions appends those that t is made from.
func (t text) dimensions(list []Dimension) []Dimension {
	for _, a := range t.atoms {
		if a.origin != nil && a.origin.dimension != "" && !slices.Contains(list, a.origin.dimension) {
			list = append(list, a.origin.dimension)
		} else if a.origin != nil {
			list = a.origin.subject.dimensions(list)
		}
	}
	return list
}
