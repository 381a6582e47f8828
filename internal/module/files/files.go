// Package files finds what file and concat resources put under conf_dir.
package files

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/filemode"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest"
	"github.com/nginxgen/nginxgen/source"
)

// A File is one path that a resource declares.
type File struct {
	// Path is relative to conf_dir. So is the Target of a link, unless it is absolute.
	Path, Target string
	Pos          source.Pos
	Ensure       Ensure
	// Content is that of a regular file. Raw is its source's bytes, if they differ.
	Content *value.Value
	Raw     string
	// Owner and Group are "" where none is given.
	Owner, Group string
	Mode         fs.FileMode
	// ModeGiven is unset if Mode is only the usual one.
	ModeGiven bool
	// Purge is set for a directory that is to lose its foreign files.
	Purge bool
	// Amends is set if it takes the place of one of the module's files.
	Amends bool

	// These say more of an Unknown file. IsTree is set if all under its path is unknown,
	// and Uncertain if it may not be declared at all.
	IsTree, Uncertain bool
	// problem is why its content could not be computed, or nil if Puppet does not compute it either.
	problem *value.Problem
}

// An Ensure says what a path is to be.
type Ensure uint8

// Unknown is a file that is declared but not ours: it is neither written nor purged.
const (
	Unknown Ensure = iota
	Regular
	Link
	Directory
	Absent
)

// The modes of a file and a directory that are given none.
const (
	FileMode fs.FileMode = 0o644
	DirMode  fs.FileMode = 0o755
)

// Holding returns f with the given content, or as Unknown if that is.
func Holding(f File, content *value.Value) File {
	if problem := content.Problem(); problem != nil && !problem.Warning {
		f.Ensure, f.problem = Unknown, problem
	} else if content != nil {
		f.Ensure, f.Content = Regular, content
	}
	return f
}

// ReportIncluded reports an Unknown file that nginx would read.
func (f File) ReportIncluded(r *report.Report) {
	decl := &source.Decl{Kind: source.FileResource, Title: f.Path, Pos: f.Pos}
	if f.problem != nil {
		f.problem.Report(r).In(decl).Also(f.Pos, "it reaches nginx in this file")
		return
	}
	r.Warnf(report.UnknownValue, f.Pos, "nginx includes %q, whose content nginxgen cannot know, so it is neither written nor checked", f.Path).In(decl).
		Hint("nginxgen writes a file that has content, or a source in a module that is checked out, and neither noop nor replace => false.")
}

// ReportMissing reports an Unknown file that nginx does not include, if its template or its source
// does not exist. Puppet fails on that too.
func (f File) ReportMissing(r *report.Report) {
	if f.problem != nil && f.problem.Code == report.UnreadableFile && !f.Uncertain {
		r.Warnf(f.problem.Code, f.problem.Pos, "%s", f.problem.Message).Hint("So %q is not written.", f.Path)
	}
}

// A Finder turns resources into files.
type Finder struct {
	// ConfDirs are the paths that stand for conf_dir.
	ConfDirs []string
	Modules  *manifest.Modules
	Report   *report.Report
}

// Find returns the files under conf_dir that resources declare.
func (x Finder) Find(resources []manifest.Resource) (found []File) {
	var concats, fragments []manifest.Resource
	for _, res := range resources {
		switch res.Type {
		case "concat::fragment", "concat_fragment":
			fragments = append(fragments, res)
			continue
		case "concat", "concat_file":
			concats = append(concats, res)
			continue
		}
		switch f, ours := x.place(res); {
		case !ours:
		case res.Type == "file_line":
			x.Report.Warnf(report.Unsupported, f.Pos, "file_line changes %q on the host, which nginxgen does not do", f.Path).
				Hint("Put the line in the file's content, or in a directive parameter.")
		case !res.Amends || cmp.Or(res.Param("content"), res.Param("source"), res.Param("ensure")) != nil:
			found = append(found, x.file(f, res)...)
		case cmp.Or(res.Param("mode"), res.Param("owner"), res.Param("group"), res.Param("purge")) != nil:
			x.Report.Warnf(report.Unsupported, f.Pos, "nginxgen does not apply this change to the module's %q", f.Path).
				Hint("Use the module's own parameters for modes, owners and purging.")
		}
	}
	return append(found, x.concatenated(concats, fragments)...)
}

