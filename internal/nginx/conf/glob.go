package conf

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
)

// nginx expands an include with glob(3), which differs from Go's patterns and from
// a shell's: ** is only *, braces are text, and [!a] and [[:alpha:]] are classes.

// IsGlob reports whether nginx takes the argument of an include as a pattern.
func IsGlob(pattern string) bool { return strings.ContainsAny(pattern, "*?[") }

// Matches reports whether an include of pattern reads the file at name.
func Matches(pattern, name string) bool {
	if !IsGlob(pattern) {
		return pattern == name
	}
	return slices.EqualFunc(strings.Split(pattern, "/"), strings.Split(name, "/"), matchesName)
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
	for _, item := range items[first:] {
		if !strings.HasPrefix(pathOf(item), fixed) {
			break
		}
		if Matches(pattern, pathOf(item)) {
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
	for _, entry := range entries {
		if matchesName(parts[0], entry.Name()) {
			names = append(names, glob(fsys, path.Join(dir, entry.Name()), parts[1:])...)
		}
	}
	return names
}

// matchesName matches one part of a path. No wildcard stands for a leading dot.
func matchesName(pattern, name string) bool {
	if strings.HasPrefix(name, ".") && !strings.HasPrefix(strings.TrimPrefix(pattern, `\`), ".") {
		return false
	}
	// After a mismatch, the last star takes one more byte and the match goes on.
	var afterStar, forStar string
	for starred := false; name != ""; {
		if rest, isStar := strings.CutPrefix(pattern, "*"); isStar {
			pattern, afterStar, forStar, starred = rest, rest, name, true
		} else if rest, matched := matchByte(pattern, name[0]); matched {
			pattern, name = rest, name[1:]
		} else if starred {
			forStar = forStar[1:]
			pattern, name = afterStar, forStar
		} else {
			return false
		}
	}
	return strings.Trim(pattern, "*") == ""
}

// matchByte tests c against the first element of pattern, and returns the others.
func matchByte(pattern string, c byte) (rest string, matched bool) {
	switch {
	case pattern == "":
		return "", false
	case pattern[0] == '?':
		return pattern[1:], true
	case pattern[0] == '[':
		if rest, matched, closed := matchClass(pattern[1:], c); closed {
			return rest, matched
		}
	}
	literal, rest := cutByte(pattern)
	return rest, literal == c
}

func cutByte(pattern string) (c byte, rest string) {
	if pattern[0] == '\\' && len(pattern) > 1 {
		return pattern[1], pattern[2:]
	}
	return pattern[0], pattern[1:]
}

// matchClass tests c against what follows a [. One that is never closed is text.
func matchClass(class string, c byte) (rest string, matched, closed bool) {
	negated := strings.HasPrefix(class, "!") || strings.HasPrefix(class, "^")
	if negated {
		class = class[1:]
	}
	for first := true; class != ""; first = false {
		if class[0] == ']' && !first {
			return class[1:], matched != negated, true
		}
		if end := strings.Index(class, ":]"); strings.HasPrefix(class, "[:") && end > 1 {
			named, _ := regexp.Match("["+class[:end+2]+"]", []byte{c})
			class, matched = class[end+2:], matched || named
			continue
		}
		var low, high byte
		low, class = cutByte(class)
		if high = low; len(class) > 1 && class[0] == '-' && class[1] != ']' {
			high, class = cutByte(class[1:])
		}
		matched = matched || low <= c && c <= high
	}
	return "", false, false
}
