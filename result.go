package nginxgen

import (
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/directive"
	"github.com/nginxgen/nginxgen/internal/disk"
	"github.com/nginxgen/nginxgen/internal/known"
	"github.com/nginxgen/nginxgen/internal/lower"
	"github.com/nginxgen/nginxgen/internal/render"
	"github.com/nginxgen/nginxgen/internal/report"
	"github.com/nginxgen/nginxgen/internal/source"
	"github.com/nginxgen/nginxgen/schema"
)

// A Result is one host's configuration.
type Result struct {
	Warnings diag.List

	tree      *lower.Tree
	templates *render.Set
	settings  schema.Settings
	// version is that of nginx, or "" if it is not known.
	version string
	secrets *report.Secrets
	// whole is the configuration as one file, or with Input.Only the fragments.
	whole           []*directive.Directive
	fragments       bool
	fragmentContext known.Context
	// loaded is what nginx will read: whole, with all that templates add to it.
	loaded   []*directive.Directive
	userGlob bool
}

// A File is one file, or symbolic link, of a configuration.
type File struct {
	// Path is relative to conf_dir, or absolute for a file outside it.
	Path string
	Text string
	// Link, if set, is the target of a symbolic link, relative to its directory.
	Link         string
	Mode         fs.FileMode
	Owner, Group string
}

var errFragments = errors.New("a result that was compiled with Only has no files")

// Text returns one self-contained nginx.conf, in which the generated files stand
// in place of the includes that would read them. With [Input.Only] it returns
// just those blocks.
func (r *Result) Text() (string, error) {
	if r.fragments {
		return r.templates.Fragments(r.whole)
	}
	return r.templates.File(lower.MainFile, r.whole)
}

// Files returns the tree that Puppet's module would write, sorted by path.
func (r *Result) Files() ([]File, error) {
	if r.fragments {
		return nil, errFragments
	}
	files := make([]File, len(r.tree.Files))
	for i, f := range r.tree.Files {
		files[i] = File{Path: f.Path, Mode: f.Mode, Owner: f.Owner, Group: f.Group}
		var err error
		if f.Link != "" {
			files[i].Link = strings.Repeat("../", strings.Count(f.Path, "/")) + f.Link
		} else if files[i].Text, err = r.templates.File(f.Path, f.Body); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// WriteDir writes the files to dir, which stands for conf_dir, and returns what
// that changed. It leaves unchanged files untouched, removes only files that it
// wrote earlier, and keeps a copy of any other file that it replaces.
func (r *Result) WriteDir(dir string) ([]Change, error) {
	var outside report.Report
	for _, f := range r.tree.Files {
		if path.IsAbs(f.Path) {
			outside.Errorf(report.Path, f.Decl.Pos, "%s belongs at %q, which is outside conf_dir", f.Decl, f.Path).
				Hint("Set nginx::snippets_dir to a directory within %q.", r.tree.ConfDir)
		}
	}
	if _, err := verdict(&outside, false); err != nil {
		return nil, err
	}
	files, err := r.Files()
	if err != nil {
		return nil, err
	}
	target, err := disk.Open(dir)
	if err != nil {
		return nil, err
	}
	defer target.Close()
	changes, err := target.Sync(entriesOf(files))
	return changesOf(changes), err
}

func entriesOf(files []File) map[string]*disk.Entry {
	entries := make(map[string]*disk.Entry, len(files))
	for _, f := range files {
		entries[f.Path] = &disk.Entry{Data: []byte(f.Text), Link: f.Link, Mode: f.Mode}
	}
	return entries
}

func (r *Result) pick(kind, title string, mistakes *report.Report) {
	r.fragments, r.whole = true, r.tree.Blocks(kind, title)
	r.fragmentContext = contextOfKind(kind, r.whole)
	if len(r.whole) > 0 || mistakes.Errors() > 0 {
		return
	}
	if title == "" {
		mistakes.Errorf(report.UnknownTitle, source.Pos{}, "the input declares no %s", kind)
		return
	}
	var titles []string
	directive.Walk(r.tree.Blocks(kind, ""), func(d *directive.Directive) {
		if d.Decl != nil {
			titles = append(titles, d.Decl.Title)
		}
	})
	mistakes.Errorf(report.UnknownTitle, source.Pos{}, "the input declares no %s with the title %q", kind, title).Suggest(title, titles)
}

// assemble joins the files. Only the user's templates can add or lose a
// directive, so only their output is read back.
func (r *Result) assemble(mistakes *report.Report) {
	if !r.fragments {
		r.whole, r.userGlob = r.tree.Inline(mistakes)
	}
	if r.loaded = r.whole; !r.templates.Custom {
		return
	}
	text, err := r.Text()
	if err != nil {
		render.Report(err, mistakes)
		return
	}
	r.loaded = render.ReadBack(&source.File{Name: "(output of the templates)", Text: text, Generated: true}, r.whole, mistakes)
}
