package deploy

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/base/limit"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/host/disk"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// A plannedTree is a directory as it is about to be. Its paths have no symbolic link
// before their last part.
type plannedTree struct {
	overlay  map[string][]*directive.Directive
	links    map[string]string
	realDirs map[string]string
	// mistakes count only in a file that nginx reads: another may be a key, or notes.
	mistakes map[string]*report.Report
}

func plannedTreeOf(dir *disk.Dir, entries map[string]*disk.Entry, bodies map[string][]*directive.Directive, r *report.Report) *plannedTree {
	f := &plannedTree{
		overlay: map[string][]*directive.Directive{}, links: map[string]string{},
		realDirs: map[string]string{}, mistakes: map[string]*report.Report{},
	}
	names := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		e, where := entries[name], f.inRealDir(dir.Abs(name))
		if other, taken := names[where]; taken && (e != nil || entries[other] != nil) {
			r.Errorf(report.Path, source.Pos{}, "a symbolic link makes %q and %q one file", other, name).
				Hint("Put a directory in place of the link.")
		}
		names[where] = name
		switch {
		case e == nil:
			f.overlay[where] = nil
		case e.Link != "":
			f.links[where] = dir.Target(name, e)
		case bodies[name] != nil:
			f.overlay[where] = bodies[name]
		default:
			f.overlay[where] = f.parse(where, e.Data)
		}
	}
	for link := range f.links {
		target := f.real(link)
		body, planned := f.overlay[target]
		if !planned {
			if data, err := fs.ReadFile(fsutil.OS{}, target); err == nil {
				body = f.parse(target, data)
			}
		}
		f.overlay[link] = body
	}
	return f
}

func (f *plannedTree) parse(name string, data []byte) []*directive.Directive {
	var mistakes report.Report
	body := parse(name, data, &mistakes)
	if mistakes.Errors() > 0 {
		f.mistakes[name] = &mistakes
	}
	return body
}

// reportMistakes reports what is wrong with a file that nginx turns out to read.
func (f *plannedTree) reportMistakes(name string, r *report.Report) {
	if len(f.mistakes) == 0 {
		return // which spares following its links
	}
	if mistakes := f.mistakes[f.real(name)]; mistakes != nil {
		r.Merge(mistakes)
	}
}

func (f *plannedTree) inRealDir(name string) string {
	dir := path.Dir(name)
	real, seen := f.realDirs[dir]
	if !seen {
		if resolved, err := filepath.EvalSymlinks(dir); err == nil {
			real = filepath.ToSlash(resolved)
		} else if real = dir; dir != path.Dir(dir) {
			real = f.inRealDir(dir) // it is yet to be made
		}
		f.realDirs[dir] = real
	}
	return path.Join(real, path.Base(name))
}

// real follows links, planned and present, to where name leads.
func (f *plannedTree) real(name string) string {
	for range limit.IncludeDepth {
		name = f.inRealDir(name)
		target, planned := f.links[name]
		if _, overlaid := f.overlay[name]; !planned && overlaid {
			break
		}
		if !planned {
			link, err := os.Readlink(name)
			if err != nil {
				break
			}
			target = fsutil.Resolve(path.Dir(name), link)
		}
		name = target
	}
	return name
}
