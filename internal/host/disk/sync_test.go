package disk_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/host/disk"
	"github.com/nginxgen/nginxgen/internal/puppet/filemode"
)

type entries = map[string]*disk.Entry

func holding(text string) *disk.Entry { return &disk.Entry{Data: []byte(text), Mode: 0o644} }

func syncDir(t *testing.T, dir string, wanted entries) ([]disk.Change, error) {
	t.Helper()
	d, err := disk.Open(dir)
	require.NoError(t, err)
	defer d.Close()
	return d.Sync(wanted)
}

func mustSync(t *testing.T, dir string, wanted entries) []disk.Change {
	t.Helper()
	changes, err := syncDir(t, dir, wanted)
	require.NoError(t, err)
	return changes
}

func contents(t *testing.T, dir, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, name))
	require.NoError(t, err)
	return string(data)
}

func TestSyncTouchesOnlyWhatDiffers(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	wanted := entries{"a/same": holding("same"), "a/text": holding("old"), "a/mode": holding(""), "b/link": {Link: "../a/text"}}
	assert.Len(t, mustSync(t, dir, wanted), 4)
	assert.Empty(t, mustSync(t, dir, wanted))
	before, err := os.Stat(filepath.Join(dir, "a/same"))
	require.NoError(t, err)

	wanted["a/text"], wanted["a/mode"] = holding("new"), &disk.Entry{Mode: 0o600}
	assert.Len(t, mustSync(t, dir, wanted), 2)
	assert.Equal(t, "new", contents(t, dir, "b/link"))
	after, err := os.Stat(filepath.Join(dir, "a/same"))
	require.NoError(t, err)
	assert.True(t, os.SameFile(before, after))
	private, err := os.Stat(filepath.Join(dir, "a/mode"))
	require.NoError(t, err)
	assert.Equal(t, fs.FileMode(0o600), private.Mode())
}

func TestSyncRemovesOnlyItsOwnFiles(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "theirs"), nil, 0o644))
	mustSync(t, dir, entries{"ours": holding("")})
	mustSync(t, dir, nil)
	assert.FileExists(t, filepath.Join(dir, "theirs"))
	assert.NoFileExists(t, filepath.Join(dir, "ours"))
}

func TestSyncKeepsACopyOfWhatItCouldNotWriteAgain(t *testing.T) {
	dir := t.TempDir()
	mustSync(t, dir, entries{"edited": holding("ours")})
	for _, name := range []string{"edited", "foreign"} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(name), 0o644))
	}
	changes := mustSync(t, dir, entries{"foreign": holding("ours")})
	require.Len(t, changes, 2)
	assert.True(t, changes[0].Edited)
	assert.True(t, changes[1].Foreign)
	for _, c := range changes {
		assert.Equal(t, c.Path, contents(t, dir, c.Kept))
	}
}

func TestSyncWritesNothingWhenAPathIsBlocked(t *testing.T) {
	for name, block := range map[string]func(path string) error{
		"by a directory":     func(path string) error { return os.MkdirAll(filepath.Join(path, "b"), 0o755) },
		"by a file":          func(path string) error { return os.WriteFile(path, nil, 0o644) },
		"by a dangling link": func(path string) error { return os.Symlink("gone", path) },
		"by a link to out":   func(path string) error { return os.Symlink(t.TempDir(), path) },
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			require.NoError(t, block(filepath.Join(dir, "sub")))
			_, err := syncDir(t, dir, entries{"a": holding(""), "sub/b": holding("")})
			assert.Error(t, err)
			assert.NoFileExists(t, filepath.Join(dir, "a"))
		})
	}
}

func TestSyncSeesALinkThatWasChangedAndAFileThatWasRemoved(t *testing.T) {
	dir := t.TempDir()
	wanted := entries{"file": holding(""), "moved": {Link: "file"}, "respelt": {Link: "file"}}
	mustSync(t, dir, wanted)
	for name := range wanted {
		require.NoError(t, os.Remove(filepath.Join(dir, name)))
	}
	require.NoError(t, os.Symlink("other", filepath.Join(dir, "moved")))
	require.NoError(t, os.Symlink(filepath.Join(dir, "file"), filepath.Join(dir, "respelt")))

	delete(wanted, "respelt")
	changes := mustSync(t, dir, wanted)
	require.Len(t, changes, 3)
	assert.Equal(t, []bool{true, true, false}, []bool{changes[0].Edited, changes[1].Edited, changes[2].Edited})
	assert.Equal(t, "-> other\n", contents(t, dir, changes[1].Kept))
}

func TestPruneRemovesOnlyEmptyDirectories(t *testing.T) {
	dir := t.TempDir()
	mustSync(t, dir, entries{"full/file": holding(""), "link": {Link: "gone"}})
	require.NoError(t, os.Mkdir(filepath.Join(dir, "empty"), 0o755))
	d, err := disk.Open(dir)
	require.NoError(t, err)
	defer d.Close()
	d.Prune([]string{"empty", "full", "full/file", "link"})
	assert.NoDirExists(t, filepath.Join(dir, "empty"))
	assert.FileExists(t, filepath.Join(dir, "full/file"))
	assert.FileExists(t, filepath.Join(dir, "link"))
}

func TestParseMode(t *testing.T) {
	for text, want := range map[string]fs.FileMode{"0640": 0o640, "600": 0o600, "u=rw,go=": 0o600, "g+w": 0o664, "a-r": 0o200} {
		mode, err := filemode.Parse(text)
		assert.NoError(t, err)
		assert.Equal(t, want, mode, text)
	}
	_, err := filemode.Parse("0999")
	assert.ErrorContains(t, err, "not a file mode")
}
