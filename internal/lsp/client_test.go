package lsp

import (
	"context"
	"fmt"
	"net"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/nginxgen/nginxgen/internal/editor"
)

// A client plays the editor, in a directory of its own.
type client struct {
	protocol.UnimplementedClient
	t      testing.TB
	dir    string
	server protocol.Server

	mu      sync.Mutex
	changed *sync.Cond
	shown   map[uri.URI][]protocol.Diagnostic
	markers int
}

func connect(t testing.TB) *client {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	c := &client{t: t, dir: dir, shown: map[uri.URI][]protocol.Diagnostic{}}
	c.changed = sync.NewCond(&c.mu)
	ours, theirs := net.Pipe()
	ended := make(chan error)
	go func() {
		ended <- Serve(context.Background(), theirs, Options{ProjectOf: func(string) *editor.Project { return nil }})
	}()
	conn := jsonrpc2.NewConn(jsonrpc2.NewStream(ours), jsonrpc2.WithCodec(codec{}))
	conn.Go(context.Background(), protocol.ClientHandler(c, jsonrpc2.MethodNotFoundHandler))
	c.server = protocol.ServerDispatcher(conn)
	t.Cleanup(func() {
		assert.NoError(t, c.server.Exit(context.Background()))
		assert.NoError(t, <-ended)
		ours.Close()
	})
	_, err = c.server.Initialize(t.Context(), &protocol.InitializeParams{})
	require.NoError(t, err)
	return c
}

func (c *client) PublishDiagnostics(_ context.Context, p *protocol.PublishDiagnosticsParams) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.shown[p.URI] = p.Diagnostics
	c.changed.Broadcast()
	return nil
}

func (c *client) open(name, text string) protocol.TextDocumentIdentifier {
	id := protocol.TextDocumentIdentifier{URI: uri.File(filepath.Join(c.dir, name))}
	require.NoError(c.t, c.server.DidOpen(c.t.Context(), &protocol.DidOpenTextDocumentParams{TextDocument: protocol.TextDocumentItem{URI: id.URI, Text: text}}))
	return id
}

func (c *client) insert(id protocol.TextDocumentIdentifier, at protocol.Position, text string) {
	require.NoError(c.t, c.server.DidChange(c.t.Context(), &protocol.DidChangeTextDocumentParams{
		TextDocument:   protocol.VersionedTextDocumentIdentifier{TextDocumentIdentifier: id},
		ContentChanges: []protocol.TextDocumentContentChangeEvent{&protocol.TextDocumentContentChangePartial{Range: protocol.Range{Start: at, End: at}, Text: text}},
	}))
}

// diagnostics returns those of a document once every edit so far has been checked. That is so when the
// server has told of a new file whose name comes last.
func (c *client) diagnostics(id protocol.TextDocumentIdentifier) []protocol.Diagnostic {
	c.markers++
	marker := c.open(fmt.Sprint("zz", c.markers), "")
	c.mu.Lock()
	defer c.mu.Unlock()
	for c.shown[marker.URI] == nil {
		c.changed.Wait()
	}
	return c.shown[id.URI]
}
