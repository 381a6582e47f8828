package route

import (
	"strings"
)

// A fileKind is a set of things that a path may be.
type fileKind int

const (
	file fileKind = 1 << iota
	directory
	missing
	anything = file | directory | missing
)

// is reports whether a path is of a kind on this walk. It adds a fork, unless
// earlier forks settle the answer.
func (w *walk) is(path string, kind fileKind) bool {
	if trimmed := strings.TrimRight(path, "/"); trimmed != path && trimmed != "" {
		path, kind = trimmed, kind&directory
	}
	possible := w.mayBe(path)
	if possible&kind == 0 || possible&^kind == 0 {
		return possible&kind != 0
	}
	claim, denial := path+" exists", path+" does not exist"
	switch kind {
	case file:
		claim, denial = path+" is a file", path+" is not a file"
	case directory:
		claim, denial = path+" is a directory", path+" is not a directory"
	}
	holds := w.assume(claim, claim, denial)
	if holds {
		kind = anything &^ kind
	}
	if w.disk == nil {
		w.disk = map[string]fileKind{}
	}
	w.disk[path] |= kind
	return holds
}

// askShape notes what the walk's forks on a path depend on. One that ends in a slash is no file,
// and / is the root that holds every other path.
func (w *walk) askShape(path text) {
	if n := len(path.atoms); n > 0 {
		w.trace.askRegex(w.uri, regex(`^/\z`))
		w.trace.askRegex(path.atoms[n-1].asText(), regex(`(?:^|/)\z`))
	}
}

// mayBe returns what a path can still be. What holds a file is a directory, and nothing else holds any.
func (w *world) mayBe(path string) fileKind {
	possible := anything &^ w.disk[path]
	for other, cannotBe := range w.disk {
		if cannotBe&directory != 0 && strings.HasPrefix(path, other+"/") {
			return missing
		} else if cannotBe&missing != 0 && strings.HasPrefix(other, path+"/") {
			possible &= directory
		}
	}
	if path == "" {
		return missing
	}
	return possible
}

// testFile answers the -f, -d, -e or -x of an if.
func (w *walk) testFile(op, path string) bool {
	switch op {
	case "-f":
		return w.is(path, file)
	case "-d":
		return w.is(path, directory)
	case "-e":
		return w.is(path, file|directory)
	}
	return w.assume(op+path, path+" is executable", path+" is not executable")
}
