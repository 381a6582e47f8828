package compile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/manual"
	"github.com/nginxgen/nginxgen/internal/module/catalog"
	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/internal/module/files"
	"github.com/nginxgen/nginxgen/internal/module/lower"
	"github.com/nginxgen/nginxgen/internal/module/mend"
	"github.com/nginxgen/nginxgen/internal/puppet/facts"
	"github.com/nginxgen/nginxgen/internal/puppet/hiera"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest"
)

// A target is one host to compile for.
type target struct {
	// name is set for a host of a fleet. Any of the files may be the zero Source.
	name           string
	facts, catalog Source
}

// A compilation is a Project being compiled for one host.
type compilation struct {
	*Project
	target
	facts          *facts.Facts
	hiera          *hiera.Data
	classification *manifest.Classification
	// catalogs are the project's, and the host's own.
	catalogs []*catalog.Catalog
	report   *report.Report
	// declared is what the inputs turn out to declare.
	declared manifest.Declarations
	site     *decode.Site
	// isMissing is set where the host is this machine, whose files can be looked for.
	isMissing func(name string) bool
	// unmended are the mends to leave out.
	unmended mend.Set
}

func (p *Project) start(t target) *compilation {
	c := &compilation{Project: p, target: t, catalogs: p.catalogs, report: &report.Report{}}
	c.report.Merge(&p.mistakes)
	allow(p.Allow, c.report)
	var file *source.File
	if !t.facts.isZero() && !t.facts.InMemory && source.IsDir(p.FS, t.facts.Name) {
		c.report.Errorf(report.UnreadableFile, source.Whole(t.facts.Name), "this is a directory, where one host's file of facts is needed").
			Hint("Only render, check and diff take a fleet.")
	} else if !t.facts.isZero() {
		file = t.facts.read(p.FS, c.report)
	}
	c.facts = facts.Read(file, facts.Options{Overrides: p.FactValues, Node: p.Node, Environment: p.Environment, FileName: t.name}, c.report)
	if p.ENC != "" && (file != nil || t.facts.isZero()) {
		c.classify()
	}
	data := p.data
	if own := c.ownCatalog(); own != nil {
		c.catalogs, data.Documents = []*catalog.Catalog{own}, append(slices.Clip(data.Documents), hiera.NewDocument(t.catalog.Name, own.Class))
	}
	c.hiera = hiera.New(data, c.facts.Variable, c.report)
	return c
}

// classify reads what the node classifier says of the host.
func (c *compilation) classify() {
	name := c.ENC
	if source.IsDir(c.FS, name) {
		if name = fileOf(c.FS, c.ENC, c.name, c.facts.Certname()); name == "" {
			c.report.Errorf(report.UnreadableFile, source.Whole(c.ENC), "this directory has no classifier's answer for %q", cmp.Or(c.name, c.facts.Certname())).
				Hint("Each is named for its host, as in web01.example.com.yaml.")
			return
		}
	}
	if file := (Source{Name: name}).read(c.FS, c.report); file != nil {
		c.classification = manifest.ReadClassification(file, c.report)
		c.facts = c.facts.In(c.classification.Environment)
	}
}

// ownCatalog returns the host's catalog from a directory of them, or nil.
func (c *compilation) ownCatalog() *catalog.Catalog {
	if c.catalogDir == "" {
		return nil
	}
	if c.target.catalog.isZero() {
		c.target.catalog.Name = fileOf(c.FS, c.catalogDir, c.name, c.facts.Certname())
	}
	if c.target.catalog.isZero() {
		c.report.Errorf(report.UnreadableFile, source.Whole(c.catalogDir), "this directory has no catalog for %q", cmp.Or(c.name, c.facts.Certname())).
			Hint("Choose one host with --node, or give its catalog as the input.")
		return nil
	}
	file := c.target.catalog.read(c.FS, c.report)
	if file == nil {
		return nil
	}
	own := catalog.Read(value.Parse(catalog.WithoutLog(file), c.report))
	if own == nil {
		c.report.Errorf(report.WrongType, file.At(1, 0), "this is no catalog, as the other files of its directory are")
	}
	return own
}

// Compile returns the configuration of the host whose facts are given.
func (p *Project) Compile(from Source) (*Output, error) { return p.compile(target{facts: from}) }

