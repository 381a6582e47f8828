package disk

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

// A Change is one path that is to differ. Old is nil for a new file, and New for
// one that goes.
type Change struct {
	Path string `json:"path"`
	Old  *Entry `json:"old"`
	New  *Entry `json:"new"`
	// Foreign is set if nginxgen did not write Old, and Edited if it did and
	// someone has changed or removed it since.
	Foreign bool `json:"foreign,omitempty"`
	Edited  bool `json:"edited,omitempty"`
	// Kept is where a copy of a foreign or edited file was put.
	Kept string `json:"-"`
}

// Permissions says how the mode or the owner changes, or is "" if neither does.
func (c Change) Permissions() string {
	if c.Old == nil || c.New == nil || c.Old.Link+c.New.Link != "" {
		return ""
	}
	if c.Old.Mode == c.New.Mode && (c.New.Owner == nil || c.Old.Owner == nil || *c.New.Owner == *c.Old.Owner) {
		return ""
	}
	return describeAccess(c.Old) + " to " + describeAccess(c.New)
}

func describeAccess(e *Entry) string {
	leading := 0
	for i, special := range []fs.FileMode{fs.ModeSticky, fs.ModeSetgid, fs.ModeSetuid} {
		if e.Mode&special != 0 {
			leading |= 1 << i
		}
	}
	mode := fmt.Sprintf("%d%03o", leading, e.Mode.Perm())
	if e.Owner == nil {
		return mode
	}
	return fmt.Sprintf("%s %d:%d", mode, e.Owner.UID, e.Owner.GID)
}

// Compare returns what it takes for the directory to hold wanted, in the order
// of paths. Files in the record that are no longer wanted go, as do any in unwanted.
func (d *Dir) Compare(wanted map[string]*Entry, unwanted []string, record Record) ([]Change, error) {
	names := slices.Concat(slices.Collect(maps.Keys(wanted)), slices.Collect(maps.Keys(record.Files)), unwanted)
	slices.Sort(names)
	names = slices.Compact(names)
	changes := make([]Change, len(names))
	var group errgroup.Group
	workers := runtime.GOMAXPROCS(0)
	for worker := range workers {
		group.Go(func() error {
			for i := worker; i < len(names); i += workers {
				name := names[i]
				old, err := d.Read(name)
				if err == nil && old == nil && wanted[name] != nil {
					err = d.checkRoom(name)
				}
				if err != nil {
					return err
				}
				if !d.Same(name, old, wanted[name]) {
					digest, ours := record.Files[name]
					changes[i] = Change{
						Path: name, Old: old, New: wanted[name],
						Foreign: old != nil && !ours, Edited: ours && !d.hasDigest(name, old, digest),
					}
				}
			}
			return nil
		})
	}
	err := group.Wait()
	return slices.DeleteFunc(changes, func(c Change) bool { return c.Path == "" }), err
}

// Same reports whether the entry old at name is as wanted.
func (d *Dir) Same(name string, old, wanted *Entry) bool {
	switch {
	case old == nil || wanted == nil:
		return old == wanted
	case old.Link != "" || wanted.Link != "":
		return old.Link != "" && wanted.Link != "" && d.Target(name, old) == d.Target(name, wanted)
	}
	sameOwner := wanted.Owner == nil || old.Owner == nil || *old.Owner == *wanted.Owner || os.Geteuid() != 0
	return bytes.Equal(old.Data, wanted.Data) && sameOwner && (old.Mode == wanted.Mode || runtime.GOOS == "windows")
}

// Target returns the absolute path that the link at name points to.
func (d *Dir) Target(name string, link *Entry) string {
	if path.IsAbs(link.Link) {
		return path.Clean(link.Link)
	}
	return path.Join(path.Dir(d.Abs(name)), link.Link)
}

// KeepCopies saves each file that changes would lose and nginxgen could not
// write again.
func (d *Dir) KeepCopies(changes []Change) (err error) {
	for i, c := range changes {
		if c.Old != nil && (c.Foreign || c.Edited) {
			if changes[i].Kept, err = d.Keep(c.Path, c.Old); err != nil {
				return err
			}
		}
	}
	return nil
}

// Sync makes the directory hold wanted, and returns what that changed. secret lists
// the files that hold decrypted values.
func (d *Dir) Sync(wanted map[string]*Entry, secret ...string) ([]Change, error) {
	record, err := d.Record()
	if err != nil {
		return nil, err
	}
	changes, err := d.Compare(wanted, nil, record)
	if err != nil {
		return nil, err
	}
	if err := d.KeepCopies(changes); err != nil {
		return nil, err
	}
	for _, c := range changes {
		if err := d.Put(c.Path, c.New); err != nil {
			return nil, err
		}
	}
	written := d.RecordOf(wanted)
	written.Secret, written.Loaded = secret, record.Loaded
	if !written.Equal(record) {
		err = d.Store(RecordFile, written)
	}
	return changes, err
}
