package main

import (
	"slices"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/reports"
)

type planCommand struct {
	deployFlags
	DetailedExitcode bool `help:"Exit with 2 if more than comments and spacing would change."`
}

func (*planCommand) Help() string {
	return examples("nginxgen plan site.yaml", "nginxgen plan --hiera hiera.yaml --detailed-exitcode --format json")
}

func (p *planCommand) Run(c *console) error {
	c.format = p.Format
	in, err := p.input(c)
	if err != nil {
		return err
	}
	d, err := p.deploy(c, in, "", nginxgen.Plan)
	if err != nil {
		return err
	}
	if p.Format == "json" {
		err = writeJSON(c.stdout, d)
	} else {
		err = c.print(reports.Plan(d, colored(c.stdout)))
	}
	matters := d.Reload == nginxgen.ReloadNeeded || slices.ContainsFunc(d.Changes, func(c nginxgen.Change) bool { return !c.IsCosmetic() })
	if err == nil && p.DetailedExitcode && matters {
		return statusChanges
	}
	return err
}
