//go:build unix

package fsutil_test

import (
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/base/fsutil"
)

func TestAPipeWithNoWriterIsRefusedAtOnce(t *testing.T) {
	name := t.TempDir() + "/site.conf"
	require.NoError(t, syscall.Mkfifo(name, 0o600))
	_, err := fsutil.Read(fsutil.OS{}, name)
	assert.ErrorContains(t, err, "it is a pipe")
}
