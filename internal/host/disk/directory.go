package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/user"
	"path"
	"slices"
	"strconv"
)

// A Directory is one that the configuration needs.
type Directory struct {
	Path  string      `json:"path"`
	Mode  fs.FileMode `json:"mode"`
	Owner *Owner      `json:"owner,omitempty"`
	// Keep is set if one that exists is to stay as it is.
	Keep bool `json:"-"`
}

// LookupOwner returns the numbers of a user and a group. Only root can give a
// file away, so for anyone else it returns nil.
func LookupOwner(name, group string) (*Owner, error) {
	if os.Geteuid() != 0 {
		return nil, nil
	}
	if _, err := strconv.Atoi(name); err != nil {
		u, err := user.Lookup(name)
		if err != nil {
			return nil, err
		}
		name = u.Uid
	}
	if _, err := strconv.Atoi(group); err != nil {
		g, err := user.LookupGroup(group)
		if err != nil {
			return nil, err
		}
		group = g.Gid
	}
	uid, uidErr := strconv.Atoi(name)
	gid, gidErr := strconv.Atoi(group)
	return &Owner{uid, gid}, errors.Join(uidErr, gidErr)
}

// stat is os.Stat that stays within the directory, for a relative name.
func (d *Dir) stat(name string) (info fs.FileInfo, err error) {
	if path.IsAbs(name) {
		return os.Stat(name)
	}
	err = d.within(name, func(root *os.Root, name string) error {
		info, err = root.Stat(name)
		return err
	})
	return info, err
}

// Has reports whether there is something at name.
func (d *Dir) Has(name string) bool {
	_, err := d.stat(name)
	return !isMissing(err)
}

// Directory returns a directory as it is.
func (d *Dir) Directory(name string) (Directory, error) {
	info, err := d.stat(name)
	if err != nil {
		return Directory{}, err
	}
	if !info.IsDir() {
		return Directory{}, d.notADirectory(name)
	}
	return Directory{Path: name, Mode: modeOf(info), Owner: OwnerOf(info)}, nil
}

func (d *Dir) notADirectory(name string) error {
	return fmt.Errorf("%s is in the way: it is not a directory", d.Abs(name))
}

// checkRoom returns what stands where the directories above name would have to.
func (d *Dir) checkRoom(name string) error {
	for dir := path.Dir(name); dir != path.Dir(dir); dir = path.Dir(dir) {
		if _, err := d.Directory(dir); !isMissing(err) {
			return err
		}
		if dangling, _ := d.Read(dir); dangling != nil {
			return d.notADirectory(dir)
		}
	}
	return nil
}

// IsAs reports whether a directory exists, with the mode and the owner wanted.
// One that this user could not change counts as being so.
func (d *Dir) IsAs(wanted Directory) bool {
	info, err := d.stat(wanted.Path)
	if err != nil {
		return !isMissing(err)
	}
	owner := OwnerOf(info)
	if wanted.Keep || owner == nil || os.Geteuid() != 0 && owner.UID != os.Geteuid() || info.Mode()&fs.ModeSticky != 0 {
		return true // a sticky one, such as /tmp, is everyone's
	}
	return modeOf(info) == wanted.Mode && (wanted.Owner == nil || *wanted.Owner == *owner)
}

// Missing returns name and the directories above it that do not exist, the
// outermost first.
func (d *Dir) Missing(name string) []string {
	var missing []string
	for ; name != path.Dir(name) && !d.Has(name); name = path.Dir(name) {
		missing = append(missing, name)
	}
	slices.Reverse(missing)
	return missing
}

// Make gives a directory the mode and the owner wanted, making it if need be.
func (d *Dir) Make(wanted Directory) error {
	if err := errors.Join(d.Create(), d.Step("make "+wanted.Path)); err != nil {
		return err
	}
	mkdirAll, open := os.MkdirAll, os.Open
	if !path.IsAbs(wanted.Path) {
		mkdirAll, open = d.root.MkdirAll, d.root.Open
	}
	if err := mkdirAll(wanted.Path, 0o755); err != nil {
		return err
	}
	dir, err := open(wanted.Path)
	if err != nil {
		return err
	}
	if wanted.Owner != nil && os.Geteuid() == 0 {
		err = dir.Chown(wanted.Owner.UID, wanted.Owner.GID)
	}
	return errors.Join(err, dir.Chmod(wanted.Mode), dir.Close())
}

// Prune removes each of the directories that is empty, the last first.
func (d *Dir) Prune(names []string) {
	for _, name := range slices.Backward(names) {
		d.within(name, func(root *os.Root, name string) error {
			if info, err := root.Lstat(name); err != nil || !info.IsDir() {
				return err
			}
			return root.Remove(name)
		})
	}
}

// Access returns the mode and the owner of a regular file, if there is one. Only root can give a file
// away, so for any other user the owner is nil.
func (d *Dir) Access(name string) (mode fs.FileMode, owner *Owner, exists bool) {
	_ = d.within(name, func(root *os.Root, name string) error { // reading the file reports any fault
		info, err := root.Lstat(name)
		exists = err == nil && info.Mode().IsRegular()
		if exists {
			mode = modeOf(info)
		}
		if exists && os.Geteuid() == 0 {
			owner = OwnerOf(info)
		}
		return err
	})
	return mode, owner, exists
}
