// Package repo reads the layout of a control repository, as Puppet and r10k do.
package repo

import (
	"cmp"
	"errors"
	"io/fs"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/suggest"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/source"
)

// A Repo is one environment. Its paths include its directory.
type Repo struct {
	// Manifest is the main manifest or a directory of them, and Hiera its hiera.yaml.
	// Either is "" if there is none.
	Manifest, Hiera string
	ModulePath      []string
	// UnreadData is a directory of data that no hiera.yaml in the repository leads to.
	UnreadData string
	// Module is the repository's own name, if it is one module and no environment.
	Module     string
	Puppetfile Puppetfile
}

// Read returns the repository in dir.
func Read(fsys fs.FS, dir, environment string, r *report.Report) *Repo {
	if _, err := fs.ReadDir(fsys, fsutil.Resolve("", dir)); err != nil {
		r.Unreadable(source.Pos{}, dir, err)
		return &Repo{}
	}
	t := tree{fsys, dir, r}
	repo := &Repo{Hiera: t.existing("hiera.yaml")}
	if metadata := ReadMetadata(fsys, dir, r); metadata != nil && t.existing("environment.conf") == "" && t.existing("manifests/site.pp") == "" {
		needs := Puppetfile{Pos: metadata.Pos, Modules: metadata.Dependencies}
		if file := t.read("Puppetfile"); file != nil { // its pins come last, and so count over the ranges
			needs.Modules = append(needs.Modules, readPuppetfile(file, r).Modules...)
		}
		return &Repo{Module: metadata.Name, Puppetfile: needs}
	}
	if file := t.read("Puppetfile"); file != nil {
		repo.Puppetfile = readPuppetfile(file, r)
	}
	settings := readSettings(t.read("environment.conf"), r)
	expand := strings.NewReplacer("$environment", environment).Replace
	manifest := settings["manifest"]
	repo.Manifest = t.existing(cmp.Or(expand(manifest.String()), "manifests"))
	if repo.Manifest == "" && manifest != nil {
		r.Warnf(report.UnreadableFile, manifest.Pos, "the main manifest %q does not exist", manifest.Text)
	}
	for entry := range strings.SplitSeq(cmp.Or(expand(settings["modulepath"].String()), "modules"), ":") {
		// The server's own directories, $basemodulepath among them, are no part of the repository.
		entry = strings.TrimSpace(entry)
		if entry != "" && !strings.HasPrefix(entry, "$") {
			repo.ModulePath = append(repo.ModulePath, t.matching(entry)...)
		}
	}
	if data := cmp.Or(t.existing("data"), t.existing("hieradata")); data != "" && repo.Hiera == "" {
		repo.UnreadData = data
	}
	return repo
}

type tree struct {
	fsys   fs.FS
	dir    string
	report *report.Report
}

// existing returns the whole path of name, or "" if there is nothing there.
func (t tree) existing(name string) string {
	if !fsutil.Exists(t.fsys, fsutil.Resolve(t.dir, name)) {
		return ""
	}
	return fsutil.Resolve(t.dir, name)
}

// read returns a file, or nil if there is none.
func (t tree) read(name string) *source.File {
	file, err := fsutil.Read(t.fsys, fsutil.Resolve(t.dir, name))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.report.Unreadable(source.Pos{}, fsutil.Resolve(t.dir, name), err)
	}
	if file != nil && t.report.RefusesEncoding(file) {
		return nil
	}
	return file
}

// matching returns the directories that an entry of the module path stands for.
func (t tree) matching(entry string) []string {
	if dirs, _ := fs.Glob(t.fsys, fsutil.Resolve(t.dir, entry)); len(dirs) > 0 {
		return dirs
	}
	return []string{fsutil.Resolve(t.dir, entry)}
}

// readSettings reads the lines of an environment.conf, which may be nil.
func readSettings(file *source.File, r *report.Report) map[string]*value.Value {
	settings := map[string]*value.Value{}
	if file == nil {
		return settings
	}
	section := "main"
	for i, line := range strings.Split(file.Text, "\n") {
		line = strings.TrimSpace(line)
		switch name, text, isSetting := strings.Cut(line, "="); {
		case line == "" || line[0] == '#':
		case line[0] == '[':
			section = strings.Trim(line, "[] \t")
		case section != "main":
			r.Warnf(report.NoEffect, file.At(i+1, 0), "Puppet ignores this, since it is in the section %q", section).Hint("Remove the heading above it.")
		case !isSetting:
			r.Errorf(report.Syntax, file.At(i+1, 0), "this line is no setting, such as modulepath = site:modules")
		case strings.Contains(text, " #") && !strings.Contains(name, "config_version"):
			r.Warnf(report.Syntax, file.At(i+1, 0), "Puppet takes this comment for part of the value").Hint("Put it on a line of its own.")
			text, _, _ = strings.Cut(text, " #")
			fallthrough
		default:
			name = strings.TrimSpace(name)
			if first := settings[name]; first != nil {
				r.Warnf(report.Repeated, file.At(i+1, 0), "Puppet ignores this, since %q is set already", name).Also(first.Pos, "first set here")
				continue
			}
			settings[name] = value.NewString(strings.Trim(text, " \t\"'"), file.At(i+1, 0))
			if near := suggest.Within(2, strings.ToLower(name), []string{"modulepath", "manifest"}); near != "" && near != name {
				r.Warnf(report.UnknownParameter, file.At(i+1, 0), "Puppet has no setting %q", name).Propose(name, near)
			}
		}
	}
	return settings
}

// ReadMetadata returns what the metadata.json in dir says of its module, or nil.
func ReadMetadata(fsys fs.FS, dir string, r *report.Report) *Module {
	file := tree{fsys, dir, r}.read("metadata.json")
	if file == nil {
		return nil
	}
	root := value.Parse(file, r)
	if root.Get("name") == nil {
		return nil
	}
	m := moduleNamed(root.Get("name").Text, cmp.Or(root.Get("version"), root).Pos)
	m.Version = root.Get("version").String()
	for _, needed := range root.Get("dependencies").List() {
		dependency := moduleNamed(needed.Get("name").String(), needed.Pos)
		dependency.Version = needed.Get("version_requirement").String()
		m.Dependencies = append(m.Dependencies, dependency)
	}
	return &m
}
