package revision

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func write(t *testing.T, text string, names ...string) {
	for _, name := range names {
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o755))
		require.NoError(t, os.WriteFile(name, []byte(text), 0o644))
	}
}

func run(t *testing.T, dir string, args ...string) {
	_, err := git{ctx: t.Context(), dir: dir}.run(append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	require.NoError(t, err)
}

func commit(t *testing.T, dir string) {
	run(t, dir, "init")
	run(t, dir, "add", ".")
	run(t, dir, "commit", "-m", "a commit")
}

func enterRepository(t *testing.T) (top string) {
	if _, err := exec.LookPath("git"); err != nil && os.Getenv("CI") == "" {
		t.Skip("git is not installed")
	}
	top = t.TempDir()
	t.Chdir(top)
	return top
}

func TestBothSidesAreReadAndNothingElseIs(t *testing.T) {
	top, outside, named := enterRepository(t), filepath.Join(t.TempDir(), "outside"), filepath.Join(t.TempDir(), "named")
	write(t, "/modules\n", ".gitignore")
	write(t, "old", "data/a", "gone", "sub/a")
	for link, target := range map[string]string{"absolute": top + "/data/a", "out": outside, "config": ".git/config", "loop": "loop"} {
		require.NoError(t, os.Symlink(target, link))
	}
	commit(t, "sub")
	commit(t, ".")
	write(t, "new", "data/a", "data/added", "modules/m/a", "sub/a", outside, named)
	commit(t, "sub")
	require.NoError(t, os.Remove("gone"))

	r, err := Open(t.Context(), "data", []string{named, "out"})
	require.NoError(t, err)
	defer r.Close()
	old, err := r.At("HEAD")
	require.NoError(t, err)
	for name, want := range map[string][2]string{
		"data/a": {"old", "new"}, top + "/data/a": {"old", "new"}, "absolute": {"old", "new"}, "sub/a": {"old", "new"}, "gone": {"old", ""},
		"data/added": {"", "new"}, "modules/m/a": {"new", "new"}, named: {"new", "new"}, outside: {}, "out": {}, "config": {}, ".git/HEAD": {}, "loop": {},
	} {
		was, _ := fs.ReadFile(old, name)
		is, _ := fs.ReadFile(r.Worktree(), name)
		assert.Equal(t, want, [2]string{string(was), string(is)}, name)
	}
	assert.Equal(t, []string{"modules/m/a"}, r.Ignored())
	assert.Contains(t, r.Unseen(), "out is outside the repository, so it was not read")
	listed, err := fs.Glob(old, "*/*/a")
	require.NoError(t, err)
	assert.Equal(t, []string{"modules/m/a"}, listed)
}

func TestARenamedDirectoryHasItsFormerName(t *testing.T) {
	enterRepository(t)
	write(t, "some text", "etc/sites/a.conf")
	commit(t, ".")
	run(t, ".", "mv", "etc", "nginx")
	r, err := Open(t.Context(), ".", nil)
	require.NoError(t, err)
	defer r.Close()
	old, err := r.At("HEAD")
	require.NoError(t, err)
	for name, want := range map[string]string{"nginx": "etc", "nginx/sites/a.conf": "etc/sites/a.conf", "other": ""} {
		former, _ := old.FormerName(name)
		assert.Equal(t, want, filepath.ToSlash(former))
	}
}
