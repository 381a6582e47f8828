package importer_test

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen"
)

func TestServersBeforeAnInclude(t *testing.T) {
	for _, c := range []struct {
		pattern string
		typed   bool
	}{
		{"extra.d/*.conf", true},
		{"empty.d/*.conf", true},
		// These may hold a server on the host, which must not become the default one.
		{"/etc/nginx/extra.d/*.conf", false},
		{"extra.conf", false},
	} {
		text := "events {}\nhttp { server { listen 8080; root /srv; } include " + c.pattern + "; }\n"
		imported, err := nginxgen.Import(nginxgen.Conf{Source: nginxgen.FromBytes("nginx.conf", []byte(text)), FS: fstest.MapFS{"empty.d/README": {}}})
		require.NoError(t, err, c.pattern)
		assert.Equal(t, c.typed, imported.Typed > 0, c.pattern)
		assert.Contains(t, string(imported.YAML), c.pattern)
		assert.Empty(t, imported.Warnings, c.pattern)
	}
}

func TestACommentAfterABraceStaysWithItsBlock(t *testing.T) {
	const text = "server {\n location /a { # opens a\n return 200;\n }\n location /b { return 204; } # ends b\n location /c { return 201; }\n}\n"
	imported, err := nginxgen.Import(nginxgen.Conf{Source: nginxgen.FromBytes("site.conf", []byte(text))})
	require.NoError(t, err)
	assert.Regexp(t, `(?s)# opens a\s+/a:.*# ends b\s+/b:`, string(imported.YAML))
}
