package e2e

import (
	"testing"
	"testing/fstest"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/internal/test/nginxtest"
	"github.com/nginxgen/nginxgen/internal/test/ruletest"
)

func TestImportTakesTheStockConfiguration(t *testing.T) {
	nginxtest.Binary(t)
	const stock = "/etc/nginx/nginx.conf"
	if _, err := nginxgen.ParseConf(nginxgen.Conf{Source: nginxgen.FromFile(stock)}); err != nil {
		t.Skipf("this machine's nginx has no usable %s: %v", stock, err)
	}
	_, err := nginxgen.Import(nginxgen.Conf{Source: nginxgen.FromFile(stock)})
	require.NoError(t, err)
}

// Whatever passes the checks must come back from YAML as it was.
func FuzzImport(f *testing.F) {
	f.Add("server { listen 80; server_name a b; location ~ a { if ($a = 'b c') { return 403; } } }")
	f.Add("events {} http { upstream a { server a:1 down; hash $a; } map $uri $b { ~a b; default ''; } geo $c { 10.0.0.0/8 1; } }")
	f.Add("server { # a\n add_header A '%{b}' always; include a; location /a { deny all; allow all; root 'a b'; } }")
	f.Add("server { add_header A caf\xe9; }")
	f.Fuzz(func(t *testing.T, text string) {
		conf := nginxgen.Conf{Source: nginxgen.FromBytes("nginx.conf", []byte("events {}\nhttp {\n"+text+"\n}")), FS: fstest.MapFS{}}
		_, importErr := nginxgen.Import(conf)
		if len(ruletest.Findings(t, conf)) > 0 || importErr == nil {
			return
		}
		require.False(t, utf8.ValidString(text), importErr)
		require.ErrorContains(t, importErr, "is not UTF-8")
	})
}

func TestImportTypesDirectivesOnBothSidesOfWhatTheyNeed(t *testing.T) {
	imported, err := nginxgen.Import(nginxgen.Conf{Source: nginxgen.FromBytes("site.conf",
		[]byte("server { listen 80; location / { fastcgi_param A 1; fastcgi_pass 127.0.0.1:9000; fastcgi_param B 2; } }"))})
	require.NoError(t, err)
	require.Equal(t, imported.Directives, imported.Typed, "%s", imported.YAML)
}
