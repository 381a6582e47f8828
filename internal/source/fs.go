package source

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"
)

// OS is the machine's file system. Unlike os.DirFS it takes any path that a
// user could type, so that diagnostics name files as the user did.
type OS struct{}

// Open implements fs.FS.
func (OS) Open(name string) (fs.File, error) { return os.Open(name) }

// Resolve returns name as seen from dir.
func Resolve(dir, name string) string {
	if path.IsAbs(name) || filepath.IsAbs(name) {
		return path.Clean(filepath.ToSlash(name))
	}
	return path.Join(filepath.ToSlash(dir), name)
}

// Dir returns the directory that holds name.
func Dir(name string) string { return path.Dir(filepath.ToSlash(name)) }

// Glob returns the files under dir that match pattern, sorted. As in a shell,
// a wildcard passes over names that start with a dot.
func Glob(fsys fs.FS, dir, pattern string) ([]string, error) {
	fixed, pattern := doublestar.SplitPattern(pattern)
	dir = Resolve(dir, fixed)
	names, err := doublestar.Glob(under{fsys, dir}, pattern, doublestar.WithFilesOnly(), doublestar.WithNoHidden())
	for i, name := range names {
		names[i] = path.Join(dir, name)
	}
	slices.Sort(names)
	return names, err
}

// under is fs.Sub without its refusal of absolute paths and "..".
type under struct {
	fsys fs.FS
	dir  string
}

func (u under) Open(name string) (fs.File, error) { return u.fsys.Open(path.Join(u.dir, name)) }
