package lower

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/nginxgen/nginxgen/internal/base/limit"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/suggest"
	"github.com/nginxgen/nginxgen/internal/module/files"
	"github.com/nginxgen/nginxgen/internal/nginx/conf"
	"github.com/nginxgen/nginxgen/internal/nginx/forms"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// Matching returns the files that an include reads, links followed. complete is unset,
// and the reason reported, if it reads a declared file whose content is not known.
func (t *Tree) Matching(include *directive.Directive, r *report.Report) (found []conf.Included, complete bool) {
	pattern, complete := t.Relative(include.Args[0]), true
	for _, f := range conf.Select(t.Files, func(f *File) string { return f.Path }, pattern) {
		if target, name := t.follow(f); target != nil {
			found = append(found, conf.Included{Path: f.Path, Body: target.body(r)})
		} else if unknown := t.unknownAt(name); unknown != nil {
			complete = false
			unknown.ReportIncluded(r)
		} else if path.Base(path.Dir(f.Path)) != "modules-enabled" { // those lead to a package's files
			complete = false
			r.Warnf(report.UnknownValue, f.Decl.Pos, "nginx includes %q, which leads to %q, and nginxgen does not know what that holds", f.Path, name).In(f.Decl)
		}
	}
	for _, f := range t.Unknown {
		if conf.Matches(pattern, f.Path) || f.IsTree && strings.HasPrefix(pattern, f.Path+"/") {
			complete = false
			f.ReportIncluded(r)
		}
	}
	return found, complete
}

// follow returns the file at the end of any links, or else the path where they leave the tree.
func (t *Tree) follow(f *File) (target *File, name string) {
	for range limit.IncludeDepth {
		if f == nil || f.Link == "" {
			return f, name
		}
		name, f = f.Link, t.File(f.Link)
	}
	return nil, name
}

func (t *Tree) unknownAt(name string) *files.File {
	if i := slices.IndexFunc(t.Unknown, func(f files.File) bool { return f.Path == name }); i >= 0 {
		return &t.Unknown[i]
	}
	return nil
}

func (f *File) body(r *report.Report) []*directive.Directive {
	if v := f.Verbatim; v != nil && !v.Included {
		v.Included, f.Body = true, syntax.ParseFragment(forms.Text(v.Content), r)
		if from := v.Content.Pos.File; v.Raw != "" && from != nil && from.Marked {
			r.Warnf(report.NginxSyntax, from.At(1, 1), "this file starts with a byte order mark, which nginx refuses; nginxgen leaves it out, but Puppet does not").
				Hint("Save it as UTF-8 without one.")
		}
	}
	return f.Body
}

// Inline returns the configuration as one file, with the tree's files in place of the
// includes that read them. open is set if on a host it might read other files too:
// by a glob of the user's, or because one is declared whose content is not known.
func (t *Tree) Inline(r *report.Report) (body []*directive.Directive, open bool) {
	type match struct {
		files    []conf.Included
		complete bool
		include  *directive.Directive
	}
	matches := map[string]match{}
	main, _ := t.follow(t.File(MainFile))
	if main == nil {
		r.Errorf(report.UnknownValue, cmp.Or(t.unknownAt(MainFile), &files.File{}).Pos, "%s is replaced by a file whose content nginxgen does not know", MainFile)
		return nil, true
	}
	body = conf.Expand(main.body(r), func(include *directive.Directive) ([]conf.Included, bool) {
		pattern := include.Args[0]
		m, seen := matches[pattern]
		if !seen {
			m.include = include
			m.files, m.complete = t.Matching(include, r)
			matches[pattern] = m
		}
		ours := slices.Contains(known.ModuleGlobs(), t.Relative(pattern))
		open = open || !m.complete || len(m.files) > 0 && !ours && conf.IsGlob(pattern)
		return m.files, len(m.files) == 0 && (!ours || include.Pos.Known() || !m.complete)
	}, r)
	var unmatched []*directive.Directive
	read := map[string]bool{}
	for _, pattern := range slices.Sorted(maps.Keys(matches)) {
		m := matches[pattern]
		if len(m.files) == 0 && m.complete && m.include.Pos.Known() && !conf.IsGlob(pattern) {
			unmatched = append(unmatched, m.include)
		}
		for _, f := range m.files {
			read[f.Path] = true
		}
	}
	t.warnOfMisspelt(unmatched, read, r)
	if r.Errors() == 0 { // or else one that is included has been reported
		for _, f := range t.Unknown {
			f.ReportMissing(r)
		}
	}
	return body, open
}

// warnOfMisspelt reports the includes that are one letter from a declared file which nothing reads.
func (t *Tree) warnOfMisspelt(includes []*directive.Directive, read map[string]bool, r *report.Report) {
	const mostSearched = 20
	var idle []string
	for _, f := range t.Files {
		if len(includes) > 0 && !read[f.Path] && f.Decl != nil && (f.Decl.Kind == source.Snippet || f.Decl.Kind == source.FileResource) {
			idle = append(idle, f.Path)
		}
	}
	for _, include := range includes[:min(len(includes), mostSearched)] {
		name := t.Relative(include.Args[0])
		if near := suggest.Within(1, name, idle); near != "" && withoutDigits(near) != withoutDigits(name) { // php7.conf is no slip for php8.conf
			r.Warnf(report.UnreadableFile, include.Pos, "nothing declares %q, and nothing includes %q", include.Args[0], near).Propose(include.Args[0], near)
		}
	}
}

func withoutDigits(text string) string {
	return strings.Join(strings.FieldsFunc(text, unicode.IsDigit), "")
}
