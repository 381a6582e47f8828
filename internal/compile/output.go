package compile

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/internal/host/deploy"
	"github.com/nginxgen/nginxgen/internal/host/disk"
	"github.com/nginxgen/nginxgen/internal/inspect/route"
	"github.com/nginxgen/nginxgen/internal/inspect/traffic"
	"github.com/nginxgen/nginxgen/internal/module/lower"
	"github.com/nginxgen/nginxgen/internal/module/mend"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/render"
	"github.com/nginxgen/nginxgen/routing"
	"github.com/nginxgen/nginxgen/schema"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// An Output is one host's configuration.
type Output struct {
	Warnings diag.List
	// Skipped is set for a host that does not use nginx, and so has no files.
	Skipped bool

	tree      *lower.Tree
	templates *render.Templates
	settings  schema.Settings
	mends     mend.Set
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

// Text returns one self-contained nginx.conf, or the fragments.
func (o *Output) Text() (string, error) {
	if o.fragments || o.Skipped {
		return o.templates.Text(o.whole...)
	}
	return o.templates.File(lower.MainFile, o.whole...)
}

// Files returns the tree that Puppet's module would write, sorted by path.
func (o *Output) Files() ([]File, error) {
	if o.fragments {
		return nil, errFragments
	}
	written := o.tree.Written()
	files := make([]File, len(written))
	for i, f := range written {
		files[i] = File{Path: f.Path, Mode: f.Mode, Owner: f.Owner, Group: f.Group}
		var err error
		if path.IsAbs(f.Link) {
			files[i].Link = f.Link
		} else if f.Verbatim != nil {
			files[i].Text = f.Verbatim.Text()
		} else if f.Link != "" {
			files[i].Link = strings.Repeat("../", strings.Count(f.Path, "/")) + f.Link
		} else if files[i].Text, err = o.templates.File(f.Path, f.Body...); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// WriteDir writes the files to dir, which stands for conf_dir.
func (o *Output) WriteDir(dir string) ([]disk.Change, error) {
	var outside report.Report
	for _, f := range o.tree.Files {
		if path.IsAbs(f.Path) {
			outside.Errorf(report.Path, f.Decl.Pos, "%s belongs at %q, which is outside conf_dir", f.Decl, f.Path).
				Hint("Set nginx::snippets_dir to a directory within %q.", o.tree.ConfDir)
		}
	}
	if _, err := outside.Verdict(false); err != nil {
		return nil, err
	}
	files, err := o.Files()
	if err != nil {
		return nil, err
	}
	target, err := disk.Open(dir)
	if err != nil {
		return nil, err
	}
	defer target.Close()
	entries := entriesOf(files)
	o.keepStricterModes(target, entries)
	return target.Sync(entries, o.secretFiles()...)
}

// secretFiles returns the paths of those that hold a decrypted value.
func (o *Output) secretFiles() (paths []string) {
	for _, f := range o.tree.Written() {
		if f.Verbatim != nil && f.Verbatim.Content.IsSecret() || o.secrets.Any() && holdsSecret(f.Body, o.secrets) {
			paths = append(paths, f.Path)
		}
	}
	return paths
}

func entriesOf(files []File) map[string]*disk.Entry {
	entries := make(map[string]*disk.Entry, len(files))
	for _, f := range files {
		entries[f.Path] = &disk.Entry{Data: []byte(f.Text), Link: f.Link, Mode: f.Mode}
	}
	return entries
}

func (o *Output) pick(kind source.Kind, title string, mistakes *report.Report) {
	o.fragments, o.whole = true, o.tree.Blocks(kind, title)
	o.fragmentContext = contextOfKind(kind, o.whole)
	if len(o.whole) > 0 || mistakes.Errors() > 0 {
		return
	}
	if title == "" {
		mistakes.Errorf(report.UnknownTitle, source.Pos{}, "the input declares no %s", kind)
		return
	}
	var titles []string
	directive.Walk(o.tree.Blocks(kind, ""), func(d *directive.Directive) {
		if d.Decl != nil {
			titles = append(titles, d.Decl.Title)
		}
	})
	mistakes.Errorf(report.UnknownTitle, source.Pos{}, "the input declares no %s with the title %q", kind, title).Suggest(title, titles)
}

// assemble joins the files. Only the user's templates can add or lose a
// directive, so only their output is read back.
func (o *Output) assemble(mistakes *report.Report) {
	if !o.fragments {
		o.whole, o.userGlob = o.tree.Inline(mistakes)
		o.userGlob = o.userGlob || o.tree.ForeignMain
	}
	if o.loaded = o.whole; o.templates == render.Builtin() {
		return
	}
	text, err := o.Text()
	if err != nil {
		mistakes.IncludeError(report.Template, err)
		return
	}
	o.loaded = readBack(&source.File{Name: "(output of the templates)", Text: text, Generated: true}, o.whole, mistakes)
}

// A File is one file, or symbolic link, of a configuration.
type File struct {
	Path, Text, Link string
	Mode             fs.FileMode
	Owner, Group     string
}

var errFragments = errors.New("a result that was compiled with Only has no files")

// Directives returns a copy of what Text lays out. The original shares directives
// between its blocks, so it must not be changed.
func (o *Output) Directives() []*directive.Directive { return copyOf(o.whole) }

func copyOf(body []*directive.Directive) []*directive.Directive {
	copied := slices.Clone(body)
	for i, d := range body {
		copied[i] = new(*d)
		copied[i].Args, copied[i].Body = slices.Clone(d.Args), copyOf(d.Body)
	}
	return copied
}

// Route explains how the configuration would answer a request.
func (o *Output) Route(request routing.Request) (*routing.Route, error) {
	return route.New(o.model(), o.secrets).Route(request)
}

// Survey lists who can reach what.
func (o *Output) Survey() *routing.Survey { return traffic.Survey(o.model(), o.secrets) }

func holdsSecret(body []*directive.Directive, secrets *report.Secrets) bool {
	return slices.ContainsFunc(body, func(d *directive.Directive) bool {
		return deploy.HoldsSecret(d, secrets) || holdsSecret(d.Body, secrets)
	})
}
