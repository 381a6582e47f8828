package value

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

// Comments are put beside the values that are written as YAML. Either function may be nil.
type Comments struct {
	// Before returns the lines to put above a key or an item.
	Before func(*Value) []string
	// After returns the text to put beside a scalar, or "".
	After func(*Value) string
}

// YAML returns v as a document, in order and with repeats.
func YAML(v *Value, comments Comments) ([]byte, error) {
	return yaml.Dump(comments.node(v), yaml.WithV4Defaults(), yaml.WithCompactSeqIndent(false), yaml.WithLineWidth(-1))
}

// Node returns v as the YAML library holds it.
func Node(v *Value) *yaml.Node { return Comments{}.node(v) }

func (c Comments) node(v *Value) *yaml.Node {
	n := &yaml.Node{Kind: yaml.ScalarNode, Value: v.String()}
	switch {
	case v.Is(Null):
		n.Value = "~"
	case v.Is(Hash):
		n.Kind = yaml.MappingNode
		for _, e := range v.Entries {
			n.Content = append(n.Content, Comments{Before: c.Before}.headed(e.Key), c.node(e.Value))
		}
	case v.Is(Array):
		n.Kind = yaml.SequenceNode
		for _, item := range v.Items {
			n.Content = append(n.Content, c.headed(item))
		}
		if fitsOneLine(n.Content) {
			n.Style = yaml.FlowStyle
		}
	case v.Is(String) && looksTyped(v.Text):
		n.Style = yaml.SingleQuotedStyle
	case v.Is(String) && utf8.ValidString(v.Text):
		n.Tag = "!!str"
	}
	if c.After != nil && v != nil && len(n.Content) == 0 && c.After(v) != "" {
		n.LineComment = "# " + commentText(c.After(v))
	}
	return n
}

func (c Comments) headed(v *Value) *yaml.Node {
	n := c.node(v)
	if c.Before != nil {
		var lines []string
		for _, line := range c.Before(v) {
			lines = append(lines, "#"+commentText(line))
		}
		n.HeadComment = strings.Join(lines, "\n")
	}
	return n
}

// looksTyped reports whether Hiera, whose YAML is 1.1, would read text without quotes as no string.
func looksTyped(text string) bool {
	kind, _ := plainScalar(text)
	return kind != String || text == "<<" || text == "=" || text[0] == ':' || text[0] == '~' || strings.Trim(text, "0123456789:") == ""
}

// fitsOneLine reports whether items are a few words.
func fitsOneLine(items []*yaml.Node) bool {
	const short = 60
	width := 0
	for _, item := range items {
		if item.Kind != yaml.ScalarNode || strings.ContainsAny(item.Value, " \n") || item.HeadComment+item.LineComment != "" {
			return false
		}
		width += len(item.Value) + len(", ")
	}
	return width <= short
}

func commentText(text string) string {
	return strings.Map(func(r rune) rune {
		if r == utf8.RuneError || !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, text)
}
