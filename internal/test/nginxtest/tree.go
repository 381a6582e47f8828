package nginxtest

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Tree describes everything under dir, by relative path. It leaves out what nginx
// itself makes there under [Preamble]: logs, the pid file and temporary paths.
func Tree(t testing.TB, dir string) map[string]string {
	t.Helper()
	own := []string{".", "nginx.pid", ".body", ".proxy", ".fastcgi", ".scgi", ".uwsgi"}
	tree := map[string]string{}
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || slices.Contains(own, name) || strings.HasSuffix(name, ".log") {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		var data []byte
		if entry.Type().IsRegular() {
			data, err = os.ReadFile(filepath.Join(dir, name))
		}
		link, _ := os.Readlink(filepath.Join(dir, name))
		tree[name] = fmt.Sprintf("%v %s%s", info.Mode(), link, data)
		return err
	}))
	return tree
}

// Dump returns the text of every file that nginx would load, and fails the test
// if nginx refuses them.
func Dump(t testing.TB, confPath string) string {
	t.Helper()
	out, err := command(t, confPath, "-T", "-q").CombinedOutput()
	require.NoError(t, err, "%s", out)
	return string(out)
}
