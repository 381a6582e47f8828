package nginxgen

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/fleet"
	"github.com/nginxgen/nginxgen/internal/puppet/facts"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest"
	"github.com/nginxgen/nginxgen/source"
)

// A Host is one host of a fleet, compiled.
type Host struct {
	// Name is that of its file of facts, without the extension, or its certname in PuppetDB.
	Name string
	// Result is nil if the host has a mistake.
	Result *Result
	// Skipped is set if the host's classes do not include nginx. Its Result has no files.
	Skipped bool
	// FleetSize is the number of hosts that are compiled, and LeftOut that of those which
	// [Input.Hosts] and [Input.SkipHosts] leave out.
	FleetSize, LeftOut int
}

// CompileFleet compiles in for each host of its fleet, as [Input.IsFleet] finds one, in
// parallel and reading each file once. It passes every host to each, from several goroutines
// at a time, and keeps no result. The hosts collect each other's exported resources.
//
// A host that fails, or for which each returns an error, does not stop the others.
// The warnings, or on any failure the error, list each mistake once, with the
// hosts that it affects.
func CompileFleet(ctx context.Context, in Input, each func(Host) error) (diag.List, error) {
	l := load(in)
	targets, leftOut, err := l.gather()
	if err != nil {
		return nil, err
	}
	var found fleet.Report
	var usesNginx atomic.Bool
	err = fleet.Each(ctx, targets, func(_ int, t target) {
		result, err := l.compile(t)
		host := Host{Name: t.name, Result: result, FleetSize: len(targets), LeftOut: leftOut}
		if err == nil {
			host.Skipped = result.output.Skipped
			found.Add(t.name, result.Warnings)
		}
		usesNginx.CompareAndSwap(false, !host.Skipped)
		found.AddError(t.name, err)
		found.AddError(t.name, each(host))
	})
	if err != nil {
		return nil, err
	}
	list := found.List()
	if !usesNginx.Load() {
		list = append(list, l.withoutNginx()...)
	}
	if list.HasErrors() {
		return nil, list
	}
	return list, nil
}

// withoutNginx is the error of a fleet in which every host is skipped, as when their classifier was
// forgotten. Success would say that something was looked at.
func (l *loaded) withoutNginx() diag.List {
	r := l.project.Mistakes.Fresh()
	e := r.Waivablef(report.NoEffect, source.Pos{}, "nothing includes the class nginx on any host")
	if l.ENC == "" {
		e.Hint("If a node classifier gives the hosts their classes, give its answers with --enc.")
	}
	return r.List()
}

// gather makes the hosts of the fleet each other's peers, and returns those that are chosen and how
// many are not. It fails if what they all share has a mistake.
func (l *loaded) gather() (chosen []target, leftOut int, err error) {
	targets, r := l.targets(), &l.project.Mistakes
	if l.Node != "" && len(targets) > 1 {
		r.Warnf(report.Conflict, source.Pos{}, "every host of the fleet gets the certname %q", l.Node).
			Hint("To compile that host alone, give its file with --facts.")
	}
	if r.Errors() == 0 {
		l.choice().Validate(namesOf(targets), r)
	}
	if r.Errors() > 0 {
		return nil, 0, r.List()
	}
	if l.exports == nil && l.project.CatalogDir == "" {
		l.exportsOf(targets)
	}
	l.all, chosen = targets, slices.DeleteFunc(slices.Clone(targets), func(t target) bool { return !l.choice().Has(t.name) })
	return chosen, len(targets) - len(chosen), nil
}

func (l *loaded) choice() fleet.Choice { return fleet.Choice{Only: l.Hosts, Except: l.SkipHosts} }

func namesOf(targets []target) []string {
	names := make([]string, len(targets))
	for i, t := range targets {
		names[i] = t.name
	}
	return names
}

// targetsListed returns the hosts of s, sorted, if it is PuppetDB's inventory.
func (l *loaded) targetsListed(s Source) (targets []target, isInventory bool) {
	file := s.inventory(l.FS)
	if file == nil {
		return nil, false
	}
	hosts := facts.ReadInventory(file, &l.project.Mistakes)
	for _, name := range slices.Sorted(maps.Keys(hosts)) {
		targets = append(targets, target{name: name, facts: FromBytes(s.name+" ("+name+")", hosts[name])})
	}
	return targets, true
}

// listedAs returns the host of the inventory that has a certname.
func (l *loaded) listedAs(name string) (target, bool) {
	i, found := slices.BinarySearchFunc(l.listed, name, func(t target, name string) int { return strings.Compare(t.name, name) })
	if !found {
		return target{}, false
	}
	return l.listed[i], true
}

func (l *loaded) factsDir() string {
	if l.Facts.isDir(l.FS) {
		return l.Facts.name
	}
	return ""
}

// targets returns the hosts of an inventory, or else of a directory of catalogs, of facts or of classifiers' answers.
func (l *loaded) targets() []target {
	if l.hasInventory {
		return l.listed
	}
	catalogs, facts := l.project.CatalogDir, l.factsDir()
	dir := cmp.Or(catalogs, facts, l.ENC, l.Facts.name, ".")
	targets := l.targetsIn(dir)
	for i, t := range targets {
		if dir == catalogs {
			targets[i].catalog = t.facts.name
		}
		if facts == "" {
			targets[i].facts = l.Facts
		} else if dir != facts {
			targets[i].facts = FromFile(cmp.Or(fleet.FileOf(l.FS, facts, t.name), path.Join(facts, t.name+".yaml")))
		}
	}
	return targets
}

// targetsIn returns a host for each file of a directory, with that file as its facts.
func (l *loaded) targetsIn(dir string) (targets []target) {
	for _, file := range fleet.FilesIn(l.FS, dir, &l.project.Mistakes) {
		targets = append(targets, target{name: file.Host, facts: FromFile(file.Path)})
	}
	return targets
}

// exportsOf makes targets the fleet. They are evaluated only when the first host collects anything.
func (l *loaded) exportsOf(targets []target) {
	l.exports = sync.OnceValue(func() fleet.Exports {
		peer := *l
		peer.Node = ""
		if l.Peers != "" { // these were given for the one host
			peer.FactValues = nil
		}
		return fleet.Gather(namesOf(targets), func(i int) ([]*manifest.Export, bool) {
			host := peer.host(targets[i])
			host.Peers = func(*report.Report) manifest.Peers { return manifest.Peers{} }
			c := host.Start()
			return c.Exports(), c.Report.Errors() > 0
		})
	})
}

func (l *loaded) peersOf(host string, r *report.Report) manifest.Peers {
	if l.Peers != "" && l.ENC != "" && !fsutil.IsDir(l.FS, l.ENC) {
		r.Warnf(report.UnknownValue, source.Whole(l.ENC), "exported resources may be missing, since every peer gets this one host's classes").
			Hint("Give --enc a directory, with a file for each host.")
	}
	return l.exports().For(host, r)
}
