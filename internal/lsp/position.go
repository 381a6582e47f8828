package lsp

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"unicode/utf16"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/base/phrasing"
)

// The protocol counts from 0 and in units of UTF-16, and a diagnostic from 1 and in characters.

func offsetOf(text string, p protocol.Position) (offset int) {
	for range p.Line {
		end := strings.IndexByte(text[offset:], '\n')
		if end < 0 {
			return len(text)
		}
		offset += end + 1
	}
	units := uint32(0)
	for i, c := range text[offset:] {
		if units >= p.Character || c == '\n' || c == '\r' {
			return offset + i
		}
		units += uint32(utf16.RuneLen(c))
	}
	return len(text)
}

func positionOf(text string, offset int) protocol.Position {
	start := strings.LastIndexByte(text[:offset], '\n') + 1
	return protocol.Position{Line: uint32(strings.Count(text[:start], "\n")), Character: unitsIn([]rune(text[start:offset]))}
}

func unitsIn(characters []rune) uint32 { return uint32(len(utf16.Encode(characters))) }

// texts gives the lines of files, those of an open one as the editor has them.
type texts struct {
	open  map[string]string
	lines map[string][]string
}

func newTexts(open map[string]string) texts { return texts{open, map[string][]string{}} }

// position returns the start of a line for column 0, and its end for one that is past it.
func (t texts) position(name string, line, column int) protocol.Position {
	if t.lines[name] == nil {
		text, isOpen := t.open[name]
		if !isOpen {
			if file, err := fsutil.Read(fsutil.OS{}, name); err == nil {
				text = file.Text
			}
		}
		t.lines[name] = strings.Split(text, "\n")
	}
	line = min(max(line, 1), len(t.lines[name]))
	characters := []rune(strings.TrimSuffix(t.lines[name][line-1], "\r"))
	if line == 1 && column > 0 && len(characters) > 0 && characters[0] == '\ufeff' {
		column++
	}
	return protocol.Position{Line: uint32(line - 1), Character: unitsIn(characters[:min(max(column-1, 0), len(characters))])}
}

func (t texts) location(r diag.Range) protocol.Location {
	name := cmp.Or(resolved(r.File, t.open), r.File)
	if r.EndLine == 0 {
		r.EndLine, r.EndColumn = r.Line, math.MaxInt32
	}
	return protocol.Location{URI: uri.File(name), Range: protocol.Range{Start: t.position(name, r.Line, r.Column), End: t.position(name, r.EndLine, r.EndColumn)}}
}

func (t texts) diagnostic(d diag.Diagnostic) protocol.Diagnostic {
	const mostHosts = 5
	message := strings.TrimSpace(d.Message + "\n" + d.Hint)
	if len(d.Hosts) > 0 {
		message += fmt.Sprintf("\nOn %s, first %s.", phrasing.Count(len(d.Hosts), "host"), strings.Join(d.Hosts[:min(mostHosts, len(d.Hosts))], ", "))
	}
	shown := protocol.Diagnostic{
		Range: t.location(d.Range).Range, Severity: protocol.DiagnosticSeverityWarning,
		Code: protocol.String(d.Code), Source: protocol.NewOptional("nginxgen"), Message: protocol.String(message),
	}
	if d.Severity == diag.Error {
		shown.Severity = protocol.DiagnosticSeverityError
	}
	for _, note := range d.Notes {
		if note.File != "" {
			shown.RelatedInformation = append(shown.RelatedInformation, protocol.DiagnosticRelatedInformation{Location: t.location(diag.Range{Position: note.Position}), Message: note.Message})
		}
	}
	return shown
}
