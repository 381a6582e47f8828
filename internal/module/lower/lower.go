// Package lower turns declarations into directives, by the rules of Puppet's
// nginx module. There is one file for each kind, and each reads as a list in
// the order of the output.
package lower

import (
	"cmp"
	"path"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/limit"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/suggest"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/internal/module/files"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/internal/puppet/ruby"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// Options are what lowering needs beside the declarations.
type Options struct {
	// Fragments lets a location or a member stand without its parent.
	Fragments bool
	// NoIPv6 is set when facts show that the host has no IPv6 address.
	NoIPv6 bool
	// Placeholders is set if secrets are only stand-ins.
	Placeholders bool
	// PeersKnown is set if what other hosts export has been collected.
	PeersKnown bool
	// HasCode is set if there are manifests, without which nothing is exported.
	HasCode bool
	// Files are those under conf_dir that resources outside the module declare.
	Files []files.File
	// IsMissing, if set, reports whether the host lacks a file.
	IsMissing func(name string) bool
	// Template runs the ERB template that a parameter names.
	Template func(name *value.Value) *value.Value
}

// A lowerer holds the module's rules for each kind.
type lowerer struct {
	Options
	emitter
	site *decode.Site

	// skipped holds the declarations that are left out whole.
	skipped map[*source.Decl]bool
	// gateways holds those whose file of parameters is needed.
	gateways      map[gateway]bool
	usesWebSocket bool
	// passwords holds the files that auth_basic_users stands for, by path.
	passwords map[string]*File
	// overlaps holds what is known of pairs of regexes, which many servers share.
	overlaps map[[2]model.Match]bool

	// serverTitles and upstreamTitles suggest what an unknown title may mean.
	serverTitles, upstreamTitles suggest.Few

	tree *Tree
	// claimed holds the listen options that an address already has.
	claimed map[claim]bool
	// owners holds the declaration that each path belongs to.
	owners map[string]*source.Decl
}

func newLowerer(site *decode.Site, options Options, room *limit.Budget, r *report.Report) *lowerer {
	out := syntax.NewBuilder(r)
	out.MayEscape = site.MayEscape && !options.Fragments // a fragment would end at the stray brace
	return &lowerer{
		Options: options, site: site,
		emitter: emitter{
			report: r, room: room, out: out, decl: param.Decl(&site.Config),
			release: site.Release, Style: site.Style,
			used: map[*value.Value]bool{}, shared: map[*param.Binding][]*directive.Directive{},
		},
		skipped: map[*source.Decl]bool{}, gateways: map[gateway]bool{}, overlaps: map[[2]model.Match]bool{}, passwords: map[string]*File{},
	}
}

// Lower returns the files that site stands for, or nil if they pass the limit of size.
func Lower(site *decode.Site, options Options, r *report.Report) *Tree {
	l := newLowerer(site, options, limit.NewBudget(limit.Output), r)
	l.tree, l.claimed, l.owners = &Tree{ConfDir: path.Clean(site.ConfDir.Get())}, map[claim]bool{}, map[string]*source.Decl{}
	l.variables(site.StringMappings, site.GeoMappings)
	l.upstreams()
	servers := l.servers()
	l.websocketMap()
	l.streamHosts()
	l.mailHosts()
	for i := range site.Snippets {
		l.snippet(&site.Snippets[i])
	}
	l.declaredFiles()
	if l.isTooLarge() {
		return nil
	}
	l.passwordFiles()
	l.gatewayFiles()
	l.mainFile()
	l.mimeTypesFile()
	l.amendFiles()
	l.directories()
	l.tree.sort()
	l.mendBlocks(servers)
	if l.isTooLarge() {
		return nil
	}
	if !site.Settings.ManageMainFile.Get() {
		l.leaveMainFile()
	}
	l.warnOfUnused(servers)
	l.tree.Risks = l.risks
	return l.tree
}

// isTooLarge reports whether the output has passed its limit, and if so says why.
func (l *lowerer) isTooLarge() bool {
	if l.room.IsSpent() {
		l.report.Errorf(report.Limit, cmp.Or(l.largest, &value.Value{}).Pos, "the configuration grows past the limit of %d MiB", limit.Output>>20).
			Hint("This is its largest value. It is written again for each declaration that has it.")
	}
	return l.room.IsSpent()
}

// versionFrom reports whether the nginx being written for is version or later.
func (l *lowerer) versionFrom(version string) bool {
	return ruby.CompareVersions(l.site.NginxVersion.Get(), version) >= 0
}

// needsBlock refuses the declaration being lowered if nginx will not read it.
func (l *lowerer) needsBlock(enabled param.Bound[bool], block string) {
	if !enabled.Get() {
		l.report.Refusef(report.NoEffect, l.decl.Pos, "%s has no effect, since nginx.conf has no %s block", l.decl, block).
			Hint("Set nginx::%s: true.", block)
	}
}

func isAbsent(ensure param.Bound[string]) bool { return ensure.Get() == "absent" }

// sanitized returns a title as the module spells it in file names.
func sanitized(title string) string { return strings.ReplaceAll(title, " ", "_") }

// skip notes that a declaration is not written at all, so that its parameters
// are not each reported as having no effect.
func (l *lowerer) skip(d param.Declaration) { l.skipped[param.Decl(d)] = true }

func (l *lowerer) isSkipped(decl *source.Decl) bool {
	return decl != nil && (l.skipped[decl] || l.isSkipped(decl.Parent))
}
