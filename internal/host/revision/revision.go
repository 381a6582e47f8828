// Package revision shows the files of a git working tree as they were at a revision.
package revision

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// An FS takes any path that a user could type. Within the working tree it gives the file at the
// revision, and elsewhere the file as it is.
type FS struct {
	// top is the working tree, and scratch holds an index and a checkout of the revision.
	top, scratch string
}

// Open checks out a revision of the repository that holds dir. It leaves the working tree and its
// index untouched. The caller must close the result.
func Open(ctx context.Context, dir, revision string) (*FS, error) {
	top, err := git(ctx, dir, nil, "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, err
	}
	tree, err := git(ctx, top, nil, "rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{tree}")
	if err != nil {
		return nil, fmt.Errorf("git has no revision %q here; in a shallow clone, fetch it first", revision)
	}
	f := &FS{top: filepath.Clean(top)}
	if f.scratch, err = os.MkdirTemp("", "nginxgen"); err != nil {
		return nil, err
	}
	if err := f.checkOut(ctx, tree); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

func (f *FS) checkout() string { return filepath.Join(f.scratch, "tree") }

func (f *FS) checkOut(ctx context.Context, tree string) error {
	ownIndex := []string{"GIT_INDEX_FILE=" + filepath.Join(f.scratch, "index")}
	if _, err := git(ctx, f.top, ownIndex, "read-tree", tree); err != nil {
		return err
	}
	if _, err := git(ctx, f.top, ownIndex, "checkout-index", "--all", "--prefix="+f.checkout()+"/"); err != nil {
		return err
	}
	// No revision holds what is ignored, such as installed modules and keys, nor the files of a
	// submodule. So both sides share those.
	shared, err := git(ctx, f.top, nil, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	if err != nil {
		return err
	}
	staged, err := git(ctx, f.top, nil, "ls-files", "-z", "--stage")
	for entry := range strings.SplitSeq(staged, "\x00") {
		if _, name, _ := strings.Cut(entry, "\t"); strings.HasPrefix(entry, "160000 ") {
			shared += "\x00" + name
		}
	}
	for name := range strings.FieldsFuncSeq(shared, func(c rune) bool { return c == 0 }) {
		err = cmp.Or(err, f.share(name))
	}
	return err
}

// share links a path of the working tree into the checkout, unless that has files there.
func (f *FS) share(name string) error {
	link := filepath.Join(f.checkout(), name)
	// A link among its parents would lead out of the checkout, where nothing may be written.
	for dir := filepath.Dir(link); len(dir) > len(f.checkout()); dir = filepath.Dir(dir) {
		if info, err := os.Lstat(dir); err == nil && !info.IsDir() {
			return nil
		}
	}
	if info, err := os.Lstat(link); err == nil && (!info.IsDir() || os.Remove(link) != nil) { // only an empty one goes
		return nil
	}
	return cmp.Or(os.MkdirAll(filepath.Dir(link), 0o700), os.Symlink(filepath.Join(f.top, name), link))
}

// Open implements fs.FS.
func (f *FS) Open(name string) (fs.File, error) {
	file, err := os.Open(f.locate(name))
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, &fs.PathError{Op: failure.Op, Path: name, Err: failure.Err}
	}
	return file, err
}

// ReadLink implements fs.ReadLinkFS.
func (f *FS) ReadLink(name string) (string, error) { return os.Readlink(f.locateLink(name)) }

// Lstat implements fs.ReadLinkFS.
func (f *FS) Lstat(name string) (fs.FileInfo, error) { return os.Lstat(f.locateLink(name)) }

// locate returns where name is in the checkout, or name if it is outside the working tree.
func (f *FS) locate(name string) string {
	if within, err := filepath.Rel(f.top, f.realPath(name)); err == nil && filepath.IsLocal(within) {
		return filepath.Join(f.checkout(), within)
	}
	return name
}

// locateLink is locate, where the last part of name is not to be followed.
func (f *FS) locateLink(name string) string {
	return filepath.Join(f.locate(filepath.Dir(name)), filepath.Base(name))
}

// realPath returns name as an absolute path, without the links that lead to the working tree.
// Links within the tree stay, since the revision has its own.
func (f *FS) realPath(name string) string {
	name, _ = filepath.Abs(name)
	if strings.HasPrefix(name, f.top+string(filepath.Separator)) {
		return name
	}
	for dir := name; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if resolved, err := filepath.EvalSymlinks(dir); err == nil {
			return resolved + name[len(dir):]
		}
	}
	return name
}

// Close removes the checkout.
func (f *FS) Close() error { return os.RemoveAll(f.scratch) }

func git(ctx context.Context, dir string, env []string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir, cmd.Env, cmd.Stderr = dir, append(os.Environ(), env...), &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %s", args[0], cmp.Or(strings.TrimSpace(stderr.String()), err.Error()))
	}
	return strings.TrimSuffix(string(out), "\n"), nil
}