// relative returns a path as seen from conf_dir, if it lies under it.
func (x Finder) relative(name string) (string, bool) {
	for _, dir := range x.ConfDirs {
		if rest, found := strings.CutPrefix(path.Clean(name), path.Clean(dir)+"/"); found {
			return rest, true
		}
	}
	return path.Clean(name), false
}

// place returns where a resource's file is, and whether that is under conf_dir.
func (x Finder) place(res manifest.Resource) (f File, ours bool) {
	name := res.Title
	if given := cmp.Or(res.Param("path"), res.Param("name")); !given.Is(value.Null) {
		name = given
	}
	if problem := name.Problem(); problem != nil && !problem.Warning {
		_, within := x.relative(name.KnownPrefix() + "x")
		if within || name.Is(value.Unknown) && name.KnownPrefix() == "" && notifiesNginx(res) {
			problem.Report(x.Report).Also(res.Title.Pos, "it names a file for nginx here")
		}
		return f, false
	}
	f.Path, ours = x.relative(name.Text)
	if ours && strings.ContainsFunc(f.Path, unicode.IsControl) || strings.HasPrefix(f.Path+"/", ".nginxgen/") {
		x.Report.Errorf(report.Path, res.Title.Pos, "nginxgen cannot write a file at %q", name.Text)
		return f, false
	}
	f.Pos, f.Amends, f.Uncertain = res.Title.Pos, res.Amends, res.Uncertainty != nil
	return f, ours
}

func notifiesNginx(res manifest.Resource) bool {
	return slices.ContainsFunc(res.Param("notify").Texts(), func(reference string) bool { return strings.Contains(strings.ToLower(reference), "nginx") })
}

// access gives f its owner and mode. It returns why not, if they cannot be known.
func (x Finder) access(f *File, res manifest.Resource) *value.Problem {
	f.Owner, f.Group, f.Mode = res.Param("owner").String(), res.Param("group").String(), FileMode
	for _, name := range []string{"owner", "group"} {
		if v := res.Param(name); v.Is(value.Unknown) {
			x.Report.Warnf(report.UnknownValue, f.Pos, "the %s of %q is not known, so it is not set", name, f.Path).Also(v.Pos, "%s", v.Problem().Message)
		}
	}
	if mode := res.Param("mode"); mode.IsScalar() {
		var err error
		f.ModeGiven = true
		if f.Mode, err = filemode.Parse(mode.Text); err != nil {
			x.Report.Errorf(report.InvalidValue, mode.Pos.Or(f.Pos), "%v", err)
		}
	}
	for _, name := range []string{"*", "ensure", "mode", "target", "recurse", "purge", "replace", "order"} {
		if v := res.Param(name); v.Is(value.Unknown) {
			return v.Problem()
		}
	}
	return res.Uncertainty
}

// file returns what a file resource declares: itself, and for a directory that is
// copied from a module, all within it.
func (x Finder) file(f File, res manifest.Resource) []File {
	ensure, target := res.Param("ensure"), res.Param("target").String()
	if path.IsAbs(ensure.String()) {
		target = ensure.Text
	}
	recurses := res.Param("recurse").Truthy() && res.Param("recurse").String() != "false"
	f.problem = x.access(&f, res)
	switch {
	case f.problem != nil || isOn(res.Param("noop")):
		f.IsTree = recurses && res.Param("source") != nil
	case ensure.String() == "absent" || ensure.IsFalse():
		f.Ensure = Absent
	case target != "":
		f.Ensure = Link
		f.Target, _ = x.relative(fsutil.Resolve(path.Join(x.ConfDirs[0], path.Dir(f.Path)), target))
	case ensure.String() == "directory" || recurses && res.Param("content") == nil:
		return x.directory(f, res, recurses)
	case res.Param("replace").Is(value.Null) || isOn(res.Param("replace")): // or else the host's own stays
		f = unshown(x.filled(f, res), res)
	}
	return []File{f}
}

