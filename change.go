package nginxgen

import "github.com/nginxgen/nginxgen/internal/host/disk"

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
	// Diff is a unified diff of the directives, in a [Deployment]. It is empty if
	// only comments, spacing or permissions differ.
	Diff string `json:"diff,omitempty"`
	// Permissions says how the mode or the owner changes, in a [Deployment].
	Permissions string `json:"permissions,omitempty"`
}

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
