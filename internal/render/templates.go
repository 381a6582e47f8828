package render

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/flosch/pongo2/v6"

	"github.com/nginxgen/nginxgen/internal/directive"
	"github.com/nginxgen/nginxgen/internal/report"
	"github.com/nginxgen/nginxgen/internal/source"
	"github.com/nginxgen/nginxgen/templates"
)

const extension = ".tmpl"

// A Set is a template for each kind of block. It is safe for concurrent use.
type Set struct {
	byName map[string]*template
	// Custom is set if any template is the user's.
	Custom bool
}

type template struct {
	*pongo2.Template
	file *source.File
	// wantsDirectives spares the others the cost of listing them.
	wantsDirectives bool
	// stencils is nil for a template that must be run for each block.
	stencils map[shape]func() stencil
}

// Builtin returns the built-in templates.
var Builtin = sync.OnceValue(func() *Set {
	set := &Set{byName: map[string]*template{}}
	names, _ := fs.Glob(templates.FS(), "*"+extension)
	for _, name := range names {
		file, err := source.Read(templates.FS(), name)
		if err == nil {
			set.byName[strings.TrimSuffix(name, extension)], err = compile(file)
		}
		if err != nil {
			panic(err) // they are part of the program
		}
	}
	return set
})

// Load returns the templates in dir, with the built-in ones for those it lacks.
func Load(fsys fs.FS, dir string, r *report.Report) *Set {
	set := &Set{byName: map[string]*template{}, Custom: true}
	var known []string
	for name, builtin := range Builtin().byName {
		set.byName[name], known = builtin, append(known, name+extension)
	}
	slices.Sort(known)
	entries, err := fs.ReadDir(fsys, dir)
	if err != nil {
		r.Unreadable(source.Pos{}, dir, err)
	}
	for _, entry := range entries {
		name, full := strings.ToLower(entry.Name()), path.Join(dir, entry.Name())
		switch {
		case slices.Contains(known, name):
			set.override(strings.TrimSuffix(name, extension), fsys, full, r)
		case !strings.HasPrefix(name, "."):
			r.Warnf(report.Template, source.Whole(full), "this file is not used, since no template has its name").
				Hint("The templates are %s.", strings.Join(known, ", "))
		}
	}
	// Standard output has no separate files, so their template may add only comments.
	if text, err := set.File("", nil); err == nil && directive.Canonical(directive.Parse(&source.File{Text: text}, &report.Report{})) != "" {
		r.Errorf(report.Template, set.byName["file"].file.At(1, 0), "this template may add only comments").
			Hint("Add directives in main%s, or in the template of their block.", extension)
	}
	return set
}

func (s *Set) override(name string, fsys fs.FS, fileName string, r *report.Report) {
	file, err := source.Read(fsys, fileName)
	if err != nil {
		r.Unreadable(source.Pos{}, fileName, err)
		return
	}
	t, err := compile(file)
	if err != nil {
		Report(err, r)
		return
	}
	checkNames(file, r)
	s.byName[name] = t
}

// An Error is a template's failure.
type Error struct {
	Pos   source.Pos
	Cause error
}

func (e *Error) Error() string { return fmt.Sprintf("%s: %v", e.Pos, e.Cause) }

// Report records an error that rendering returned.
func Report(err error, r *report.Report) {
	var pos source.Pos
	if failure, ok := errors.AsType[*Error](err); ok {
		pos, err = failure.Pos, failure.Cause
	}
	r.Errorf(report.Template, pos, "the template fails: %v", err)
}

// guard runs work for the template in file, and gives any failure a position.
func guard(file *source.File, work func() error) (err error) {
	defer func() { // pongo2 panics on some templates, such as one that divides by zero
		if cause := recover(); cause != nil {
			err = &Error{file.At(1, 0), fmt.Errorf("%v", cause)}
		}
	}()
	err = work()
	if failure, ok := errors.AsType[*pongo2.Error](err); ok {
		return &Error{file.At(max(failure.Line, 1), 0), failure.OrigError}
	}
	return err
}

func compile(file *source.File) (*template, error) {
	// Bans belong to a set; autoescape and the tags themselves are process-wide.
	set := pongo2.NewSet(file.Name, pongo2.NewFSLoader(templates.FS()))
	var bans []error
	for _, impure := range []string{"now", "lorem", "ssi", "filter", "cycle", "ifchanged", "macro", "import", "include", "extends", "block"} {
		bans = append(bans, set.BanTag(impure))
	}
	if err := errors.Join(append(bans, set.BanFilter("random"))...); err != nil {
		return nil, err
	}
	t := &template{file: file, wantsDirectives: strings.Contains(file.Text, "directives")}
	t.stencils = stencilsOf(t)
	return t, guard(file, func() (err error) {
		t.Template, err = set.FromString("{% autoescape off %}" + file.Text + "{% endautoescape %}")
		return err
	})
}

// checkNames reports the variables that no template is given, since pongo2 would
// print nothing for them.
func checkNames(file *source.File, r *report.Report) {
	tags := regexp.MustCompile(`\{\{.*?\}\}|\{%-?\s*\w+(.*?)%\}`)
	names := regexp.MustCompile(`"(?:\\.|[^"])*"|'[^']*'|[.|]\s*\w+|\w+`)
	bindings := regexp.MustCompile(`for\s+(\w+)(?:\s*,\s*(\w+))?|(\w+)\s*=[^=]|as\s+(\w+)`)
	known := slices.Concat(variableNames(), strings.Fields("and or not in as true false nil forloop reversed sorted on off"))
	for _, tag := range tags.FindAllString(file.Text, -1) {
		for _, bound := range bindings.FindAllStringSubmatch(tag, -1) {
			known = append(known, bound[1:]...)
		}
	}
	for i, line := range strings.Split(file.Text, "\n") {
		for _, tag := range tags.FindAllStringSubmatch(line, -1) {
			expression := tag[1]
			if strings.HasPrefix(tag[0], "{{") {
				expression = tag[0]
			} else if strings.Contains(tag[0], "templatetag") {
				continue
			}
			for _, name := range names.FindAllString(expression, -1) {
				if !strings.ContainsAny(name[:1], `"'.|0123456789`) && !slices.Contains(known, name) {
					r.Errorf(report.Template, file.At(i+1, 0), "a template has no variable %q", name).Suggest(name, variableNames())
				}
			}
		}
	}
}
