package fsutil

import (
	"io/fs"
	"path/filepath"
	"strings"
	"time"
)

// An Overlay is the machine's files, with other text for some of them.
type Overlay struct {
	OS
	// Texts holds that text, by absolute path.
	Texts map[string]string
	// Opening, if set, is told the absolute path of each file that is opened, and can refuse it.
	Opening func(name string) error
}

// Open implements fs.FS.
func (o Overlay) Open(name string) (fs.File, error) {
	absolute, err := filepath.Abs(name)
	if err == nil && o.Opening != nil {
		err = o.Opening(absolute)
	}
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	text, found := o.Texts[absolute]
	if !found && len(o.Texts) > 0 { // sites-enabled leads to the file that is edited
		if target, err := filepath.EvalSymlinks(absolute); err == nil {
			text, found = o.Texts[target]
		}
	}
	if found {
		return textFile{strings.NewReader(text), filepath.Base(name)}, nil
	}
	return o.OS.Open(name)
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
