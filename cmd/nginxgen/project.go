package main

import (
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/project"
)

// This file reads .nginxgen.yaml, which stands for the words of a command line that name a project's inputs.

const projectFile = ".nginxgen.yaml"

// projectFlags are all that the file may hold. None of them runs or writes anything.
type projectFlags struct {
	inputs
	confFlags
	hostFlags
}

// findProject returns the file in dir or above it, or "". The search ends at the top of a git repository,
// and before a directory in which anyone could have put one.
func findProject(dir string) string {
	const writableByOthers = 0o002
	for {
		if name := filepath.Join(dir, projectFile); fsutil.Exists(fsutil.OS{}, name) {
			return name
		}
		above := filepath.Join(dir, "..")
		here, _ := os.Stat(dir)
		info, err := os.Stat(above)
		if err != nil || os.SameFile(here, info) || info.Mode()&writableByOthers != 0 && runtime.GOOS != "windows" || fsutil.Exists(fsutil.OS{}, filepath.Join(dir, ".git")) {
			return ""
		}
		dir = above
	}
}

// A setting is one flag with one value, or with no name an input.
type setting struct{ flag, value string }

// readProject returns the settings in a file, with their paths as seen from the working directory.
func readProject(name string) (settings []setting, err error) {
	var r report.Report
	flags := map[string]*kong.Flag{"inputs": nil}
	for _, flag := range kong.Must(&projectFlags{}, kong.NoDefaultHelp()).Model.Flags {
		flags[flag.Name] = flag
	}
	var root *value.Value
	if file := project.Open(fsutil.OS{}, name, &r); file != nil {
		root = value.Parse(file, &r)
	}
	if !root.Is(value.Hash) && !root.Is(value.Null) {
		r.Errorf(report.WrongType, root.Pos, "this file must be a hash, as in inputs: [site.yaml]")
	}
	value.Repeats(root.Pairs(), func(first, again value.Entry) {
		r.Errorf(report.Repeated, again.Key.Pos, "%q is given twice", again.Key.Text).Also(first.Key.Pos, "first given here")
	})
	for _, e := range root.Pairs() {
		flag, isKnown := flags[strings.ReplaceAll(e.Key.Text, "_", "-")]
		if !isKnown {
			r.Errorf(report.UnknownParameter, e.Key.Pos, "%s takes inputs and input flags, and not %q", projectFile, e.Key.Text).Suggest(e.Key.Text, slices.Sorted(maps.Keys(flags)))
			continue
		}
		settings = append(settings, settingsOf(flag, e.Value, filepath.Dir(name), &r)...)
	}
	_, err = r.Verdict(false)
	return settings, err
}

// settingsOf returns those for the value of one flag, which is nil for the inputs.
func settingsOf(flag *kong.Flag, v *value.Value, top string, r *report.Report) (settings []setting) {
	name := ""
	if flag != nil {
		name = flag.Name
	}
	text := func(v *value.Value) string {
		switch {
		case !v.IsScalar():
			r.Errorf(report.WrongType, v.Pos, "this must be one word, not %s", v.Describe())
		case flag == nil || flag.Tag.Get("predictor") == "file" || name == "map-path":
			var paths []string
			for _, each := range filepath.SplitList(v.Text) {
				paths = append(paths, within(top, v.As(value.String, each), r))
			}
			return strings.Join(paths, string(filepath.ListSeparator))
		}
		return v.Text
	}
	for _, e := range v.Pairs() {
		settings = append(settings, setting{name, e.Key.Text + "=" + text(e.Value)})
	}
	for _, item := range v.List() {
		switch {
		case item.Is(value.Hash) && item == v:
		case name == "modulepath" && settings != nil:
			settings[0].value += string(filepath.ListSeparator) + text(item)
		default:
			settings = append(settings, setting{name, text(item)})
		}
	}
	if _, err := flagsOf(settings); err != nil && r.Errors() == 0 {
		r.Errorf(report.InvalidValue, v.Pos, "%v", err)
	}
	return settings
}

// within returns a path under top, and reports one that leads out of it, even by a link.
func within(top string, name *value.Value, r *report.Report) string {
	whole, isLocal := filepath.Join(top, name.Text), filepath.IsLocal(name.Text) && name.Text != "-"
	resolve := func(name string) string {
		name, _ = filepath.Abs(name) // an empty result is not local
		name, _ = filepath.EvalSymlinks(name)
		return name
	}
	if target := resolve(whole); target != "" && isLocal {
		relative, _ := filepath.Rel(resolve(top), target)
		isLocal = filepath.IsLocal(relative)
	}
	if !isLocal {
		r.Errorf(report.Path, name.Pos, "%q leads out of the project", name.Text).Hint("Give such a path on the command line.")
	}
	if strings.HasPrefix(whole, "-") {
		return "./" + whole
	}
	return whole
}

func wordsOf(settings []setting) (flags, files []string) {
	for _, s := range settings {
		if s.flag == "" {
			files = append(files, s.value)
		} else {
			flags = append(flags, "--"+s.flag+"="+s.value)
		}
	}
	return flags, files
}

func flagsOf(settings []setting) (*projectFlags, error) {
	var flags projectFlags
	named, files := wordsOf(settings)
	_, err := kong.Must(&flags, kong.NoDefaultHelp()).Parse(append(named, files...))
	return &flags, err
}

// projectWords returns what the project adds to a command line that names nothing to read. A flag on that line counts over the file's.
func projectWords(command *kong.Context) (flags, files []string, err error) {
	takes, isGiven := map[string]bool{"": true}, map[string]bool{}
	for _, flag := range command.Flags() {
		takes[flag.Name] = true
	}
	for _, part := range command.Path {
		if part.Flag != nil {
			isGiven[part.Flag.Name] = !part.Flag.IsMap() && part.Flag.Name != "allow" // those add up
		}
	}
	compiler, compiles := command.Selected().Target.Addr().Interface().(interface{ given() bool })
	if !compiles || compiler.given() || isGiven["conf"] {
		return nil, nil, nil
	}
	name := findProject(".")
	if name == "" {
		return nil, nil, nil
	}
	settings, err := readProject(name)
	if !takes["conf"] && slices.ContainsFunc(settings, func(s setting) bool { return s.flag == "conf" }) {
		return nil, nil, err // it has no declarations for this command
	}
	flags, files = wordsOf(slices.DeleteFunc(settings, func(s setting) bool { return !takes[s.flag] || isGiven[s.flag] }))
	return flags, files, err
}
