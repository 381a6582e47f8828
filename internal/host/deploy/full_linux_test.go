package deploy

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/test/nginxtest"
)

// TestAFullDisk gives an apply no room, and then a page more each time.
func TestAFullDisk(t *testing.T) {
	t.Parallel()
	s, page := newSite(t), os.Getpagesize()
	const pages = 64
	if err := syscall.Mount("tmpfs", s.Dir, "tmpfs", 0, "mode=755,nr_blocks=64"); err != nil {
		t.Skipf("cannot mount a small file system: %v", err)
	}
	t.Cleanup(func() { syscall.Unmount(s.Dir, syscall.MNT_DETACH) })
	s.mustApply(t, "old")
	before, filler := nginxtest.Tree(t, s.Dir), filepath.Join(s.Dir, "filler.log")

	for free := range pages {
		require.ErrorIs(t, os.WriteFile(filler, make([]byte, pages*page), 0o644), syscall.ENOSPC)
		info, err := os.Stat(filler)
		require.NoError(t, err)
		require.NoError(t, os.Truncate(filler, info.Size()-int64(free*page)))

		if _, err = (job{Site: s, Generation: "new"}).run(); err == nil {
			require.Positive(t, free)
			break
		}
		require.ErrorIs(t, err, syscall.ENOSPC)
		require.Equal(t, before, nginxtest.Tree(t, s.Dir), "with %d pages free", free)
	}
	require.Equal(t, whole("new"), s.loaded(t))
}
