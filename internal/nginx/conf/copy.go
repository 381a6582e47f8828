package conf

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/fsutil"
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
		if name := path.Join(dir, within, "nginx.conf"); fsutil.Exists(fsys, name) {
			return name
		}
	}
	return ""
}

// Orient works out, from the file that was opened, where the others are, and has FS follow a copy's
// links. Without it, an absolute include in a copy would read this machine's own configuration.
func (r *Reader) Orient(body []*directive.Directive) {
	if r.dumped {
		return
	}
	isMain := slices.ContainsFunc(body, func(d *directive.Directive) bool { return d.Name == "events" || d.Name == "http" })
	if !isMain && !fsutil.Exists(r.FS, path.Join(r.Dir, "nginx.conf")) {
		if main := path.Join(r.Dir, "..", "nginx.conf"); fsutil.Exists(r.FS, main) {
			r.top = path.Dir(main)
		} else if r.Root != "" && MainFileIn(r.FS, r.Root) != "" {
			r.top = path.Dir(MainFileIn(r.FS, r.Root))
		}
	}
	dir := cmp.Or(r.top, r.Dir)
	r.isWhole = isMain || r.top != ""
	switch whole, _ := filepath.Abs(dir); {
	case r.Root != "":
		r.FS = HostCopy(r.FS, r.Root)
	case slices.Contains(homes(), filepath.ToSlash(whole)):
		r.MayBeCopy = false
	default:
		fsys := r.FS
		r.copied, r.FS = dir, relinked{fsys, func(target string) string { return inCopy(fsys, dir, target) }}
	}
}

// inCopy returns what stands in dir for a path or a glob under one of the homes, or "" if nothing does.
func inCopy(fsys fs.FS, dir, pattern string) string {
	for _, home := range homes() {
		if rest, within := strings.CutPrefix(pattern, home+"/"); within && fixedPart(rest) != "." && fsutil.Exists(fsys, path.Join(dir, fixedPart(rest))) {
			return path.Join(dir, rest)
		}
	}
	return ""
}

// locate returns where to look for an include. Root may stand for /, or for any
// directory above the file.
func (r *Reader) locate(pattern string) string {
	// In reverse order, a directory comes before those that hold it.
	for _, from := range slices.Backward(slices.Sorted(maps.Keys(r.Mapped))) {
		if rest, found := strings.CutPrefix(pattern+"/", strings.TrimSuffix(from, "/")+"/"); found {
			return fsutil.Resolve(r.Mapped[from], rest)
		}
	}
	if r.copied != "" {
		if own := inCopy(r.FS, r.copied, pattern); own != "" {
			return own
		}
	}
	switch beside := fsutil.Resolve(r.Dir, pattern); {
	case r.top != "" && !path.IsAbs(pattern) && !fsutil.Exists(r.FS, fixedPart(beside)):
		return path.Join(r.top, pattern)
	case r.Root == "" && !r.MayBeCopy && r.copied != "" && r.isWhole:
		return withinHome(r.copied, beside)
	case r.Root == "" && !r.MayBeCopy || !path.IsAbs(pattern) || r.dumped:
		return beside
	}
	for rest, more := pattern, true; more; _, rest, more = strings.Cut(rest, "/") {
		candidate := path.Join(cmp.Or(r.Root, r.Dir), rest)
		if IsGlob(rest) && !strings.Contains(rest, "/") {
			break
		}
		if fsutil.Exists(r.FS, fixedPart(candidate)) {
			return candidate
		}
	}
	if r.Root == "" && r.copied != "" {
		return withinHome(r.copied, pattern)
	}
	return path.Join(r.Root, pattern)
}

// withinHome returns where a copy in dir would have a path under one of the homes, or else that path.
// What a copy lacks is missing, and is not taken from this machine's own nginx.
func withinHome(dir, pattern string) string {
	for _, home := range homes() {
		if rest, within := strings.CutPrefix(pattern, home+"/"); within {
			return path.Join(dir, rest)
		}
	}
	return pattern
}

// LocateDir returns the copy of a directory under Root, or Root if that is the directory itself.
func (r *Reader) LocateDir(dir string) string {
	if located := r.locate(dir); fsutil.IsDir(r.FS, located) {
		return located
	}
	return fsutil.Resolve("", r.Root)
}

// HostCopy returns fsys with the absolute links under root, such as those in sites-enabled, leading
// to the files under root.
func HostCopy(fsys fs.FS, root string) fs.FS {
	return relinked{fsys, func(target string) string {
		dir := (&Reader{FS: fsys, Root: root}).LocateDir(path.Dir(target))
		if own := path.Join(dir, path.Base(target)); dir != fsutil.Resolve("", root) && fsutil.Exists(fsys, own) {
			return own
		}
		return inCopy(fsys, root, target)
	}}
}

// A relinked follows an absolute link to where locate says, or if that is "", to its own target.
type relinked struct {
	fsys   fs.FS
	locate func(target string) string
}

func (l relinked) Open(name string) (fs.File, error) {
	return l.fsys.Open(l.follow(path.Join(l.follow(path.Dir(name)), path.Base(name))))
}

func (l relinked) follow(name string) string {
	if target, err := fs.ReadLink(l.fsys, name); err == nil && path.IsAbs(target) {
		return cmp.Or(l.locate(target), name)
	}
	return name
}
