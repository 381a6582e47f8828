package compile

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/host/deploy"
	"github.com/nginxgen/nginxgen/internal/host/disk"
	"github.com/nginxgen/nginxgen/internal/module/bound"
	"github.com/nginxgen/nginxgen/internal/module/lower"
	"github.com/nginxgen/nginxgen/internal/module/mend"
	"github.com/nginxgen/nginxgen/internal/nginx/conf"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/render"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// An Output is one host's configuration: compiled, or read from nginx's own syntax.
type Output struct {
	// Report holds its secrets and its waivers.
	Report *report.Report
	// Skipped is set for a host that does not use nginx, and so has no files.
	Skipped bool
	// Loaded is what nginx will read, and Context is where that stands.
	Loaded  []*directive.Directive
	Context known.Context

	// tree is nil unless it was compiled.
	tree      *lower.Tree
	templates *render.Templates
	settings  bound.Settings
	mends     mend.Set
	// version is that of nginx, or "" if it is not known.
	version string
	// whole is the configuration as one file, before templates or a host's own files add to it.
	whole       []*directive.Directive
	isFragments bool
	// isChanged is set if whole no longer follows from the files of tree.
	isChanged bool
	// userGlob is set if an include may read files that cannot be seen.
	userGlob bool
}

// Parsed returns the output that some directives are, for a version of nginx or with "" for any.
func Parsed(body []*directive.Directive, version string, r *report.Report) *Output {
	waiveByComments(body, r)
	return &Output{Report: r, Loaded: body, Context: model.ContextOf(body), templates: render.Builtin(), version: version, whole: body}
}

// TakeSettings gives o the expectations, the waivers and the mistakes of another output.
func (o *Output) TakeSettings(other *Output) {
	o.settings = other.settings
	o.Report.Merge(other.Report)
	o.Report.WaiveLike(other.Report)
}

// With returns o with other directives.
func (o *Output) With(body []*directive.Directive) (*Output, error) {
	if _, err := o.templates.Text(body...); err != nil {
		return nil, err
	}
	changed := *o
	changed.whole, changed.isChanged, changed.Skipped = copyOf(body), true, false
	changed.Loaded = changed.whole
	if o.tree == nil {
		changed.Context = model.ContextOf(body)
	}
	return &changed, nil
}

// Tree returns the files that were compiled, or nil.
func (o *Output) Tree() *lower.Tree { return o.tree }

// Secrets returns those that no report may show.
func (o *Output) Secrets() *report.Secrets { return &o.Report.Secrets }

// Text returns one self-contained nginx.conf, or the fragments.
func (o *Output) Text() (string, error) {
	if o.isFragments || o.Skipped || o.tree == nil {
		return o.templates.Text(o.whole...)
	}
	return o.templates.File(o.whole...)
}

// Written returns the files and links to write, sorted by path.
func (o *Output) Written() ([]*lower.File, error) {
	switch {
	case o.isFragments:
		return nil, ErrFragments
	case o.tree == nil || o.isChanged:
		return nil, errors.New("only a result that was compiled, and not changed since, has a tree of files; use its text")
	}
	return o.tree.Written(), nil
}

// Entry returns one of those as it is to be on a disk.
func (o *Output) Entry(f *lower.File) (*disk.Entry, error) {
	entry := &disk.Entry{Mode: f.Mode}
	switch {
	case path.IsAbs(f.Link):
		entry.Link = f.Link
	case f.Verbatim != nil:
		entry.Data = []byte(f.Verbatim.Text())
	case f.Link != "":
		entry.Link = strings.Repeat("../", strings.Count(f.Path, "/")) + f.Link
	default:
		text, err := o.templates.File(f.Body...)
		entry.Data = []byte(text)
		return entry, err
	}
	return entry, nil
}

// entries returns them all, by path.
func (o *Output) entries() (map[string]*disk.Entry, error) {
	written, err := o.Written()
	if err != nil {
		return nil, err
	}
	entries := make(map[string]*disk.Entry, len(written))
	for _, f := range written {
		if entries[f.Path], err = o.Entry(f); err != nil {
			return nil, err
		}
	}
	return entries, nil
}

// WriteDir writes the files to dir, which stands for conf_dir.
func (o *Output) WriteDir(dir string) ([]disk.Change, error) {
	entries, err := o.entries()
	if err != nil {
		return nil, err
	}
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
	target, err := disk.Open(dir)
	if err != nil {
		return nil, err
	}
	defer target.Close()
	o.keepStricterModes(target, entries)
	return target.Sync(entries, o.secretFiles()...)
}

// secretFiles returns the paths of those that hold a decrypted value.
func (o *Output) secretFiles() (paths []string) {
	for _, f := range o.tree.Written() {
		if f.Verbatim != nil && f.Verbatim.Content.IsSecret() || o.Secrets().Any() && holdsSecret(f.Body, o.Secrets()) {
			paths = append(paths, f.Path)
		}
	}
	return paths
}

func (o *Output) pick(only Selection, mistakes *report.Report) {
	kind, title := only.Kind, only.Title
	o.whole = o.tree.Blocks(kind, title)
	o.Context = contextOfKind(kind, o.whole)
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
	if !o.isFragments {
		o.whole, o.userGlob = o.tree.Inline(mistakes)
		o.userGlob = o.userGlob || o.tree.ForeignMain
	}
	o.Loaded = o.whole
	if o.templates == render.Builtin() {
		return
	}
	text, err := o.Text()
	if err != nil {
		mistakes.IncludeError(report.Template, err)
		return
	}
	o.Loaded = readBack(&source.File{Name: "(output of the templates)", Text: text, Generated: true}, o.whole, mistakes)
}

// ErrFragments is the reason that a selection of blocks cannot be written to a directory.
var ErrFragments = errors.New("a result that was compiled with Only has no files")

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

// Own returns the directives as one tree in which the user's own includes stay.
func (o *Output) Own() []*directive.Directive {
	return conf.Expand(o.tree.File(lower.MainFile).Body, func(include *directive.Directive) ([]conf.Included, bool) {
		files, _ := o.tree.Matching(include, &report.Report{})
		return files, include.Pos.Known()
	}, &report.Report{})
}

func holdsSecret(body []*directive.Directive, secrets *report.Secrets) bool {
	return slices.ContainsFunc(body, func(d *directive.Directive) bool {
		return deploy.HoldsSecret(d, secrets) || holdsSecret(d.Body, secrets)
	})
}

// Version returns that of nginx, or "" if it is not known.
func (o *Output) Version() string { return o.version }
