package conf

import (
	"cmp"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// This file finds the files of a configuration that is not where nginx reads it, such as a copy in git.

// homes returns where builds of nginx keep nginx.conf.
func homes() []string {
	return []string{
		"/etc/nginx", "/usr/local/etc/nginx", "/usr/local/nginx/conf", "/opt/nginx/conf", "/opt/homebrew/etc/nginx",
		"/etc/openresty", "/usr/local/openresty/nginx/conf",
	}
}

// MainFileIn returns the nginx.conf of a copy of its directory or of a whole host, or "".
func MainFileIn(fsys fs.FS, dir string) string {
	for _, within := range append([]string{"", "nginx"}, homes()...) {
		if name := path.Join(dir, within, "nginx.conf"); source.Exists(fsys, name) {
			return name
		}
	}
	return ""
}

// Orient works out, from the file that was opened, where the others are. Without it, an absolute
// include in a copy would read this machine's own configuration.
func (r *Reader) Orient(body []*directive.Directive) {
	if r.dumped {
		return
	}
	if !source.Exists(r.FS, path.Join(r.Dir, "nginx.conf")) {
		if main := path.Join(r.Dir, "..", "nginx.conf"); source.Exists(r.FS, main) {
			r.top = path.Dir(main)
		} else if r.Root != "" && MainFileIn(r.FS, r.Root) != "" {
			r.top = path.Dir(MainFileIn(r.FS, r.Root))
		}
	}
	dir := cmp.Or(r.top, r.Dir)
	if whole, _ := filepath.Abs(dir); r.Root == "" && slices.Contains(homes(), filepath.ToSlash(whole)) {
		r.MayBeCopy = false
		return
	}
	directive.Walk(body, func(d *directive.Directive) {
		for _, home := range homes() {
			rest, within := strings.CutPrefix(d.Arg(0), home+"/")
			if within && d.Name == "include" && r.Root == "" && fixedPart(rest) != "." && source.Exists(r.FS, path.Join(dir, fixedPart(rest))) {
				r.home = home
			}
		}
	})
	r.FS = Copy{r.FS, cmp.Or(r.Root, dir)}
}

// locate returns where to look for an include. Root may stand for /, or for any
// directory above the file.
func (r *Reader) locate(pattern string) string {
	beside := source.Resolve(r.Dir, pattern)
	switch rest, isHome := strings.CutPrefix(pattern, r.home+"/"); {
	case r.home != "" && isHome:
		return path.Join(cmp.Or(r.top, r.Dir), rest)
	case r.top != "" && !path.IsAbs(pattern) && !source.Exists(r.FS, fixedPart(beside)):
		return path.Join(r.top, pattern)
	case r.Root == "" && !r.MayBeCopy || !path.IsAbs(pattern) || r.dumped:
		return beside
	}
	for rest, more := pattern, true; more; _, rest, more = strings.Cut(rest, "/") {
		candidate := path.Join(cmp.Or(r.Root, r.Dir), rest)
		if IsGlob(rest) && !strings.Contains(rest, "/") {
			break
		}
		if source.Exists(r.FS, fixedPart(candidate)) {
			return candidate
		}
	}
	return path.Join(r.Root, pattern)
}

// LocateDir returns the copy of a directory under Root, or Root if that is the directory itself.
func (r *Reader) LocateDir(dir string) string {
	if located := r.locate(dir); source.IsDir(r.FS, located) {
		return located
	}
	return source.Resolve("", r.Root)
}

// A Copy of a host has absolute links, such as those in sites-enabled, that lead to its own files.
type Copy struct {
	FS   fs.FS
	Root string
}

// Open implements fs.FS.
func (c Copy) Open(name string) (fs.File, error) {
	target, err := fs.ReadLink(c.FS, name)
	if err != nil || !path.IsAbs(target) {
		return c.FS.Open(name)
	}
	dir := (&Reader{FS: c.FS, Root: c.Root}).LocateDir(path.Dir(target))
	if dir == source.Resolve("", c.Root) {
		return c.FS.Open(name)
	}
	f, err := c.FS.Open(path.Join(dir, path.Base(target)))
	// This machine's own nginx must not stand in for a file that the copy lacks.
	if err == nil || slices.ContainsFunc(homes(), func(home string) bool { return strings.HasPrefix(target, home+"/") }) {
		return f, err
	}
	return c.FS.Open(name)
}
