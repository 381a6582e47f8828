// Package part holds the closed set of types that a Variant is made of. Package schema has a
// function that makes each.
package part

import (
	"slices"

	"github.com/nginxgen/nginxgen/internal/nginx/quote"
	"github.com/nginxgen/nginxgen/source"
)

// A Part is a [Line], a [Keyed], a [Block] or a [Literal].
type Part interface {
	// appendLines appends the part's lines, each after the keys above it.
	appendLines(lines []source.Text, keys source.Text) []source.Text
}

// A Line is nginx text: one directive, several, or a piece of a block. It needs no semicolon at its end.
type Line source.Text

// A Keyed is one key of a hash. It stands for one directive for each of its values, with the key before it.
type Keyed struct {
	Key    source.Text
	Values []Part
}

// A Block is a head, such as "if ($arg_a)", and what stands between its braces.
type Block struct {
	Head source.Text
	Body []Part
}

// A Literal is one directive whose arguments are exactly the given strings.
type Literal struct {
	Name string
	Args []string
	// Pos and Secret are as in a [source.Text].
	Pos    source.Pos
	Secret bool
}

// Lines returns parts as nginx text alone.
func Lines(parts ...Part) []source.Text {
	return appendAll(make([]source.Text, 0, len(parts)), source.Text{}, parts)
}

func appendAll(lines []source.Text, keys source.Text, parts []Part) []source.Text {
	for _, p := range parts {
		if p != nil {
			lines = p.appendLines(lines, keys)
		}
	}
	return lines
}

func (l Line) appendLines(lines []source.Text, keys source.Text) []source.Text {
	return append(lines, joined(keys, source.Text(l)))
}

func (k Keyed) appendLines(lines []source.Text, keys source.Text) []source.Text {
	return appendAll(lines, joined(keys, k.Key), k.Values)
}

func (b Block) appendLines(lines []source.Text, keys source.Text) []source.Text {
	head := joined(keys, b.Head)
	head.Text += " {"
	lines = appendAll(append(lines, head), source.Text{}, b.Body)
	return append(lines, source.Text{Text: "}", Pos: head.Pos})
}

func (l Literal) appendLines(lines []source.Text, keys source.Text) []source.Text {
	return append(lines, joined(keys, source.Text{Text: string(quote.AppendLine(nil, l.Name, l.Args)), Pos: l.Pos, Secret: l.Secret}))
}

// joined returns t with keys before it. It keeps t's position, unless t has none.
func joined(keys, t source.Text) source.Text {
	if keys.Text != "" {
		t.Text, t.Pos = keys.Text+" "+t.Text, t.Pos.Or(keys.Pos)
		t.Facts, t.Secret = slices.Concat(keys.Facts, t.Facts), t.Secret || keys.Secret
	}
	return t
}
