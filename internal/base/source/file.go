// Package source holds input files, and positions within them.
package source

import (
	"fmt"
	"io"
	"io/fs"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/nginxgen/nginxgen/internal/base/limit"
)

// ErrTooLarge is the reason that a file past the size limit is not read.
var ErrTooLarge = fmt.Errorf("larger than the limit of %d MiB for one file", limit.FileSize>>20)

// A File is the text of one input, with no byte order mark and with LF line ends.
type File struct {
	Name string
	Text string
	// Generated is set for text that nginxgen wrote, which may hold secrets.
	Generated bool
	// FromGo is set if Name is a field of a Go struct, and there is no text.
	FromGo bool
	// Marked is set if the file starts with a byte order mark.
	Marked bool
	// Raw is the file's own bytes, if they differ from Text.
	Raw string
	// Origins is set for the output of a template. It holds where each line was written.
	Origins []Pos

	split sync.Once
	lines []string
}

// New returns the file that data spells.
func New(name string, data []byte) (*File, error) {
	if len(data) > limit.FileSize {
		return nil, &fs.PathError{Op: "read", Path: name, Err: ErrTooLarge}
	}
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(data))
	if err != nil {
		return nil, &fs.PathError{Op: "read", Path: name, Err: err}
	}
	file := &File{Name: name, Text: strings.ReplaceAll(text, "\r\n", "\n"), Marked: text != string(data)}
	if file.Text != string(data) {
		file.Raw = string(data)
	}
	return file, nil
}

// Read returns the named file of fsys.
func Read(fsys fs.FS, name string) (*File, error) {
	f, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := ReadAll(f)
	if err != nil {
		return nil, err
	}
	return New(name, data)
}

// ReadAll reads no more of r than it takes New to see that it is too large.
func ReadAll(r io.Reader) ([]byte, error) {
	return io.ReadAll(io.LimitReader(r, limit.FileSize+1))
}

// Line returns line n, counted from 1, or "" if there is none.
func (f *File) Line(n int) string {
	f.split.Do(func() { f.lines = strings.Split(f.Text, "\n") })
	if n < 1 || n > len(f.lines) {
		return ""
	}
	return f.lines[n-1]
}
