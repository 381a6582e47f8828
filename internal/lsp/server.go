// Package lsp speaks the Language Server Protocol for package editor.
package lsp

import (
	"context"
	"errors"
	"io"
	"maps"
	"path/filepath"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/internal/editor"
)

// Options are what a server needs of its program.
type Options struct {
	Version string
	// ProjectOf returns the project that a directory is in, or nil.
	ProjectOf func(dir string) *editor.Project
}

type server struct {
	protocol.UnimplementedServer
	Options
	exit context.CancelFunc

	// documents belongs to the goroutine that reads requests.
	documents map[string]editor.Document
	checker   *checker
}

// Serve answers an editor until that leaves, or ctx ends.
func Serve(ctx context.Context, stream io.ReadWriteCloser, options Options) error {
	ctx, exit := context.WithCancel(ctx)
	defer exit()
	// protocol.NewServer would take messages in any order, and a request must see the edits before it.
	conn := jsonrpc2.NewConn(jsonrpc2.NewStream(stream), jsonrpc2.WithCodec(codec{}))
	s := &server{Options: options, exit: exit, documents: map[string]editor.Document{}}
	s.checker = newChecker(protocol.ClientDispatcher(conn))
	go s.checker.run(ctx)
	conn.Go(ctx, protocol.ServerHandler(s, jsonrpc2.MethodNotFoundHandler))
	select {
	case <-ctx.Done():
		return nil
	case <-conn.Done():
	}
	if err := conn.Err(); !errors.Is(err, io.EOF) && ctx.Err() == nil {
		return err
	}
	return nil
}

// A codec knows the protocol's unions.
type codec struct{}

func (codec) Marshal(v any) ([]byte, error)      { return protocol.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }

func (s *server) Initialize(context.Context, *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	yes := protocol.Boolean(true)
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "nginxgen", Version: protocol.NewOptional(s.Version)},
		Capabilities: protocol.ServerCapabilities{
			TextDocumentSync:   &protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindFull), Save: yes},
			CompletionProvider: &protocol.CompletionOptions{TriggerCharacters: []string{"$", "@"}},
			HoverProvider:      yes, DefinitionProvider: yes, ReferencesProvider: yes, CodeActionProvider: yes, DocumentFormattingProvider: yes,
		},
	}, nil
}

func (*server) Shutdown(context.Context) error { return nil }

func (s *server) Exit(context.Context) error {
	s.exit()
	return nil
}

func (s *server) DidOpen(_ context.Context, p *protocol.DidOpenTextDocumentParams) error {
	if item := p.TextDocument; item.URI.IsFile() {
		name := item.URI.FsPath()
		s.documents[name] = editor.Document{Path: name, Language: editor.LanguageOf(name, string(item.LanguageID), item.Text), Text: item.Text}
		s.check(s.checker.readersOf(name)...)
	}
	return nil
}

func (s *server) DidChange(_ context.Context, p *protocol.DidChangeTextDocumentParams) error {
	d, isOpen := s.documents[p.TextDocument.URI.FsPath()]
	if !isOpen {
		return nil
	}
	for _, change := range p.ContentChanges {
		switch change := change.(type) {
		case *protocol.TextDocumentContentChangeWholeDocument:
			d.Text = change.Text
		case *protocol.TextDocumentContentChangePartial:
			start := offsetOf(d.Text, change.Range.Start)
			d.Text = d.Text[:start] + change.Text + d.Text[max(start, offsetOf(d.Text, change.Range.End)):]
		}
	}
	if d.Language == editor.Other { // a new file shows what it is only as it is typed
		d.Language = editor.LanguageOf(d.Path, "", d.Text)
	}
	s.documents[d.Path] = d
	s.check(s.checker.readersOf(d.Path)...)
	return nil
}

// DidSave checks the others too, since what is saved may be the project's settings, or a file that they include.
func (s *server) DidSave(context.Context, *protocol.DidSaveTextDocumentParams) error {
	s.check(slices.Sorted(maps.Keys(s.documents))...)
	return nil
}

func (s *server) DidClose(_ context.Context, p *protocol.DidCloseTextDocumentParams) error {
	name := p.TextDocument.URI.FsPath()
	delete(s.documents, name)
	s.checker.forget(name)
	s.check(slices.Sorted(maps.Keys(s.documents))...)
	return nil
}

func (s *server) check(names ...string) {
	var views []editor.View
	for _, name := range names {
		views = append(views, s.view(name))
	}
	s.checker.ask(views)
}

// view returns an open document as it is now. Nothing in it changes later.
func (s *server) view(name string) editor.View {
	v := editor.View{Document: s.documents[name], Texts: map[string]string{}, Project: s.ProjectOf(filepath.Dir(name))}
	for _, d := range s.documents {
		v.Texts[d.Path] = d.Text
	}
	return v
}

// at returns the document that a request is about, the offset in it, and a way to what it compiles to.
func (s *server) at(ctx context.Context, p protocol.TextDocumentPositionParams) (editor.View, int, func() []*nginxgen.Result) {
	v := s.view(p.TextDocument.URI.FsPath())
	offset := offsetOf(v.Text, p.Position)
	return v, offset, func() []*nginxgen.Result {
		if results := v.Results(ctx, offset); results != nil {
			return results
		}
		return s.checker.lastResults(v.Path)
	}
}
