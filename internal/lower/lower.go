// Package lower turns declarations into directives, by the rules of Puppet's
// nginx module. There is one file for each kind, and each reads as a list in
// the order of the output.
package lower

import (
	"path"
	"strings"

	"github.com/nginxgen/nginxgen/internal/decode"
	"github.com/nginxgen/nginxgen/internal/directive"
	"github.com/nginxgen/nginxgen/internal/param"
	"github.com/nginxgen/nginxgen/internal/report"
	"github.com/nginxgen/nginxgen/internal/ruby"
	"github.com/nginxgen/nginxgen/internal/source"
	"github.com/nginxgen/nginxgen/schema"
)

// Options are what lowering needs beside the declarations.
type Options struct {
	// Fragments lets a location or a member stand without its parent.
	Fragments bool
	// NoIPv6 is set when facts show that the host has no IPv6 address.
	NoIPv6 bool
}

type lowerer struct {
	Options
	site *decode.Site
	// asWritten and bare are nginxgen::order: written and nginxgen::defaults: none.
	asWritten, bare bool
	// decl is the declaration being lowered.
	decl *source.Decl
	notes

	tree *Tree
	// claimed holds the listen options that an address already has.
	claimed map[claim]bool
	// owners holds the declaration that each path belongs to.
	owners map[string]*source.Decl
}

// Lower returns the files that site stands for.
func Lower(site *decode.Site, options Options, r *report.Report) *Tree {
	l := &lowerer{
		Options: options, site: site, notes: newNotes(r),
		asWritten: site.Settings.Order.Get() == "written",
		bare:      site.Settings.Defaults.Get() == "none",
		decl:      param.Decl(&site.Config),
		tree:      &Tree{ConfDir: path.Clean(site.ConfDir.Get())},
		claimed:   map[claim]bool{},
		owners:    map[string]*source.Decl{},
	}
	l.variables(site.StringMappings, site.GeoMappings)
	l.upstreams()
	l.servers()
	l.gatewayFiles()
	l.streamHosts()
	l.mailHosts()
	for i := range site.Snippets {
		l.snippet(&site.Snippets[i])
	}
	l.mainFile()
	l.mimeTypesFile()
	l.directories()
	l.warnOfUnused()
	l.tree.sort()
	return l.tree
}

// enter makes d the declaration being lowered, until the returned func is called.
func (l *lowerer) enter(d param.Declaration) (leave func()) {
	outer := l.decl
	l.decl = param.Decl(d)
	return func() { l.decl = outer }
}

// begin opens the block of the declaration being lowered.
func (l *lowerer) begin(name string, args ...string) *directive.Directive {
	block := &directive.Directive{Name: name, Args: args, Pos: l.decl.Pos, Decl: l.decl}
	l.out.Begin(block)
	return block
}

// add writes a statement.
func (l *lowerer) add(pos source.Pos, name string, args ...string) {
	l.out.Add(directive.New(pos, name, args...))
}

// versionFrom reports whether the nginx being written for is version or later.
func (l *lowerer) versionFrom(version string) bool {
	return ruby.CompareVersions(l.site.NginxVersion.Get(), version) >= 0
}

func (l *lowerer) warnOfUnused() {
	for _, c := range l.site.Conditional {
		if !l.used[c.Key] && !l.isExcused(c.Decl) {
			e := l.report.Warnf(report.NoEffect, c.Key.Pos, "%s has no effect", c.Spec.Key()).In(c.Decl).
				Hint("It takes effect only %s.", c.Spec.Condition())
			if c.Spec.Needs == "use_default_location" {
				e.Hint("A location / of your own replaces that one, so set it there.")
			}
		}
	}
}

// needsBlock warns that nginx will not read the declaration being lowered.
func (l *lowerer) needsBlock(enabled schema.Opt[bool], block string) {
	if !enabled.Get() {
		l.report.Warnf(report.NoEffect, l.decl.Pos, "%s has no effect, since nginx.conf has no %s block", l.decl, block).
			Hint("Set nginx::%s: true.", block)
	}
}

func isAbsent(ensure schema.Opt[string]) bool { return ensure.Get() == "absent" }

// sanitized returns a title as the module spells it in file names.
func sanitized(title string) string { return strings.ReplaceAll(title, " ", "_") }

// excuse notes that a declaration is not written at all, so that its parameters
// are not each reported as having no effect.
func (l *lowerer) excuse(d param.Declaration) { l.excused[param.Decl(d)] = true }

func (l *lowerer) isExcused(decl *source.Decl) bool {
	return decl != nil && (l.excused[decl] || l.isExcused(decl.Parent))
}
