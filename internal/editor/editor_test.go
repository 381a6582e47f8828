package editor

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/diag"
)

// cursor marks the place in a text that a test asks about.
const cursor = "‸"

func tempDir(t *testing.T) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	return dir
}

func write(t *testing.T, dir, name, text string) string {
	t.Helper()
	name = filepath.Join(dir, name)
	require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o755))
	require.NoError(t, os.WriteFile(name, []byte(text), 0o644))
	return name
}

// open returns a document that was never saved, and the offset of its cursor.
func open(dir, name, text string) (View, int) {
	before, after, _ := strings.Cut(text, cursor)
	d := Document{Path: filepath.Join(dir, name), Language: LanguageOf(name, "", before+after), Text: before + after}
	return View{Document: d, Texts: map[string]string{d.Path: d.Text}}, len(before)
}

func codesOf(list diag.List) (codes []string) {
	for _, d := range list {
		codes = append(codes, fmt.Sprintf("%s:%d %s", filepath.Base(d.File), d.Line, d.Code))
	}
	return codes
}

func TestADocumentIsCheckedByItself(t *testing.T) {
	for _, test := range []struct {
		name, text string
		want       []string
	}{
		{"site.yaml", "nginx::nginx_servers:\n  a.test: {www_rot: /srv}\n", []string{"site.yaml:2 unknown-parameter"}},
		{"site.yaml", "apache::vhosts: {a: {www_rot: '%{facts.x}'}}\nnginx::gzip: on\n", nil},
		{"compose.yaml", "services: {nginx: {image: 'nginx:1.26'}}\n  broken: [\n", nil},
		{"site.json", `{"nginx::nginx_servers": {"a.test": {"www_rot": "/srv"}}}`, []string{"site.json:1 unknown-parameter"}},
		{"site.pp", "nginx::resource::server { 'a.test':\n  www_rot => '/srv',\n}\n", []string{"site.pp:2 unknown-parameter"}},
		{"ntp.pp", "class ntp { broken", nil},
		{"site.conf", "server {\n  listen 80\n}\n", []string{"site.conf:2 nginx-syntax"}},
		{"redis.conf", "bind 127.0.0.1\nport 6379\n", nil},
		{"named.conf", "options { directory \"/var\"; };\nserver 192.0.2.1 { bogus yes; };\n", nil},
		{"README.md", "nginx::nginx_servers: [", nil},
	} {
		v, _ := open(tempDir(t), test.name, test.text)
		assert.Equal(t, test.want, codesOf(v.Check(t.Context()).Diagnostics), test.text)
	}
}

func TestADocumentIsCheckedWithItsProject(t *testing.T) {
	dir := tempDir(t)
	write(t, dir, "sites/a.yaml", "nginx::nginx_upstreams: {app: {members: [127.0.0.1:3000]}}\n")
	project := &Project{File: filepath.Join(dir, "project"), Side: nginxgen.Input{Sources: []nginxgen.Source{nginxgen.FromFile(filepath.Join(dir, "sites"))}}}
	check := func(name, text string) []string {
		v, _ := open(dir, name, text)
		v.Project = project
		return codesOf(v.Check(t.Context()).Diagnostics)
	}
	assert.Empty(t, check("sites/b.yaml", "nginx::nginx_servers: {b.test: {proxy: 'http://app'}}"))
	assert.Equal(t, []string{"a.yaml:1 unused-upstream"}, check("sites/b.yaml", "nginx::nginx_servers: {b.test: {www_root: /srv}}"))
	assert.Empty(t, check("ci.yaml", "jobs: ["))

	project.Err = os.ErrInvalid
	assert.Equal(t, []string{"b.yaml:1 unknown-parameter", "project:0 output"}, check("sites/b.yaml", "nginx::nginx_servers: {b.test: {www_rot: /srv}}"))
}

func TestNothingIsDecrypted(t *testing.T) {
	dir := tempDir(t)
	key := write(t, dir, "key.pem", "This would be an error, if it were read.")
	hiera := write(t, dir, "hiera.yaml", fmt.Sprintf("version: 5\nhierarchy:\n- {name: a, path: a.eyaml, lookup_key: eyaml_lookup_key, options: {pkcs7_private_key: %q, pkcs7_public_key: %[1]q}}\n", key))
	const text = "nginx::nginx_servers:\n  a.te‸st:\n    www_root: /srv\n    add_header: {X-Key: 'ENC[PKCS7,AAAA]'}\n"
	write(t, dir, "data/a.eyaml", strings.Replace(text, cursor, "", 1))
	in := nginxgen.Input{Hiera: hiera}
	_, err := nginxgen.Compile(in)
	require.Error(t, err)

	v, offset := open(dir, "data/a.eyaml", text)
	v.Project = &Project{File: hiera, Side: in}
	assert.Empty(t, v.Check(t.Context()).Diagnostics)
	shown, _ := v.Hover(offset, func() []*nginxgen.Result { return v.Results(t.Context(), offset) })
	assert.Contains(t, shown, "X-Key")
}

