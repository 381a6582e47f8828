// Package conf reads an existing nginx configuration, and the files that it includes.
package conf

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/suggest"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// A Reader finds included files.
type Reader struct {
	FS fs.FS
	// Dir is where relative includes start from: the directory of nginx.conf.
	Dir string
	// Root, if set, holds a copy of the files that absolute includes name.
	Root string
	// MayBeCopy has Dir stand in for a missing Root, for those files that it holds.
	MayBeCopy bool
	// top is the directory of nginx.conf, if the file that was opened is only one that it includes.
	top string
	// copied is the directory of nginx.conf, if it may be a copy of /etc/nginx or the like.
	// isWhole is set if it has an nginx.conf of its own, and so is surely one.
	copied  string
	isWhole bool
	// Mapped gives the files or directories that stand for those which includes name.
	Mapped map[string]string
	// Env fills in placeholders, as envsubst does.
	Env    map[string]string
	Report *report.Report
	// Overlay holds files, by clean path, that stand in for those of FS. A nil
	// body is a file that is to be gone.
	Overlay map[string][]*directive.Directive

	// Real, if set, returns the path that a file or a directory has in Overlay,
	// whatever symbolic links lead to it.
	Real func(name string) string

	// dumped is set for the output of nginx -T. All files are then in Overlay, and FS is not read.
	dumped  bool
	overlay []string // its paths, sorted
	parsed  map[string][]*directive.Directive
	matched map[string]match
}

type match struct {
	files []Included
	found bool
	// unread are the files that a glob matches, and that cannot be read.
	unread []string
}

// Open reads the main file: an nginx.conf, a file that one includes, or the
// output of nginx -T.
func (r *Reader) Open(file *source.File) []*directive.Directive {
	if main, files := splitDump(file, r.Report); files != nil {
		r.Dir, r.Overlay, r.dumped = path.Dir(main), files, true
		return files[main]
	}
	r.Dir = fsutil.Dir(file.Name)
	return r.parse(file)
}

func (r *Reader) parse(file *source.File) []*directive.Directive {
	if file.Marked {
		r.Report.Warnf(report.NginxSyntax, file.At(1, 1), "this file starts with a byte order mark, which nginx takes for part of a directive's name").
			Hint("Save it as UTF-8 without one.")
	}
	return r.parseTemplate(file)
}

// Files returns what an include reads, in order. found is unset if the file, or
// the directory of a glob, cannot be found.
func (r *Reader) Files(include *directive.Directive) (files []Included, found bool) {
	pattern := include.Args[0]
	if m, seen := r.matched[pattern]; seen {
		return m.files, m.found
	}
	if r.matched == nil {
		r.matched, r.parsed, r.overlay = map[string]match{}, map[string][]*directive.Directive{}, slices.Sorted(maps.Keys(r.Overlay))
	}
	names, found := r.names(r.locate(pattern))
	var unread []string
	for _, name := range names {
		body, readable := r.read(name, include)
		found = found && readable
		if readable {
			files = append(files, Included{Path: name, Body: body})
		} else if IsGlob(pattern) {
			unread = append(unread, name)
		}
	}
	r.matched[pattern] = match{files, found, unread}
	return files, found
}

// Unread returns the files that Files had to leave out of a glob.
func (r *Reader) Unread(include *directive.Directive) []string {
	return r.matched[include.Args[0]].unread
}

// WarnOfUnread reports those files, unless they only load modules.
func (r *Reader) WarnOfUnread(include *directive.Directive) {
	for _, name := range r.Unread(include) {
		if !strings.HasPrefix(path.Base(path.Dir(name)), "modules") {
			r.Report.Warnf(report.UnreadableFile, include.Pos, "this includes %q, which cannot be read, so whatever it holds is left out", name).
				Hint("If it is a link that leads nowhere on the host too, nginx will not start.")
		}
	}
}

// Near returns what an include that reads nothing may be a misspelling of, or "".
func (r *Reader) Near(include *directive.Directive) string {
	if r.dumped {
		return ""
	}
	entries, _ := fs.ReadDir(r.FS, path.Dir(r.locate(include.Args[0])))
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return suggest.Within(1, path.Base(include.Args[0]), names)
}

// MatchesNothing reports whether an include is a glob for which there is no file, nor
// perhaps a directory. nginx loads that without a word, so it is how one is made optional.
func (r *Reader) MatchesNothing(include *directive.Directive) bool {
	files, found := r.Files(include)
	if !IsGlob(include.Args[0]) || len(files) > 0 || len(r.Unread(include)) > 0 {
		return false
	}
	if found {
		return true
	}
	_, err := fs.Stat(r.FS, fixedPart(r.locate(include.Args[0])))
	return !errors.Is(err, fs.ErrPermission)
}

// fixedPart returns a path, or for a glob, the directory before its first wildcard.
func fixedPart(pattern string) string {
	if i := strings.IndexAny(pattern, "*?["); i >= 0 {
		return path.Dir(pattern[:i] + "x")
	}
	return pattern
}

func (r *Reader) names(pattern string) (names []string, found bool) {
	if !IsGlob(pattern) {
		return []string{pattern}, true
	}
	dir := fixedPart(pattern)
	if r.Real != nil {
		dir, pattern = r.Real(dir), r.Real(dir)+pattern[len(dir):]
	}
	if !r.dumped {
		_, err := fs.Stat(r.FS, dir)
		found = err == nil
		names = glob(r.FS, dir, strings.Split(strings.TrimPrefix(pattern, strings.TrimSuffix(dir, "/")+"/"), "/"))
	}
	planned := Select(r.overlay, func(name string) string { return name }, pattern)
	names, found = append(names, planned...), found || len(planned) > 0
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool {
		body, overlaid := r.Overlay[name]
		return overlaid && body == nil
	}), found || r.dumped
}

func (r *Reader) read(name string, include *directive.Directive) ([]*directive.Directive, bool) {
	body, overlaid := r.Overlay[name]
	if !overlaid && r.Real != nil {
		body, overlaid = r.Overlay[r.Real(name)]
	}
	if overlaid || r.dumped {
		return body, body != nil
	}
	if body, seen := r.parsed[name]; seen {
		return body, true
	}
	file, err := fsutil.Read(r.FS, name)
	if err != nil && fsutil.IsDir(r.FS, name) {
		r.Report.Errorf(report.UnreadableFile, include.Pos.Or(source.Whole(name)), "nginx would fail to include %q, which is a directory", name).
			Hint("Move it, or narrow the pattern, as in *.conf.")
		return nil, true
	}
	if errors.Is(err, fsutil.ErrTooLarge) {
		r.Report.Unreadable(include.Pos, name, err)
	}
	if err != nil {
		return nil, false
	}
	r.parsed[name] = r.parse(file)
	return r.parsed[name], true
}

// Expand returns body with each include that can be followed replaced by its files.
// The others stay, and it calls missing for each that is not a glob with no match.
func (r *Reader) Expand(body []*directive.Directive, missing func(include *directive.Directive)) []*directive.Directive {
	return Expand(body, func(include *directive.Directive) ([]Included, bool) {
		files, found := r.Files(include)
		if !found && !r.MatchesNothing(include) {
			missing(include)
		}
		return files, !found
	}, r.Report)
}

// ConfDir returns the directory of nginx.conf on its own host, if that is known.
func (r *Reader) ConfDir() (string, bool) { return r.Dir, r.dumped && path.IsAbs(r.Dir) }
