// Package compile runs the stages for one host, each on the result of the one before.
package compile

import (
	"slices"
	"strings"
	"sync"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/module/catalog"
	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/internal/module/files"
	"github.com/nginxgen/nginxgen/internal/module/lower"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/project"
	"github.com/nginxgen/nginxgen/internal/puppet/facts"
	"github.com/nginxgen/nginxgen/internal/puppet/hiera"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest"
	"github.com/nginxgen/nginxgen/render"
	"github.com/nginxgen/nginxgen/source"
)

// A Host is all that one host's configuration depends on, read and parsed.
type Host struct {
	Project *project.Project
	// Name is set for a host of a fleet.
	Name  string
	Facts *facts.Facts
	// Classification and Catalog are the host's own, or nil.
	Classification *manifest.Classification
	Catalog        *catalog.Catalog
	// Peers returns what other hosts export. It is nil if that cannot be known.
	Peers func(*report.Report) manifest.Peers
	// Mistakes holds those met in reading all this, and the waivers that hold from the start.
	Mistakes *report.Report

	// Module holds what overrides the data's choices for the module.
	Module    decode.Module
	Templates *render.Templates
	Only      Selection
	// HostCopy is a directory with a copy of the host's files, or "".
	HostCopy string
	// IsMissing is set where the host is this machine, whose files can be looked for.
	IsMissing func(name string) bool
	// IsLenient makes refusals warnings, as on the old side of a diff, whose faults the change may mend.
	IsLenient bool
}

// A Selection picks blocks by their declarations. An empty title picks all of a kind, and the zero
// Selection the whole configuration.
type Selection struct {
	Kind  source.Kind
	Title string
}

// A Compilation is a Host on its way through the stages.
type Compilation struct {
	Host
	Report *report.Report

	hiera *hiera.Data
	// catalogs are the project's, or the host's own.
	catalogs []*catalog.Catalog
	// declared is what the inputs turn out to declare.
	declared manifest.Declarations
	site     *decode.Site
}

// Start returns a compilation of h that has run no stage.
func (h Host) Start() *Compilation {
	c := &Compilation{Host: h, Report: h.Mistakes.Fresh(), catalogs: h.Project.Catalogs}
	c.Report.Merge(h.Mistakes)
	c.Module.Facts, c.Module.Installed = h.Facts.Values, h.Project.Installed
	data := h.Project.Data
	if own := h.Catalog; own != nil {
		c.catalogs, data.Documents = []*catalog.Catalog{own}, append(slices.Clip(data.Documents), hiera.NewDocument(own.Pos.File.Name, own.Class))
	}
	c.hiera = hiera.New(data, h.Facts.Variable, c.Report)
	c.hiera.MayOmit = h.Facts.MayOmit
	return c
}

// Build runs the stages up to the checks. Each goes on past a mistake, so that one run
// finds them all, unless what follows could only repeat it.
func (c *Compilation) Build() *Output {
	result := &Output{templates: c.Templates, Report: c.Report, Context: known.Main, isFragments: c.Only.Kind != ""}
	if c.Report.Errors() > 0 {
		return result
	}
	c.declared = c.declarations()
	if c.skips() {
		result.Skipped, result.tree = true, &lower.Tree{}
		return result
	}
	direct, inHierarchy := c.hiera.Unasked()
	decode.WarnOfStrayKeys(direct, c.hasCode(), c.Report)
	decode.WarnOfStrayKeys(inHierarchy, true, c.Report)
	c.site = decode.Decode(c.Module.Input(c.declared), c.Report)
	if c.site != nil {
		c.lower(result)
	}
	return result
}

