package lower_test

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/internal/module/lower"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// lowered returns the tree of some keys under nginx::, which are written without
// that prefix. Defaults are off, so that the output shows only what a case asks for.
func lowered(t *testing.T, data string, options lower.Options) (*lower.Tree, diag.List) {
	t.Helper()
	var r report.Report
	var in decode.Input
	in.Settings = value.Parse(&source.File{Text: "nginxgen::defaults: none"}, &r).Pairs()
	for _, e := range value.Parse(&source.File{Name: "site.yaml", Text: data}, &r).Pairs() {
		in.Class = append(in.Class, value.Entry{Key: e.Key.As(value.String, "nginx::"+e.Key.Text), Value: e.Value})
	}
	site := decode.Decode(in, &r)
	require.Empty(t, r.List(), data)
	return lower.Lower(site, options, &r), r.List()
}

// oneLine returns directives as nginx text, without comments.
func oneLine(body []*directive.Directive) string {
	var parts []string
	for _, d := range body {
		switch d.Form {
		case directive.Comment:
		case directive.Block:
			parts = append(parts, d.String()+" {"+oneLine(d.Body)+"}")
		default:
			parts = append(parts, d.String()+";")
		}
	}
	return strings.Join(parts, " ")
}

// checkBlocks lowers each declaration alone, as a member of a collection.
func checkBlocks(t *testing.T, kind source.Kind, collection string, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		tree, mistakes := lowered(t, collection+": {"+c[0]+"}", lower.Options{Fragments: true})
		assert.Empty(t, mistakes, c[0])
		assert.Equal(t, c[1], oneLine(tree.Blocks(kind, "")), c[0])
	}
}

func TestServers(t *testing.T) {
	checkBlocks(t, source.Server, "nginx_servers", [][2]string{
		{`a: {www_root: /srv}`, `server {listen 80; server_name a; root /srv;}`},
		{`a: {listen_port: [81, 82]}`, `server {listen 81; listen 82; server_name a;}`},
		{`a: {ipv6_enable: true}`, `server {listen 80; listen [::]:80; server_name a;}`},
		{`a: {add_header: {B: x y, A: z}}`, `server {listen 80; server_name a; add_header A z; add_header B "x y";}`},
		{`a: {use_default_location: true, www_root: /srv}`, `server {listen 80; server_name a; location / {root /srv;}}`},
		{`a: {use_default_location: true, locations: {/: {proxy: 'http://app'}}}`, `server {listen 80; server_name a; location / {proxy_pass http://app;}}`},
		{
			`a: {ssl: true, ssl_cert: /c, ssl_key: /k, ssl_redirect: true}`,
			`server {listen 80; server_name a; location / {return 301 https://$host$request_uri;}} ` +
				`server {listen 443 ssl; server_name a; ssl_certificate /c; ssl_certificate_key /k;}`,
		},
		{
			`a: {rewrite_www_to_non_www: true}`,
			`server {listen 80; server_name www.a; return 301 http://a$request_uri;} server {listen 80; server_name a;}`,
		},
	})
}

func TestLocations(t *testing.T) {
	checkBlocks(t, source.Location, "nginx_locations", [][2]string{
		{`/a: {www_root: /my site}`, `location /a {root "/my site";}`},
		{`/a: {location_alias: /srv/, internal: true}`, `location /a {internal; alias /srv/;}`},
		{`/a: {location_deny: [all], location_allow: [192.0.2.1]}`, `location /a {allow 192.0.2.1; deny all;}`},
		{`/a: {proxy: 'http://app', proxy_set_header: [Host $host]}`, `location /a {proxy_pass http://app; proxy_set_header Host $host;}`},
		{`a: {location: '~ ^/a{2}', expires: 1h}`, `location ~ "^/a{2}" {expires 1h;}`},
		{`/a: {location_cfg_prepend: ['if ($b) {'], www_root: /srv, location_cfg_append: ['}']}`, `location /a {if ($b) {root /srv;}}`},
		{`/a: {raw_append: [return, '204;']}`, `location /a {return 204;}`},
	})
}

