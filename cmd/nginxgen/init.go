package main

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
)

//go:embed starter.yaml
var starter string

type initCommand struct {
	File string `arg:"" optional:"" default:"site.yaml" predictor:"file" help:"The file to write (default: site.yaml), or - for standard output."`
}

func (*initCommand) Help() string { return examples("nginxgen init", "nginxgen render site.yaml") }

func (i *initCommand) Run(c *console) error {
	if i.File == "-" {
		return c.print(starter)
	}
	f, err := os.OpenFile(i.File, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists already, so nothing was written", i.File)
	}
	if err != nil {
		return err
	}
	_, err = f.WriteString(strings.Replace(starter, "FILE", oneLine(i.File), 1))
	if err = errors.Join(err, f.Close()); err == nil {
		c.notef("Wrote %[1]s. Next, run: nginxgen render %[1]s", i.File)
	}
	return err
}
