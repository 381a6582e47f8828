package nginxgen

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/report"
	"github.com/nginxgen/nginxgen/internal/source"
)

// A Host is one host of a fleet, compiled.
type Host struct {
	// Name is that of its file of facts, without the extension.
	Name string
	// Result is nil if the host has a mistake.
	Result *Result
	// FleetSize is the number of hosts in all.
	FleetSize int
}

// CompileFleet compiles in once for each YAML or JSON file of facts in factsDir,
// in parallel, reading each other file once. It passes every host to each, from
// several goroutines at a time, and keeps no result.
//
// A host that fails, or for which each returns an error, does not stop the others.
// The warnings, or on any failure the error, list each mistake once, with the
// hosts that it affects.
func CompileFleet(ctx context.Context, in Input, factsDir string, each func(Host) error) (diag.List, error) {
	p := load(in)
	files := factFiles(in.fs(), factsDir, &p.mistakes)
	if _, err := verdict(&p.mistakes, false); err != nil {
		return nil, err
	}
	var found fleetReport
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, file := range files {
		if ctx.Err() != nil {
			break
		}
		group.Go(func() error {
			host := Host{Name: hostName(file), FleetSize: len(files)}
			var err error
			if host.Result, err = p.compile(FromFile(path.Join(factsDir, file))); err == nil {
				found.add(host.Name, host.Result.Warnings)
			}
			found.addError(host.Name, err)
			found.addError(host.Name, each(host))
			return nil
		})
	}
	if err := errors.Join(group.Wait(), ctx.Err()); err != nil {
		return nil, err
	}
	if list := found.list(); list.HasErrors() {
		return nil, list
	}
	return found.list(), nil
}

func hostName(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }

func factFiles(fsys fs.FS, dir string, r *report.Report) []string {
	entries, err := fs.ReadDir(fsys, dir)
	if err != nil {
		r.Unreadable(source.Pos{}, dir, err)
		return nil
	}
	var files []string
	byHost := map[string]string{}
	for _, entry := range entries {
		file := entry.Name()
		switch pos := source.Whole(path.Join(dir, file)); {
		case entry.IsDir() || strings.HasPrefix(file, "."):
		case !slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(path.Ext(file))):
			r.Warnf(report.NoEffect, pos, "this file is not read, since facts must end in .yaml, .yml or .json")
		case byHost[hostName(file)] != "":
			r.Errorf(report.Repeated, pos, "%q has facts in %q too", hostName(file), byHost[hostName(file)])
		default:
			byHost[hostName(file)], files = file, append(files, file)
		}
	}
	if len(files) == 0 {
		r.Errorf(report.UnreadableFile, source.Whole(dir), "this directory holds no .yaml, .yml or .json file of facts")
	}
	return files
}

// A fleetReport holds each mistake once, with its hosts.
type fleetReport struct {
	mu     sync.Mutex
	byText map[string]*diag.Diagnostic
}

func (f *fleetReport) addError(host string, err error) {
	if list, ok := errors.AsType[diag.List](err); ok {
		f.add(host, list)
	} else if err != nil {
		f.add(host, diag.List{{Severity: diag.Error, Code: report.Output, Message: err.Error()}})
	}
}

func (f *fleetReport) add(host string, list diag.List) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.byText == nil {
		f.byText = map[string]*diag.Diagnostic{}
	}
	for _, d := range list {
		// Where messages differ only in a host's own title, the mistake is the same.
		key := identity(d, host)
		first := f.byText[key]
		if first == nil {
			d.Source = strings.Clone(d.Source) // or it would keep its whole file in memory
			first, f.byText[key] = &d, &d
		}
		if len(first.Hosts) > 0 && host < first.Hosts[0] { // so that the wording does not depend on timing
			first.Message, first.Hint, first.Notes = d.Message, d.Hint, d.Notes
		}
		if i, listed := slices.BinarySearch(first.Hosts, host); !listed {
			first.Hosts = slices.Insert(first.Hosts, i, host)
		}
	}
}

// identity returns what tells d from other mistakes, with ignored left out of its messages.
func identity(d diag.Diagnostic, ignored string) string {
	key := fmt.Sprintln(d.Position, d.Severity, d.Code, strings.ReplaceAll(d.Message, ignored, ""))
	for _, note := range d.Notes {
		key += fmt.Sprintln(note.Position, strings.ReplaceAll(note.Message, ignored, ""))
	}
	return key
}

func (f *fleetReport) list() diag.List {
	var list diag.List
	// A host whose name happens to be in a shared message was set apart, and joins again.
	listed := map[string]int{}
	for _, key := range slices.Sorted(maps.Keys(f.byText)) {
		d := *f.byText[key]
		exact := identity(d, "")
		if i, same := listed[exact]; same {
			list[i].Hosts = slices.Sorted(slices.Values(slices.Concat(list[i].Hosts, d.Hosts)))
		} else {
			listed[exact], list = len(list), append(list, d)
		}
	}
	report.Sort(list)
	return list
}
