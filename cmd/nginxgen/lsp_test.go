package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestNeovimDrivesTheServer(t *testing.T) {
	dir := t.TempDir()
	neovim := func(args ...string) *exec.Cmd {
		command := exec.CommandContext(t.Context(), "nvim", append([]string{"--clean", "--headless", "-n"}, args...)...)
		command.Dir, command.Env = dir, append(os.Environ(), "XDG_STATE_HOME="+dir, "XDG_CACHE_HOME="+dir)
		return command
	}
	if err := neovim("-c", "execute has('nvim-0.11') ? 'quit' : 'cquit'").Run(); err != nil {
		require.Empty(t, os.Getenv("CI"), "CI must have Neovim 0.11 or later: %v", err)
		t.Skip("Neovim 0.11 or later is not installed")
	}

	page, err := os.ReadFile(filepath.Join(projectRoot, "docs/editors.md"))
	require.NoError(t, err)
	blocks := fencedBlocks(t, string(page))
	settings := blocks[slices.IndexFunc(blocks, func(b fencedBlock) bool { return b.info[0] == "lua" })]
	require.NoError(t, os.CopyFS(dir, fstest.MapFS{
		"init.lua":        {Data: []byte(settings.body)},
		projectFile:       {Data: []byte("inputs: [sites]\n")},
		"sites/app.yaml":  {Data: []byte("nginx::nginx_upstreams:\n  app: {members: [127.0.0.1:3000]}\nnginx::nginx_servers:\n  app.test: {proxy: 'http://app'}\n")},
		"sites/shop.yaml": {Data: []byte("nginx::nginx_servers:\n  shop.test:\n    locations:\n      /😀/: {proxy: 'http://app', proxy_read_timout: 5s}\n")},
	}))
	script, err := filepath.Abs("testdata/neovim.lua")
	require.NoError(t, err)

	output, err := neovim("-u", "init.lua", "-l", script).CombinedOutput()
	require.NoError(t, err, "%s", output)
	assert.Equal(t, `diagnostic: proxy_read_timout
fixed:       /😀/: {proxy: 'http://app', proxy_read_timeout: 5s}
completed:     proxy: http://app
jumped: app.yaml:2`, strings.TrimSpace(strings.ReplaceAll(string(output), "\r", "")))
}
