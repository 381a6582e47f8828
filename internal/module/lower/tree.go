package lower

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/module/files"
	"github.com/nginxgen/nginxgen/internal/module/mend"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// MainFile is the path of the file that nginx reads first.
const MainFile = "nginx.conf"

// A Tree is a whole configuration. Its paths are relative to ConfDir, or else
// absolute.
type Tree struct {
	ConfDir string
	// Files are sorted by path.
	Files []*File
	// Absent are the paths of declarations with ensure: absent.
	Absent []string
	// Unknown are declared, but their content is not known. They are sorted by path.
	Unknown []files.File
	// Dirs are the directories that the configuration needs.
	Dirs []Dir
	// ForeignMain is set if the host has its own main file. That in Files then only stands in
	// for it, and HTTPSettings, if there are any, carries what the user gave for the http block.
	ForeignMain  bool
	HTTPSettings *File
	// Awaiting are the servers that have no TLS until their first certificate exists.
	Awaiting []Awaited
	// Loose are the fragments that have no parent to go in.
	Loose []*directive.Directive
	// Risks are the places where a mend might have opened a request.
	Risks []mend.Risk
}

// A File is directives, the user's own text, or a link.
type File struct {
	Path string
	Body []*directive.Directive
	Link string
	// Verbatim is set for the user's own text. It has a Body only once nginx includes it.
	Verbatim *Verbatim
	Access
	Decl *source.Decl
}

// Verbatim is a file that is written as the user gave it.
type Verbatim struct {
	files.File
	// Included is set once it has been read as nginx's syntax.
	Included bool
}

// Text returns what to write. Only a file that nginx includes is surely text, and so
// only that loses a byte order mark and carriage returns.
func (v *Verbatim) Text() string {
	if v.Included || v.Raw == "" {
		return v.Content.Text
	}
	return v.Raw
}

// Awaited is a certificate that a server can answer the challenge for.
type Awaited struct {
	Certificate, Webroot string
	Names                []string
}

// A Dir is a directory.
type Dir struct {
	Path string
	Access
	// Purge is set if foreign files within are to be removed.
	Purge bool
	// Keep is set if one that exists is to stay as it is.
	Keep bool
	// OwnerGiven and GroupGiven are unset where one that exists keeps its own, as it does its mode.
	OwnerGiven, GroupGiven bool
	// Declared is set for the user's own, which a purge of its parent passes over.
	Declared bool
}

// Access is who owns a file, and who may use it.
type Access struct {
	Owner, Group string
	Mode         fs.FileMode
	// ModeGiven is unset if Mode is only a default.
	ModeGiven bool
}

func (t *Tree) sort() {
	slices.SortStableFunc(t.Files, func(a, b *File) int { return cmp.Compare(a.Path, b.Path) })
	slices.SortStableFunc(t.Unknown, func(a, b files.File) int { return cmp.Compare(a.Path, b.Path) })
}

// Written returns the files that go on the disk, sorted by path.
func (t *Tree) Written() []*File {
	if !t.ForeignMain {
		return t.Files
	}
	written := slices.DeleteFunc(slices.Clone(t.Files), func(f *File) bool {
		return f.Verbatim == nil && slices.Contains(MainFiles(), f.Path)
	})
	if t.HTTPSettings != nil {
		written = append(written, t.HTTPSettings)
		slices.SortStableFunc(written, func(a, b *File) int { return cmp.Compare(a.Path, b.Path) })
	}
	return written
}

// File returns the file at a path, or nil.
func (t *Tree) File(name string) *File {
	if i, found := slices.BinarySearchFunc(t.Files, name, func(f *File, name string) int { return cmp.Compare(f.Path, name) }); found {
		return t.Files[i]
	}
	return nil
}

// Relative returns name as the tree spells paths.
func (t *Tree) Relative(name string) string {
	return strings.TrimPrefix(path.Clean(name), strings.TrimSuffix(t.ConfDir, "/")+"/")
}

// Blocks returns what each declaration of a kind became: all of them, or those
// with the given title.
func (t *Tree) Blocks(kind source.Kind, title string) []*directive.Directive {
	wanted := func(d *source.Decl) bool { return d != nil && d.Kind == kind && (title == "" || d.Title == title) }
	var blocks []*directive.Directive
	seen := map[*source.Decl]bool{}
	var search func(body []*directive.Directive)
	search = func(body []*directive.Directive) {
		for _, d := range body {
			if !wanted(d.Decl) {
				search(d.Body)
			} else if !seen[d.Decl] || kind != source.Location { // one in two servers is shown once
				seen[d.Decl] = true
				blocks = append(blocks, d)
			}
		}
	}
	for _, f := range t.Files {
		if wanted(f.Decl) && (kind == source.Snippet || f.Path == MainFile) {
			blocks = append(blocks, f.Body...)
		} else {
			search(f.Body)
		}
	}
	search(t.Loose)
	return blocks
}
