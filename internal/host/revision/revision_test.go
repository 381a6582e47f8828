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

func TestARevisionSharesWhatGitIgnores(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil && os.Getenv("CI") == "" {
		t.Skip("git is not installed")
	}
	top, outside := t.TempDir(), filepath.Join(t.TempDir(), "outside")
	t.Chdir(top)
	write := func(text string, names ...string) {
		for _, name := range names {
			require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o755))
			require.NoError(t, os.WriteFile(name, []byte(text), 0o644))
		}
	}
	write("/modules\n", ".gitignore")
	write("old", "data/a", "gone")
	for _, args := range [][]string{{"init"}, {"add", "."}, {"-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "old"}} {
		_, err := git(t.Context(), top, nil, args...)
		require.NoError(t, err)
	}
	write("new", "data/a", "data/added", "modules/m/a", outside)
	require.NoError(t, os.Remove("gone"))

	files, err := Open(t.Context(), "data", "HEAD")
	require.NoError(t, err)
	for name, want := range map[string]string{"data/a": "old", top + "/data/a": "old", "gone": "old", "data/added": "", "modules/m/a": "new", outside: "new"} {
		got, _ := fs.ReadFile(files, name)
		assert.Equal(t, want, string(got), name)
	}
	require.NoError(t, files.Close())
	assert.NoDirExists(t, files.scratch)
	assert.FileExists(t, "modules/m/a")
}
