package main

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/module/decode"
)

type renderCommand struct {
	inputs
	Out  string `xor:"output" placeholder:"DIR" predictor:"file" help:"Write Puppet's tree of files here, and not one nginx.conf to standard output."`
	Only string `xor:"output" placeholder:"KIND[/TITLE]" help:"Print just these blocks."`
	hostFlags
	formatFlag
}

func (*renderCommand) Help() string {
	return examples(
		"nginxgen render site.yaml",
		"nginxgen render site.yaml --only location",
		"nginxgen render --hiera hiera.yaml --facts facts/ --out build/")
}

func (r *renderCommand) Run(c *console) error {
	c.format = r.Format
	if kind, _, _ := strings.Cut(r.Only, "/"); r.Only != "" {
		if kinds := slices.DeleteFunc(decode.KindNames(), func(name string) bool { return name == "nginxgen" }); !slices.Contains(kinds, kind) {
			return usagef("--only takes one of %s, not %q", strings.Join(kinds, ", "), kind)
		}
	}
	in, err := r.input(c)
	if err != nil {
		return err
	}
	in.Only = r.Only
	if err := r.choose(&in); err != nil {
		return err
	}
	if in.IsFleet() {
		return r.renderFleet(c, in)
	}
	result, err := c.compile(in)
	if err != nil {
		return err
	}
	if r.Out != "" {
		changes, err := result.WriteDir(r.Out)
		c.noteCopies(r.Out, changes)
		return err
	}
	text, err := result.Text()
	if err != nil {
		return err
	}
	return c.print(text)
}

func (r *renderCommand) renderFleet(c *console, in nginxgen.Input) error {
	if r.Out == "" {
		return usagef("a fleet needs --out, for one tree a host")
	}
	var mu sync.Mutex
	return c.fleet(in, func(host nginxgen.Host) error {
		dir := filepath.Join(r.Out, host.Name)
		if host.Skipped && !fsutil.IsDir(fsutil.OS{}, dir) { // a tree from an earlier run is still emptied
			return nil
		}
		changes, err := host.Result.WriteDir(dir)
		mu.Lock()
		defer mu.Unlock()
		c.noteCopies(dir, changes)
		return err
	})
}

func (c *console) noteCopies(dir string, changes []nginxgen.Change) {
	for _, change := range changes {
		if change.Kept != "" {
			c.notef("%q was not as nginxgen left it; a copy is at %q.", change.Path, filepath.Join(dir, change.Kept))
		}
	}
}

// examples returns the part of a command's help that shows it in use.
func examples(commands ...string) string {
	return "Examples:\n\n    " + strings.Join(commands, "\n    ")
}
