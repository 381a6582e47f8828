package conf_test

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/nginx/conf"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// locked refuses to open whatever has "locked" in its path.
type locked struct{ files fstest.MapFS }

func (l locked) Open(name string) (fs.File, error) {
	if strings.Contains(name, "locked") {
		return nil, fs.ErrPermission
	}
	return l.files.Open(name)
}

func TestAGlobWithNoMatchIsNotMissing(t *testing.T) {
	files := locked{fstest.MapFS{"some/a.conf": {Data: []byte("gzip on;")}, "mixed/locked.conf": {}, "locked/a.conf": {}}}
	for pattern, want := range map[string]bool{
		"some/*.conf":    false,
		"some/*.inc":     false,
		"absent/*.conf":  false,
		"/absent/*.conf": false,
		"absent/a.conf":  true,
		"mixed/*.conf":   true,
		"locked/*.conf":  true,
	} {
		reader := conf.Reader{FS: files, Dir: ".", Report: new(report.Report)}
		missing := false
		reader.Expand([]*directive.Directive{{Name: "include", Args: []string{pattern}}}, func(*directive.Directive) { missing = true })
		assert.Equal(t, want, missing, pattern)
	}
}