func TestOtherKinds(t *testing.T) {
	checkBlocks(t, source.Upstream, "nginx_upstreams", [][2]string{
		{`app: {members: {a: {server: 192.0.2.1, port: 81, weight: 2, backup: true}}}`, `upstream app {server 192.0.2.1:81 weight=2 backup;}`},
		{`app: {least_conn: true, members: {a: {server: '2001:db8::1', port: 81}}}`, `upstream app {server [2001:db8::1]:81; least_conn;}`},
		{`app: {members: {a: {server: 'unix:/run/a'}}}`, `upstream app {server unix:/run/a;}`},
	})
	checkBlocks(t, source.Map, "string_mappings", [][2]string{
		{`pool: {string: $host, default: x, mappings: {b: '', a: z}}`, `map $host $pool {default x; a z; b "";}`},
	})
	checkBlocks(t, source.Geo, "geo_mappings", [][2]string{
		{`near: {default: 0, networks: {192.0.2.0/24: 1}}`, `geo $near {default 0; 192.0.2.0/24 1;}`},
	})
	checkBlocks(t, source.StreamHost, "stream: true\nnginx_streamhosts", [][2]string{
		{`db: {listen_port: 5432, proxy: 'db:5432'}`, `server {listen 5432; proxy_pass db:5432;}`},
	})
	checkBlocks(t, source.MailHost, "mail: true\nnginx_mailhosts", [][2]string{
		{`mx: {listen_port: 25, protocol: smtp}`, `server {listen 25; server_name mx; protocol smtp;}`},
	})
}

func TestLocationsGoByPriority(t *testing.T) {
	tree, _ := lowered(t, `nginx_servers: {a: {locations: {/c: {priority: 502}, /b: {priority: 501}, /a: {priority: 503}}}}`, lower.Options{})
	assert.Equal(t, `server {listen 80; server_name a; location /b {} location /c {} location /a {}}`, oneLine(tree.Blocks(source.Server, "a")))
}

func TestAMailHostListensOnIPv6OnlyIfTheHostHasIt(t *testing.T) {
	const data = `{mail: true, nginx_mailhosts: {mx: {listen_port: 25, ipv6_enable: true, ipv6_listen_port: 25}}}`
	tree, mistakes := lowered(t, data, lower.Options{})
	assert.Empty(t, mistakes)
	assert.Equal(t, `server {listen 25; listen [::]:25; server_name mx;}`, oneLine(tree.Blocks(source.MailHost, "mx")))

	tree, mistakes = lowered(t, data, lower.Options{NoIPv6: true})
	assert.ErrorContains(t, mistakes, "ipv6_enable has no effect")
	assert.Equal(t, `server {listen 25; server_name mx;}`, oneLine(tree.Blocks(source.MailHost, "mx")))
}

func TestFiles(t *testing.T) {
	tree, mistakes := lowered(t, `nginx_servers: {my shop: {server_name: [shop], mode: '0600'}, old: {ensure: absent}}
nginx_snippets: {cache: {raw_content: expires 1h;}}`, lower.Options{})
	require.Empty(t, mistakes)
	assert.Equal(t, fs.FileMode(0o600), tree.File("sites-available/my_shop.conf").Mode)
	assert.Equal(t, "sites-available/my_shop.conf", tree.File("sites-enabled/my_shop.conf").Link)
	assert.Equal(t, "expires 1h;", oneLine(tree.File("snippets/cache.conf").Body))
	assert.ElementsMatch(t, []string{"sites-available/old.conf", "sites-enabled/old.conf"}, tree.Absent)
	assert.Equal(t, "events {} http {include /etc/nginx/sites-enabled/*;}", oneLine(tree.File(lower.MainFile).Body))

	whole, userGlob := tree.Inline(&report.Report{})
	assert.False(t, userGlob)
	assert.Equal(t, "events {} http {server {listen 80; server_name shop;}}", oneLine(whole))
}

func TestMistakes(t *testing.T) {
	for _, c := range []struct {
		data    string
		code    diag.Code
		mention string
	}{
		{`gzip_types: [text/css]`, report.NoEffect, "gzip_types"},
		{`nginx_servers: {a: {ssl: true, ssl_key: /k}}`, report.MissingParameter, "ssl_cert"},
		{`nginx_servers: {a: {listen_port: 443}}`, report.PlainOnTLSPort, "plain HTTP"},
		{`nginx_servers: {a b: {}, a_b: {}}`, report.Path, "a_b.conf"},
		{`nginx_servers: {a: {raw_append: ['if ($a) {']}}`, report.NginxSyntax, "closed"},
		{`nginx_servers: {a: {add_header: {A: b always}}}`, report.HeaderAlways, "always"},
		{`nginx_locations: {/a: {server: missing}}`, report.UnknownTitle, `"missing"`},
	} {
		_, mistakes := lowered(t, c.data, lower.Options{})
		if assert.Len(t, mistakes, 1, c.data) {
			assert.Equal(t, c.code, mistakes[0].Code, c.data)
			assert.Contains(t, mistakes[0].Message, c.mention, c.data)
		}
	}
}
