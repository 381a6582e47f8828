package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/joho/godotenv"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/base/phrasing"
	"github.com/nginxgen/nginxgen/internal/editor"
	"github.com/nginxgen/nginxgen/internal/project"
	"github.com/nginxgen/nginxgen/reports"
	"github.com/nginxgen/nginxgen/schema/directive"
)

type checkCommand struct {
	inputs
	confFlags
	hostFlags
	Fix    bool   `help:"First make the edits that are certain, and that open no request."`
	Base   string `placeholder:"REV" help:"Report only what the same inputs did not have at this git revision."`
	Format string `enum:"text,json,sarif" default:"text" help:"Write text to standard error, or json or sarif to standard output."`
}

// confFlags let a command work on an existing configuration, in place of inputs.
type confFlags struct {
	Conf    []string          `placeholder:"FILE" sep:"none" predictor:"file" help:"Use this nginx.conf, site file, directory or output of nginx -T, in place of inputs. More files may follow."`
	Env     map[string]string `placeholder:"NAME=VALUE" mapsep:"none" help:"Fill in this placeholder of a template for envsubst."`
	EnvFile []string          `placeholder:"FILE" sep:"none" predictor:"file" help:"Fill in placeholders from this file of NAME=VALUE lines."`
	rootFlag
}

type rootFlag struct {
	Root string `placeholder:"DIR" predictor:"file" help:"Read included files that are not nginxgen's own from this copy of the host."`
}

func (f *confFlags) conf(c *console, in *inputs) (nginxgen.Conf, error) {
	conf := nginxgen.Conf{Root: f.Root, MapPaths: in.MapPath, Env: map[string]string{}, NginxVersion: in.Fact["nginx_version"], NoCheck: in.NoCheck, Strict: in.Strict, Allow: in.Allow}
	if len(in.Class) > 0 || in.Hiera+in.Repo+in.ENC != "" || slices.ContainsFunc(in.Inputs, project.IsManifest) {
		return conf, usagef("--conf takes the place of manifests, --repo, --hiera and --class")
	}
	for _, name := range f.EnvFile {
		file, err := fsutil.Read(fsutil.OS{}, name)
		if err != nil {
			return conf, err
		}
		values, err := godotenv.Unmarshal(file.Text)
		if err != nil { // its own message would quote the rest of the file, which may hold secrets
			return conf, fmt.Errorf("%s is not a file of NAME=VALUE lines", name)
		}
		maps.Copy(conf.Env, values)
	}
	maps.Copy(conf.Env, f.Env)
	var files []nginxgen.Source
	for i, name := range slices.Concat(f.Conf, in.Inputs) {
		source, err := c.source(name)
		if err != nil {
			return conf, err
		}
		if i >= len(f.Conf) && project.IsData(name) {
			conf.Settings = append(conf.Settings, source)
		} else {
			files = append(files, source)
		}
	}
	conf.Source = nginxgen.Unite(files...)
	return conf, nil
}

func (f *confFlags) parse(c *console, in *inputs) (*nginxgen.Result, error) {
	conf, err := f.conf(c, in)
	if err != nil {
		return nil, err
	}
	return c.warnOf(nginxgen.ParseConf(conf))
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
	if err := k.write(c, list); err != nil || !diagnosed {
		return err
	}
	return statusFailed
}

func (k *checkCommand) write(c *console, list diag.List) error {
	if k.Format == "json" {
		return writeJSON(c.stdout, list)
	}
	log, err := reports.SARIF(list, version(), cmp.Or(cmp.Or(k.Conf...), cmp.Or(k.Inputs...), k.Hiera, k.Repo, "."))
	return cmp.Or(err, c.print(string(log)))
}

func (k *checkCommand) check(c *console) error {
	if k.Fix {
		if err := k.fix(c); err != nil {
			return err
		}
	}
	if k.Base != "" {
		return k.checkChange(c)
	}
	side, err := k.side(c, k.inputs, k.hostFlags)
	if err != nil {
		return err
	}
	switch side := side.(type) {
	case nginxgen.Conf:
		var result *nginxgen.Result
		if result, err = c.warnOf(nginxgen.ParseConf(side)); err == nil && includesItsServers(result.Directives()) {
			c.summary = "No server was checked, since the includes match no file that has one. If they are elsewhere, use --map-path."
		}
	case nginxgen.Input:
		if side.IsFleet() {
			return c.fleet(side, func(nginxgen.Host) error { return nil })
		}
		_, err = c.compile(side)
	}
	return err
}

func (k *checkCommand) fix(c *console) error {
	if slices.Contains(slices.Concat(k.Conf, k.Inputs, []string{k.Facts}), "-") {
		return usagef("--fix edits files, so it cannot take standard input")
	}
	side, err := k.side(c, k.inputs, k.hostFlags)
	if err != nil {
		return err
	}
	fixed := editor.Fix(context.Background(), side, c.projectDir)
	for _, file := range fixed.Files {
		if err := fsutil.Rewrite(file.Path, file.Old, file.New); err != nil {
			return err
		}
	}
	for _, fix := range fixed.Made {
		c.notef("%s: changed to %s", phrasing.Line(fix.Position.String()), phrasing.Line(fix.Text))
	}
	for _, fix := range fixed.Withheld {
		c.notef("%s: not changed to %s, which might open a request", phrasing.Line(fix.Position.String()), phrasing.Line(fix.Text))
	}
	return nil
}

// includesItsServers reports whether an http block has no server, and an include that was not followed.
func includesItsServers(body []*directive.Directive) bool {
	http := (&directive.Directive{Body: body}).Find("http")
	return http != nil && http.Find("server") == nil && slices.ContainsFunc(http.Body, func(d *directive.Directive) bool {
		return d.Name == "include" && strings.Contains(d.Arg(0), "*")
	})
}

func (k *checkCommand) checkChange(c *console) error {
	if slices.Contains(slices.Concat(k.Conf, k.Inputs), "-") {
		return errNoRevisions
	}
	after, err := k.side(c, k.inputs, k.hostFlags)
	if err != nil {
		return err
	}
	found, err := nginxgen.CheckChange(context.Background(), nginxgen.Revision{Name: k.Base, Of: after}, after)
	if err != nil {
		return err
	}
	c.summary = reports.Findings(found)
	if found.Added.HasErrors() {
		return found.Added
	}
	c.warn(found.Added)
	return nil
}

// side returns the configuration of --conf, or else the inputs.
func (f confFlags) side(c *console, given inputs, hosts hostFlags) (nginxgen.Side, error) {
	if len(f.Conf) > 0 {
		return f.conf(c, &given)
	}
	in, err := given.input(c)
	if err != nil {
		return nil, err
	}
	in.Root = f.Root
	return in, hosts.choose(&in)
}
