package fsutil

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/nginxgen/nginxgen/internal/base/limit"
	"github.com/nginxgen/nginxgen/source"
)

// ErrTooLarge is the reason that a file past the size limit is not read.
var ErrTooLarge = fmt.Errorf("larger than the limit of %d MiB for one file", limit.FileSize>>20)

// NewFile returns the file that data spells.
func NewFile(name string, data []byte) (*source.File, error) {
	if len(data) > limit.FileSize {
		return nil, &fs.PathError{Op: "read", Path: name, Err: ErrTooLarge}
	}
	raw := string(data)
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), raw)
	if err != nil {
		return nil, &fs.PathError{Op: "read", Path: name, Err: err}
	}
	file := &source.File{Name: name, Text: strings.ReplaceAll(text, "\r\n", "\n"), Marked: text != raw}
	if file.Text != raw {
		file.Raw = raw
	}
	return file, nil
}

// Read returns the named file of fsys.
func Read(fsys fs.FS, name string) (*source.File, error) {
	f, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := ReadAll(f)
	if err != nil {
		return nil, err
	}
	if len(data) == 0 {
		if info, err := f.Stat(); err == nil && info.Mode()&fs.ModeNamedPipe != 0 {
			return nil, &fs.PathError{Op: "read", Path: name, Err: errors.New("it is a pipe, and nothing was written to it")}
		}
	}
	return NewFile(name, data)
}

// ReadAll reads no more of r than it takes NewFile to see that it is too large.
func ReadAll(r io.Reader) ([]byte, error) {
	return io.ReadAll(io.LimitReader(r, limit.FileSize+1))
}
