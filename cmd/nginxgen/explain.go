package main

import "github.com/nginxgen/nginxgen/internal/manual"

type explainCommand struct {
	Topic string `arg:"" optional:"" predictor:"topic" help:"KIND, KIND.PARAMETER, CODE or MEND. With none, the topics are listed."`
}

func (*explainCommand) Help() string {
	return examples("nginxgen explain location", "nginxgen explain location.location_custom_cfg_prepend", "nginxgen explain no-effect")
}

func (e *explainCommand) Run(c *console) error {
	text, err := manual.Explain(e.Topic)
	if err != nil {
		return err
	}
	return c.print(text)
}
