package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/nginxgen/nginxgen"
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
		if err := c.print(explainLevels(datum)); err != nil {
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

// explainLevels returns the levels as comments, so that the whole is still YAML.
func explainLevels(datum *nginxgen.Datum) string {
	var text strings.Builder
	fmt.Fprintf(&text, "# Merge: %s\n", datum.Merge)
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	found := false
	for _, level := range datum.Levels {
		outcome := "no such file"
		switch {
		case level.Line > 0 && found && datum.Merge == "first":
			outcome = fmt.Sprintf("hidden, at line %d", level.Line)
		case level.Line > 0:
			outcome, found = fmt.Sprintf("found, at line %d", level.Line), true
		case level.Exists:
			outcome = "no such key"
		case level.Wants != "":
			outcome = "skipped, for want of " + level.Wants
		}
		fmt.Fprintf(table, "#   %s\t%s\t%s\n", oneLine(level.Name), oneLine(level.Path), oneLine(outcome))
	}
	table.Flush()
	return text.String()
}
