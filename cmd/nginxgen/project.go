package main

import (
	"io/fs"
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
// and where anyone could have put one: in a directory that is shared as /tmp is, or one above that all may write to.
func findProject(dir string) string {
	shared := fs.ModeSticky | 0o002
	for {
		here, err := os.Stat(dir)
		if err != nil || here.Mode()&shared == shared && runtime.GOOS != "windows" {
			return ""
		}
		if name := filepath.Join(dir, projectFile); fsutil.Exists(fsutil.OS{}, name) {
			return name
		}
		above, err := os.Stat(filepath.Join(dir, ".."))
		if err != nil || os.SameFile(here, above) || fsutil.Exists(fsutil.OS{}, filepath.Join(dir, ".git")) {
			return ""
		}
		dir, shared = filepath.Join(dir, ".."), 0o002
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
	delete(flags, "no-check") // a bare check would then look at nothing, and pass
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
	switch {
	case flag != nil && flag.IsMap() && v.Is(value.Hash):
		for _, e := range v.Entries {
			if strings.Contains(e.Key.Text, "=") {
				r.Errorf(report.InvalidValue, e.Key.Pos, "the name %q cannot hold =", e.Key.Text)
			}
			settings = append(settings, setting{name, e.Key.Text + "=" + text(e.Value)})
		}
	case flag != nil && flag.IsMap() && !v.Is(value.Null):
		r.Errorf(report.WrongType, v.Pos, "%s takes a hash, not %s", name, v.Describe())
	default:
		for _, item := range v.List() {
			if name == "modulepath" && settings != nil { // that flag cannot be repeated
				settings[0].value += string(filepath.ListSeparator) + text(item)
			} else {
				settings = append(settings, setting{name, text(item)})
			}
		}
	}
	if _, err := flagsOf(settings); err != nil && r.Errors() == 0 {
		r.Errorf(report.InvalidValue, v.Pos, "%v", err)
	}
	return settings
}

// within returns a path under top, and reports one that leads out of it, even by a link.
func within(top string, name *value.Value, r *report.Report) string {
	whole := filepath.Join(top, name.Text)
	if !filepath.IsLocal(name.Text) || name.Text == "-" || !fsutil.IsWithin(top, whole) {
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

// withProject returns a command line that names nothing to read with what its project adds, and that project's
// directory. A flag on the line counts over the file's. Any other line comes back as it is.
func withProject(command *kong.Context) (_ *kong.Context, top string, err error) {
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
		return command, "", nil
	}
	name := findProject(".")
	if name == "" {
		return command, "", nil
	}
	settings, err := readProject(name)
	if err != nil {
		return nil, "", err
	}
	if !takes["conf"] && slices.ContainsFunc(settings, func(s setting) bool { return s.flag == "conf" }) {
		return nil, "", usagef("%s names a configuration in nginx's own syntax, and %s needs declarations", name, command.Selected().Name)
	}
	flags, files := wordsOf(slices.DeleteFunc(settings, func(s setting) bool { return !takes[s.flag] || isGiven[s.flag] }))
	// Of two values for one fact the later counts, so the command line's come last.
	command, err = newParser().Parse(slices.Concat(command.Args[:1], flags, command.Args[1:], files))
	if err != nil {
		return nil, "", usageError{err}
	}
	return command, filepath.Dir(name), nil
}
