package conf

import (
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/internal/test/nginxtest"
	"github.com/nginxgen/nginxgen/source"
)

func globTree() []string {
	return []string{"s/.hidden.conf", "s/1.conf", "s/[x.conf", "s/a.conf", "s/b.conf", "s/live/a.conf", "s/live/old/a.conf", "s/{a,b}.conf"}
}

// These are the files that nginx -T lists for each pattern.
func globAnswers() map[string]string {
	return map[string]string{
		"s/*.conf":            "s/1.conf s/[x.conf s/a.conf s/b.conf s/{a,b}.conf",
		"s/**/*.conf":         "s/live/a.conf",
		"s/.*.conf":           "s/.hidden.conf",
		"s/?.conf":            "s/1.conf s/a.conf s/b.conf",
		"s/[!a].conf":         "s/1.conf s/b.conf",
		"s/[^a-b].conf":       "s/1.conf",
		"s/[[:alpha:]].conf":  "s/a.conf s/b.conf",
		"s/[[:digit:]b].conf": "s/1.conf s/b.conf",
		"s/[x.c*":             "s/[x.conf",
		"s/{a,b}.c*":          "s/{a,b}.conf",
		"s/l*/a.conf":         "s/live/a.conf",
		"s/*o*o*f":            "",
	}
}

func TestAnIncludeMatchesAsInNginx(t *testing.T) {
	fsys := fstest.MapFS{}
	for _, name := range globTree() {
		fsys[name] = &fstest.MapFile{}
	}
	for pattern, want := range globAnswers() {
		names, _ := (&Reader{FS: fsys}).names(pattern)
		assert.Equal(t, want, strings.Join(names, " "), pattern)
		assert.Equal(t, want, strings.Join(Select(globTree(), func(name string) string { return name }, pattern), " "), pattern)
	}
}

func TestNginxGivesThoseAnswers(t *testing.T) {
	binary, dir := nginxtest.Binary(t), t.TempDir()
	for _, name := range globTree() {
		require.NoError(t, os.MkdirAll(filepath.Join(dir, path.Dir(name)), 0o755))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), nil, 0o644))
	}
	for pattern, want := range globAnswers() {
		main := filepath.Join(dir, "nginx.conf")
		require.NoError(t, os.WriteFile(main, fmt.Appendf(nil, "pid pid; error_log stderr; events {} include %q;", pattern), 0o644))
		dump, err := exec.Command(binary, "-T", "-q", "-e", "stderr", "-p", dir, "-c", main).CombinedOutput()
		require.NoError(t, err, "%s", dump)
		var read []string
		for _, heading := range regexp.MustCompile(`file `+regexp.QuoteMeta(dir)+`/(s/.*):`).FindAllSubmatch(dump, -1) {
			read = append(read, string(heading[1]))
		}
		assert.Equal(t, want, strings.Join(read, " "), pattern)
	}
}

func TestIncludingADirectoryIsAnError(t *testing.T) {
	for _, pattern := range []string{"s/*", "s/old"} {
		var r report.Report
		reader := &Reader{FS: fstest.MapFS{"s/old/a.conf": {}}, Report: &r}
		reader.Files(syntax.Statement(source.Pos{}, "include", pattern))
		assert.ErrorContains(t, r.List(), `nginx would fail to include "s/old", which is a directory`)
	}
}
