package value

import (
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/loaderlimits"

	"github.com/nginxgen/nginxgen/internal/base/limit"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/source"
)

// Parse reads a YAML or JSON file. An empty file is Null. It returns nil, having
// reported why, if the file cannot be read.
func Parse(file *source.File, r *report.Report) *Value {
	before := r.Errors()
	reader := newYAMLReader(file, r)
	root := &Value{Pos: file.At(1, 1)}
	for _, document := range reader.documents() {
		switch v := reader.node(document, 0); {
		case v.Is(Null):
		case root.Is(Null):
			root = v
		default:
			r.Errorf(report.Syntax, v.Pos, "a second YAML document starts here, which Hiera would not read").
				Hint("Remove the --- line above it, or move the document to a file of its own.")
		}
	}
	if r.Errors() > before {
		return nil
	}
	return root
}

// FromNode returns what a node of the YAML library holds, or nil if it has reported why not.
func FromNode(n *yaml.Node, file *source.File, r *report.Report) *Value {
	before := r.Errors()
	if v := newYAMLReader(file, r).node(n, 0); r.Errors() == before {
		return v
	}
	return nil
}

type yamlReader struct {
	file    *source.File
	report  *report.Report
	anchors map[*yaml.Node]*Value
	// slab hands out values from larger allocations.
	slab []Value
	// aliased is the weight that aliases have added.
	aliased int
}

func newYAMLReader(file *source.File, r *report.Report) *yamlReader {
	return &yamlReader{file: file, report: r, anchors: map[*yaml.Node]*Value{}}
}

func (y *yamlReader) posOf(n *yaml.Node) source.Pos { return y.file.At(n.Line, n.Column) }

var errTooDeep = errors.New("too deep")

func (y *yamlReader) documents() []*yaml.Node {
	limits := loaderlimits.New(loaderlimits.DepthFunc(func(depth int, _ *yaml.DepthContext) error {
		if depth > limit.Nesting {
			return errTooDeep
		}
		return nil
	}))
	loader, err := yaml.NewLoader(strings.NewReader(joinSurrogates(y.file.Text)), yaml.WithPlugin(limits))
	var documents []*yaml.Node
	for err == nil {
		var document yaml.Node
		if err = loader.Load(&document); err == nil {
			documents = append(documents, document.Content...)
		}
	}
	if err != io.EOF {
		y.syntaxError(err)
		return nil
	}
	return documents
}

func (y *yamlReader) node(n *yaml.Node, depth int) *Value {
	if n.Kind == yaml.AliasNode {
		return y.alias(n, depth)
	}
	if len(y.slab) == 0 {
		y.slab = make([]Value, min(8+len(y.file.Text)/64, 256))
	}
	v := &y.slab[0]
	y.slab = y.slab[1:]
	v.Pos = y.posOf(n)

	if n.Anchor != "" {
		y.anchors[n] = nil
	}
	switch n.Kind {
	case yaml.ScalarNode:
		if width, known := widthOf(n); known {
			v.Pos = v.Pos.Wide(width)
		}
		y.scalar(v, n)
	case yaml.SequenceNode:
		v.Kind, v.Items = Array, make([]*Value, len(n.Content))
		for i, item := range n.Content {
			v.Items[i] = y.node(item, depth+1)
		}
	case yaml.MappingNode:
		v.Kind, v.Entries = Hash, y.entries(n, depth+1)
	}
	if n.Anchor != "" {
		y.anchors[n] = v
	}
	if n.Kind != yaml.ScalarNode {
		v.Pos = v.Pos.To(y.endOf(n))
	}
	return v.measured()
}

// widthOf returns how many characters a scalar takes, since the library marks only its start.
func widthOf(n *yaml.Node) (width int, known bool) {
	width = utf8.RuneCountInString(n.Value)
	switch n.Style {
	case 0:
	case yaml.SingleQuotedStyle:
		width += len("''") + strings.Count(n.Value, "'")
	case yaml.DoubleQuotedStyle:
		width = utf8.RuneCountInString(strconv.Quote(n.Value))
	default:
		return 0, false
	}
	return width, n.Anchor == ""
}

// endOf returns a position that ends where a node does.
func (y *yamlReader) endOf(n *yaml.Node) source.Pos {
	brackets := 0
	for ; len(n.Content) > 0; n = n.Content[len(n.Content)-1] {
		if n.Style&yaml.FlowStyle != 0 {
			brackets++
		}
	}
	width, known := widthOf(n)
	if n.Kind == yaml.MappingNode || n.Kind == yaml.SequenceNode {
		width, known = len("{}"), true
	}
	if !known {
		return source.Pos{}
	}
	return y.posOf(n).Wide(width + brackets)
}

