package fsutil

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// An Overlay is the machine's files, with other text for some of them.
type Overlay struct {
	OS
	// Texts holds that text, by absolute path.
	Texts map[string]string
	// Opening, if set, is told the paths of each file that is opened, and can refuse it.
	// They are absolute, and the second is where any links lead.
	Opening func(name, target string) error
}

// Open implements fs.FS.
func (o Overlay) Open(name string) (fs.File, error) {
	absolute, err := filepath.Abs(name)
	target, _ := filepath.EvalSymlinks(absolute) // sites-enabled leads to the file that is edited
	if err == nil && o.Opening != nil {
		err = o.Opening(absolute, target)
	}
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	text, found := o.Texts[absolute]
	if !found {
		text, found = o.Texts[target]
	}
	if found {
		return textFile{strings.NewReader(text), filepath.Base(name)}, nil
	}
	return o.OS.Open(name)
}

// ReadDir implements fs.ReadDirFS. It also lists the texts that have not been saved yet.
func (o Overlay) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(o.OS, name)
	dir, _ := filepath.Abs(name) // no text is in a directory that has no path
	for path, text := range o.Texts {
		if filepath.Dir(path) == dir && !Exists(o.OS, path) {
			entries = append(entries, fs.FileInfoToDirEntry(textFile{strings.NewReader(text), filepath.Base(path)}))
		}
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, err
}

// A textFile is its own fs.FileInfo.
type textFile struct {
	*strings.Reader
	name string
}

func (f textFile) Stat() (fs.FileInfo, error) { return f, nil }
func (f textFile) Name() string               { return f.name }
func (textFile) Close() error                 { return nil }
func (textFile) Mode() fs.FileMode            { return 0o644 }
func (textFile) ModTime() time.Time           { return time.Time{} }
func (textFile) IsDir() bool                  { return false }
func (textFile) Sys() any                     { return nil }
