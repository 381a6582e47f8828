//go:build unix

package deploy

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/host/disk"
	"github.com/nginxgen/nginxgen/internal/test/nginxtest"
)

func version1(t *testing.T) *disk.Dir {
	archive, err := txtar.ParseFile("testdata/version-1.txtar")
	require.NoError(t, err)
	dir, err := disk.Open(t.TempDir())
	require.NoError(t, err)
	t.Cleanup(func() { dir.Close() })
	require.NoError(t, txtar.Write(archive, dir.Path))
	return dir
}

func TestFormatVersion1StillOpens(t *testing.T) {
	dir := version1(t)
	session, err := Begin(t.Context(), dir, Options{NoReload: true})
	require.NoError(t, err)
	require.NoError(t, session.End())
	assert.True(t, session.Recovered())
	tree := nginxtest.Tree(t, dir.Path)
	assert.Equal(t, "-rw-r--r-- include a.conf;\n", tree[mainFile])
	assert.Equal(t, "-rw-r--r-- # two\n", tree["a.conf"])
	assert.Equal(t, "drwxr-x--- ", tree[disk.StateDir])
	assert.Contains(t, tree["link"], "a.conf")
	assert.NotContains(t, tree, "sub")

	session, err = Begin(t.Context(), dir, Options{NoReload: true})
	require.NoError(t, err)
	defer session.End()
	plan, err := session.PlanRollback(&report.Report{})
	require.NoError(t, err)
	require.Len(t, plan.Changes, 1)
	assert.Equal(t, "# one\n", string(plan.Changes[0].New.Data))
	assert.False(t, plan.Changes[0].Edited || plan.Changes[0].Foreign)
	assert.Equal(t, []string{"a.conf"}, plan.before.Secret)
}

func TestAnUnreadableJournalStopsEverything(t *testing.T) {
	for text, want := range map[string]string{`{"version": 2}`: "it has format version 2", `{"vers`: "cannot read"} {
		dir := version1(t)
		require.NoError(t, os.WriteFile(filepath.Join(dir.Path, pendingFile), []byte(text), 0o600))
		before := nginxtest.Tree(t, dir.Path)
		_, err := Begin(t.Context(), dir, Options{NoReload: true})
		assert.ErrorContains(t, err, want)
		assert.Equal(t, before, nginxtest.Tree(t, dir.Path))
	}
}
