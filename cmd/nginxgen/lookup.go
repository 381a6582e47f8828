package main

import (
	"encoding/json"
	"fmt"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/reports"
)

type lookupCommand struct {
	Key string `arg:"" help:"A key of Hiera. It may go on into its value with dots."`
	inputs
	Explain bool `help:"Show the levels tried, and the file and line behind each part."`
	secretsFlag
	formatFlag
}

type secretsFlag struct {
	ShowSecrets bool `help:"Show decrypted values."`
}

func (*lookupCommand) Help() string {
	return examples("nginxgen lookup nginx::nginx_servers --hiera hiera.yaml --facts web01.yaml --explain")
}

func (l *lookupCommand) Run(c *console) error {
	c.format = l.Format
	in, err := l.input(c)
	if err != nil {
		return err
	}
	datum, err := nginxgen.Lookup(in, l.Key)
	if err != nil {
		return err
	}
	c.warn(datum.Warnings)
	if err := l.print(c, datum); err != nil || datum.Found {
		return err
	}
	return fmt.Errorf("no level has the key %q", l.Key)
}

func (l *lookupCommand) print(c *console, datum *nginxgen.Datum) error {
	options := nginxgen.DatumOptions{ShowSecrets: l.ShowSecrets, Origins: l.Explain}
	switch {
	case l.Format == "json" && l.Explain:
		return writeJSON(c.stdout, struct {
			Found  bool             `json:"found"`
			Merge  string           `json:"merge"`
			Levels []nginxgen.Level `json:"levels"`
			Value  json.RawMessage  `json:"value"`
		}{datum.Found, datum.Merge, datum.Levels, datum.JSON(options)})
	case l.Explain:
		if err := c.print(reports.Levels(datum)); err != nil {
			return err
		}
	}
	switch {
	case !datum.Found:
		return nil
	case l.Format == "json":
		return writeJSON(c.stdout, json.RawMessage(datum.JSON(options)))
	}
	return c.print(string(datum.YAML(options)))
}
