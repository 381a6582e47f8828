package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/nginxgen/nginxgen/templates"
)

type templatesCommand struct {
	Dir string `arg:"" predictor:"file" help:"The directory to write them to."`
}

func (*templatesCommand) Help() string {
	return examples("nginxgen templates layout/", "nginxgen render site.yaml --templates layout/")
}

func (t *templatesCommand) Run(c *console) error {
	entries, err := fs.ReadDir(templates.FS(), ".")
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name := filepath.Join(t.Dir, entry.Name())
		if _, err := os.Lstat(name); !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%s is in the way, so nothing was written", name)
		}
	}
	if err := os.CopyFS(t.Dir, templates.FS()); err != nil {
		return err
	}
	c.notef("Wrote %d templates to %s. Keep those that you change.", len(entries), t.Dir)
	return nil
}
