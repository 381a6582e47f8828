package compile

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/source"
)

// A Host is one host of a fleet. Its Output is nil if it has a mistake.
type Host struct {
	Name      string
	Output    *Output
	FleetSize int
}

// Fleet compiles p for each of its hosts, in parallel. They are those of a directory
// of catalogs, or else of factsDir, or else of a directory of classifiers' answers.
func (p *Project) Fleet(ctx context.Context, factsDir string, each func(Host) error) (diag.List, error) {
	hosts, err := p.gather(factsDir)
	if err != nil {
		return nil, err
	}
	var found fleetReport
	var usesNginx atomic.Bool
	forEach(hosts, func(_ int, t target) {
		if ctx.Err() != nil {
			return
		}
		host := Host{Name: t.name, FleetSize: len(hosts)}
		var err error
		if host.Output, err = p.compile(t); err == nil {
			found.add(host.Name, host.Output.Warnings)
		}
		if host.Output == nil || !host.Output.Skipped {
			usesNginx.Store(true)
		}
		found.addError(host.Name, err)
		found.addError(host.Name, each(host))
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	list := found.list()
	if !usesNginx.Load() {
		var r report.Report
		allow(p.Allow, &r)
		p.reportNoNginx(diag.Warning, &r)
		warnings, err := r.Verdict(p.Strict)
		failures, _ := errors.AsType[diag.List](err)
		list = slices.Concat(list, warnings, failures)
	}
	if list.HasErrors() {
		return nil, list
	}
	return list, nil
}

// reportNoNginx is for a fleet in which every host is skipped, as when their classifier was forgotten.
func (p *Project) reportNoNginx(severity diag.Severity, r *report.Report) {
	e := r.Add(severity, report.NoEffect, source.Pos{}, "nothing includes the class nginx on any host")
	if p.ENC == "" {
		e.Hint("If a node classifier gives the hosts their classes, give its answers with --enc.")
	}
}

// gather returns the hosts of a fleet, and makes them each other's peers. It fails if what they
// all share has a mistake.
func (p *Project) gather(factsDir string) ([]target, error) {
	hosts := p.hosts(factsDir)
	if p.Node != "" && len(hosts) > 1 {
		p.mistakes.Warnf(report.Conflict, source.Pos{}, "every host of the fleet gets the certname %q", p.Node).
			Hint("To compile that host alone, give its file with --facts.")
	}
	var shared report.Report
	shared.Merge(&p.mistakes)
	if allow(p.Allow, &shared); shared.Errors() > 0 {
		_, err := shared.Verdict(false)
		return nil, err
	}
	if p.exports == nil && p.catalogDir == "" {
		p.exportsOf(hosts)
	}
	return hosts, nil
}

func forEach(hosts []target, work func(i int, t target)) {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, t := range hosts {
		group.Go(func() error {
			work(i, t)
			return nil
		})
	}
	_ = group.Wait() // no work fails
}

func (p *Project) hosts(factsDir string) []target {
	dir := cmp.Or(p.catalogDir, factsDir, p.ENC)
	hosts := p.hostsIn(dir)
	for i, t := range hosts {
		if dir == p.catalogDir {
			hosts[i].catalog = t.facts
		}
		switch {
		case factsDir == "":
			hosts[i].facts = p.Facts
		case dir != factsDir:
			hosts[i].facts = Source{Name: cmp.Or(fileOf(p.FS, factsDir, t.name), path.Join(factsDir, t.name+".yaml"))}
		}
	}
	return hosts
}

// hostsIn returns a host for each file of a directory, with that file as its facts.
func (p *Project) hostsIn(dir string) (hosts []target) {
	entries, err := fs.ReadDir(p.FS, dir)
	if err != nil {
		p.mistakes.Unreadable(source.Pos{}, dir, err)
		return nil
	}
	byHost := map[string]string{}
	for _, entry := range entries {
		file := entry.Name()
		switch host, pos := strings.TrimSuffix(file, path.Ext(file)), source.Whole(path.Join(dir, file)); {
		case entry.IsDir() || strings.HasPrefix(file, "."):
		case !isData(file):
			p.mistakes.Warnf(report.NoEffect, pos, "this file is not read, since a host's file must end in .yaml, .yml or .json")
		case byHost[host] != "":
			p.mistakes.Errorf(report.Repeated, pos, "%q has the file %q too", host, byHost[host])
		default:
			byHost[host], hosts = file, append(hosts, target{name: host, facts: Source{Name: path.Join(dir, file)}})
		}
	}
	if len(hosts) == 0 {
		p.mistakes.Errorf(report.UnreadableFile, source.Whole(dir), "this directory holds no .yaml, .yml or .json file for a host")
	}
	return hosts
}

// fileOf returns the file in dir that is named for a host, by any of its names, or "".
func fileOf(fsys fs.FS, dir string, names ...string) string {
	for _, name := range names {
		for _, extension := range dataExtensions() {
			for _, file := range []string{name + extension, name + strings.ToUpper(extension)} {
				if name != "" && path.Base(name) == name && source.Exists(fsys, path.Join(dir, file)) {
					return path.Join(dir, file)
				}
			}
		}
	}
	return ""
}
