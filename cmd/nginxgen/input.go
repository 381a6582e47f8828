package main

import (
	"os"
	"path/filepath"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/schema"
)

// inputFlags are the same for every command that compiles.
type inputFlags struct {
	Repo               string            `group:"Input" placeholder:"DIR" predictor:"file" help:"Read this control repository: its manifests, modules, hiera.yaml and Puppetfile."`
	MapPath            map[string]string `group:"Input" placeholder:"FROM=TO" mapsep:"none" help:"Read TO where hiera.yaml or a manifest names the absolute path FROM."`
	ENC                string            `group:"Input" name:"enc" placeholder:"FILE" predictor:"file" help:"Read a node classifier's YAML, or a directory with one for each host."`
	Peers              string            `group:"Input" placeholder:"PATH" predictor:"file" help:"Collect what the hosts with these facts export."`
	Hiera              string            `group:"Input" placeholder:"FILE" predictor:"file" help:"Read the hierarchy of this hiera.yaml, below any data files."`
	Facts              string            `group:"Input" placeholder:"FILE" predictor:"file" help:"Read the host's facts. For render, check and diff, a directory or PuppetDB's inventory is a fleet."`
	Fact               map[string]string `group:"Input" placeholder:"NAME=VALUE" mapsep:"none" help:"Set one fact, by its dotted name."`
	Environment        string            `group:"Input" placeholder:"NAME" default:"production" help:"Puppet's environment (default: production)."`
	Node               string            `group:"Input" placeholder:"NAME" help:"The host's certname (default: its FQDN)."`
	ModulePath         string            `group:"Input" name:"modulepath" placeholder:"DIRS" predictor:"file" help:"Find classes and functions in these directories, separated as in PATH."`
	Class              []string          `group:"Input" placeholder:"NAME" help:"Include this class."`
	Templates          string            `group:"Input" placeholder:"DIR" predictor:"file" help:"Override the built-in templates."`
	Defaults           *schema.Defaults  `group:"Input" enum:"safe,modern,puppet,none" placeholder:"NAME" help:"Override nginxgen::defaults with one of: ${enum}."`
	NoCheck            bool              `group:"Input" help:"Skip what the check command does."`
	PlaceholderSecrets bool              `group:"Input" help:"Put stand-ins for eyaml's values, so that no key is needed."`
	Strict             bool              `group:"Input" help:"Make warnings errors."`
	allowFlag
}

type allowFlag struct {
	Allow []diag.Code `group:"Input" placeholder:"CODE" help:"Waive the warnings and refusals of this code."`
}

// inputs are the files that a command compiles.
type inputs struct {
	Inputs []string `arg:"" optional:"" name:"input" predictor:"file" help:"YAML or JSON data, a .pp manifest, a compiled catalog, a directory of any of these, or - for standard input."`
	inputFlags
}

// formatFlag is --format for a command that has text and JSON.
type formatFlag struct {
	Format string `enum:"text,json" default:"text" help:"Write text or json."`
}

func (f *inputs) given() bool { return len(f.Inputs)+len(f.Class) > 0 || f.Hiera+f.Repo+f.ENC != "" }

func (f *inputs) input(c *console) (nginxgen.Input, error) {
	if !f.given() {
		return nginxgen.Input{}, usagef("there is nothing to compile: give an input, --repo, --hiera or --class, or list them in %s", projectFile)
	}
	return f.optionalInput(c)
}

func (f *inputs) optionalInput(c *console) (nginxgen.Input, error) {
	in := nginxgen.Input{
		Hiera: f.Hiera, FactValues: f.Fact, Environment: f.Environment, Node: f.Node,
		ModulePath: filepath.SplitList(f.ModulePath), Classes: f.Class,
		NoCheck: f.NoCheck, Strict: f.Strict, Allow: f.Allow,
		Repo: f.Repo, MapPaths: f.MapPath, ENC: f.ENC, Peers: f.Peers, PlaceholderSecrets: f.PlaceholderSecrets, Getenv: os.Getenv,
	}
	if f.Templates != "" {
		in.TemplatesFS = nginxgen.TemplateDir(f.Templates)
	}
	if f.Defaults != nil {
		in.Defaults = *f.Defaults
	}
	var err error
	if f.Facts != "" {
		if in.Facts, err = c.source(f.Facts); err != nil {
			return in, err
		}
	}
	for _, name := range f.Inputs {
		s, err := c.source(name)
		if err != nil {
			return in, err
		}
		in.Sources = append(in.Sources, s)
	}
	return in, nil
}

// source returns the named file, or for - standard input.
func (c *console) source(name string) (nginxgen.Source, error) {
	if name != "-" {
		return nginxgen.FromFile(name), nil
	}
	if c.stdin == nil {
		return nginxgen.Source{}, usagef("standard input can be read only once")
	}
	data, err := fsutil.ReadAll(c.stdin)
	c.stdin = nil
	return nginxgen.FromBytes("<stdin>", data), err
}

func (c *console) compile(in nginxgen.Input) (*nginxgen.Result, error) {
	return c.warnOf(nginxgen.Compile(in))
}

// warnOf passes on a result, and keeps its warnings.
func (c *console) warnOf(result *nginxgen.Result, err error) (*nginxgen.Result, error) {
	if err == nil {
		c.warn(result.Warnings)
	}
	return result, err
}
