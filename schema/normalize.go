package schema

import (
	"slices"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// Normalize returns the directives that parts stand for. If they are not nginx's
// syntax, the error is a [diag.List].
func Normalize(parts ...Part) ([]*directive.Directive, error) {
	var fragments []syntax.Fragment
	for _, line := range Flatten(parts...) {
		fragments = append(fragments, line.text)
	}
	var mistakes report.Report
	tree := syntax.NewBuilder(&mistakes)
	tree.AddLines(fragments)
	body := tree.Finish()
	if _, err := mistakes.Verdict(false); err != nil {
		return nil, err
	}
	return body, nil
}

// Flatten returns parts as lines alone. It is the first half of [Normalize], and
// also takes a block that one parameter opens and another closes.
func Flatten(parts ...Part) []Part { return appendLines(make([]Part, 0, len(parts)), text{}, parts) }

// appendLines appends the lines of parts, each after the keys above it.
func appendLines(lines []Part, keys text, parts []Part) []Part {
	for _, p := range parts {
		switch line := joined(keys, p.text); p.Form {
		case KeyedForm:
			lines = appendLines(lines, line, p.Parts)
		case BlockForm:
			line.Text += " {"
			lines = appendLines(append(lines, Part{text: line}), text{}, p.Parts)
			lines = append(lines, Part{text: text{Text: "}", Pos: line.Pos}})
		default:
			lines = append(lines, Part{text: line})
		}
	}
	return lines
}

// joined returns t with keys before it. It keeps t's position, unless t has none.
func joined(keys, t text) text {
	if keys.Text != "" {
		t.Text, t.Pos, t.Facts = keys.Text+" "+t.Text, t.Pos.Or(keys.Pos), slices.Concat(keys.Facts, t.Facts)
	}
	return t
}
