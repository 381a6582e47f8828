package render

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/flosch/pongo2/v6"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/schema/section"
	"github.com/nginxgen/nginxgen/source"
	"github.com/nginxgen/nginxgen/templates"
)

type template struct {
	*pongo2.Template
	file *source.File
	// sections are those of the block that it lays out.
	sections []section.Name
	// wantsDirectives is set if the template uses the variable directives. That list is
	// costly, so it is built only then.
	wantsDirectives bool
	// stencils is nil for a template that must be run for each block.
	stencils *stencils
}

// variables returns the names that t is given.
func (t *template) variables() []string {
	names := []string{"name", "arguments", "kind", "title", "indent", "body", "directives"}
	for _, name := range t.sections {
		names = append(names, string(name))
	}
	return names
}

// failure returns a template's error or panic as a diagnostic.
func failure(pos source.Pos, cause any) error {
	var r report.Report
	r.Errorf(report.Template, pos, "the template fails: %v", cause)
	return r.List()
}

// guard runs work for the template in file, and gives any failure a position.
func guard(file *source.File, work func() error) (err error) {
	defer func() { // pongo2 panics on some templates, such as one that divides by zero
		if cause := recover(); cause != nil {
			err = failure(file.At(1, 0), cause)
		}
	}()
	err = work()
	if cause, ok := errors.AsType[*pongo2.Error](err); ok {
		return failure(file.At(max(cause.Line, 1), 0), cause.OrigError)
	}
	return err
}

func compile(name string, file *source.File) (*template, error) {
	// Tags are banned in a pongo2 set of our own. Removing them, or changing autoescape, would
	// affect every user of pongo2 in the process.
	set := pongo2.NewSet(file.Name, pongo2.NewFSLoader(templates.FS()))
	var bans []error
	for _, impure := range []string{"now", "lorem", "ssi", "filter", "cycle", "ifchanged", "macro", "import", "include", "extends", "block"} {
		bans = append(bans, set.BanTag(impure))
	}
	if err := errors.Join(append(bans, set.BanFilter("random"))...); err != nil {
		return nil, err
	}
	t := &template{file: file, sections: section.Of(name), wantsDirectives: strings.Contains(file.Text, "directives")}
	t.stencils = stencilsOf(t)
	return t, guard(file, func() (err error) {
		t.Template, err = set.FromString("{% autoescape off %}" + file.Text + "{% endautoescape %}")
		return err
	})
}

// checkNames reports the variables that no template is given, since pongo2 would
// print nothing for them.
func (t *template) checkNames(r *report.Report) {
	file := t.file
	tags := regexp.MustCompile(`\{\{.*?\}\}|\{%-?\s*\w+(.*?)%\}`)
	names := regexp.MustCompile(`"(?:\\.|[^"])*"|'[^']*'|[.|]\s*\w+|\w+`)
	bindings := regexp.MustCompile(`for\s+(\w+)(?:\s*,\s*(\w+))?|(\w+)\s*=[^=]|as\s+(\w+)`)
	known := slices.Concat(t.variables(), strings.Fields("and or not in as true false nil forloop reversed sorted on off"))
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
					r.Errorf(report.Template, file.At(i+1, 0), "a template has no variable %q", name).Suggest(name, t.variables())
				}
			}
		}
	}
}
