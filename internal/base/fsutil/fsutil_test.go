package fsutil_test

import (
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/base/limit"
	"github.com/nginxgen/nginxgen/source"
)

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for _, c := range []struct {
		name, saved string
		marked      bool
	}{
		{"plain", "a\né\n", false},
		{"CRLF", "a\r\né\r\n", false},
		{"a mark", "\xef\xbb\xbfa\né\n", true},
		{"UTF-16", "\xff\xfea\x00\r\x00\n\x00\xe9\x00\n\x00", true},
	} {
		file, err := fsutil.NewFile("site.yaml", []byte(c.saved))
		require.NoError(t, err, c.name)
		assert.Equal(t, "a\né\n", file.Text, c.name)
		assert.Equal(t, c.marked, file.Marked, c.name)
		assert.Equal(t, []string{"", "a", "é", ""}, []string{file.Line(0), file.Line(1), file.Line(2), file.Line(9)}, c.name)
		if c.name != "plain" {
			assert.Equal(t, c.saved, file.Raw, c.name)
		}
	}
}

func TestRead(t *testing.T) {
	fsys := fstest.MapFS{"large.yaml": {Data: make([]byte, limit.FileSize+1)}}
	_, err := fsutil.Read(fsys, "large.yaml")
	assert.ErrorIs(t, err, fsutil.ErrTooLarge)
	_, err = fsutil.Read(fsys, "missing.yaml")
	assert.ErrorIs(t, err, fs.ErrNotExist)
}

func TestListPassesOverHiddenNames(t *testing.T) {
	names, err := fsutil.List(fstest.MapFS{
		"sites/b.yaml": {}, "sites/a/c.yaml": {}, "sites/.b.yaml.swp": {}, "sites/.git/config": {}, "other.yaml": {},
	}, "sites/")
	require.NoError(t, err)
	assert.Equal(t, []string{"sites/a/c.yaml", "sites/b.yaml"}, names)
}

func TestResolve(t *testing.T) {
	assert.Equal(t, "data/common.yaml", fsutil.Resolve("data/nodes", "../common.yaml"))
	assert.Equal(t, "/etc/common.yaml", fsutil.Resolve("data", "/etc//common.yaml"))
}

func TestPositions(t *testing.T) {
	template := &source.File{Name: "site.epp"}
	output := &source.File{Name: "site.conf", Origins: []source.Pos{template.At(3, 1), template.At(7, 1)}}
	for want, pos := range map[string]source.Pos{
		"(default)":    {},
		"catalog.json": source.Whole("catalog.json"),
		"site.conf:2":  output.At(2, 5),
		"site.epp:3":   output.At(1, 5).Written(),
		"site.epp:7":   output.At(99, 1).Written(),
		"site.epp:4":   source.Pos{}.Or(template.At(4, 1)).Written(),
	} {
		assert.Equal(t, want, pos.String())
	}
}
