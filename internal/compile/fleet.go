package compile

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"runtime"
	"slices"
	"strings"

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

// Fleet compiles p for each file of facts in a directory, in parallel.
func (p *Project) Fleet(ctx context.Context, factsDir string, each func(Host) error) (diag.List, error) {
	files := factFiles(p.FS, factsDir, &p.mistakes)
	if _, err := p.mistakes.Verdict(false); err != nil {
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
			if host.Output, err = p.Compile(Source{Name: path.Join(factsDir, file)}); err == nil {
				found.add(host.Name, host.Output.Warnings)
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
