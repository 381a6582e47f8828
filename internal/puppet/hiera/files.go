package hiera

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/base/parallel"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/source"
)

// A Document is one data file, parsed.
type Document struct {
	name    string
	entries []value.Entry
	byKey   map[string][]value.Entry
	// inert is set if no text in it asks to be interpolated or decrypted.
	inert bool
	// mistakes are reported for each host that uses the file.
	mistakes report.Report
}

// NewDocument returns the data that root holds, which must be a hash. It was read from files.
func NewDocument(name string, root *value.Value, files ...*source.File) *Document {
	doc := &Document{name: name, entries: root.Pairs(), byKey: value.GroupByKey(root.Pairs())}
	doc.inert = !slices.ContainsFunc(files, func(file *source.File) bool {
		return strings.Contains(file.Text, "%{") || strings.Contains(file.Text, "ENC[") || strings.Contains(file.Text, `\u00`)
	})
	CheckRoot(root, &doc.mistakes)
	return doc
}

// CheckRoot reports a data file that holds something other than a hash.
func CheckRoot(root *value.Value, r *report.Report) {
	if root.Truthy() && !root.Is(value.Hash) {
		r.Errorf(report.WrongType, root.Pos, "a data file must hold a hash of keys, not %s", root.Describe()).
			Hint("It starts with a key such as nginx::nginx_servers. To start from nginx's own syntax, use nginxgen import.")
	}
}

// Files reads data files, each of them once. It is safe for concurrent use.
type Files struct {
	FS    fs.FS
	cache sync.Map // of func() *Document, by name
}

// document returns the named file, or nil if there is none. A file that is one
// host's own is not kept, so that a fleet's memory does not grow with its size.
func (f *Files) document(name string, keep bool) *Document {
	if !keep {
		return f.read(name)
	}
	return parallel.Once(&f.cache, name, func() *Document { return f.read(name) })
}

func (f *Files) read(name string) *Document {
	var mistakes report.Report
	file, err := fsutil.Read(f.FS, name)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrInvalid) || errors.Is(err, syscall.ENOTDIR) {
		return nil
	}
	doc := &Document{name: name}
	if err != nil {
		mistakes.Unreadable(source.Pos{}, name, err)
	} else {
		doc = NewDocument(name, value.Parse(file, &mistakes), file)
	}
	doc.mistakes.Merge(&mistakes)
	return doc
}
