package editor

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestFix(t *testing.T) {
	const server = "nginx::nginx_servers:\n  a.test:\n"
	for _, test := range []struct {
		why, name, text string
		// want is "" if the file stays.
		want     string
		withheld int
	}{
		{why: "no other byte changes", name: "a.yaml",
			text: "\ufeff# www_rot 😀\r\nnginx::nginx_servers:  \r\n  a.test: {add_header: {A: 😀}, 'www_rot':   /srv, server_cfg_append: [\"charsett utf-8\"]}",
			want: "\ufeff# www_rot 😀\r\nnginx::nginx_servers:  \r\n  a.test: {add_header: {A: 😀}, 'www_root':   /srv, server_cfg_append: [\"charset utf-8\"]}"},
		{why: "an old name", name: "a.yaml", text: "nginx::nginx_vhosts: {a.test: {www_root: /srv}}", want: "nginx::nginx_servers: {a.test: {www_root: /srv}}"},
		{why: "a manifest", name: "a.pp", text: "nginx::resource::server { 'a': www_rot => '/srv' }", want: "nginx::resource::server { 'a': www_root => '/srv' }"},
		{why: "nginx's own file", name: "a.conf", text: "server { client_max_bdy_size 1m; }", want: "server { client_max_body_size 1m; }"},
		{why: "a guard that closes", name: "a.yaml",
			text: server + "    www_root: /srv\n    location_denny: [all]\n", want: server + "    www_root: /srv\n    location_deny: [all]\n"},
		{why: "it could be several", name: "a.yaml", text: server + "    www_root: /srv\n    ssl_crt: /a\n"},
		{why: "the key is there already", name: "a.yaml", text: server + "    www_root: /srv\n    www_rot: /b\n"},
		{why: "an allow that opens", name: "a.yaml", text: server + "    www_root: /srv\n    location_alow: [all]\n    location_deny: [all]\n", withheld: 1},
		{why: "a status page", name: "a.conf", text: "server { listen 80; location /s { stub_stats; } }", withheld: 1},
		{why: "the word has another use", name: "a.yaml", text: server + "    add_header: {X: &w gzip_varry}\n    server_cfg_append: {*w : on}\n"},
		{why: "a listing", name: "a.conf", text: "server { root /srv; autoindx on; }", withheld: 1},
		{why: "a password that would be skipped", name: "a.conf",
			text: "server { root /srv; satisfi any; allow all; auth_basic a; auth_basic_user_file /a; charsett utf-8; }",
			want: "server { root /srv; satisfi any; allow all; auth_basic a; auth_basic_user_file /a; charset utf-8; }", withheld: 1},
		{why: "another error hides what it would do", name: "a.yaml",
			text: server + "    ssl: 7\n    location_alow: [all]\n    location_deny: [all]\n", withheld: 1},
	} {
		dir := tempDir(t)
		write(t, dir, test.name, test.text)
		v, _ := open(dir, test.name, test.text)
		fixed, got := Fix(t.Context(), v.alone(), ""), ""
		for _, file := range fixed.Files {
			got += file.New
		}
		assert.Equal(t, test.want, got, test.why)
		assert.Len(t, fixed.Withheld, test.withheld, test.why)
	}
}
