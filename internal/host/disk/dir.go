// Package disk reads and writes a configuration directory, and keeps the record
// of which files in it are nginxgen's.
package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"syscall"
)

// An Entry is a file or a symbolic link.
type Entry struct {
	Data []byte      `json:"data,omitempty"`
	Link string      `json:"link,omitempty"`
	Mode fs.FileMode `json:"mode,omitempty"`
	// Owner is nil where it is left to the system.
	Owner *Owner `json:"owner,omitempty"`
}

// An Owner is a user and a group.
type Owner struct {
	UID int `json:"uid"`
	GID int `json:"gid"`
}

// A Dir is a configuration directory. Its methods take paths relative to it, and
// follow no link out of it. An absolute path names a file that belongs elsewhere.
type Dir struct {
	Path string
	// Durable makes each write survive a loss of power.
	Durable bool
	// Before, if set, is called ahead of each step that changes the disk, and can
	// make it fail.
	Before func(step string) error
	// Losing, if set, is called at the last moment before a path is replaced or removed, and can prevent that.
	Losing func(name string) error
	// Waiting, if set, is called when the lock is not free at once.
	Waiting func()

	root *os.Root // nil until the directory exists
	// assumed are entries that Read returns in place of those on the disk.
	assumed map[string]*Entry
}

// Open returns the directory at a path, which need not exist yet.
func Open(dir string) (*Dir, error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	d := &Dir{Path: filepath.ToSlash(absolute)}
	if d.root, err = os.OpenRoot(dir); errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return d, err
}

// Close releases the directory.
func (d *Dir) Close() error {
	if d.root == nil {
		return nil
	}
	return d.root.Close()
}

// Exists reports whether the directory itself exists.
func (d *Dir) Exists() bool { return d.root != nil }

// Create makes the directory itself, if it does not exist.
func (d *Dir) Create() (err error) {
	if d.root != nil {
		return nil
	}
	if err := os.MkdirAll(d.Path, 0o755); err != nil {
		return err
	}
	d.root, err = os.OpenRoot(d.Path)
	return err
}

// Assuming returns a view of d in which Read finds entries, or for nil nothing,
// whatever the disk holds.
func (d *Dir) Assuming(entries map[string]*Entry) *Dir {
	view := *d
	view.assumed = entries
	return &view
}

// Abs returns the absolute path of name.
func (d *Dir) Abs(name string) string {
	if path.IsAbs(name) {
		return name
	}
	return path.Join(d.Path, name)
}

// within calls work with the root that holds name, and name's path there.
func (d *Dir) within(name string, work func(root *os.Root, name string) error) error {
	root := d.root
	if path.IsAbs(name) {
		elsewhere, err := os.OpenRoot(path.Dir(name))
		if err != nil {
			return err
		}
		defer elsewhere.Close()
		return work(elsewhere, path.Base(name))
	}
	if root == nil {
		return fs.ErrNotExist
	}
	err := work(root, name)
	if err != nil && strings.Contains(err.Error(), "escapes from parent") { // package os has no value for it
		return fmt.Errorf("%s is behind a symbolic link that is absolute or leads out of %s", name, d.Path)
	}
	return err
}

// modeOf returns all of a mode that chmod sets.
func modeOf(info fs.FileInfo) fs.FileMode {
	return info.Mode() & (fs.ModePerm | fs.ModeSetuid | fs.ModeSetgid | fs.ModeSticky)
}

func isMissing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// Read returns the entry at name, or nil if there is none.
func (d *Dir) Read(name string) (*Entry, error) {
	if e, assumed := d.assumed[name]; assumed {
		return e, nil
	}
	var e Entry
	err := d.within(name, func(root *os.Root, name string) error {
		info, err := root.Lstat(name)
		switch {
		case err != nil:
			return err
		case info.Mode()&fs.ModeSymlink != 0:
			e.Link, err = root.Readlink(name)
		case info.Mode().IsRegular():
			e.Mode, e.Owner = modeOf(info), OwnerOf(info)
			e.Data, err = root.ReadFile(name)
		default:
			err = fmt.Errorf("%s is in the way: it is neither a file nor a link", d.Abs(name))
		}
		return err
	})
	if isMissing(err) {
		return nil, nil
	}
	return &e, err
}

