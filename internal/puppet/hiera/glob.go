package hiera

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/nginxgen/nginxgen/internal/base/fsutil"
)

// glob returns the files that match pattern in Ruby's order, which decides which
// of them wins: each choice of {a,b} in turn, and within that, directory by directory.
func glob(fsys fs.FS, dir, pattern string) ([]string, error) {
	var all []string
	for _, choice := range expandBraces(pattern) {
		names, err := matchingFiles(fsys, dir, choice)
		if err != nil {
			return nil, err
		}
		slices.SortFunc(names, func(a, b string) int { return slices.Compare(strings.Split(a, "/"), strings.Split(b, "/")) })
		all = append(all, names...)
	}
	return all, nil
}

// expandBraces returns the patterns that the braces of one stand for. Past any
// number that a person would write, it leaves the rest to the matcher.
func expandBraces(pattern string) []string {
	const most = 1024
	patterns := []string{pattern}
	for i := 0; i < len(patterns) && len(patterns) < most; {
		if choices := firstBraces(patterns[i]); choices != nil {
			patterns = slices.Replace(patterns, i, i+1, choices...)
		} else {
			i++
		}
	}
	return patterns
}

// firstBraces returns pattern with each choice of its first {…}, or nil.
func firstBraces(pattern string) []string {
	var choices []string
	open, from, depth := 0, 0, 0
	for i := 0; i < len(pattern); i++ {
		switch c := pattern[i]; {
		case c == '\\':
			i++
		case c == '{' && depth == 0:
			open, from, depth = i, i+1, 1
		case c == '{':
			depth++
		case c == '}' && depth > 1:
			depth--
		case c == ',' && depth == 1:
			choices, from = append(choices, pattern[from:i]), i+1
		case c == '}' && depth == 1:
			choices = append(choices, pattern[from:i])
			for n, choice := range choices {
				choices[n] = pattern[:open] + choice + pattern[i+1:]
			}
			return choices
		}
	}
	return nil
}

// matchingFiles returns the files under dir that match pattern, sorted. As in a shell,
// a wildcard passes over names that start with a dot.
func matchingFiles(fsys fs.FS, dir, pattern string) ([]string, error) {
	fixed, pattern := doublestar.SplitPattern(pattern)
	dir = fsutil.Resolve(dir, fixed)
	names, err := doublestar.Glob(under{fsys, dir}, pattern, doublestar.WithFilesOnly(), doublestar.WithNoHidden())
	for i, name := range names {
		names[i] = path.Join(dir, name)
	}
	slices.Sort(names)
	return names, err
}

// under is fs.Sub without its refusal of absolute paths and "..".
type under struct {
	fsys fs.FS
	dir  string
}

func (u under) Open(name string) (fs.File, error) { return u.fsys.Open(path.Join(u.dir, name)) }
