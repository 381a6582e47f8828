package main

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/nginxgen/nginxgen/internal/base/phrasing"
	"github.com/nginxgen/nginxgen/internal/manual"
)

//go:embed recipes
var recipes embed.FS

const schemaFile = "nginxgen.schema.json"

const starterHead = `# yaml-language-server: $schema=` + schemaFile + `
# Print the configuration:  nginxgen render %s
# Describe a parameter:     nginxgen explain server.www_root

`

type initCommand struct {
	File   string `arg:"" optional:"" default:"site.yaml" predictor:"file" help:"The file to write (default: site.yaml), or - for standard output."`
	Recipe string `enum:"site,tls-proxy,websockets,php,single-page,rate-limits,admin-area,redirects,tls-upstream" default:"site" placeholder:"NAME" help:"Start from one of: ${enum}."`
}

func (*initCommand) Help() string {
	return examples("nginxgen init", "nginxgen init --recipe tls-proxy", "nginxgen render site.yaml")
}

func (i *initCommand) Run(c *console) error {
	recipe, err := recipes.ReadFile("recipes/" + i.Recipe + ".yaml")
	if err != nil {
		return err
	}
	text := fmt.Sprintf(starterHead, phrasing.Line(i.File)) + string(recipe)
	if i.File == "-" {
		return c.print(text)
	}
	if err := create(i.File, []byte(text)); errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists already, so nothing was written", i.File)
	} else if err != nil {
		return err
	}
	var schema bytes.Buffer
	if err = writeJSON(&schema, manual.JSONSchema()); err == nil {
		err = create(filepath.Join(filepath.Dir(i.File), schemaFile), schema.Bytes())
	}
	switch {
	case err == nil:
		c.notef("Wrote %[1]s, and %[2]s for your editor. Next, run: nginxgen render %[1]s", i.File, schemaFile)
	case errors.Is(err, fs.ErrExist):
		c.notef("Wrote %[1]s. Next, run: nginxgen render %[1]s", i.File)
	default:
		return err
	}
	return nil
}

// create writes a file that must not exist yet.
func create(name string, data []byte) error {
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	return errors.Join(err, f.Close())
}
