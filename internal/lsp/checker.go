package lsp

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/editor"
)

// A checker checks documents in the background, one at a time, and publishes what it finds.
type checker struct {
	client protocol.Client
	check  func(editor.View, context.Context) editor.Check
	wake   chan struct{}

	mu sync.Mutex
	// waiting holds the documents that are still to be checked, and cancel ends the run that is under way.
	waiting map[string]editor.View
	cancel  context.CancelFunc
	// checked holds the last check of each open document. texts is what the open files held in the latest run.
	checked map[string]editor.Check
	texts   map[string]string
	// shown holds the diagnostics that the editor has, by file, and shownTexts the texts that they are about.
	shown      map[string]diag.List
	shownTexts map[string]string
}

func newChecker(client protocol.Client) *checker {
	return &checker{
		client: client, check: editor.View.Check, wake: make(chan struct{}, 1),
		waiting: map[string]editor.View{}, cancel: func() {}, checked: map[string]editor.Check{},
	}
}

// readersOf returns the documents that an edit to one bears on: itself, and any whose check has read it.
func (c *checker) readersOf(name string) []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	names := []string{name}
	for other, found := range c.checked {
		if other != name && found.Read[name] {
			names = append(names, other)
		}
	}
	return names
}

// ask has documents checked. Any run that is under way has read an older text, so it starts again.
func (c *checker) ask(views []editor.View) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.cancel()
	for _, v := range views {
		c.waiting[v.Path] = v
	}
	for name, v := range c.waiting {
		if len(views) > 0 {
			v.Texts = views[0].Texts
		}
		c.waiting[name] = v
	}
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

func (c *checker) forget(name string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.cancel()
	delete(c.waiting, name)
	delete(c.checked, name)
}

func (c *checker) run(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-c.wake:
		}
		for c.checkNext(ctx) {
		}
		for _, p := range c.news() {
			_ = c.client.PublishDiagnostics(ctx, p) // an editor that has gone ends the server
		}
	}
}

// checkNext reports whether there was a document to check.
func (c *checker) checkNext(ctx context.Context) bool {
	c.mu.Lock()
	names := slices.Sorted(maps.Keys(c.waiting))
	if len(names) == 0 || ctx.Err() != nil {
		c.mu.Unlock()
		return false
	}
	v := c.waiting[names[0]]
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	c.cancel = cancel
	c.mu.Unlock()

	found := c.check(v, ctx)

	c.mu.Lock()
	defer c.mu.Unlock()
	if ctx.Err() != nil {
		return true
	}
	for i, d := range found.Diagnostics {
		found.Diagnostics[i].File = cmp.Or(resolved(d.File, v.Texts), v.Path)
	}
	if found.Results == nil {
		found.Results = c.checked[v.Path].Results
	}
	c.checked[v.Path], c.texts = found, v.Texts
	delete(c.waiting, v.Path)
	for name, other := range c.waiting { // a project's run serves all the documents that it has read
		if other.Project != nil && other.Project.File == found.ProjectFile && found.Read[name] {
			c.checked[name] = found
			delete(c.waiting, name)
		}
	}
	return true
}

// resolved returns the path by which a file is open, or else its own. It is "" for what is no file.
func resolved(name string, open map[string]string) string {
	if _, isOpen := open[name]; isOpen {
		return name
	}
	target, _ := filepath.EvalSymlinks(name)
	if _, isOpen := open[target]; isOpen {
		return target
	} else if info, err := os.Stat(name); err != nil || info.IsDir() {
		return ""
	}
	return name
}

// news returns what the editor has yet to be told. An open file is told even that it has no mistake.
func (c *checker) news() (list []*protocol.PublishDiagnosticsParams) {
	c.mu.Lock()
	defer c.mu.Unlock()
	type mistake struct {
		diag.Range
		message string
	}
	now, seen := map[string]diag.List{}, map[mistake]bool{}
	for name := range c.shown {
		if len(c.shown[name]) > 0 {
			now[name] = nil
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.checked)) {
		now[name] = slices.Clip(now[name])
		for _, d := range c.checked[name].Diagnostics {
			if key := (mistake{d.Range, d.Message}); !seen[key] { // several documents may share a project or an include
				seen[key] = true
				now[d.File] = append(now[d.File], d)
			}
		}
	}
	c.shown, c.shownTexts = now, c.texts
	texts := newTexts(c.texts)
	for _, name := range slices.Sorted(maps.Keys(now)) {
		p := &protocol.PublishDiagnosticsParams{URI: uri.File(name), Diagnostics: []protocol.Diagnostic{}}
		for _, d := range now[name] {
			p.Diagnostics = append(p.Diagnostics, texts.diagnostic(d))
		}
		list = append(list, p)
	}
	return list
}

// diagnosticsOf returns those that are shown for a document, unless its text has changed since.
func (c *checker) diagnosticsOf(d editor.Document) diag.List {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.shownTexts[d.Path] != d.Text {
		return nil
	}
	return c.shown[d.Path]
}

// lastResults returns what a document compiled to when it last had no error.
func (c *checker) lastResults(name string) []*nginxgen.Result {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.checked[name].Results
}