func (p *Project) compile(t target) (*Output, error) {
	if kind, _, _ := strings.Cut(p.Only, "/"); p.Only != "" && (decode.Kind(source.Kind(kind)) == nil || source.Kind(kind) == source.Settings) {
		return nil, fmt.Errorf("there is no kind %q", kind)
	}
	c := p.start(t)
	// With these copied, the data and the declarations can be freed while the checks run.
	r, checks, isWhole, strict := c.report, !p.NoCheck, p.Only == "", p.Strict
	result := c.build()
	if checks = checks && !result.Skipped; checks && r.Errors() == 0 {
		result.check(r)
	} else if checks && result.tree != nil && isWhole {
		result.checkSoundServers(r)
	}
	var err error
	if result.Warnings, err = r.Verdict(strict); err != nil {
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
	c.declared = c.declarations(c.peers())
	if c.skips() {
		result.Skipped, result.tree = true, &lower.Tree{}
		return result
	}
	direct, inHierarchy := c.hiera.Unasked()
	decode.WarnOfStrayKeys(direct, len(c.code.Programs)+len(c.code.Classes) > 0 || c.ENC != "", c.report)
	decode.WarnOfStrayKeys(inHierarchy, true, c.report)
	site := decode.Decode(c.module().Input(c.declared), c.report)
	if c.site = site; site == nil {
		return result
	}
	result.settings, result.mends, c.report.Refuses = site.Settings, site.Mends, site.Refuses && !c.isBase
	if site.VersionKnown {
		result.version = site.NginxVersion.Get()
	}
	result.tree = lower.Lower(site, lower.Options{
		Fragments: c.Only != "", NoIPv6: c.facts.LacksIPv6(), PeersKnown: c.exports != nil, Files: c.files(site), Template: c.declared.Template,
		IsMissing: c.isMissing, Placeholders: c.PlaceholderSecrets,
	}, c.report)
	if result.tree == nil {
		return result
	}
	if kind, title, _ := strings.Cut(c.Only, "/"); c.Only != "" {
		result.pick(source.Kind(kind), title, c.report)
	}
	if c.report.Errors() == 0 {
		result.assemble(c.report)
	}
	if c.Root != "" && c.Only == "" && c.report.Errors() == 0 {
		result.readForeign(c.FS, c.Root, c.report)
	}
	if c.report.Errors() == 0 && c.Only == "" && c.unmended == 0 {
		result.hideSecrets(site.Workers)
		c.refuseOpenings(result)
	}
	return result
}

// skips reports whether the host was given its classes, and nginx is not among them.
func (c *compilation) skips() bool {
	if c.catalogDir != "" {
		return !c.catalogs[0].UsesNginx && len(c.declared.Resources) == 0
	}
	// A whole repository is all the code there is. Loose manifests may be only a part of it.
	whole := c.Repo != "" || c.ENC != ""
	if c.declared.UsesNginx || c.declaresNginx || len(c.catalogs) > 0 || !whole && (!c.declared.Classified || c.declared.Incomplete) {
		return false
	}
	finder := files.Finder{ConfDirs: []string{c.module().Variables(c.declared)["conf_dir"].Text}, Modules: c.code.Modules, Report: &report.Report{}}
	if own := finder.Find(c.declared.Files); len(own) > 0 {
		c.report.Warnf(report.NoEffect, own[0].Pos, "this host has files for nginx, but nothing includes the class nginx, so nginxgen leaves it alone")
	} else if c.name == "" && c.report.Errors() == 0 {
		c.report.Warnf(report.NoEffect, source.Pos{}, "nothing includes the class nginx on this host, so Puppet writes no configuration for it")
	}
	return whole || c.name != ""
}

func (c *compilation) module() decode.Module {
	return decode.Module{Facts: c.facts.Values, ConfDir: c.ConfDir, Installed: c.installed, ChosenDefaults: c.Defaults, Unmended: c.unmended}
}

func (c *compilation) declarations(peers func() manifest.Peers) manifest.Declarations {
	in := manifest.Evaluate(&c.code, manifest.Node{Facts: c.facts, Hiera: c.hiera, Module: c.module(), Classification: c.classification, Peers: peers}, c.report)
	for _, compiled := range c.catalogs {
		in.Resources, in.Files = append(in.Resources, compiled.Resources...), append(in.Files, compiled.Files...)
	}
	c.waive(in.Settings)
	// In a hierarchy, a key such as nginx_servers is usual: a profile looks it up.
	decode.WarnOfNearKeys(c.hiera.Written(func(key string) bool {
		return strings.Contains(key, "::") && !strings.HasPrefix(key, "nginx::") || strings.HasPrefix(key, "\u00a0")
	}), c.report)
	return in
}

// files returns those that resources outside the module put under conf_dir.
func (c *compilation) files(site *decode.Site) []files.File {
	finder := files.Finder{ConfDirs: []string{site.ConfDir.Get()}, Modules: c.code.Modules, Report: c.report}
	if c.ConfDir != "" && len(c.declared.Files) > 0 { // the manifests may still spell out the directory that it replaces
		finder.ConfDirs = append(finder.ConfDirs, decode.Module{Facts: c.facts.Values}.Variables(c.declared)["conf_dir"].Text)
	}
	return finder.Find(c.declared.Files)
}

func (c *compilation) waive(settings []value.Entry) {
	for _, w := range decode.Waivers(settings) {
		waive(w, c.report)
	}
}

func allow(codes []diag.Code, r *report.Report) {
	for _, code := range codes {
		waive(decode.Waiver{Code: value.NewString(string(code), source.Pos{})}, r)
	}
}

func waive(w decode.Waiver, r *report.Report) {
	if codes := manual.CodeNames(); !slices.Contains(codes, w.Code.Text) {
		r.Warnf(report.InvalidValue, w.Code.Pos, "there is no code %q to waive", w.Code.Text).Suggest(w.Code.Text, codes)
	}
	r.Waive(diag.Code(w.Code.Text), w.Title)
}
