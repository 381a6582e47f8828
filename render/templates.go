package render

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/source"
	"github.com/nginxgen/nginxgen/templates"
)

const extension = ".tmpl"

// Templates holds one template for each kind of block. Get it from [Builtin] or
// [Load]. It is safe for concurrent use.
type Templates struct{ byName map[string]*template }

// Builtin returns the built-in templates.
func Builtin() *Templates { return builtin() }

var builtin = sync.OnceValue(func() *Templates {
	byName := map[string]*template{}
	for _, name := range []string{"file", "server", "location", "block"} {
		file, err := fsutil.Read(templates.FS(), name+extension)
		if err == nil {
			byName[name], err = compile(name, file)
		}
		if err != nil {
			panic(err) // they are part of the program
		}
	}
	return &Templates{byName}
})

// Load returns the templates in a directory of fsys, with the built-in ones for
// those that it lacks, and any warnings. An error is a [diag.List].
func Load(fsys fs.FS, dir string) (*Templates, diag.List, error) {
	var r report.Report
	t := &Templates{maps.Clone(Builtin().byName)}
	entries, err := fs.ReadDir(fsys, dir)
	if err != nil {
		r.Unreadable(source.Pos{}, dir, err)
	}
	for _, entry := range entries {
		name, isTemplate := strings.CutSuffix(strings.ToLower(entry.Name()), extension)
		switch full := path.Join(dir, entry.Name()); {
		case isTemplate && t.byName[name] != nil:
			t.override(name, fsys, full, &r)
		case !strings.HasPrefix(name, "."):
			severity := diag.Warning
			if isTemplate { // what it adds would be lost
				severity = diag.Error
			}
			r.Add(severity, report.Template, source.Whole(full), "this file is not used, since no template has its name").
				Hint("The templates are %s.", strings.Join(slices.Sorted(maps.Keys(t.byName)), extension+", ")+extension)
		}
	}
	// Standard output has no separate files, so their template may add only comments.
	if text, err := t.File(); err == nil && syntax.Canonical(syntax.Parse(&source.File{Text: text}, &report.Report{})) != "" {
		r.Errorf(report.Template, t.byName["file"].file.At(1, 0), "this template may add only comments").
			Hint("Add directives in nginx::nginx_cfg_prepend, or in the template of their block.")
	}
	warnings, err := r.Verdict(false)
	if err != nil {
		return nil, nil, err
	}
	return t, warnings, nil
}

func (t *Templates) override(name string, fsys fs.FS, fileName string, r *report.Report) {
	file, err := fsutil.Read(fsys, fileName)
	if err != nil {
		r.Unreadable(source.Pos{}, fileName, err)
		return
	}
	own, err := compile(name, file)
	if err != nil {
		r.IncludeError(report.Template, err)
		return
	}
	own.checkNames(r)
	t.byName[name] = own
}
