package main

import (
	"errors"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/diag"
)

type checkCommand struct {
	inputs
	confFlags
	Format string `enum:"text,json,sarif" default:"text" help:"Write text to standard error, or json or sarif to standard output."`
}

// confFlags let a command work on an existing configuration, in place of inputs.
type confFlags struct {
	Conf string `placeholder:"FILE" predictor:"file" help:"Use this nginx.conf, site file, directory or output of nginx -T, in place of inputs."`
	rootFlag
}

type rootFlag struct {
	Root string `placeholder:"DIR" predictor:"file" help:"Read included files that are not nginxgen's own from this copy of the host."`
}

func (f *confFlags) conf(c *console, in *inputs) (nginxgen.Conf, error) {
	if in.given() {
		return nginxgen.Conf{}, usagef("--conf takes the place of inputs, --repo, --hiera and --class")
	}
	source, err := c.source(f.Conf)
	return nginxgen.Conf{Source: source, Root: f.Root, NginxVersion: in.Fact["nginx_version"], Strict: in.Strict, Allow: in.Allow}, err
}

func (*checkCommand) Help() string {
	return examples(
		"nginxgen check site.yaml",
		"nginxgen check --conf /etc/nginx/nginx.conf --fact nginx_version=1.26.2",
		"nginxgen check --hiera hiera.yaml --facts facts/ --format sarif > nginxgen.sarif")
}

func (k *checkCommand) Run(c *console) error {
	c.format = "text"
	err := k.check(c)
	list, diagnosed := errors.AsType[diag.List](err)
	if k.Format == "text" || err != nil && !diagnosed {
		return err
	}
	// Here the diagnostics are the output.
	list, c.diagnostics, c.summary = append(append(diag.List{}, c.diagnostics...), list...), nil, ""
	var data any = list
	if k.Format == "sarif" {
		data = sarifOf(list)
	}
	if err := writeJSON(c.stdout, data); err != nil || !diagnosed {
		return err
	}
	return statusFailed
}

func (k *checkCommand) check(c *console) error {
	if k.Conf != "" {
		conf, err := k.conf(c, &k.inputs)
		if err != nil {
			return err
		}
		warnings, err := nginxgen.CheckConf(conf)
		c.warn(warnings)
		return err
	}
	in, err := k.input(c)
	if err != nil {
		return err
	}
	if in.Root = k.Root; k.isFleet() {
		return c.fleet(in, k.factsDir(), func(nginxgen.Host) error { return nil })
	}
	_, err = c.compile(in)
	return err
}
