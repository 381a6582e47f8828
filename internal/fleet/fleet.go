// Package fleet holds what many hosts need beyond one: their files, what they export to each other, and
// the joining of their mistakes and of their differences.
package fleet

import (
	"cmp"
	"context"
	"io/fs"
	"path"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/project"
	"github.com/nginxgen/nginxgen/source"
)

// A File is one of a directory, and the host that it is named for.
type File struct{ Host, Path string }

// FilesIn returns the YAML and JSON files of a directory.
func FilesIn(fsys fs.FS, dir string, r *report.Report) (files []File) {
	entries, err := fs.ReadDir(fsys, dir)
	if err != nil {
		r.Unreadable(source.Pos{}, dir, err)
		return nil
	}
	byHost := map[string]string{}
	for _, entry := range entries {
		name := entry.Name()
		switch host, pos := strings.TrimSuffix(name, path.Ext(name)), source.Whole(path.Join(dir, name)); {
		case strings.HasPrefix(name, "."):
		case fsutil.IsDir(fsys, path.Join(dir, name)):
			r.Warnf(report.UnreadableFile, pos, "this directory is not read, since each host is a file beside it")
		case !project.IsData(name):
			r.Warnf(report.NoEffect, pos, "this file is not read, since a host's file must end in .yaml, .yml or .json")
		case byHost[host] != "":
			r.Errorf(report.Repeated, pos, "%q has the file %q too", host, byHost[host])
		default:
			byHost[host], files = name, append(files, File{host, path.Join(dir, name)})
		}
	}
	if len(files) == 0 {
		r.Errorf(report.UnreadableFile, source.Whole(dir), "this directory holds no .yaml, .yml or .json file for a host")
	}
	return files
}

// FileOf returns the file in dir that is named for a host, by any of its names, or "".
func FileOf(fsys fs.FS, dir string, names ...string) string {
	for _, name := range names {
		for _, extension := range project.DataExtensions() {
			for _, file := range []string{name + extension, name + strings.ToUpper(extension)} {
				if name != "" && path.Base(name) == name && fsutil.Exists(fsys, path.Join(dir, file)) {
					return path.Join(dir, file)
				}
			}
		}
	}
	return ""
}

// Each works on hosts in parallel, until all are done or ctx is.
func Each[H any](ctx context.Context, hosts []H, work func(i int, host H)) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, host := range hosts {
		group.Go(func() error {
			if ctx.Err() == nil {
				work(i, host)
			}
			return ctx.Err()
		})
	}
	return cmp.Or(group.Wait(), ctx.Err())
}
