package source

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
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