func (y *yamlReader) alias(n *yaml.Node, depth int) *Value {
	pos := y.posOf(n)
	target, begun := y.anchors[n.Alias]
	if !begun { // its anchor is outside the node that is being read
		target = y.node(n.Alias, depth)
	}
	switch {
	case y.aliased > limit.Expansion:
	case target == nil:
		y.report.Errorf(report.Cycle, pos, "the alias %q is inside the value that it stands for", n.Value)
	case depth+target.Height() > limit.Nesting:
		y.tooDeep(pos)
	default:
		y.aliased += target.Weight()
		if y.aliased <= limit.Expansion {
			return target
		}
		y.report.Errorf(report.Limit, pos, "aliases expand past the limit of %d MiB", limit.Expansion>>20)
	}
	return &Value{Kind: Hash, Pos: pos}
}

func (y *yamlReader) tooDeep(pos source.Pos) {
	y.report.Errorf(report.Limit, pos, "data nests deeper than the limit of %d levels", limit.Nesting)
}

func (y *yamlReader) entries(n *yaml.Node, depth int) []Entry {
	entries := make([]Entry, 0, len(n.Content)/2)
	var merged []Entry
	mergeAt := 0
	for pair := range slices.Chunk(n.Content, 2) {
		key, v := y.node(pair[0], depth), y.node(pair[1], depth)
		switch {
		case key.Is(Array) || key.Is(Hash):
			y.report.Errorf(report.Syntax, key.Pos, "a key must be a string, and this is %s", key.Describe()).
				Hint("Put text that starts with { or [ in quotes.")
		case key.Text == "<<" && pair[0].Style == 0:
			mergeAt = len(entries)
			merged = Overlay(merged, y.mergeSources(v))
		default:
			entries = append(entries, Entry{key, v})
		}
	}
	if merged == nil {
		return entries
	}
	y.warnOfKeysBeforeMerge(entries[:mergeAt], merged)
	return Overlay(Overlay(entries[:mergeAt], merged), entries[mergeAt:])
}

// mergeSources returns what << brings in. Of several hashes, the first wins.
func (y *yamlReader) mergeSources(v *Value) []Entry {
	merged := []Entry{}
	for _, hash := range slices.Backward(v.List()) {
		if !hash.Is(Hash) {
			y.report.Errorf(report.Syntax, hash.Pos, "<< takes a hash or an array of hashes, not %s", hash.Describe())
		}
		merged = Overlay(merged, hash.Entries)
	}
	return merged
}

// Ruby lets << replace the keys written above it, against the YAML standard.
// Hosts get what Ruby reads, so that is kept.
func (y *yamlReader) warnOfKeysBeforeMerge(before, merged []Entry) {
	if len(before) == 0 {
		return
	}
	groups := GroupByKey(merged)
	for _, e := range before {
		if group := groups[e.Key.Text]; group != nil && !Equal(group[0].Value, e.Value) {
			y.report.Warnf(report.HiddenKey, e.Key.Pos, "the << below replaces %q, as it does in Puppet", e.Key.Text).
				Also(group[0].Key.Pos, "this value is used").
				Hint("Move << above the keys that should win.")
		}
	}
}

func (y *yamlReader) scalar(v *Value, n *yaml.Node) {
	v.Kind, v.Text, v.Lines = String, n.Value, n.Style&yaml.LiteralStyle != 0
	switch {
	case n.Style == 0:
		v.Kind, v.Text = plainScalar(n.Value)
	case n.Style&yaml.TaggedStyle == 0, n.Tag == "!!str", n.Tag == "!", strings.HasPrefix(n.Tag, "!ruby/sym"):
	case slices.Contains([]string{"!!int", "!!float", "!!bool", "!!null"}, n.Tag):
		v.Kind, v.Text = plainScalar(n.Value)
	default:
		*v = *NewUnknown(Problem{
			Code: report.Syntax, Pos: v.Pos,
			Message: report.Textf("the YAML tag %q is not supported", n.Tag), Hint: "Put text that starts with ! in quotes.",
		})
	}
}

// plainScalar types an unquoted scalar as YAML 1.1 does, and keeps its spelling
// wherever nginx could read that.
func plainScalar(text string) (Kind, string) {
	if text == "" || text == "~" || strings.EqualFold(text, "null") {
		return Null, ""
	}
	if _, ok := ParseBool(text); ok {
		return Bool, text
	}
	digits := strings.TrimLeft(text, "+-")
	if digits == "" || digits[0] < '0' || digits[0] > '9' || strings.Count(digits, ".") > 1 || strings.Trim(digits, "0123456789abcdefABCDEFx_.+-") != "" {
		return String, text
	}
	if n, err := strconv.ParseInt(text, 0, 64); err == nil {
		if strings.ContainsAny(text, "xb_") {
			return Int, strconv.FormatInt(n, 10)
		}
		return Int, text
	}
	if strings.Count(text, ".") == 1 {
		if _, err := strconv.ParseFloat(text, 64); err == nil {
			return Float, text
		}
	}
	return String, text
}

// Plain returns the scalar that text would be in YAML, without quotes.
func Plain(text string) *Value {
	kind, spelled := plainScalar(text)
	if kind == Null {
		return &Value{Kind: String, Text: text}
	}
	return &Value{Kind: kind, Text: spelled}
}
