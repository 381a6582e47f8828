package main

import "github.com/nginxgen/nginxgen"

type rollbackCommand struct{ deployFlags }

func (*rollbackCommand) Help() string {
	return "Inputs are needed only if they set conf_dir.\n\n" + examples("nginxgen rollback", "nginxgen rollback --conf-dir /srv/nginx --probe http://127.0.0.1/healthz")
}

func (r *rollbackCommand) Run(c *console) error {
	c.format = r.Format
	in, err := r.optionalInput(c)
	if err != nil {
		return err
	}
	d, err := r.deploy(c, in, "", nginxgen.Rollback)
	if err != nil {
		return err
	}
	return r.reportDone(c, d)
}
