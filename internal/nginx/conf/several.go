package conf

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// FilesIn returns the nginx.conf of a directory, or if it has none, its files that may hold servers.
func FilesIn(fsys fs.FS, dir string) (names []string) {
	if main := MainFileIn(fsys, dir); main != "" {
		return []string{main}
	}
	for _, within := range []string{".", "conf.d", "sites-enabled"} {
		entries, _ := fs.ReadDir(fsys, path.Join(dir, within))
		for _, entry := range entries {
			name := path.Join(dir, within, entry.Name())
			takesAny := strings.HasPrefix(path.Base(path.Dir(name)), "sites-")
			if (takesAny || path.Ext(strings.TrimSuffix(name, ".template")) == ".conf") && !strings.HasPrefix(entry.Name(), ".") && !fsutil.IsDir(fsys, name) {
				names = append(names, name)
			}
		}
	}
	if names == nil {
		return []string{path.Join(dir, "nginx.conf")}
	}
	return names
}

// OpenSeveral reads files as one configuration. One that another includes stands only there. If
// areNamed is set, the user has chosen each, and so hears of one that has no place.
func (r *Reader) OpenSeveral(files []*source.File, areNamed bool) (joined []*directive.Directive) {
	if len(files) == 0 {
		return nil
	}
	bodies, main := make([][]*directive.Directive, len(files)), -1
	for i, file := range files {
		bodies[i] = r.parse(file)
		if main < 0 && model.ContextOf(bodies[i]) == known.Main {
			main = i
		}
	}
	r.Dir = fsutil.Dir(files[max(main, 0)].Name)
	r.Orient(bodies[max(main, 0)])
	included := map[string]bool{}
	for _, body := range bodies {
		Expand(body, func(include *directive.Directive) ([]Included, bool) {
			found, _ := r.Files(include)
			for _, file := range found {
				included[path.Clean(file.Path)] = true
			}
			return found, false
		}, &report.Report{})
	}
	for i, body := range bodies {
		switch name := files[i].Name; {
		case i == main || included[fsutil.Resolve("", name)]:
		case model.ContextOf(body) == known.HTTP:
			joined = append(joined, body...)
		case areNamed:
			r.Report.Warnf(report.UnreadableFile, source.Whole(name), "this file is left out, since it does not belong in an http block and none of the others includes it").
				Hint("Give it by itself.")
		}
	}
	if main < 0 {
		return joined
	}
	whole := slices.Clone(bodies[main])
	if i := slices.IndexFunc(whole, func(d *directive.Directive) bool { return d.Name == "http" }); i >= 0 {
		whole[i] = new(*whole[i])
		whole[i].Body = slices.Concat(whole[i].Body, joined)
	}
	return whole
}
