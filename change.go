package nginxgen

import (
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/host/deploy"
	"github.com/nginxgen/nginxgen/internal/host/disk"
)

// An Action is what happens to a file.
type Action string

// The actions.
const (
	Added   Action = "added"
	Changed Action = "changed"
	Removed Action = "removed"
)

// A Change is one file that differs between a directory and a Result.
type Change struct {
	// Path is relative to the directory, or absolute for a file outside it.
	Path   string `json:"path"`
	Action Action `json:"action"`
	// Foreign is set if nginxgen did not write the file that was there, and Edited
	// if it did and someone has changed or removed it since.
	Foreign bool `json:"foreign,omitempty"`
	Edited  bool `json:"edited,omitempty"`
	// Kept is where, relative to the directory, a copy of such a file was put.
	Kept string `json:"kept,omitempty"`
	// RenamedFrom is set, in a [Deployment], on an added file that is a removed one under
	// another name, and RenamedTo on that one. The added file has the Diff of the two.
	RenamedFrom string `json:"renamed_from,omitempty"`
	RenamedTo   string `json:"renamed_to,omitempty"`
	// Diff is a unified diff of the directives, in a [Deployment]. It is empty if
	// only comments, spacing or permissions differ.
	Diff string `json:"diff,omitempty"`
	// Permissions says how the mode or the owner changes, in a [Deployment].
	Permissions string `json:"permissions,omitempty"`
}

// IsCosmetic reports whether a change of a [Deployment] is in comments and spacing alone.
func (c Change) IsCosmetic() bool { return c.Action == Changed && c.Diff == "" && c.Permissions == "" }

func changesOf(changes []disk.Change) []Change {
	list := make([]Change, len(changes))
	for i, c := range changes {
		list[i] = Change{Path: c.Path, Action: Changed, Foreign: c.Foreign, Edited: c.Edited, Kept: c.Kept}
		switch {
		case c.Old == nil:
			list[i].Action = Added
		case c.New == nil:
			list[i].Action = Removed
		}
	}
	return list
}

// describeChanges returns the changes of a plan, with their diffs.
func describeChanges(plan *deploy.Plan, secrets *report.Secrets, hide func(string) string) []Change {
	list, renames, renamedTo := changesOf(plan.Changes), plan.Renames(), map[string]string{}
	for name, old := range renames {
		renamedTo[old.Path] = name
	}
	for i, c := range plan.Changes {
		change := &list[i]
		change.Path, change.Kept, change.Permissions = hide(c.Path), hide(c.Kept), c.Permissions()
		if old, renamed := renames[c.Path]; renamed {
			change.RenamedFrom, change.Diff = hide(old.Path), plan.Diff(old, c, secrets)
			change.Permissions = disk.Change{Old: old.Old, New: c.New}.Permissions()
		} else if change.RenamedTo = hide(renamedTo[c.Path]); change.RenamedTo == "" {
			change.Diff = plan.Diff(c, c, secrets)
		}
	}
	return list
}