// unshown makes a secret of the content, if the resource keeps it out of Puppet's reports.
func unshown(f File, res manifest.Resource) File {
	if shows, isSet := value.ParseBool(res.Param("show_diff").String()); isSet && !shows && f.Content != nil {
		content := *f.Content
		content.Taint = content.Taint.With(&value.Taint{Secret: true})
		f.Content = &content
	}
	return f
}

func isOn(v *value.Value) bool {
	truth, _ := value.ParseBool(v.String())
	return truth
}

// filled returns f with the content that a resource gives it, if that can be known.
func (x Finder) filled(f File, res manifest.Resource) File {
	switch content := res.Param("content"); {
	case content.Is(value.Array) || content.Is(value.Hash):
		return Holding(f, value.NewUnknown(value.Problem{Code: report.WrongType, Pos: f.Pos, Message: report.Textf("content must be a string, not %s", content.Describe())}))
	case !content.Is(value.Null):
		if content.Lines && content.Pos.Line == 0 && content.Pos.File.Text == content.Text { // all of a file
			f.Raw = content.Pos.File.Raw
		}
		placed := *content
		placed.Pos = content.Pos.Or(f.Pos)
		return Holding(f, &placed)
	}
	name, problem := x.source(res)
	if name == "" {
		f.problem = problem
		return f
	}
	return x.copied(f, name)
}

func (x Finder) copied(f File, name string) File {
	file, err := x.Modules.Text(name)
	if err != nil {
		f.problem = &value.Problem{Code: report.UnreadableFile, Pos: f.Pos, Message: report.Textf("cannot read %q: %v", name, cmp.Or(errors.Unwrap(err), err))}
		return f
	}
	f.Raw = file.Raw
	return Holding(f, manifest.Contents(file))
}

// source returns the first of a resource's sources that exists. It returns "" if only the
// host or the server can tell, with a problem if that is a mistake.
func (x Finder) source(res manifest.Resource) (string, *value.Problem) {
	sources := value.Flatten(res.Param("source").List())
	for _, url := range sources {
		if problem := url.Problem(); problem != nil && !problem.Warning {
			return "", problem
		}
		_, place, _ := strings.Cut(strings.TrimPrefix(url.Text, "puppet://"), "/") // past any server's name
		reference, inModule := strings.CutPrefix(place, "modules/")
		name := x.Modules.Locate("files", reference)
		if !strings.HasPrefix(url.Text, "puppet://") || !inModule || name == "" {
			return "", nil
		}
		if fsutil.Exists(x.Modules.Files.FS, name) {
			return name, nil
		}
	}
	if len(sources) == 0 {
		return "", nil
	}
	return "", &value.Problem{Code: report.UnreadableFile, Pos: sources[0].Pos.Or(res.Title.Pos), Message: report.Textf("the module has no file for %q", sources[0].Text)}
}

func (x Finder) directory(dir File, res manifest.Resource, recurses bool) []File {
	member := dir
	dir.Ensure, dir.Purge = Directory, recurses && isOn(res.Param("purge"))
	if !res.Param("mode").IsScalar() {
		dir.Mode = DirMode
	}
	if !recurses || res.Param("source").Is(value.Null) {
		return []File{dir}
	}
	from, problem := x.source(res)
	var names []string
	if from != "" {
		names, _ = fsutil.List(x.Modules.Files.FS, from)
	}
	if len(names) == 0 {
		member.IsTree, member.problem = true, problem
		return []File{member}
	}
	found := []File{dir}
	for _, name := range names {
		member.Path = dir.Path + strings.TrimPrefix(name, from)
		found = append(found, unshown(x.copied(member, name), res))
	}
	return found
}
