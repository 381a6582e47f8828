package filemode_test

import (
	"fmt"
	"io/fs"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nginxgen/nginxgen/internal/puppet/filemode"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]fs.FileMode{
		"0640":      0o640,
		"755":       0o755,
		"2750":      0o750 | fs.ModeSetgid,
		"u=rw,go=r": 0o644,
		"u+x":       0o744,
		"+x":        0o755,
		"go-r":      0o600,
		"o=":        0o640,
		"a=r,u+w":   0o644,
		"ug=rwX":    0o664,
	} {
		got, err := filemode.Parse(text)
		assert.NoError(t, err, text)
		assert.Equal(t, want, got, text)
	}
}

func TestParseRefuses(t *testing.T) {
	for _, text := range []string{"", "0648", "17777", "rw-r--r--", "z=r", "u=rw,"} {
		_, err := filemode.Parse(text)
		assert.EqualError(t, err, fmt.Sprintf("%q is not a file mode such as 0644 or u=rw,go=r", text))
	}
}
