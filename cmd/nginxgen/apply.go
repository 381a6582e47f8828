package main

import "github.com/nginxgen/nginxgen"

type applyCommand struct {
	deployFlags
	Digest string `placeholder:"DIGEST" help:"Refuse any change but the one for which plan gave this digest."`
}

func (*applyCommand) Help() string {
	return examples("nginxgen apply site.yaml", "nginxgen apply --hiera hiera.yaml --probe http://127.0.0.1/healthz")
}

func (a *applyCommand) Run(c *console) error {
	c.format = a.Format
	in, err := a.input(c)
	if err != nil {
		return err
	}
	d, err := a.deploy(c, in, a.Digest, nginxgen.Apply)
	if err != nil {
		return err
	}
	return a.reportDone(c, d)
}
