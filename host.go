package nginxgen

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/compile"
	"github.com/nginxgen/nginxgen/internal/fleet"
	"github.com/nginxgen/nginxgen/internal/module/catalog"
	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/internal/project"
	"github.com/nginxgen/nginxgen/internal/puppet/facts"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest"
	"github.com/nginxgen/nginxgen/source"
)

// A target is one host to compile for.
type target struct {
	// name is set for a host of a fleet.
	name string
	// facts may be the zero Source, and catalog "".
	facts   Source
	catalog string
}

// host reads what is a target's own.
func (l *loaded) host(t target) compile.Host {
	r := l.project.Mistakes.Fresh()
	r.Merge(&l.project.Mistakes)
	kind, title, _ := strings.Cut(l.Only, "/")
	h := compile.Host{
		Project: l.project, Name: t.name, Mistakes: r, Module: decode.Module{ConfDir: l.ConfDir, ChosenDefaults: l.Defaults},
		Templates: l.templates, Only: compile.Selection{Kind: source.Kind(kind), Title: title}, HostCopy: l.Root, IsLenient: l.isOldSide,
	}
	var file *source.File
	if l.listed != nil && t.name == "" {
		t.facts = l.onlyListed(r)
	}
	if t.facts.isDir(l.FS) {
		r.Errorf(report.UnreadableFile, source.Whole(t.facts.name), "this is a directory, where one host's file of facts is needed").
			Hint("Only render, check and diff take a fleet.")
	} else if !t.facts.isZero() {
		file = t.facts.read(l.FS, r)
	}
	h.Facts = facts.Read(file, facts.Options{Overrides: l.FactValues, Node: l.Node, Environment: l.Environment, FileName: t.name}, r)
	if l.ENC != "" && (file != nil || t.facts.isZero()) {
		l.classify(&h)
	}
	if l.project.CatalogDir != "" {
		h.Catalog = l.ownCatalog(h, t.catalog)
	}
	if l.exports != nil {
		h.Peers = func(r *report.Report) manifest.Peers { return l.peersOf(t.name, r) }
	}
	return h
}

// onlyListed returns the facts of the one host of an inventory that is meant.
func (l *loaded) onlyListed(r *report.Report) Source {
	if t, found := l.listedAs(l.Node); found {
		return t.facts
	}
	switch pos := source.Whole(l.Facts.name); {
	case l.Node != "":
		r.Errorf(report.MissingFact, pos, "this lists no host %q", l.Node).Suggest(l.Node, namesOf(l.listed))
	case len(l.listed) > 1:
		r.Errorf(report.MissingFact, pos, "this lists %d hosts, where one is needed", len(l.listed)).Hint("Choose it with --node.")
	default:
		return l.listed[0].facts
	}
	return Source{}
}

// classify reads what the node classifier says of a host.
func (l *loaded) classify(h *compile.Host) {
	name := l.ENC
	if fsutil.IsDir(l.FS, name) {
		name = fleet.FileOf(l.FS, l.ENC, h.Name, h.Facts.Certname())
	}
	if name == "" {
		h.Mistakes.Errorf(report.UnreadableFile, source.Whole(l.ENC), "this directory has no classifier's answer for %q", cmp.Or(h.Name, h.Facts.Certname())).
			Hint("Each is named for its host, as in web01.example.com.yaml.")
	} else if file := project.Open(l.FS, name, h.Mistakes); file != nil {
		h.Classification = manifest.ReadClassification(file, h.Mistakes)
		h.Facts = h.Facts.In(h.Classification.Environment)
	}
}

// ownCatalog returns a host's catalog from a directory of them, or nil if it has reported why not.
func (l *loaded) ownCatalog(h compile.Host, name string) *catalog.Catalog {
	dir := l.project.CatalogDir
	if name == "" {
		name = fleet.FileOf(l.FS, dir, h.Name, h.Facts.Certname())
	}
	if name == "" {
		h.Mistakes.Errorf(report.UnreadableFile, source.Whole(dir), "this directory has no catalog for %q", cmp.Or(h.Name, h.Facts.Certname())).
			Hint("Choose one host with --node, or give its catalog as the input.")
		return nil
	}
	file := project.Open(l.FS, name, h.Mistakes)
	if file == nil {
		return nil
	}
	own := catalog.Read(value.Parse(catalog.WithoutLog(file), h.Mistakes))
	if own == nil {
		h.Mistakes.Errorf(report.WrongType, file.At(1, 0), "this is no catalog, as the other files of its directory are")
	}
	return own
}

// compile runs every stage for a target.
func (l *loaded) compile(t target) (*Result, error) {
	if kind, _, _ := strings.Cut(l.Only, "/"); l.Only != "" && (decode.Kind(source.Kind(kind)) == nil || source.Kind(kind) == source.Settings) {
		return nil, fmt.Errorf("there is no kind %q", kind)
	}
	// With these copied, the data and the declarations can be freed while the checks run.
	checks, strict := !l.NoCheck, l.Strict
	return conclude(l.host(t).Start().Build(), checks, strict)
}

// conclude returns an output as a result, unless it has an error.
func conclude(output *compile.Output, checks, strict bool) (*Result, error) {
	if checks {
		output.Check(output.Report)
	}
	warnings, err := output.Report.Verdict(strict)
	if err != nil {
		return nil, err
	}
	return &Result{Warnings: warnings, output: output}, nil
}
