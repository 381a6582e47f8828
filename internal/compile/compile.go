package compile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/internal/manual"
	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/internal/module/lower"
	"github.com/nginxgen/nginxgen/internal/puppet/facts"
	"github.com/nginxgen/nginxgen/internal/puppet/hiera"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest"
)

// A compilation is a Project being compiled for one host.
type compilation struct {
	*Project
	facts  *facts.Facts
	hiera  *hiera.Data
	report *report.Report
	// empty is set if the inputs turn out to declare nothing for nginx.
	empty bool
}

func (p *Project) start(from Source) *compilation {
	c := &compilation{Project: p, report: &report.Report{}}
	c.report.Merge(&p.mistakes)
	var file *source.File
	if !from.isZero() {
		file = from.read(p.FS, c.report)
	}
	c.facts = facts.Read(file, facts.Options{Overrides: p.FactValues, Node: p.Node, Environment: p.Environment}, c.report)
	c.hiera = hiera.New(p.data, c.facts.Variable, c.report)
	return c
}

// Compile returns the configuration of the host whose facts are given.
func (p *Project) Compile(from Source) (*Output, error) {
	if kind, _, _ := strings.Cut(p.Only, "/"); p.Only != "" && (decode.Kind(source.Kind(kind)) == nil || source.Kind(kind) == source.Settings) {
		return nil, fmt.Errorf("there is no kind %q", kind)
	}
	c := p.start(from)
	result := c.build()
	if c.report.Errors() == 0 && !p.NoCheck {
		result.check(c.report)
	}
	var err error
	if result.Warnings, err = c.report.Verdict(p.Strict); err != nil {
		return nil, err
	}
	return result, nil
}

// build runs the stages in turn. Each goes on past a mistake, so that one run
// finds them all, unless what follows could only repeat it.
func (c *compilation) build() *Output {
	result := &Output{templates: c.templates, secrets: &c.report.Secrets}
	if c.report.Errors() > 0 {
		return result
	}
	declared := c.declarations()
	c.empty = len(declared.Class)+len(declared.Resources) == 0
	site := decode.Decode(c.module().Input(declared), c.report)
	c.waive(site)
	if result.settings = site.Settings; site.VersionKnown {
		result.version = site.NginxVersion.Get()
	}
	result.tree = lower.Lower(site, lower.Options{Fragments: c.Only != "", NoIPv6: c.facts.LacksIPv6()}, c.report)
	if kind, title, _ := strings.Cut(c.Only, "/"); c.Only != "" {
		result.pick(source.Kind(kind), title, c.report)
	}
	if c.report.Errors() == 0 {
		result.assemble(c.report)
	}
	return result
}

func (c *compilation) module() decode.Module {
	return decode.Module{Facts: c.facts.Values, ConfDir: c.ConfDir}
}

func (c *compilation) declarations() manifest.Declarations {
	in := manifest.Evaluate(&c.code, manifest.Node{Facts: c.facts, Hiera: c.hiera, Module: c.module()}, c.report)
	in.Resources = append(in.Resources, c.resources...)
	// In a hierarchy, a key such as nginx_servers is usual: a profile looks it up.
	decode.WarnOfNearKeys(c.hiera.Written(func(key string) bool {
		return strings.Contains(key, "::") && !strings.HasPrefix(key, "nginx::") || strings.HasPrefix(key, "\u00a0")
	}), c.report)
	return in
}

func (c *compilation) waive(site *decode.Site) {
	for _, w := range site.Waivers() {
		if codes := manual.CodeNames(); !slices.Contains(codes, w.Code.Text) {
			c.report.Warnf(report.InvalidValue, w.Code.Pos, "there is no code %q to waive", w.Code.Text).Suggest(w.Code.Text, codes)
		}
		c.report.Waive(diag.Code(w.Code.Text), w.Title)
	}
}
