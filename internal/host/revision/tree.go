package revision

import (
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"testing/fstest"
)

// A tree is the listing of a revision, by paths from the top.
type tree struct {
	id      string
	entries map[string]*entry
}

type entry struct {
	mode     fs.FileMode
	children []string
	// read returns the text of a file or the target of a link.
	read func() ([]byte, error)
	// isShared is set for a path that is read from the working tree, with all under it. If fault is
	// set, that says why it has to be.
	isShared bool
	fault    string
}

// add does nothing if the path is taken, or one above it is no directory.
func (t *tree) add(name string, e *entry) {
	if t.entries[name] != nil {
		return
	}
	t.add(path.Dir(name), &entry{mode: fs.ModeDir})
	if parent := t.entries[path.Dir(name)]; parent != nil && parent.mode.IsDir() {
		t.entries[name], parent.children = e, append(parent.children, path.Base(name))
	}
}

// find returns the entry of a path, or the shared one that it is under.
func (t *tree) find(name string) *entry {
	for above := name; above != "."; above = path.Dir(above) {
		if e := t.entries[above]; e != nil && (above == name || e.isShared) {
			return e
		}
	}
	return t.entries[name]
}

// addTree adds the files of a revision of g under dir, and those of its submodules.
func (r *Repository) addTree(t *tree, g git, id, dir string) error {
	lines, err := g.list("ls-tree", "-r", "-z", "--full-tree", id)
	if err != nil {
		return err
	}
	objects := &store{git: g}
	r.stores = append(r.stores, objects)
	// What git-crypt or LFS keep must go through their filter. Only the files that are read do.
	filtered := sync.OnceValue(func() map[string]bool {
		names, _ := g.list("ls-files", "-z", "--", ".", ":(exclude,attr:!filter)")
		set := map[string]bool{}
		for _, name := range names {
			set[name] = true
		}
		return set
	})
	for _, line := range lines {
		facts, name, _ := strings.Cut(line, "\t")
		mode, object := facts[:6], facts[strings.LastIndexByte(facts, ' ')+1:]
		e := &entry{mode: 0o644, read: sync.OnceValues(func() ([]byte, error) {
			if mode == "120000" || !filtered()[name] {
				return objects.read(object)
			}
			text, err := g.run("cat-file", "--filters", "--path="+name, object)
			return []byte(text), err
		})}
		switch whole := path.Join(dir, name); mode {
		case "160000":
			r.addSubmodule(t, whole, object)
		case "120000":
			e.mode = fs.ModeSymlink
			fallthrough
		default:
			t.add(whole, e)
		}
	}
	return nil
}

func (r *Repository) addSubmodule(t *tree, name, commit string) {
	g := git{ctx: r.ctx, dir: filepath.Join(r.dir, name), isSubmodule: true}
	if !exists(filepath.Join(g.dir, ".git")) {
		t.add(name, &entry{isShared: true, fault: fmt.Sprintf("the submodule %s is not checked out", name)})
	} else if r.addTree(t, g, commit, name) != nil {
		t.add(name, &entry{isShared: true, fault: fmt.Sprintf("the submodule %s lacks its old commit %.7s, so both sides have its files as they are now", name, commit)})
	}
}

// listing returns a file system whose top is a directory of the tree.
func (t *tree) listing(dir string, modeOf func(name string) fs.FileMode) fs.FS {
	files := fstest.MapFS{}
	for _, child := range t.entries[dir].children {
		files[child] = &fstest.MapFile{Mode: modeOf(path.Join(dir, child))}
	}
	return files
}
