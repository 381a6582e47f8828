package revision

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing/fstest"

	"github.com/nginxgen/nginxgen/internal/base/fsutil"
)

// A view is the files of a repository. It follows each link itself, so that none leads out, and so
// that one in a revision leads to that revision's files, even if it is absolute.
type view struct {
	*Repository
	// tree is nil for the working tree.
	tree *tree
	// dirs remembers where each directory really is.
	dirs sync.Map
}

func (r *Repository) view(t *tree) *view { return &view{Repository: r, tree: t} }

// errOutside passes for a missing file, which is what another machine would find.
var errOutside = fmt.Errorf("it is outside the repository, and the command line does not name it (%w)", fs.ErrNotExist)

// enter follows the links of a path until it is within the working tree, and reports whether it gets there.
func (v *view) enter(whole string) (real string, entered bool) {
	if _, entered = v.within(whole); entered || filepath.Dir(whole) == whole {
		return whole, entered
	}
	dir, entered := v.enter(filepath.Dir(whole))
	real = filepath.Join(dir, filepath.Base(whole))
	if resolved, err := filepath.EvalSymlinks(real); err == nil && !entered {
		real = resolved
	}
	_, entered = v.within(real)
	return real, entered
}

// resolve follows the links in an absolute path, and if follow is set, also one at its end.
func (v *view) resolve(whole string, follow bool, depth int) (string, error) {
	const mostLinks = 40
	dir := filepath.Dir(whole)
	if depth > mostLinks {
		return "", errors.New("too many links")
	} else if dir == whole {
		return whole, nil
	}
	realDir, known := v.dirs.Load(dir)
	if !known {
		resolved, err := v.resolve(dir, true, depth)
		if err != nil {
			return "", err
		}
		realDir, _ = v.dirs.LoadOrStore(dir, resolved)
	}
	real := filepath.Join(realDir.(string), filepath.Base(whole))
	if !follow {
		return real, nil
	}
	target, err := v.readLink(real)
	if err != nil {
		return real, nil
	}
	if !filepath.IsAbs(target) {
		target = filepath.Join(filepath.Dir(real), target)
	}
	return v.resolve(filepath.Clean(target), true, depth+1)
}

// entryAt returns that of a real path, and reports false if the path is read from the disk.
func (v *view) entryAt(real string) (e *entry, name string, inTree bool) {
	name, isWithin := v.within(real)
	if !isWithin || v.tree == nil {
		return nil, name, false
	}
	e = v.tree.find(name)
	return e, name, e == nil || !e.isShared
}

func (v *view) readLink(real string) (string, error) {
	e, _, inTree := v.entryAt(real)
	switch {
	case !inTree:
		return os.Readlink(real)
	case e == nil || e.mode != fs.ModeSymlink:
		return "", fs.ErrInvalid
	}
	target, err := e.read()
	return string(target), err
}

// locate returns where a name really is, if it may be read.
func (v *view) locate(name string, follow bool) (string, error) {
	whole, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	real, err := v.resolve(whole, follow, 0)
	if _, isWithin := v.within(real); err != nil || isWithin {
		return real, err
	}
	entry, _ := v.enter(filepath.Dir(whole))
	_, isOurs := v.within(entry)
	isNamed := func(named string) bool { return isUnder(real, named) || isUnder(entry, named) && !isOurs }
	if slices.ContainsFunc(v.named, isNamed) && !strings.HasPrefix(real, filepath.Join(v.dir, ".git")) {
		return real, nil
	}
	return real, errOutside
}

func isUnder(name, dir string) bool {
	return strings.HasPrefix(name+string(filepath.Separator), dir+string(filepath.Separator))
}

// Open implements fs.FS.
func (v *view) Open(name string) (fs.File, error) {
	file, err := v.open(name)
	if failure, isOwn := errors.AsType[*fs.PathError](err); isOwn {
		err = failure.Err
	}
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return file, nil
}

func (v *view) open(name string) (fs.File, error) {
	real, err := v.locate(name, true)
	if errors.Is(err, errOutside) && exists(real) && !isUnder(v.dir, real) {
		v.note(v.unseen, name+" is outside the repository, so it was not read")
	}
	if err != nil {
		return nil, err
	}
	e, within, inTree := v.entryAt(real)
	switch {
	case !inTree:
		if e != nil && e.fault != "" {
			v.note(v.unseen, e.fault)
		}
		if _, isWithin := v.within(real); isWithin && v.ignores(within) {
			v.note(v.opened, name)
		}
		return fsutil.OS{}.Open(real)
	case e == nil:
		return nil, fs.ErrNotExist
	case e.mode.IsDir():
		return v.tree.listing(within, v.modeOf).Open(".")
	}
	data, err := e.read()
	if err != nil {
		return nil, err
	}
	return fstest.MapFS{path.Base(within): {Data: data, Mode: e.mode}}.Open(path.Base(within))
}

// modeOf returns that of a path in the tree.
func (v *view) modeOf(name string) fs.FileMode {
	if e := v.tree.entries[name]; !e.isShared {
		return e.mode
	}
	if info, err := os.Lstat(filepath.Join(v.dir, name)); err == nil {
		return info.Mode()
	}
	return fs.ModeDir
}

// ReadLink implements fs.ReadLinkFS.
func (v *view) ReadLink(name string) (string, error) {
	real, err := v.locate(name, false)
	if err != nil {
		return "", err
	}
	return v.readLink(real)
}

// Lstat implements fs.ReadLinkFS.
func (v *view) Lstat(name string) (fs.FileInfo, error) {
	real, err := v.locate(name, false)
	if err != nil {
		return nil, err
	}
	e, within, inTree := v.entryAt(real)
	switch {
	case !inTree:
		return os.Lstat(real)
	case e == nil:
		return nil, fs.ErrNotExist
	}
	return fstest.MapFS{"entry": {Mode: v.modeOf(within)}}.Lstat("entry")
}