// List returns the files and links under dir, at any depth.
func (d *Dir) List(dir string) ([]string, error) {
	var names []string
	err := d.within(dir, func(root *os.Root, dir string) error {
		return fs.WalkDir(root.FS(), dir, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				names = append(names, name)
			}
			return err
		})
	})
	if isMissing(err) {
		err = nil
	}
	return names, err
}

// Step asks Before whether a step may go ahead.
func (d *Dir) Step(step string) error {
	if d.Before == nil {
		return nil
	}
	return d.Before(step)
}

// scratchName is where a file is made before it takes its name. No glob of
// nginx's matches it, and the next write in that directory reuses it.
const scratchName = ".nginxgen-new"

// Put makes name be e, or with nil not be, in one step that no reader sees half of.
func (d *Dir) Put(name string, e *Entry) error {
	if e == nil {
		return d.remove(name)
	}
	if err := errors.Join(d.Create(), d.Step("write "+name)); err != nil {
		return err
	}
	if path.IsAbs(name) {
		if err := os.MkdirAll(path.Dir(name), 0o755); err != nil {
			return err
		}
	}
	whole := name
	return d.within(name, func(root *os.Root, name string) error {
		scratch := path.Join(path.Dir(name), scratchName)
		err := d.create(root, scratch, e)
		if err == nil {
			err = d.rename(root, scratch, name, whole)
		}
		if err != nil {
			root.Remove(scratch)
		}
		return err
	})
}

func (d *Dir) create(root *os.Root, name string, e *Entry) error {
	if err := root.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	if err := root.Remove(name); err != nil && !isMissing(err) {
		return err
	}
	if e.Link != "" {
		return root.Symlink(e.Link, name)
	}
	f, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = f.Write(e.Data)
	if err == nil && e.Owner != nil && os.Geteuid() == 0 {
		err = f.Chown(e.Owner.UID, e.Owner.GID)
	}
	if err = errors.Join(err, f.Chmod(e.Mode)); err == nil && d.Durable {
		err = f.Sync()
	}
	return errors.Join(err, f.Close())
}

// Rename moves a file within the directory, over any that is there.
func (d *Dir) Rename(from, to string) error {
	return d.within(to, func(root *os.Root, to string) error { return d.rename(root, from, to, to) })
}

// Link gives a file a second name, by which it keeps all that it is while the first is replaced.
func (d *Dir) Link(name, second string) error {
	return d.within(name, func(root *os.Root, name string) error { return root.Link(name, second) })
}

// beforeLosing is the last that happens before a step that replaces or removes name.
func (d *Dir) beforeLosing(step, name string) error {
	if err := d.Step(step); err != nil || d.Losing == nil {
		return err
	}
	return d.Losing(name)
}

// rename takes two paths within root. whole is the second as d's methods take it.
func (d *Dir) rename(root *os.Root, from, to, whole string) error {
	if err := d.beforeLosing("rename to "+to, whole); err != nil {
		return err
	}
	if err := root.Rename(from, to); err != nil {
		return err
	}
	return d.syncDir(root, to)
}

func (d *Dir) remove(name string) error {
	if err := d.within(name, func(root *os.Root, name string) error {
		_, err := root.Lstat(name)
		return err
	}); isMissing(err) {
		return nil
	}
	if err := d.beforeLosing("remove "+name, name); err != nil {
		return err
	}
	err := d.within(name, func(root *os.Root, name string) error {
		if err := root.Remove(name); err != nil {
			return err
		}
		return d.syncDir(root, name)
	})
	if isMissing(err) {
		return nil
	}
	return err
}

// Sweep removes what an interrupted write of name may have left beside it.
func (d *Dir) Sweep(name string) error { return d.remove(path.Join(path.Dir(name), scratchName)) }

func (d *Dir) syncDir(root *os.Root, name string) error {
	if !d.Durable {
		return nil
	}
	dir, err := root.Open(path.Dir(name))
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}

// IsScratch reports whether name is what an interrupted write left behind.
func IsScratch(name string) bool { return path.Base(name) == scratchName }
