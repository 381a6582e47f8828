package deploy

import (
	"bytes"
	"cmp"
	"slices"
	"sync"

	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/host/disk"
	"github.com/nginxgen/nginxgen/internal/nginx/conf"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// flatten returns what nginx would read if entries were in place, as one file
// with no include. Only such a file can be tested beside the live tree, since any
// include would reach into that.
func flatten(dir *disk.Dir, entries map[string]*disk.Entry, bodies map[string][]*directive.Directive, r *report.Report) []*directive.Directive {
	body, _ := flattenAndTrace(dir, entries, bodies, r)
	return body
}

// flattenAndTrace is flatten, and also returns a test of whether a file was read.
func flattenAndTrace(dir *disk.Dir, entries map[string]*disk.Entry, bodies map[string][]*directive.Directive, r *report.Report) (body []*directive.Directive, wasRead func(name string) bool) {
	var included []string
	planned := plannedTreeOf(dir, entries, bodies, r)
	reader := &conf.Reader{FS: fsutil.OS{}, Dir: dir.Path, Report: r, Overlay: planned.overlay, Real: planned.real}
	main := []*directive.Directive{syntax.Statement(source.Pos{}, "include", mainFile)}
	body = conf.Expand(main, func(include *directive.Directive) ([]conf.Included, bool) {
		files, found := reader.Files(include)
		if !found && !conf.IsGlob(include.Args[0]) {
			r.Errorf(report.UnreadableFile, include.Pos, "nginx would not find %q on this host", include.Args[0])
		}
		for _, lost := range reader.Unread(include) {
			r.Errorf(report.UnreadableFile, include.Pos.Or(source.Whole(lost)), "nginx would fail to read %q", lost).
				Hint("If it is a link to a file that is gone, remove the link.")
		}
		for _, file := range files {
			planned.reportMistakes(file.Path, r)
			included = append(included, file.Path)
		}
		return files, false
	}, r)
	read := sync.OnceValue(func() map[string]bool {
		real := map[string]bool{}
		for _, name := range included {
			real[planned.real(name)] = true
		}
		return real
	})
	return body, func(name string) bool { return read()[planned.real(dir.Abs(name))] }
}

const flatHeader = "# Written by nginxgen while it replaces the configuration. Its next run will tidy up."

// A flatFile is a flattened configuration as text.
type flatFile struct {
	text []byte
	// origins holds the directive on each line.
	origins []origin
}

func flatFileOf(body []*directive.Directive) *flatFile {
	f := &flatFile{}
	f.line(origin{Directive: &directive.Directive{}}, []byte(flatHeader))
	f.write(body, nil)
	return f
}

func (f *flatFile) digest() string { return (&disk.Entry{Data: f.text}).Digest() }

// An origin is a directive, and the nearest declaration that it is or stands in.
type origin struct {
	*directive.Directive
	within *source.Decl
}

func (f *flatFile) write(body []*directive.Directive, outer *source.Decl) {
	for _, d := range body {
		at := origin{d, cmp.Or(d.Decl, outer)}
		switch d.Form {
		case directive.Statement:
			f.line(at, append(syntax.AppendHead(nil, d), ';'))
		case directive.Code:
			f.line(at, append(syntax.AppendHead(nil, d), " {"+d.Last()+"}"...))
		case directive.Block:
			f.line(at, append(syntax.AppendHead(nil, d), " {"...))
			f.write(d.Body, at.within)
			f.line(at, []byte("}"))
		}
	}
}

func (f *flatFile) line(at origin, text []byte) {
	f.text = append(append(f.text, text...), '\n')
	f.origins = append(f.origins, slices.Repeat([]origin{at}, 1+bytes.Count(text, []byte("\n")))...)
}
