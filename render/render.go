// Package render lays directives out as nginx's text, through pongo2 templates.
// It controls only the layout. The directives alone decide the meaning.
package render

import (
	"errors"
	"fmt"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/limit"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// Location returns a location block around body, by the built-in templates. match
// is what follows the word location, such as "/api/" or `~ \.php$`.
func Location(match string, body ...*directive.Directive) (string, error) {
	return Builtin().Text(&directive.Directive{Name: "location", Args: model.LocationArgs(match), Form: directive.Block, Body: body})
}

// Text returns the text of some directives, without the template for a file around them.
func (t *Templates) Text(body ...*directive.Directive) (string, error) {
	return t.write(body, func(w *writer) { w.body(syntax.Root(body), 0, len(body), "") })
}

// File returns the text of a whole file.
func (t *Templates) File(body ...*directive.Directive) (string, error) {
	return t.write(body, func(w *writer) { w.block("file", &directive.Directive{Body: body}, "", "") })
}

func (t *Templates) write(body []*directive.Directive, work func(*writer)) (string, error) {
	const usualFile = 4 << 10
	if err := validate(body, 0); err != nil {
		return "", err
	}
	w := &writer{Templates: t}
	w.out.Grow(usualFile)
	work(w)
	if w.err != nil {
		return "", w.err
	}
	return w.out.String(), nil
}

// validate refuses malformed directives, such as nil, which the parser never makes but
// a caller's own tree may hold.
func validate(body []*directive.Directive, depth int) error {
	const deepest = limit.Nesting * limit.IncludeDepth
	for _, d := range body {
		switch {
		case d == nil:
			return errors.New("a directive is nil")
		case depth > deepest:
			return fmt.Errorf("blocks nest deeper than the limit of %d levels", deepest)
		case strings.Contains(d.Comment, "\n"):
			return fmt.Errorf("the comment %q has more than one line", d.Comment)
		case d.Form > directive.Comment:
			return fmt.Errorf("%q has no form that package directive knows", d.Name)
		case d.Form == directive.Code && len(d.Args) == 0:
			return fmt.Errorf("%q has no code", d.Name)
		case d.Form != directive.Block && len(d.Body) > 0:
			return fmt.Errorf("%q has a body, so its form must be directive.Block", d.Name)
		}
		if err := validate(d.Body, depth+1); err != nil {
			return err
		}
	}
	return nil
}
