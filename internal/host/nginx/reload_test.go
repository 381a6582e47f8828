//go:build unix

package nginx

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/alecthomas/assert/v2"
	"github.com/stretchr/testify/require"
)

// standIn returns a shell script in the place of nginx.
func standIn(t *testing.T, script string) Binary {
	path := filepath.Join(t.TempDir(), "nginx")
	require.NoError(t, os.WriteFile(path, []byte("#!/bin/sh\n"+script), 0o755))
	binary, err := Find(path)
	require.NoError(t, err)
	return binary
}

func TestBuildIsReadFromWhatNginxPrints(t *testing.T) {
	build, err := standIn(t, "echo 'nginx version: nginx/1.26.2\nconfigure arguments: --prefix=/opt --with-debug' >&2").Build(t.Context())
	require.NoError(t, err)
	assert.Equal(t, Build{Version: "1.26.2", Options: map[string]string{"prefix": "/opt", "with-debug": ""}}, build)
}

func TestTheTestGetsTheMastersOptionsAndGivesItsLine(t *testing.T) {
	err := standIn(t, `echo "nginx: [emerg] $* in /a.conf:7"; exit 1`).Test(t.Context(), "/a.conf", &Master{Prefix: "/p", Globals: "daemon off;"})
	assert.Equal[error](t, &Refusal{Message: "-t -q -c /a.conf -p /p -g daemon off;", Line: 7}, err)
	assert.EqualError(t, standIn(t, "echo odd; exit 3").Test(t.Context(), "/a.conf", nil), "exit status 3: odd")
	assert.NoError(t, standIn(t, "").Test(t.Context(), "/a.conf", nil))
}

func TestAReloadWithoutNewWorkersQuotesOnlyWhatItsLogHasGained(t *testing.T) {
	log, master := filepath.Join(t.TempDir(), "error.log"), &Master{PID: os.Getpid()}
	const old = "2026/01/01 00:00:00 [emerg] 1#1: an old fault\n"
	for news, want := range map[string]error{"": ErrUnconfirmed, "2026/01/01 00:00:01 [emerg] 1#1: a new fault\n": &Refusal{Message: "a new fault"}} {
		require.NoError(t, os.WriteFile(log, []byte(old), 0o644))
		reload := Reload{Ask: func() error { return os.WriteFile(log, []byte(old+news), 0o644) }, Find: func() *Master { return master }, Logs: []string{log}}
		assert.Equal(t, want, reload.Run(t.Context(), master))
	}
}

func TestAMasterRunsOnItsFileByAnyPath(t *testing.T) {
	dir, link := t.TempDir(), filepath.Join(t.TempDir(), "link")
	require.NoError(t, os.Symlink(dir, link))
	master := &Master{PID: os.Getpid(), ConfFile: filepath.Join(dir, "nginx.conf")}
	assert.True(t, master.RunsOn(filepath.Join(link, "nginx.conf")))
	assert.False(t, master.RunsOn(filepath.Join(link, "other.conf")))
}
