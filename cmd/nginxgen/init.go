package main

import (
	"bytes"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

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
	Recipe string `enum:"site,tls-proxy,websockets,php,single-page,rate-limits,admin-area,redirects,tls-upstream,several-sites" default:"site" placeholder:"NAME" help:"Start from one of: ${enum}."`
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
	if err := writeJSON(&schema, manual.JSONSchema()); err != nil {
		return err
	}
	inputs, _ := json.Marshal([]string{filepath.Base(i.File)}) // any string can be written
	written := []string{i.File}
	for _, beside := range [][2]string{{projectFile, "inputs: " + string(inputs) + "\n"}, {schemaFile, schema.String()}} {
		if err := create(filepath.Join(filepath.Dir(i.File), beside[0]), []byte(beside[1])); err == nil {
			written = append(written, beside[0])
		} else if !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	c.notef("Wrote %s. Next, run: nginxgen render %s", strings.Join(written, ", "), i.File)
	if !slices.Contains(written, projectFile) {
		c.notef("To make it part of the project, see that the inputs in %s take it in.", projectFile)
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
