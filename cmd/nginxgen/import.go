package main

import (
	"fmt"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/internal/base/phrasing"
)

type importCommand struct {
	File string `arg:"" predictor:"file" help:"An nginx.conf, a site file, the output of nginx -T, or - for standard input."`
	rootFlag
	Strict bool `help:"Make warnings errors."`
	allowFlag
	formatFlag
}

func (*importCommand) Help() string {
	return examples("nginxgen import /etc/nginx/nginx.conf > site.yaml", "nginx -T | nginxgen import - > site.yaml")
}

func (i *importCommand) Run(c *console) error {
	c.format = i.Format
	source, err := c.source(i.File)
	if err != nil {
		return err
	}
	imported, err := nginxgen.Import(nginxgen.Conf{Source: source, Root: i.Root, Strict: i.Strict, Allow: i.Allow})
	if err != nil {
		return err
	}
	c.warn(imported.Warnings)
	c.summary = "The YAML compiles to the same configuration."
	if imported.Directives > 0 {
		c.summary += fmt.Sprintf(" Of %s in its servers, %d%% became typed parameters.",
			phrasing.Count(imported.Directives, "directive"), 100*imported.Typed/imported.Directives)
	}
	if i.File != "-" {
		c.summary += "\nBefore an apply, run plan to see which of the old files are in the way."
	}
	return c.print(string(imported.YAML))
}
