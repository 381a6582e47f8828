// Package deploy puts a configuration in place on a host: tested first, wholly or
// not at all, and taken back if nginx does not take it up.
package deploy

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/host/disk"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

const mainFile = "nginx.conf"

// A Goal is what a directory is to hold.
type Goal struct {
	Files map[string]*disk.Entry
	// Bodies are the directives of Files, with their positions in the input. Those
	// of any other file are read from its text.
	Bodies map[string][]*directive.Directive
	// Secret lists the files that hold decrypted values.
	Secret []string
	// Unwanted are files that must go whoever wrote them, as must any foreign file
	// under Purged.
	Unwanted, Purged []string
	// Unpurged are directories that a purge of their parent passes over. Kept are
	// someone else's files or directories, which never go.
	Unpurged, Kept []string
	Dirs           []disk.Directory
	// Required are files that nginx must turn out to include, each with where it was declared.
	Required map[string]source.Pos
}

// A Plan is what it takes to reach a goal.
type Plan struct {
	Changes []disk.Change
	// Dirs are the directories to make, or to give another mode or owner.
	Dirs []disk.Directory
	// Loaded is all that nginx would then read, foreign files included, as one.
	Loaded []*directive.Directive
	// Interrupted is set if an earlier apply was cut off.
	Interrupted bool
	// Replaced are the files that have been edited since then, and will not stay so.
	Replaced []disk.Change

	dir           *disk.Dir
	goal          Goal
	before, after disk.Record
	// restored are the files of an apply that was cut off, as the next will put them back.
	restored map[string]*disk.Entry
	// undoes is the apply that a rollback takes back.
	undoes *journal
	flat   *flatFile
	// wasSecret holds the changed files that may have had a secret in them.
	wasSecret map[string]bool
	// wasRead reports whether a file is part of Loaded.
	wasRead func(name string) bool
}

// NewPlan compares a directory with a goal. It changes nothing. It reports what
// is wrong with the foreign files that nginx would read.
func NewPlan(dir *disk.Dir, goal Goal, r *report.Report) (*Plan, error) {
	p := &Plan{dir: dir, goal: goal, after: dir.RecordOf(goal.Files)}
	p.after.Secret = goal.Secret
	if err := p.findStart(); err != nil {
		return nil, err
	}
	unwanted := goal.Unwanted
	for _, purged := range goal.Purged {
		names, err := dir.List(purged)
		if err != nil {
			return nil, err
		}
		unwanted = slices.Concat(unwanted, slices.DeleteFunc(names, func(name string) bool {
			return disk.IsScratch(name) || slices.ContainsFunc(goal.Unpurged, func(dir string) bool { return dir != purged && isWithin(dir, purged) && isWithin(name, dir) })
		}))
	}
	var err error
	if p.Changes, err = dir.Assuming(p.restored).Compare(goal.Files, unwanted, p.before); err != nil {
		return nil, err
	}
	p.Changes = slices.DeleteFunc(p.Changes, func(c disk.Change) bool {
		return c.New == nil && slices.ContainsFunc(goal.Kept, func(kept string) bool { return isWithin(c.Path, kept) })
	})
	var mistakes report.Report
	p.load(&mistakes)
	if p.spareFilesInUse() {
		mistakes = report.Report{}
		p.load(&mistakes)
	}
	r.Merge(&mistakes)
	p.reportUnread(r)
	p.Dirs = distinct(goal.Dirs)
	p.yieldDirsToNginx()
	p.Dirs = slices.DeleteFunc(p.Dirs, dir.IsAs)
	return p, nil
}

func isWithin(name, dir string) bool { return strings.HasPrefix(name+"/", dir+"/") }

// reportUnread reports each required file that no include leads to.
func (p *Plan) reportUnread(r *report.Report) {
	for _, name := range slices.Sorted(maps.Keys(p.goal.Required)) {
		if !p.wasRead(name) && r.Errors() == 0 {
			r.Errorf(report.Deploy, p.goal.Required[name], "nginx would not read %q, since no include in %s leads to it", name, p.dir.Abs(mainFile)).
				Hint("Add include %s/*; there, or set nginx::confd_only if it reads conf.d alone.", path.Dir(name))
		}
	}
}

