// Package deploy puts a configuration in place on a host: tested first, wholly or
// not at all, and taken back if nginx does not take it up.
package deploy

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"github.com/nginxgen/nginxgen/internal/directive"
	"github.com/nginxgen/nginxgen/internal/disk"
	"github.com/nginxgen/nginxgen/internal/report"
	"github.com/nginxgen/nginxgen/internal/source"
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
	Dirs             []disk.Directory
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

	dir           *disk.Dir
	goal          Goal
	before, after disk.Record
}

// NewPlan compares a directory with a goal. It changes nothing. It reports what
// is wrong with the foreign files that nginx would read.
func NewPlan(dir *disk.Dir, goal Goal, r *report.Report) (*Plan, error) {
	p := &Plan{dir: dir, goal: goal, after: dir.RecordOf(goal.Files)}
	p.after.Secret = goal.Secret
	var err error
	if p.before, err = dir.Record(); err != nil {
		return nil, err
	}
	unwanted := goal.Unwanted
	for _, purged := range goal.Purged {
		names, err := dir.List(purged)
		if err != nil {
			return nil, err
		}
		unwanted = slices.Concat(unwanted, slices.DeleteFunc(names, disk.IsScratch))
	}
	if p.Changes, err = dir.Compare(goal.Files, unwanted, p.before); err != nil {
		return nil, err
	}
	p.Dirs = slices.DeleteFunc(distinct(goal.Dirs), dir.IsAs)
	p.Interrupted = len(dir.Missing(pendingFile)) == 0
	p.Loaded = flatten(dir, p.future(), goal.Bodies, r)
	return p, nil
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

// future returns the files that the plan has a say in. One that is to go is nil.
func (p *Plan) future() map[string]*disk.Entry {
	entries := maps.Clone(p.goal.Files)
	for _, c := range p.Changes {
		entries[c.Path] = c.New
	}
	return entries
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
		return string(e.Data)
	}
	return directive.Canonical(body)
}

func parse(name string, data []byte, r *report.Report) []*directive.Directive {
	file, err := source.New(name, data)
	if err != nil {
		r.Unreadable(source.Pos{}, name, err)
	}
	file = cmp.Or(file, &source.File{})
	file.Generated = true // an earlier apply may have left secrets in it
	return directive.Parse(file, r)
}
