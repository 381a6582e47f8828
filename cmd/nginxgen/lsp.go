package main

import (
	"context"
	"io"

	"github.com/nginxgen/nginxgen/internal/editor"
	"github.com/nginxgen/nginxgen/internal/lsp"
)

type lspCommand struct {
	Stdio bool `hidden:"" help:"Changes nothing. Some editors add it."`
}

func (*lspCommand) Help() string { return "An editor starts this.\n\n" + examples("nginxgen lsp") }

func (*lspCommand) Run(c *console) error {
	stream := struct {
		io.ReadCloser
		io.Writer
	}{io.NopCloser(c.stdin), c.stdout}
	return lsp.Serve(context.Background(), stream, lsp.Options{Version: version(), ProjectOf: projectOf})
}

// projectOf returns the project that a directory is in, or nil.
func projectOf(dir string) *editor.Project {
	name := findProject(dir)
	if name == "" {
		return nil
	}
	p := &editor.Project{File: name}
	settings, err := readProject(name)
	if err != nil {
		p.Err = err
		return p
	}
	flags, _ := flagsOf(settings) // readProject has tried each
	p.Side, p.Err = flags.side(&console{}, flags.inputs, flags.hostFlags)
	return p
}
