package compile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/host/deploy"
	"github.com/nginxgen/nginxgen/internal/host/disk"
	"github.com/nginxgen/nginxgen/internal/module/lower"
	"github.com/nginxgen/nginxgen/internal/nginx/conf"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/render"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// Goal returns what a directory is to hold.
func (o *Output) Goal(dir *disk.Dir) (deploy.Goal, error) {
	tree := o.tree
	files, err := o.entries()
	if err != nil {
		return deploy.Goal{}, err
	}
	goal := deploy.Goal{
		Files: files, Bodies: make(map[string][]*directive.Directive, len(files)),
		Unwanted: tree.Absent, Secret: o.secretFiles(), Required: map[string]source.Pos{},
	}
	owners := ownerCache{found: map[lower.Access]*disk.Owner{}}
	isReadByGlob := globsOfTheModule()
	for _, f := range tree.Written() {
		if tree.ForeignMain && isReadByGlob(f.Path) {
			goal.Required[f.Path] = f.Decl.Pos
		}
		if f.Link != "" {
			continue
		}
		files[f.Path].Owner = owners.of(f.Access)
		switch {
		case f.Verbatim == nil && o.templates != render.Builtin():
			output := &source.File{Name: dir.Abs(f.Path), Text: string(files[f.Path].Data), Generated: true}
			goal.Bodies[f.Path] = readBack(output, f.Body, &report.Report{}) // assemble has reported its mistakes
		case f.Verbatim == nil || f.Verbatim.Included:
			goal.Bodies[f.Path] = f.Body
		}
	}
	o.keepStricterModes(dir, goal.Files)
	top := dir
	for _, dir := range tree.Dirs {
		if !tree.ForeignMain || dir.Declared || path.IsAbs(dir.Path) {
			goal.Dirs = append(goal.Dirs, directoryFor(dir, top, &owners))
		}
		if dir.Purge {
			goal.Purged = append(goal.Purged, dir.Path)
		} else if dir.Declared {
			goal.Unpurged = append(goal.Unpurged, dir.Path)
		}
	}
	for _, f := range tree.Unknown {
		goal.Kept = append(goal.Kept, f.Path)
	}
	if tree.ForeignMain {
		goal.Kept = append(goal.Kept, lower.MainFiles()...)
	}
	return goal, owners.err
}

// directoryFor returns how a directory is to be. One that exists changes only in what is given.
func directoryFor(dir lower.Dir, top *disk.Dir, owners *ownerCache) disk.Directory {
	searchable := dir.Mode | dir.Mode&0o444>>2 // as in Puppet, by whoever may read it
	wanted := disk.Directory{Path: dir.Path, Mode: searchable, Owner: owners.of(dir.Access), Keep: dir.Keep}
	was, err := top.Directory(dir.Path)
	if err != nil {
		return wanted
	}
	if !dir.ModeGiven {
		wanted.Mode = was.Mode
	}
	if wanted.Owner != nil && was.Owner != nil {
		if dir.OwnerGiven {
			was.Owner.UID = wanted.Owner.UID
		}
		if dir.GroupGiven {
			was.Owner.GID = wanted.Owner.GID
		}
		wanted.Owner = was.Owner
	}
	return wanted
}

// globsOfTheModule returns a test for whether the module's own nginx.conf would include a file.
func globsOfTheModule() func(name string) bool {
	var matchers []func(string) bool
	for _, glob := range known.ModuleGlobs() {
		matchers = append(matchers, conf.Matcher(glob))
	}
	return func(name string) bool {
		return slices.ContainsFunc(matchers, func(matches func(string) bool) bool { return matches(name) })
	}
}

// An ownerCache spares looking a user up for each file.
type ownerCache struct {
	found map[lower.Access]*disk.Owner
	err   error
}

func (c *ownerCache) of(access lower.Access) *disk.Owner {
	if access.Owner+access.Group == "" { // a file resource need not name either
		return nil
	}
	key := lower.Access{Owner: cmp.Or(access.Owner, "0"), Group: cmp.Or(access.Group, "0")}
	if _, seen := c.found[key]; !seen {
		owner, err := disk.LookupOwner(key.Owner, key.Group)
		c.found[key] = owner
		if err != nil {
			c.err = errors.Join(c.err, fmt.Errorf("cannot give files to %s:%s: %w", key.Owner, key.Group, err))
		}
	}
	return c.found[key]
}

// WarnOfReadableSecrets warns of each file with a secret that every user of the host could read.
func (o *Output) WarnOfReadableSecrets(goal deploy.Goal, top *disk.Dir) {
	const read, search = 0o004, 0o001
	modes := map[string]fs.FileMode{}
	for _, dir := range goal.Dirs {
		if !dir.Keep {
			modes[top.Abs(dir.Path)] = dir.Mode
		}
	}
	isOpen := func(name string) bool {
		for dir := path.Dir(name); dir != path.Dir(dir); dir = path.Dir(dir) {
			mode, planned := modes[dir]
			if info, err := os.Stat(dir); !planned && err == nil {
				mode, planned = info.Mode(), true
			}
			if planned && mode&search == 0 && strings.HasPrefix(dir, top.Path) {
				return false
			}
		}
		return true
	}
	for _, f := range o.tree.Written() {
		if slices.Contains(goal.Secret, f.Path) && goal.Files[f.Path].Mode&read != 0 && isOpen(top.Abs(f.Path)) {
			o.Report.Warnf(report.Secret, f.Decl.Pos, "a secret goes into %q, which every user of the host can read", f.Path).In(f.Decl).
				Hint("Give it the mode 0640, or set nginx::global_mode to that.")
		}
	}
}