// findStart reads the state that an apply would start from.
func (p *Plan) findStart() error {
	cutOff, err := loadJournal(p.dir, pendingFile)
	if cutOff != nil {
		p.Interrupted, p.restored, p.before = true, cutOff.before(p.dir), cutOff.recordBefore()
		for _, c := range cutOff.Changes {
			if now, _ := cutOff.edit(p.dir, c); now != nil {
				p.Replaced = append(p.Replaced, disk.Change{Path: c.Path, Old: now, New: c.Old, Edited: true})
			}
		}
	} else if err == nil {
		p.before, err = p.dir.Record()
	}
	return err
}

// distinct keeps the first wish for each directory, so that two cannot undo each other.
func distinct(dirs []disk.Directory) []disk.Directory {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(dirs), func(d disk.Directory) bool {
		again := seen[path.Clean(d.Path)]
		seen[path.Clean(d.Path)] = true
		return again
	})
}

// yieldDirsToNginx avoids a tug of war. nginx gives its temporary and cache
// directories to its user, and with no user directive that is not daemon_user.
func (p *Plan) yieldDirsToNginx() {
	root := syntax.Root(p.Loaded)
	if root.Find("user") != nil || root.Find("http") == nil {
		return
	}
	for i, dir := range p.Dirs {
		if slices.ContainsFunc(root.Find("http").Body, func(d *directive.Directive) bool {
			return strings.HasSuffix(d.Name, "_path") && path.Clean(d.Arg(0)) == p.dir.Abs(dir.Path)
		}) {
			p.Dirs[i].Owner = nil
		}
	}
}

// entries returns the files as the plan leaves them, and the absolute paths of those that it removes.
func (p *Plan) entries() (entries map[string]*disk.Entry, removed map[string]bool) {
	entries, removed = map[string]*disk.Entry{}, map[string]bool{}
	maps.Copy(entries, p.restored)
	maps.Copy(entries, p.goal.Files)
	for _, c := range p.Changes {
		entries[c.Path] = c.New
		if c.New == nil {
			removed[p.dir.Abs(c.Path)] = true
		}
	}
	return entries, removed
}

// load works out what nginx would read once the plan is carried out.
func (p *Plan) load(r *report.Report) {
	entries, removed := p.entries()
	p.Loaded, p.wasRead = flattenAndTrace(p.dir, entries, p.goal.Bodies, r)
	p.noteSecrets()
	p.hidePrivate(p.Loaded, p.wasRead, &r.Secrets)
	p.flat = flatFileOf(p.Loaded)
	p.after.Loaded = p.identify()
	if len(removed) == 0 {
		return
	}
	// nginx -t would miss these, since they are still there when it runs.
	directive.Walk(p.Loaded, func(d *directive.Directive) {
		if strings.Contains(d.Name, "ssl_") && removed[fsutil.Resolve(p.dir.Path, d.Arg(0))] {
			r.Errorf(report.UnreadableFile, d.Pos, "nginx needs %q, which would be removed", d.Arg(0)).
				Hint("Keep it outside the directories that are purged.")
		}
	})
}

// Reloads reports whether nginx would read anything other than it does now.
func (p *Plan) Reloads() bool {
	return slices.ContainsFunc(p.Changes, func(c disk.Change) bool { return p.canonical(c.Path, c.Old) != p.canonical(c.Path, c.New) })
}

// canonical returns an entry without its comments and spacing.
func (p *Plan) canonical(name string, e *disk.Entry) string {
	switch {
	case e == nil:
		return ""
	case e.Link != "":
		return "-> " + p.dir.Target(name, e) + "\n"
	}
	var mistakes report.Report
	body := parse(p.dir.Abs(name), e.Data, &mistakes)
	if mistakes.Errors() > 0 {
		// It may be a key, or passwords.
		return fmt.Sprintf("(%d bytes that are not nginx's syntax, %s)\n", len(e.Data), e.Digest())
	}
	return syntax.Canonical(body)
}

func parse(name string, data []byte, r *report.Report) []*directive.Directive {
	file, err := fsutil.NewFile(name, data)
	if err != nil {
		r.Unreadable(source.Pos{}, name, err)
	}
	file = cmp.Or(file, &source.File{})
	file.Generated = true                                             // an earlier apply may have left secrets in it
	return append([]*directive.Directive{}, syntax.Parse(file, r)...) // nil would be no file
}