func (c *Compilation) lower(result *Output) {
	site, isSound := c.site, func() bool { return c.Report.Errors() == 0 }
	result.settings, result.mends, c.Report.Refuses = site.Settings, site.Mends, site.Refuses && !c.IsLenient
	if site.VersionKnown {
		result.version = site.NginxVersion.Get()
	}
	result.tree = lower.Lower(site, lower.Options{
		Fragments: result.isFragments, NoIPv6: c.Facts.LacksIPv6(), PeersKnown: c.Peers != nil, HasCode: c.hasCode() || len(c.catalogs) > 0, Files: c.files(), Template: c.declared.Template,
		IsMissing: c.IsMissing, Placeholders: c.Project.Data.Placeholders,
	}, c.Report)
	if result.tree == nil {
		return
	}
	if result.isFragments {
		result.pick(c.Only, c.Report)
	}
	if isSound() {
		result.assemble(c.Report)
	}
	if isSound() && !result.isFragments && c.HostCopy != "" {
		result.readForeign(c.Project.Data.Files.FS, c.HostCopy, c.Report)
	}
	if isSound() && !result.isFragments && c.Module.Unmended == 0 {
		result.hideSecrets(site.Workers)
		c.refuseOpenings(result)
	}
}

func (c *Compilation) hasCode() bool { return c.Project.HasCode() || c.Classification != nil }

// skips reports whether the host was given its classes, and nginx is not among them.
func (c *Compilation) skips() bool {
	if c.Catalog != nil {
		return !c.Catalog.UsesNginx && len(c.declared.Resources) == 0
	}
	// A whole repository is all the code there is. Loose manifests may be only a part of it.
	whole := c.Project.IsRepo || c.Classification != nil
	if c.declared.UsesNginx || c.Project.DeclaresNginx || len(c.catalogs) > 0 || !whole && (!c.declared.Classified || c.declared.Incomplete) {
		return false
	}
	finder := files.Finder{ConfDirs: c.Module.ConfDirs(c.declared), Modules: c.Project.Code.Modules, Report: &report.Report{}}
	if own := finder.Find(c.declared.Files); len(own) > 0 {
		c.Report.Warnf(report.NoEffect, own[0].Pos, "this host has files for nginx, but nothing includes the class nginx, so nginxgen leaves it alone")
	} else if c.Name == "" && c.Report.Errors() == 0 {
		c.Report.Warnf(report.NoEffect, source.Pos{}, "nothing includes the class nginx on this host, so Puppet writes no configuration for it")
	}
	return whole || c.Name != ""
}

// ConfDir runs only the stages that decide conf_dir, and returns it.
func (c *Compilation) ConfDir() string {
	c.declared = c.declarations()
	return c.Module.ConfDirs(c.declared)[0]
}

// Exports runs only the manifests, and returns what they export.
func (c *Compilation) Exports() []*manifest.Export {
	if c.Report.Errors() > 0 {
		return nil
	}
	return c.declarations().Exports
}

// Hiera returns the host's data. Any manifests are run first, since a hierarchy may use their variables.
func (c *Compilation) Hiera() *hiera.Data {
	if c.hasCode() {
		c.declarations()
		c.hiera.Refresh()
	}
	return c.hiera
}

func (c *Compilation) declarations() manifest.Declarations {
	node := manifest.Node{Facts: c.Facts, Hiera: c.hiera, Module: c.Module, Classification: c.Classification}
	if c.Peers != nil {
		node.Peers = sync.OnceValue(func() manifest.Peers { return c.Peers(c.Report) })
	}
	in := manifest.Evaluate(&c.Project.Code, node, c.Report)
	for _, compiled := range c.catalogs {
		in.Resources, in.Files = append(in.Resources, compiled.Resources...), append(in.Files, compiled.Files...)
	}
	for _, w := range decode.Waivers(in.Settings) {
		waive(w, c.Report)
	}
	// In a hierarchy, a key such as nginx_servers is usual: a profile looks it up.
	decode.WarnOfNearKeys(c.hiera.Written(func(key string) bool {
		return strings.Contains(key, "::") && !strings.HasPrefix(key, "nginx::") || strings.HasPrefix(key, "\u00a0")
	}), c.Report)
	return in
}

// files returns those that resources outside the module put under conf_dir.
func (c *Compilation) files() []files.File {
	if len(c.declared.Files) == 0 {
		return nil
	}
	return files.Finder{ConfDirs: c.Module.ConfDirs(c.declared), Modules: c.Project.Code.Modules, Report: c.Report}.Find(c.declared.Files)
}
