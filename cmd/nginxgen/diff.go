package main

import (
	"cmp"
	"context"
	"slices"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/reports"
	"github.com/nginxgen/nginxgen/routing"
)

type diffCommand struct {
	inputs
	confFlags
	hostFlags
	Base             string           `xor:"base" placeholder:"REV" help:"Compare with the same inputs at this git revision."`
	BaseInput        []string         `xor:"base" placeholder:"FILE" sep:"none" predictor:"file" help:"Compare with this input, in place of the others."`
	BaseConf         string           `xor:"base" placeholder:"PATH" predictor:"file" help:"Compare with this nginx.conf, copied tree, output of nginx -T or catalog. For a fleet, it holds one for each host."`
	Format           string           `enum:"text,markdown,json" default:"text" help:"Write text, markdown or json."`
	DetailedExitcode bool             `help:"Exit with 2 if anything changes."`
	FailOn           []routing.Effect `enum:"opened,closed,moved,changed,undecided" placeholder:"EFFECT" help:"Exit with 1 if a request is opened, closed, moved or changed, or a block is undecided. With opened, also if an undecided block may open one."`
}

func (*diffCommand) Help() string {
	return examples(
		"nginxgen diff --repo . --facts facts --base main",
		"nginxgen diff --conf nginx.conf --base HEAD --fail-on opened",
		"nginxgen diff site.yaml --base-conf /etc/nginx")
}

func (d *diffCommand) Run(c *console) error {
	if d.Format == "json" {
		c.format = "json"
	}
	if d.Base+d.BaseConf == "" && len(d.BaseInput) == 0 {
		return usagef("there is nothing to compare with: give --base, --base-input or --base-conf")
	}
	before, after, err := d.sides(c)
	if err != nil {
		return err
	}
	found, err := nginxgen.Diff(context.Background(), before, after)
	if found == nil {
		if d.Format == "markdown" { // a pull request must not go without its comment
			c.print(reports.MarkdownOfFailure(err))
		}
		return err
	}
	c.warn(found.Warnings)
	return cmp.Or(d.report(c, found), err, d.verdict(c, found))
}

// sides returns what to compare.
func (d *diffCommand) sides(c *console) (before, after nginxgen.Side, err error) {
	if d.Base != "" && slices.Contains(slices.Concat(d.Conf, d.Inputs), "-") {
		return nil, nil, errNoRevisions
	}
	if after, err = d.side(c, d.inputs, d.hostFlags); err != nil {
		return nil, nil, err
	}
	base := d.inputs
	base.Strict, base.Inputs = false, d.BaseInput
	switch {
	case d.Base != "":
		return nginxgen.Revision{Name: d.Base, Of: after}, after, nil
	case d.BaseConf != "":
		base = inputs{inputFlags: inputFlags{allowFlag: d.allowFlag, MapPath: d.MapPath}}
	case len(d.Inputs) == 0: // these are then what there is to replace
		base.Repo, base.Hiera, base.ENC, base.Class = "", "", "", nil
	}
	flags := d.confFlags
	flags.Conf = slices.DeleteFunc([]string{d.BaseConf}, func(name string) bool { return name == "" })
	before, err = flags.side(c, base, hostFlags{})
	return before, after, err
}

var errNoRevisions = usagef("standard input has no revisions, so it cannot go with --base")

func (d *diffCommand) report(c *console, found *nginxgen.Comparison) error {
	switch d.Format {
	case "json":
		return writeJSON(c.stdout, found)
	case "markdown":
		return c.print(reports.Markdown(found))
	}
	c.flush()
	return c.print(reports.Comparison(found, colored(c.stdout)))
}

func (d *diffCommand) verdict(c *console, found *nginxgen.Comparison) error {
	for _, effect := range d.FailOn {
		if slices.ContainsFunc(found.Changes, func(change routing.Difference) bool { return change.Fails(effect) }) {
			c.summary = "This fails, as --fail-on " + string(effect) + " asks."
			return statusFailed
		}
	}
	if d.DetailedExitcode && len(found.Changes)+len(found.Added)+len(found.Removed) > 0 {
		return statusChanges
	}
	return nil
}
