package main

import "github.com/nginxgen/nginxgen"

type applyCommand struct{ deployFlags }

func (*applyCommand) Help() string {
	return examples("nginxgen apply site.yaml", "nginxgen apply --hiera hiera.yaml --probe http://127.0.0.1/healthz")
}

func (a *applyCommand) Run(c *console) error {
	c.format = a.Format
	in, err := a.input(c)
	if err != nil {
		return err
	}
	d, err := a.deploy(c, in, nginxgen.Apply)
	if err != nil {
		return err
	}
	return a.reportDone(c, d)
}
