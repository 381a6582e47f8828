package main

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/internal/host/revision"
	"github.com/nginxgen/nginxgen/routing"
)

type diffCommand struct {
	inputs
	confFlags
	Base             string           `xor:"base" placeholder:"REV" help:"Compare with the same inputs at this git revision."`
	BaseInput        []string         `xor:"base" placeholder:"FILE" sep:"none" predictor:"file" help:"Compare with this input, in place of the others."`
	BaseConf         string           `xor:"base" placeholder:"PATH" predictor:"file" help:"Compare with this nginx.conf, copied tree, output of nginx -T or catalog. For a fleet, it holds one for each host."`
	Format           string           `enum:"text,markdown,json" default:"text" help:"Write text, markdown or json."`
	DetailedExitcode bool             `help:"Exit with 2 if anything changes."`
	FailOn           []routing.Effect `enum:"opened,closed,moved,changed,undecided" placeholder:"EFFECT" help:"Exit with 1 if a request is opened, closed, moved or changed, or a block is undecided."`
}

func (*diffCommand) Help() string {
	return examples(
		"nginxgen diff --repo . --facts facts --base main",
		"nginxgen diff --conf nginx.conf --base HEAD --fail-on opened",
		"nginxgen diff site.yaml --base-conf /etc/nginx")
}

func (d *diffCommand) Run(c *console) error {
	if c.format = "text"; d.Format == "json" {
		c.format = "json"
	}
	if d.Base+d.BaseConf == "" && len(d.BaseInput) == 0 {
		return usagef("there is nothing to compare with: give --base, --base-input or --base-conf")
	}
	ctx := context.Background()
	var files fs.FS
	if d.Base != "" {
		var stop context.CancelFunc
		ctx, stop = signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM) // so that the checkout is removed
		defer stop()
		checkout, err := revision.Open(ctx, d.workDir(), d.Base)
		if err != nil {
			return err
		}
		defer checkout.Close()
		files = checkout
	}
	before, after, err := d.sides(c, files)
	if err != nil {
		return err
	}
	found, err := nginxgen.Diff(ctx, before, after)
	if found == nil {
		if d.Format == "markdown" { // a pull request must not go without its comment
			c.print(markdownOfFailure(err))
		}
		return err
	}
	c.warn(found.Warnings)
	return cmp.Or(d.report(c, found), err, d.verdict(c, found))
}

// workDir returns a directory of the repository that holds the inputs.
func (d *diffCommand) workDir() string {
	first := cmp.Or(d.Repo, d.Conf, cmp.Or(d.Inputs...), d.Hiera, ".")
	if isDir(first) {
		return first
	}
	return filepath.Dir(first)
}

// sides returns what to compare. With --base, old holds the files at that revision.
func (d *diffCommand) sides(c *console, old fs.FS) (before, after nginxgen.Side, err error) {
	if old != nil && (d.Conf == "-" || slices.Contains(d.Inputs, "-")) {
		return nil, nil, usagef("standard input has no revisions, so it cannot go with --base")
	}
	if after, err = d.side(c, d.inputs, d.Conf, nil); err != nil {
		return nil, nil, err
	}
	base, conf := d.inputs, ""
	switch base.Strict = false; {
	case d.BaseConf != "":
		base, conf = inputs{inputFlags: inputFlags{allowFlag: d.allowFlag}}, d.BaseConf
	case old != nil:
		// A file that the change adds is no input of the old side.
		conf, base.Inputs = d.Conf, slices.DeleteFunc(slices.Clone(d.Inputs), func(name string) bool { return !source.Exists(old, name) })
		if conf != "" && !source.Exists(old, conf) || !base.given() && conf == "" {
			return nginxgen.Conf{Source: nginxgen.FromBytes("(nothing)", nil)}, after, nil
		}
	case len(d.Inputs) == 0: // these are then what there is to replace
		base.Repo, base.Hiera, base.ENC, base.Class = "", "", "", nil
		fallthrough
	default:
		base.Inputs = d.BaseInput
	}
	before, err = d.side(c, base, conf, old)
	return before, after, err
}

func (d *diffCommand) side(c *console, given inputs, confPath string, files fs.FS) (nginxgen.Side, error) {
	if confPath != "" {
		conf, err := (&confFlags{confPath, d.rootFlag}).conf(c, &given)
		conf.FS = files
		return conf, err
	}
	in, err := given.input(c)
	in.FS, in.Root = files, d.Root
	return in, err
}

func (d *diffCommand) report(c *console, found *nginxgen.Comparison) error {
	switch d.Format {
	case "json":
		return writeJSON(c.stdout, found)
	case "markdown":
		return c.print(markdownOf(found))
	}
	c.flush()
	return c.print(describeComparison(found, colored(c.stdout)))
}

func (d *diffCommand) verdict(c *console, found *nginxgen.Comparison) error {
	for _, effect := range d.FailOn {
		if slices.ContainsFunc(found.Changes, func(change routing.Difference) bool { return countOf(effect, change) > 0 }) {
			c.summary = "This fails, as --fail-on " + string(effect) + " asks."
			return statusFailed
		}
	}
	if d.DetailedExitcode && len(found.Changes) > 0 {
		return statusChanges
	}
	return nil
}
