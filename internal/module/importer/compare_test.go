package importer

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/nginx/conf"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

func parse(t *testing.T, text string) []*directive.Directive {
	t.Helper()
	var r report.Report
	body := syntax.Parse(&source.File{Name: "nginx.conf", Text: text}, &r)
	require.Empty(t, r.List())
	return body
}

func reader() *conf.Reader {
	return &conf.Reader{Dir: ".", Report: &report.Report{}, FS: fstest.MapFS{"gzip.conf": {Data: []byte("gzip on;")}}}
}

func TestCompareSeesOrderOnlyWhereNginxDoes(t *testing.T) {
	for _, c := range []struct {
		first, second string
		matters       bool
	}{
		{"root /a;", "index b;", false},
		{"location /a {}", "location /b {}", false},
		{"location /a {}", "location ~ b {}", false},
		{"upstream a {}", "upstream b {}", false},
		{"include gzip.conf;", "return 403;", false},
		{"include fastcgi_params;", "fastcgi_pass a:1;", false},
		{"location ~ a {}", "location ~ b {}", true},
		{"server { listen 1; }", "server { listen 2; }", true},
		{"allow 192.0.2.1;", "deny all;", true},
		{"set $a 1;", "if ($a) {}", true},
		{"add_header A 1;", "add_header B 2;", true},
		{"log_format a b;", "access_log c a;", true},
		{"include fastcgi_params;", "fastcgi_param A 1;", true},
		{"include unseen.conf;", "location ~ a {}", true},
		{"some_module a;", "another_module b;", true},
	} {
		o := &order{reader: reader()}
		differences := o.compare(syntax.Root(parse(t, c.first+c.second)), syntax.Root(parse(t, c.second+c.first)))
		assert.Equal(t, c.matters, len(differences) > 0, "%s %s", c.first, c.second)
	}
}

func TestImportSaysWhereItsProofFails(t *testing.T) {
	original := parse(t, "events {}\nhttp {\n server {\n  listen 80;\n  deny all;\n }\n}")
	losesTheRule := func(string) ([]*directive.Directive, error) {
		return parse(t, "events {} http { server { listen 80; } }"), nil
	}
	var r report.Report
	assert.Nil(t, Import(original, reader(), losesTheRule, &r))
	assert.EqualError(t, r.List(), "nginx.conf:5:3: error: the YAML does not give back the access rules of this block as they are here [import]")
}
