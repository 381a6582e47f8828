package compile

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/module/files"
	"github.com/nginxgen/nginxgen/internal/module/lower"
	"github.com/nginxgen/nginxgen/internal/nginx/conf"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// readForeign adds to what nginx will load the files of a copy of the host, under root,
// that are not nginxgen's own.
func (o *Output) readForeign(fsys fs.FS, root string, r *report.Report) {
	if !fsutil.IsDir(fsys, root) {
		r.Errorf(report.UnreadableFile, source.Whole(root), "this root is not a directory")
		return
	}
	reader := &conf.Reader{FS: conf.HostCopy(fsys, root), Root: root, Report: r}
	reader.Dir = reader.LocateDir(o.tree.ConfDir)
	written := &lower.Tree{ConfDir: o.tree.ConfDir, Files: o.tree.Written()}
	o.userGlob = false
	readsOurs := false
	resolve := func(include *directive.Directive) ([]conf.Included, bool) {
		read, _ := written.Matching(include, &report.Report{}) // Inline has reported those that are unknown
		readsOurs = readsOurs || len(read) > 0
		if len(read) > 0 && !conf.IsGlob(include.Args[0]) {
			return read, false
		}
		local := *include
		local.Args = []string{o.tree.Relative(include.Args[0])}
		foreign, found := reader.Files(&local)
		for _, name := range reader.Unread(&local) {
			if f := (conf.Included{Path: strings.TrimPrefix(name, reader.Dir+"/")}); written.File(f.Path) == nil && o.survives(f) {
				r.Warnf(report.UnreadableFile, source.Whole(name), "this file cannot be read under the root, so what it holds is left out")
			}
		}
		for _, f := range foreign {
			f.Path = strings.TrimPrefix(f.Path, reader.Dir+"/")
			if written.File(f.Path) == nil && o.survives(f) {
				read = append(read, f)
			}
		}
		slices.SortFunc(read, func(a, b conf.Included) int { return strings.Compare(a.Path, b.Path) })
		return read, !found && len(read) == 0 && !slices.Contains(known.ModuleGlobs(), local.Args[0])
	}
	main := syntax.Statement(source.Pos{}, "include", lower.MainFile)
	if read, _ := resolve(main); len(read) == 0 {
		r.Errorf(report.UnreadableFile, source.Whole(root), "there is no %s under this root", lower.MainFile)
		return
	}
	o.Loaded = conf.Expand([]*directive.Directive{main}, resolve, r)
	if !readsOurs && len(written.Files) > 0 {
		r.Waivablef(report.NoEffect, source.Whole(root), "the %s under this root includes none of the files that nginxgen writes, so they were not checked", lower.MainFile).
			Hint("Add include %s/*; there, or set nginx::confd_only if it reads conf.d alone.", path.Dir(written.Files[len(written.Files)-1].Path))
	}
}

// survives reports whether an apply would leave a file of the host in place.
func (o *Output) survives(f conf.Included) bool {
	isPurged := func(dir lower.Dir) bool { return dir.Purge && strings.HasPrefix(f.Path, dir.Path+"/") }
	isDeclared := func(unknown files.File) bool { return unknown.Path == f.Path }
	wasOurs := len(f.Body) > 0 && strings.HasPrefix(f.Body[0].Comment, " Written by nginxgen") && !slices.Contains(lower.MainFiles(), f.Path)
	return slices.ContainsFunc(o.tree.Unknown, isDeclared) || !wasOurs && !slices.Contains(o.tree.Absent, f.Path) && !slices.ContainsFunc(o.tree.Dirs, isPurged)
}
