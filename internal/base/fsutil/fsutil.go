// Package fsutil reads input from a file system whose paths are as users type them.
package fsutil

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// OS is the machine's file system. Unlike os.DirFS it takes any path that a
// user could type, so that diagnostics name files as the user did.
type OS struct{}

// Open implements fs.FS.
func (OS) Open(name string) (fs.File, error) {
	// Opening a named pipe would otherwise wait for a writer, which may never come.
	return os.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

// ReadLink implements fs.ReadLinkFS.
func (OS) ReadLink(name string) (string, error) { return os.Readlink(name) }

// Lstat implements fs.ReadLinkFS.
func (OS) Lstat(name string) (fs.FileInfo, error) { return os.Lstat(name) }

// Exists reports whether there is anything at name.
func Exists(fsys fs.FS, name string) bool {
	_, err := fs.Stat(fsys, name)
	return err == nil
}

// Resolve returns name as seen from dir.
func Resolve(dir, name string) string {
	if path.IsAbs(name) || filepath.IsAbs(name) {
		return path.Clean(filepath.ToSlash(name))
	}
	return path.Join(filepath.ToSlash(dir), name)
}

// Dir returns the directory that holds name.
func Dir(name string) string { return path.Dir(filepath.ToSlash(name)) }

// IsDir reports whether name is a directory, or a link to one.
func IsDir(fsys fs.FS, name string) bool {
	info, err := fs.Stat(fsys, name)
	return err == nil && info.IsDir()
}

// List returns the files under dir at any depth, sorted. It passes over every name
// that starts with a dot, as a shell does.
func List(fsys fs.FS, dir string) (names []string, err error) {
	dir = Resolve("", dir)
	err = fs.WalkDir(fsys, dir, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == dir:
			return err
		case strings.HasPrefix(entry.Name(), ".") && entry.IsDir():
			return fs.SkipDir
		case !strings.HasPrefix(entry.Name(), ".") && !entry.IsDir():
			names = append(names, name)
		}
		return nil
	})
	slices.Sort(names)
	return names, err
}

// IsWithin reports whether a path on this machine is in a directory, once all links are followed.
// One that does not exist is judged by its name.
func IsWithin(dir, name string) bool {
	resolve := func(name string) string {
		name, _ = filepath.Abs(name) // an empty result is within nothing
		if target, err := filepath.EvalSymlinks(name); err == nil {
			return target
		}
		parent, _ := filepath.EvalSymlinks(filepath.Dir(name))
		return filepath.Join(cmp.Or(parent, filepath.Dir(name)), filepath.Base(name))
	}
	relative, _ := filepath.Rel(resolve(dir), resolve(name))
	return filepath.IsLocal(relative)
}
