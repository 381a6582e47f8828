package deploy

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/internal/host/disk"
	"github.com/nginxgen/nginxgen/internal/nginx/conf"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/schema/directive"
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
	reader := &conf.Reader{FS: source.OS{}, Dir: dir.Path, Report: r, Overlay: planned.overlay, Real: planned.real}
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
	origins []*directive.Directive
}

func flatFileOf(body []*directive.Directive) *flatFile {
	f := &flatFile{}
	f.line(&directive.Directive{}, []byte(flatHeader))
	f.write(body)
	return f
}

func (f *flatFile) write(body []*directive.Directive) {
	for _, d := range body {
		switch d.Form {
		case directive.Statement:
			f.line(d, append(syntax.AppendHead(nil, d), ';'))
		case directive.Code:
			f.line(d, append(syntax.AppendHead(nil, d), " {"+d.Last()+"}"...))
		case directive.Block:
			f.line(d, append(syntax.AppendHead(nil, d), " {"...))
			f.write(d.Body)
			f.line(d, []byte("}"))
		}
	}
}

func (f *flatFile) line(d *directive.Directive, text []byte) {
	f.text = append(append(f.text, text...), '\n')
	f.origins = append(f.origins, slices.Repeat([]*directive.Directive{d}, 1+strings.Count(string(text), "\n"))...)
}

// origin returns where the user wrote what nginx refuses: on a line, or else as
// the argument that its message quotes.
func (f *flatFile) origin(line int, message string) source.Pos {
	if 0 < line && line <= len(f.origins) {
		for _, d := range slices.Backward(f.origins[:line]) {
			if d.Pos.Known() || d.Form == directive.Block && d.Decl == nil {
				return d.Pos // a default is blamed on what stands before it
			}
		}
	}
	for _, quoted := range regexp.MustCompile(`"([^"]+)"|bind\(\) to (\S+)`).FindAllStringSubmatch(message, -1) {
		for _, d := range f.origins {
			names := func(arg string) bool {
				return arg == quoted[1] || len(arg) > 1 && strings.HasSuffix(quoted[1], "/"+arg)
			}
			if d.Pos.Known() && (quoted[1] != "" && slices.ContainsFunc(d.Args, names) || d.Name == "listen" && samePort(d.Arg(0), quoted[2])) {
				return d.Pos
			}
		}
	}
	return source.Pos{}
}

func samePort(a, b string) bool {
	return b != "" && a[strings.LastIndex(a, ":")+1:] == b[strings.LastIndex(b, ":")+1:]
}