func TestComplete(t *testing.T) {
	const (
		names  = "nginx::nginx_upstreams: {app: {members: [127.0.0.1:3000]}}\nnginx::limit_req_zone: $binary_remote_addr zone=logins:1m rate=1r/s\n"
		server = names + "nginx::nginx_servers:\n  a.test:\n    www_root: /srv\n"
		conf   = "http {\n upstream app { server 127.0.0.1; }\n map $host $tenant { default 1; }\n limit_req_zone $host zone=logins:1m rate=1r/s;\n server {\n  location @gone { return 410; }\n"
	)
	for _, test := range []struct{ name, text, has, lacks, typed string }{
		{"a.yaml", "nginx::gz‸", "nginx::gzip nginxgen::allow", "www_root", "nginx::gz"},
		{"a.yaml", "serv‸", "", "nginx::gzip", "serv"},
		{"a.yaml", "apache::vhosts:\n  a:\n    ‸", "", "www_root", ""},
		{"a.yaml", server + "    ssl_‸", "ssl_cert locations", "gzip nginx::gzip", "ssl_"},
		{"a.yaml", server + "    # ssl_‸", "", "ssl_cert", "#"},
		{"a.yaml", server + "    ssl: ‸", "true false", "ssl_cert", ""},
		{"a.yaml", server + "    http2: o‸\n", "on off", "true", "o"},
		{"a.yaml", server + "    proxy: ‸", "http://app", "logins", ""},
		{"a.yaml", server + "    proxy: http://a‸", "http://app", "", "http://a"},
		{"a.yaml", server + "  ‸", "", "www_root", ""},
		{"a.yaml", server + "    locations:\n      /a:\n        ‸\n  b.test: {}", "location_alias", "server_name", ""},
		{"a.yaml", server + "    locations:\n      '~ \\.php$': {expires: 1h, fa‸}", "fastcgi", "server_name", "fa"},
		{"a.yaml", server + "    location_cfg_append:\n      - prox‸", "proxy_buffering alias", "listen worker_processes", "prox"},
		{"a.yaml", server + "    server_cfg_append:\n    - ‸", "listen", "alias", ""},
		{"a.yaml", server + "    location_cfg_append: ['expires 1h', 'sendfile o‸", "on off", "", "o"},
		{"a.yaml", server + "    location_cfg_append:\n      satisfy: ‸", "any all", "alias", ""},
		{"a.yaml", server + "    location_cfg_append:\n      - limit_req ‸", "zone=logins", "app", ""},
		{"a.yaml", server + "    location_cfg_append:\n      - add_header A x$ho‸", "$host", "", "$ho"},
		{"a.yaml", server + "    location_custom_cfg_prepend: |\n      if ($a) {\n        ‸\n      }\n", "return", "alias", ""},
		{"a.yaml", server + "    location_custom_cfg_prepend:\n      if ($arg_a):\n        ‸", "return", "alias", ""},
		{"a.yaml", strings.ReplaceAll("\ufeff"+server+"    ssl_‸\n", "\n", "\r\n"), "ssl_cert", "", "ssl_"},
		{"a.yaml", "nginx::nginx_version: 1.22.1\n" + server + "    server_cfg_append:\n      - ‸", "ssl", "http2 http3", ""},
		{"a.yaml", "nginx::nginx_version: 1.26.0\n" + server + "    server_cfg_append:\n      - ‸", "http2 http3", "ssl", ""},
		{"a.json", "{\n  \"nginx::nginx_servers\": {\n    \"a.test\": {\n      \"www‸", "www_root", "", "www"},
		{"a.json", `{"nginx::nginx_servers":{"a":{"www‸"}}}`, "www_root", "nginx::gzip", "www"},
		{"a.yaml", "‸", "nginx::gzip", "", ""},
		{"a.pp", "nginx::resource::server { 'a':\n  ssl => true,\n  ssl_‸", "ssl_cert", "", "ssl_"},
		{"a.pp", "class { 'nginx':\n  gz‸\n}", "gzip", "www_root", "gz"},
		{"a.pp", "nginx::resource::location { 'a': location_cfg_append => ['al‸", "alias", "listen", "al"},
		{"a.pp", "file { '/a':\n  ‸", "", "www_root", ""},
		{"a.conf", conf + "  ‸\n }\n}", "listen", "alias upstream", ""},
		{"a.conf", conf + "  error_page 404 @‸\n }\n}", "@gone", "", "@"},
		{"a.conf", conf + "  return 200 $te‸\n }\n}", "$tenant $host", "", "$te"},
		{"a.conf", conf + "  location / { proxy_pass ‸ }\n }\n}", "http://app", "", ""},
		{"a.conf", conf + "  location / {\n   proxy_pass ‸", "http://app", "", ""},
		{"a.conf", conf + "  content_by_lua_block { ‸", "", "listen", ""},
		{"a.conf", "stream {\n server {\n  ‸", "proxy_timeout", "root", ""},
		{"a.conf", "location / {\n  ‸", "alias", "listen", ""},
	} {
		v, offset := open(tempDir(t), test.name, test.text)
		choices, replaces := v.Complete(offset, func() []*nginxgen.Result { return v.Results(t.Context(), offset) })
		got := map[string]bool{}
		for _, choice := range choices {
			got[choice.Word] = true
		}
		for word := range strings.FieldsSeq(test.has) {
			assert.True(t, got[word], "%s is missing in\n%s", word, test.text)
			assert.Equal(t, test.typed, v.Text[offset-replaces:offset], test.text)
		}
		for word := range strings.FieldsSeq(test.lacks) {
			assert.False(t, got[word], "%s is offered in\n%s", word, test.text)
		}
	}
}

