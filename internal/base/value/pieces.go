package value

import (
	"strings"
	"sync/atomic"

	"go.yaml.in/yaml/v4"

	"github.com/nginxgen/nginxgen/internal/base/limit"
	"github.com/nginxgen/nginxgen/internal/base/parallel"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/source"
)

// The YAML library uses one core, and holds a large node for every scalar until it is done. So
// a large file is cut between the entries of its outer hashes, and the library reads the pieces
// side by side. A cut is only a guess from indentation. If it falls within quotes or brackets, or
// between an anchor and its alias, a piece does not parse, and the file is read whole instead.

// A piece is some entries of the top hash or, if it is indented, of that hash's last value so far.
type piece struct {
	text string
	// above counts the lines before it.
	above, indent int
}

// cut returns text in pieces of about a size, or nil if it has a line whose role is in doubt.
func cut(text string, size int) (pieces []piece) {
	for _, unusual := range []string{"\r", "\u0085", "\u2028", "\u2029", "\ufeff"} { // YAML counts lines by these too, or skips them
		if strings.Contains(text, unusual) {
			return nil
		}
	}
	var open piece
	start, offset, number, hasKey := 0, 0, 0, false
	inner := 0 // the indentation below the latest top key, once it is known
	for line := range strings.Lines(text) {
		content := strings.TrimLeft(line, " ")
		indent := len(line) - len(content)
		switch {
		case content == "", content[0] == '\n', content[0] == '#', inner > 0 && indent > inner && content[0] != '?':
		case !hasKey && strings.TrimSpace(line) == "---":
		case strings.IndexByte("\t<?:&!*%{[|>", content[0]) >= 0, strings.HasPrefix(line, "---"), strings.HasPrefix(line, "..."):
			return nil
		default:
			isFurtherKey := hasKey && content[0] != '-' && (indent == 0 || indent == inner)
			if isFurtherKey && (offset-start >= size || indent < open.indent) {
				open.text = text[start:offset]
				pieces, open, start = append(pieces, open), piece{above: number, indent: indent}, offset
			}
			if hasKey = true; indent == 0 || inner == 0 {
				inner = indent
			}
		}
		offset, number = offset+len(line), number+1
	}
	open.text = text[start:]
	return append(pieces, open)
}

// parseInPieces returns what Parse would, or nil if the file must be read whole. That is also
// so if there is anything to report, so that diagnostics do not depend on the cuts.
func parseInPieces(file *source.File, size int) *Value {
	pieces := cut(file.Text, size)
	if len(pieces) < 2 {
		return nil
	}
	var failed atomic.Bool
	aliases := limit.NewBudget(limit.Expansion)
	hashes := parallel.Spans(len(pieces), 1, func(i, _ int) (hash *Value) {
		if !failed.Load() {
			hash = pieces[i].parse(file, aliases, i+1 < len(pieces) && pieces[i+1].indent > pieces[i].indent)
		}
		failed.CompareAndSwap(false, hash == nil)
		return hash
	})
	if failed.Load() {
		return nil
	}
	root := &Value{Kind: Hash, Pos: hashes[0].Pos}
	for i, hash := range hashes {
		into := root
		if pieces[i].indent > 0 {
			if into = root.Entries[len(root.Entries)-1].Value; int(into.Entries[0].Key.Pos.Col) != pieces[i].indent+1 {
				return nil
			}
		}
		into.Entries = append(into.Entries, hash.Entries...)
	}
	for _, e := range root.Entries {
		e.Value.measured()
	}
	if root.measured().Height() >= limit.Nesting-1 {
		return nil
	}
	return root
}

// parse returns the piece's hash, or nil. If the next piece goes on with its last value, that must be a hash too.
func (p piece) parse(file *source.File, aliases *limit.Budget, isContinued bool) *Value {
	reader := newYAMLReader(file, &report.Report{})
	reader.text, reader.above = p.text, p.above
	documents := reader.documents()
	isOpenHash := func(n *yaml.Node) bool { return n.Kind == yaml.MappingNode && n.Style == 0 && n.Anchor == "" }
	if len(documents) != 1 || !isOpenHash(documents[0]) || documents[0].Column != p.indent+1 ||
		isContinued && !isOpenHash(documents[0].Content[len(documents[0].Content)-1]) {
		return nil
	}
	if hash := reader.node(documents[0], 0); aliases.Spend(reader.aliased) && reader.report.List() == nil {
		return hash
	}
	return nil
}
