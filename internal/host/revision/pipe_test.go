//go:build unix

package revision

import (
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/base/fsutil"
)

func TestAPipeInTheWorkingTreeIsRefusedAtOnce(t *testing.T) {
	enterRepository(t)
	write(t, "text", "a.conf")
	commit(t, ".")
	require.NoError(t, syscall.Mkfifo("pipe.conf", 0o600))
	r, err := Open(t.Context(), ".", nil)
	require.NoError(t, err)
	defer r.Close()

	_, err = fsutil.Read(r.Worktree(), "pipe.conf")
	assert.ErrorContains(t, err, "it is a pipe")
}