func TestHover(t *testing.T) {
	for _, test := range []struct{ name, text, want string }{
		{"a.yaml", "nginx::nginx_servers:\n  a.test:\n    www_‸root: /srv\n", "server.www_root"},
		{"a.yaml", "nginx::gz‸ip: on\n", "Default:"},
		{"a.yaml", "nginx::nginx_servers:\n  a.‸test:\n    www_root: /srv\n", "server_name a.test;"},
		{"a.yaml", "nginx::nginx_servers:\n  a.test:\n    locations:\n      /a‸pi/: {proxy: 'http://127.0.0.1'}\n", "location /api/ {\n    proxy_pass"},
		{"a.yaml", "nginx::nginx_servers:\n  a.test:\n    server_cfg_append: [char‸set utf-8]\n", "charset takes"},
		{"a.pp", "nginx::resource::server { 'a.‸test': www_root => '/srv' }", "root /srv;"},
		{"a.pp", "nginx::resource::server { 'a.test': www‸_root => '/srv' }", "server.www_root"},
		{"a.conf", "server { ht‸tp2 on; }", "1.25.1"},
		{"a.yaml", "apache::vhosts:\n  a.‸test: {}\n", ""},
	} {
		v, offset := open(tempDir(t), test.name, test.text)
		text, _ := v.Hover(offset, func() []*nginxgen.Result { return v.Results(t.Context(), offset) })
		assert.Contains(t, text, test.want, test.text)
		assert.Equal(t, test.want == "", text == "", test.text)
	}
}

func TestMentionsCrossFiles(t *testing.T) {
	dir := tempDir(t)
	main := write(t, dir, "nginx.conf", "events {}\nhttp {\n upstream app { server 127.0.0.1; }\n map $host $tenant { default 1; }\n"+
		" limit_req_zone $tenant zone=logins:1m rate=1r/s;\n server { location @gone { return 410; } }\n include site.conf;\n}\n")
	write(t, dir, "site.conf", "")
	write(t, dir, "sites/a.yaml", "nginx::nginx_upstreams:\n  app: {members: [127.0.0.1:3000]}\n")
	write(t, dir, "sites/b.yaml", "")
	projects := map[Language]nginxgen.Side{
		Nginx: nginxgen.Conf{Source: nginxgen.FromFile(main)},
		Data:  nginxgen.Input{Sources: []nginxgen.Source{nginxgen.FromFile(filepath.Join(dir, "sites"))}},
	}
	show := func(ranges []diag.Range) string {
		var shown []string
		for _, r := range ranges {
			shown = append(shown, fmt.Sprintf("%s:%d:%d-%d", filepath.Base(r.File), r.Line, r.Column, r.EndColumn))
		}
		return strings.Join(shown, " ")
	}
	for _, test := range []struct{ name, text, definitions, uses string }{
		{"site.conf", "server { location / { proxy_pass http://a‸pp/a; } }", "nginx.conf:3:11-14", "site.conf:1:41-44"},
		{"site.conf", "server { limit_req zone=log‸ins; }", "nginx.conf:5:30-36", "site.conf:1:25-31"},
		{"site.conf", "server { root /é/‸$tenant.d; }", "nginx.conf:4:13-19", "nginx.conf:5:18-24 site.conf:1:19-25"},
		{"site.conf", "server { error_page 404 @go‸ne;\nlocation @gone { } }", "site.conf:2:10-15", "site.conf:1:25-30"},
		{"site.conf", "server { lis‸ten 80; }", "", ""},
		{"sites/b.yaml", "nginx::nginx_servers:\n  b.test: {proxy: 'http://ap‸p'}", "a.yaml:2:3-6", "b.yaml:2:27-30"},
		{"sites/b.yaml", "nginx::nginx_servers:\n  b.test:\n    location_cfg_append: |\n      expires 1h;\n      proxy_pass http://ap‸p;\n", "a.yaml:2:3-6", "b.yaml:5:25-28"},
	} {
		v, offset := open(dir, test.name, test.text)
		v.Project = &Project{Side: projects[v.Language]}
		definitions, uses := v.Mentions(offset, v.Results(t.Context(), offset))
		assert.Equal(t, test.definitions, show(definitions), test.text)
		assert.Equal(t, test.uses, show(uses), test.text)
	}
}
