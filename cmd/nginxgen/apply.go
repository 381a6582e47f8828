package main

import "github.com/nginxgen/nginxgen"

type applyCommand struct {
	deployFlags
	Digest *string `placeholder:"DIGEST" help:"Refuse any change but the one for which plan gave this digest."`
}

func (*applyCommand) Help() string {
	return examples("nginxgen apply site.yaml", "nginxgen apply --hiera hiera.yaml --probe http://127.0.0.1/healthz")
}

func (a *applyCommand) Run(c *console) error {
	c.format = a.Format
	var digest string
	if a.Digest != nil {
		// An unset variable in a script must not let any change through.
		digest = *a.Digest
		if digest == "" {
			return usagef("--digest is empty: give it the digest that plan printed")
		}
	}
	in, err := a.input(c)
	if err != nil {
		return err
	}
	d, err := a.deploy(c, in, digest, nginxgen.Apply)
	if err != nil {
		return err
	}
	return a.reportDone(c, d)
}
