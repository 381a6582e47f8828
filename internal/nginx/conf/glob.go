package conf

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/pattern"
)

// nginx expands an include with glob(3), which differs from Go's patterns and from
// a shell's: ** is only *, braces are text, and [!a] and [[:alpha:]] are classes.

// IsGlob reports whether nginx takes the argument of an include as a pattern.
func IsGlob(pattern string) bool { return strings.ContainsAny(pattern, "*?[") }

// Matches reports whether an include of pattern reads the file at name.
func Matches(pattern, name string) bool { return Matcher(pattern)(name) }

// Matcher is Matches for many names.
func Matcher(pattern string) func(name string) bool {
	if !IsGlob(pattern) {
		return func(name string) bool { return name == pattern }
	}
	var parts []func(string) bool
	for part := range strings.SplitSeq(pattern, "/") {
		parts = append(parts, nameMatcher(part))
	}
	return func(name string) bool {
		return slices.EqualFunc(parts, strings.Split(name, "/"), func(matches func(string) bool, part string) bool { return matches(part) })
	}
}

// Select returns the items whose paths an include of pattern reads. The items must
// be sorted by path.
func Select[T any](items []T, pathOf func(T) string, pattern string) []T {
	fixed := pattern
	if IsGlob(pattern) {
		fixed = pattern[:strings.IndexAny(pattern, `*?[\`)]
	}
	first, _ := slices.BinarySearchFunc(items, fixed, func(item T, name string) int { return strings.Compare(pathOf(item), name) })
	var selected []T
	matches := Matcher(pattern)
	for _, item := range items[first:] {
		if !strings.HasPrefix(pathOf(item), fixed) {
			break
		}
		if matches(pathOf(item)) {
			selected = append(selected, item)
		}
	}
	return selected
}

// glob returns all under dir that matches the parts of a pattern, directories too.
func glob(fsys fs.FS, dir string, parts []string) []string {
	if len(parts) == 0 {
		return []string{dir}
	}
	entries, _ := fs.ReadDir(fsys, dir) // glob(3) passes over what it cannot list
	var names []string
	matches := nameMatcher(parts[0])
	for _, entry := range entries {
		if matches(entry.Name()) {
			names = append(names, glob(fsys, path.Join(dir, entry.Name()), parts[1:])...)
		}
	}
	return names
}

// nameMatcher returns a test for one part of a path. No wildcard stands for a leading dot.
func nameMatcher(glob string) func(name string) bool {
	expression, err := pattern.Regexp(glob, pattern.EntireString)
	var compiled *regexp.Regexp
	if err == nil {
		compiled, err = regexp.Compile(expression)
	}
	if err != nil { // to glob(3), a class that is never closed is text
		return func(name string) bool { return name == glob }
	}
	takesDot := strings.HasPrefix(strings.TrimPrefix(glob, `\`), ".")
	return func(name string) bool {
		return (takesDot || !strings.HasPrefix(name, ".")) && compiled.MatchString(name)
	}
}
