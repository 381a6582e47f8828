package lower

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/internal/nginx/conf"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/schema/directive"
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
	// Dirs are the directories that the configuration needs.
	Dirs []Dir
	// Loose are the fragments that have no parent to go in.
	Loose []*directive.Directive
}

// A File is directives, or a link to another File.
type File struct {
	Path string
	Body []*directive.Directive
	Link string
	Access
	Decl *source.Decl
}

// A Dir is a directory.
type Dir struct {
	Path string
	Access
	// Purge is set if foreign files within are to be removed.
	Purge bool
	// Keep is set if one that exists is to stay as it is.
	Keep bool
}

// Access is who owns a file, and who may use it.
type Access struct {
	Owner, Group string
	Mode         fs.FileMode
}

func (t *Tree) sort() {
	slices.SortStableFunc(t.Files, func(a, b *File) int { return cmp.Compare(a.Path, b.Path) })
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

// Matching returns the files that an include of pattern reads, links followed.
func (t *Tree) Matching(pattern string) []conf.Included {
	var found []conf.Included
	for _, f := range conf.Select(t.Files, func(f *File) string { return f.Path }, t.Relative(pattern)) {
		found = append(found, conf.Included{Path: f.Path, Body: t.File(cmp.Or(f.Link, f.Path)).Body})
	}
	return found
}

// Inline returns the configuration as one file, with the generated files in
// place of the includes that read them. It reports whether one of those was a
// glob of the user's, which on a host might read other files too.
func (t *Tree) Inline(r *report.Report) (body []*directive.Directive, userGlob bool) {
	matches := map[string][]conf.Included{}
	body = conf.Expand(t.File(MainFile).Body, func(include *directive.Directive) ([]conf.Included, bool) {
		pattern := include.Args[0]
		files, seen := matches[pattern]
		if !seen {
			files = t.Matching(pattern)
			matches[pattern] = files
		}
		ours := slices.Contains(known.ModuleGlobs(), t.Relative(pattern))
		userGlob = userGlob || len(files) > 0 && !ours && conf.IsGlob(pattern)
		return files, len(files) == 0 && (!ours || include.Pos.Known())
	}, r)
	return body, userGlob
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
