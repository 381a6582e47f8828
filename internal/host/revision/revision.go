// Package revision reads a git repository as two file systems: its working tree, and a revision. Both
// take any path that a user could type, and neither lets anything else on the machine be read.
package revision

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// A Repository is safe for concurrent use.
type Repository struct {
	git
	// named are the paths outside it that may be read, with their links resolved.
	named []string
	// ignored holds the files and directories that git ignores, as paths from the top.
	ignored map[string]bool

	mu sync.Mutex
	// opened holds the ignored files that have been opened, and unseen what could not be.
	opened, unseen map[string]bool
	stores         []*store
}

// Open returns the repository that holds dir. named are the paths that the user has given, which may
// lie outside it. The caller must close the result.
func Open(ctx context.Context, dir string, named []string) (*Repository, error) {
	top, err := git{ctx: ctx, dir: dir}.run("rev-parse", "--show-toplevel")
	if err != nil {
		return nil, err
	}
	r := &Repository{git: git{ctx: ctx, dir: filepath.Clean(strings.TrimSuffix(top, "\n"))}}
	r.ignored, r.opened, r.unseen = map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, name := range named {
		// A path that a link of the repository leads out of it is not the user's word.
		if whole, err := filepath.Abs(name); err == nil && name != "" {
			if real, entered := r.view(nil).enter(whole); !entered {
				r.named = append(r.named, real)
			}
		}
	}
	ignored, err := r.list("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	for _, name := range ignored {
		r.ignored[strings.TrimSuffix(name, "/")] = true
	}
	return r, err
}

// Worktree returns the files as they are.
func (r *Repository) Worktree() fs.FS { return r.view(nil) }

// At returns the files as they were at a revision. No revision holds what git ignores, such as
// installed modules and keys, so those are as they are now.
func (r *Repository) At(revision string) (*Snapshot, error) {
	id, err := r.run("rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{tree}")
	if err != nil {
		return nil, fmt.Errorf("git has no revision %q here; in a shallow clone, fetch it first", revision)
	}
	t := &tree{id: strings.TrimSpace(id), entries: map[string]*entry{".": {mode: fs.ModeDir}}}
	if err := r.addTree(t, r.git, t.id, "."); err != nil {
		return nil, err
	}
	for name := range r.ignored {
		t.add(name, &entry{isShared: true})
	}
	return &Snapshot{r.view(t)}, nil
}

// A Snapshot is the files at a revision.
type Snapshot struct{ *view }

// FormerName returns what a file or a directory was called at the revision, if git sees a renaming.
func (s *Snapshot) FormerName(name string) (string, bool) {
	whole, _ := filepath.Abs(name)
	real, _ := s.enter(whole)
	now, isWithin := s.within(real)
	fields, _ := s.list("diff", "-z", "--name-status", "--find-renames=30%", "--diff-filter=R", s.tree.id, "--")
	for renaming := range slices.Chunk(fields, 3) {
		rest, isUnder := strings.CutPrefix(renaming[2]+"/", now+"/")
		if former, keepsRest := strings.CutSuffix(renaming[1]+"/", rest); isWithin && isUnder && keepsRest {
			step, _ := filepath.Rel(now, path.Clean(former))
			return filepath.Join(name, step), true
		}
	}
	return "", false
}

// within returns a path as seen from the top, if it is in the working tree and not in git's own files.
func (r *Repository) within(whole string) (string, bool) {
	name, err := filepath.Rel(r.dir, whole)
	name = filepath.ToSlash(name)
	return name, err == nil && filepath.IsLocal(name) && !strings.Contains("/"+strings.ToLower(name)+"/", "/.git/")
}

func (r *Repository) ignores(name string) bool {
	for ; name != "."; name = path.Dir(name) {
		if r.ignored[name] {
			return true
		}
	}
	return false
}

func (r *Repository) note(set map[string]bool, text string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	set[text] = true
}

func (r *Repository) sorted(set map[string]bool) []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Sorted(maps.Keys(set))
}

// Ignored returns the files that have been opened and that git ignores, by the names that were used.
func (r *Repository) Ignored() []string { return r.sorted(r.opened) }

// Unseen says what was asked for, is there, and could not be read as it should.
func (r *Repository) Unseen() []string { return r.sorted(r.unseen) }

// Close ends the processes that it has started.
func (r *Repository) Close() {
	for _, s := range r.stores {
		s.close()
	}
}

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}
