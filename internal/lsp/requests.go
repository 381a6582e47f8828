package lsp

import (
	"cmp"
	"context"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/base/phrasing"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/editor"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
)

func (s *server) Completion(ctx context.Context, p *protocol.CompletionParams) (protocol.CompletionResult, error) {
	v, offset, results := s.at(ctx, p.TextDocumentPositionParams)
	choices, replaces := v.Complete(offset, results)
	lineStart := strings.LastIndexByte(v.Text[:offset], '\n') + 1
	typed := protocol.Range{Start: positionOf(v.Text, max(offset-replaces, lineStart)), End: positionOf(v.Text, offset)}
	kinds := map[editor.WordKind]protocol.CompletionItemKind{
		editor.Parameter: protocol.CompletionItemKindProperty, editor.Directive: protocol.CompletionItemKindKeyword,
		editor.Value: protocol.CompletionItemKindValue, editor.Variable: protocol.CompletionItemKindVariable,
	}
	items := protocol.CompletionItemSlice{}
	for _, choice := range choices {
		items = append(items, protocol.CompletionItem{
			Label: choice.Word, Kind: cmp.Or(kinds[choice.Kind], protocol.CompletionItemKindReference),
			Detail: protocol.NewOptional(choice.Meaning), TextEdit: &protocol.TextEdit{Range: typed, NewText: choice.Word},
		})
	}
	return items, nil
}

func (s *server) Hover(ctx context.Context, p *protocol.HoverParams) (*protocol.Hover, error) {
	v, offset, results := s.at(ctx, p.TextDocumentPositionParams)
	text, isConf := v.Hover(offset, results)
	if text == "" {
		return nil, nil
	}
	language := "text"
	if isConf {
		language = "nginx"
	}
	block := phrasing.Fenced(language, strings.TrimSpace(text)+"\n")
	return &protocol.Hover{Contents: &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: strings.TrimSpace(block)}}, nil
}

func (s *server) Definition(ctx context.Context, p *protocol.DefinitionParams) (protocol.DefinitionResult, error) {
	v, offset, results := s.at(ctx, p.TextDocumentPositionParams)
	definitions, _ := v.Mentions(offset, results())
	return protocol.LocationSlice(locations(v, definitions)), nil
}

func (s *server) References(ctx context.Context, p *protocol.ReferenceParams) ([]protocol.Location, error) {
	v, offset, results := s.at(ctx, p.TextDocumentPositionParams)
	definitions, uses := v.Mentions(offset, results())
	if p.Context.IncludeDeclaration {
		uses = append(definitions, uses...)
	}
	return locations(v, uses), nil
}

func locations(v editor.View, ranges []diag.Range) []protocol.Location {
	list, texts := []protocol.Location{}, newTexts(v.Texts)
	for _, r := range ranges {
		list = append(list, texts.location(r))
	}
	return list
}

func (s *server) CodeAction(_ context.Context, p *protocol.CodeActionParams) ([]protocol.CommandOrCodeAction, error) {
	v := s.view(p.TextDocument.URI.FsPath())
	actions, texts := []protocol.CommandOrCodeAction{}, newTexts(v.Texts)
	for _, d := range s.checker.diagnosticsOf(v.Document) {
		shown := texts.diagnostic(d)
		if d.Fix == nil || shown.Range.End.Line < p.Range.Start.Line || shown.Range.Start.Line > p.Range.End.Line {
			continue
		}
		at := texts.location(d.Fix.Range)
		actions = append(actions, &protocol.CodeAction{
			Title: "Write " + strings.TrimSpace(d.Fix.Text), Kind: new(protocol.CodeActionKindQuickFix), Diagnostics: []protocol.Diagnostic{shown},
			Edit: &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{at.URI: {{Range: at.Range, NewText: d.Fix.Text}}}},
		})
	}
	return actions, nil
}

// Formatting changes nothing in a file that does not parse, whose diagnostics say why.
func (s *server) Formatting(_ context.Context, p *protocol.DocumentFormattingParams) ([]protocol.TextEdit, error) {
	d := s.documents[p.TextDocument.URI.FsPath()]
	file, err := fsutil.NewFile(d.Path, []byte(d.Text))
	if err != nil || d.Language != editor.Nginx {
		return nil, err
	}
	if text, ok := syntax.Format(file, &report.Report{}); ok && text != d.Text {
		return []protocol.TextEdit{{Range: protocol.Range{End: positionOf(d.Text, len(d.Text))}, NewText: text}}, nil
	}
	return nil, nil
}
