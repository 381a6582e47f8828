package manifest_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/internal/puppet/facts"
	"github.com/nginxgen/nginxgen/internal/puppet/hiera"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/syntax"
	"github.com/nginxgen/nginxgen/source"
)

// evaluate returns a line for each key of the class and each resource that text
// declares. In text, SERVER and Server are short for the server's type, so that a
// case fits on a line.
func evaluate(t *testing.T, text string) ([]string, diag.List) {
	t.Helper()
	var r report.Report
	files := &hiera.Files{FS: fstest.MapFS{
		"modules/site/manifests/init.pp":  {Data: []byte(`class site (Integer $port = 80) { site::vhost { 'a': port => $port } }`)},
		"modules/site/manifests/vhost.pp": {Data: []byte(`define site::vhost (Site::Port $port) { nginx::resource::server { $title: listen_port => $port } }`)},
		"modules/site/functions/root.pp":  {Data: []byte(`function site::root(String $name) { "/srv/${name}" }`)},
		"modules/site/types/port.pp":      {Data: []byte(`type Site::Port = Integer[1, 65535]`)},
	}}
	data := &source.File{Name: "common.yaml", Text: `{site::port: 8080, sites: {a: {listen_port: 81}}, classes: [site], child::root: '/%{title}/%{first}'}`}
	host := facts.Read(&source.File{Text: `{fqdn: web01.example.com, role: web}`}, facts.Options{}, &r)
	program := syntax.Parse(&source.File{Name: "site.pp", Text: strings.NewReplacer("SERVER", "nginx::resource::server", "Server", "Nginx::Resource::Server").Replace(text)}, &r)
	require.Empty(t, r.List(), text)

	declared := manifest.Evaluate(
		&manifest.Code{Programs: []*syntax.Program{program}, Modules: &manifest.Modules{Files: files, Path: []string{"modules"}}},
		manifest.Node{Module: decode.Module{}, Facts: host, Hiera: hiera.New(hiera.Sources{Files: files, Documents: []*hiera.Document{hiera.NewDocument(data.Name, value.Parse(data, &r), data)}}, host.Variable, &r)},
		&r)
	// An unknown value is left for the decoder to report, so this stands in for it.
	show := func(entries []value.Entry) (text string) {
		for _, e := range value.SortedByKey(entries) {
			if e.Value.Usable(&r) {
				text += " " + e.Key.Text + "=" + e.Value.Inspect()
			}
		}
		return text
	}
	lines := strings.Fields(show(declared.Class))
	for _, res := range declared.Resources {
		lines = append(lines, res.Title.Text+show(res.Params))
	}
	return lines, r.List()
}

func TestDeclarations(t *testing.T) {
	for _, c := range []struct{ name, code, want string }{
		{"a resource", `SERVER { a: listen_port => 81 }`, `a listen_port=81`},
		{"several titles", `SERVER { [a, b]: ssl => true; c: }`, `a ssl=true; b ssl=true; c`},
		{"a default body", `SERVER { default: ssl => true; a: ; b: ssl => false }`, `a ssl=true; b ssl=false`},
		{"a splat", `$p = {ssl => true} SERVER { a: * => $p }`, `a ssl=true`},
		{"resource defaults", `Server { ssl => true } SERVER { a: ; b: ssl => false }`, `a ssl=true; b ssl=false`},
		{"an override", `SERVER { a: } Server[a] { ssl => true }`, `a ssl=true`},
		{"a collector", `SERVER { [a, b]: } Server <| title == b |> { ssl => true }`, `a; b ssl=true`},
		{"virtual resources", `@SERVER { [a, b]: } realize(Server[b])`, `b`},
		{"create_resources", `create_resources('SERVER', lookup(sites), {ssl => true})`, `a listen_port=81 ssl=true`},
		{"ensure_resource", `ensure_resource('SERVER', a, {}) ensure_resource('SERVER', a, {})`, `a`},
		{"defined", `SERVER { a: } unless defined(Server[a]) { SERVER { b: } }`, `a`},
		{"getparam", `SERVER { a: listen_port => 81 } SERVER { b: listen_port => getparam(Server[a], listen_port) + 1 }`, `a listen_port=81; b listen_port=82`},
		{"a loop", `{a => 81, b => 82}.each |$k, $v| { SERVER { $k: listen_port => $v } }`, `a listen_port=81; b listen_port=82`},
		{"a loop that skips", `[a, b, c].each |$x| { if $x == a { next() } elsif $x == c { break() } SERVER { $x: } }`, `b`},
		{"map and reduce", `SERVER { a: listen_port => [1, 2, 3].filter |$n| { $n > 1 }.map |$n| { $n * 10 }.reduce |$s, $n| { $s + $n } }`, `a listen_port=50`},
		{"a case on a fact", `case $facts[role] { db: { SERVER { db: } } /^(w)/: { SERVER { $1: } } }`, `w`},
		{"a selector", `SERVER { a: ssl => $role ? { db => false, default => true } }`, `a ssl=true`},
		{"a node by name", `node default { SERVER { a: } } node /^web/ { SERVER { b: } } node 'web01.example.com' { SERVER { c: } }`, `c`},
		{"a node by regex", `node default { SERVER { a: } } node /^web/ { SERVER { b: } }`, `b`},
		{"the default node", `node default { SERVER { a: } } node db { SERVER { b: } }`, `a`},
		{"a class runs once", `class c { SERVER { a: } } include c include c`, `a`},
		{"inheritance", `class p { $port = 81 } class c inherits p { SERVER { a: listen_port => $port } } include c`, `a listen_port=81`},
		{"a parameter from Hiera", `include site`, `a listen_port=8080`},
		{"a parameter over Hiera", `class { site: port => 81 }`, `a listen_port=81`},
		{"hiera_include", `hiera_include(classes)`, `a listen_port=8080`},
		{"a lookup's default", `SERVER { a: listen_port => lookup(missing, Integer, first, 81) }`, `a listen_port=81`},
		{"a module's function", `SERVER { a: www_root => site::root(a) }`, `a www_root="/srv/a"`},
		{"the class nginx", `class { nginx: worker_processes => 4 }`, `worker_processes=4`},
		{"its variables", `include nginx SERVER { a: www_root => "${nginx::conf_dir}/html" }`, `a www_root="/etc/nginx/html"`},
		{"Hiera before a class's own variables", `class p { $first = p } class child ($first = own, $root = none) inherits p { SERVER { a: www_root => $root } } include child`, `a www_root="/p/p"`},
		{"a parent is declared with its child", `class p {} class c inherits p {} class d { SERVER { a: ssl => defined(Class[p]) } } include d, c`, `a ssl=true`},
		{"defined sees past a class", `$v = 1 class c {} include c SERVER { a: ssl => defined('$c::v') }`, `a ssl=true`},
		{"a node's captures end with it", `define d { SERVER { "a${1}": } } node /^(web)/ { d { x: } SERVER { $1: } }`, `web; a`},
		{"appending to nothing", `SERVER { a: } Server[a] { index_files +> x }`, `a index_files="x"`},
		{"appending to undef", `SERVER { a: index_files => undef } Server <| title == a |> { index_files +> x }`, `a index_files=[nil, "x"]`},
		{"an override is made at once", `SERVER { a: } Server[a] { ssl => true } SERVER { b: ssl => getparam(Server[a], ssl) }`, `a ssl=true; b ssl=true`},
		{"an override equal to a default", `Server { ssl => true } SERVER { a: ssl => false } Server <| title == a |> { ssl => true }`, `a ssl=false`},
		{"a collector brings its defaults", `SERVER { a: } class c { Server { ssl => true } Server <| title == a |> { listen_port => 81 } } include c`, `a listen_port=81 ssl=true`},
		{"a collector asks again", `define d ($p = 80) { @SERVER { a: } } d { x: } D <| p == 81 |> { tag => red } D <| |> { p => 81 } Server <| tag == red |>`, `a`},
		{"a collector sees a type's defaults", `define d ($p = x) { @SERVER { a: } } d { t: } D <| p == x |> { tag => red } Server <| tag == red |>`, `a`},
		{"a collector sees the function tag", `define d { tag(red) @SERVER { a: } } d { t: } D <| tag == red |> { tag => blue } Server <| tag == blue |>`, `a`},
		{"a tag outlasts an override", `define d { @SERVER { a: } } d { t: tag => red } D <| |> { tag => blue } Server <| tag == red |>`, `a`},
		{"!= takes an array whole", `@SERVER { a: index_files => [x] } Server <| index_files != x |>`, `a index_files=["x"]`},
		{"an unknown for another module", `file { '/a': content => template('a.erb') } SERVER { a: }`, `a`},
		{"an unknown condition for another module", `if ruby_function() { package { a: } } SERVER { a: }`, `a`},
	} {
		got, mistakes := evaluate(t, c.code)
		assert.Empty(t, mistakes, c.name)
		assert.Equal(t, c.want, strings.Join(got, "; "), c.name)
	}
}

func TestMistakes(t *testing.T) {
	for _, c := range []struct {
		code    string
		want    diag.Code
		mention string
	}{
		{`fail('no role')`, report.Evaluation, "no role"},
		{`$a = 1 $a = 2 SERVER { a: listen_port => $a }`, report.Evaluation, "$a is assigned twice"},
		{`class c { SERVER { a: } }`, report.NoEffect, "nothing includes it"},
		{`Server[a] { ssl => true } SERVER { a: }`, report.NoEffect, "has run"},
		{`SERVER { a: } define d { Server <| title == a |> { ssl => true } } d { x: }`, report.NoEffect, "has run"},
		{`define d ($p = 80) { SERVER { a: listen_port => $p } } D[x] { p => 81 } d { x: }`, report.NoEffect, "has run"},
		{`include absent`, report.MissingClass, "absent"},
		{`site::vhost { a: }`, report.MissingParameter, "port"},
		{`site::vhost { a: port => 0 }`, report.WrongType, "port"},
		{`site::vhost { a: port => 1, prot => 2 }`, report.UnknownParameter, "prot"},
		{`SERVER { a: www_root => ruby_function() }`, report.UnknownValue, "ruby_function"},
		{`if ruby_function() { SERVER { a: } }`, report.UnknownValue, "ruby_function"},
		{`function f() { f() } SERVER { a: www_root => f() }`, report.Limit, "200"},
	} {
		_, mistakes := evaluate(t, c.code)
		if assert.Len(t, mistakes, 1, c.code) {
			assert.Equal(t, c.want, mistakes[0].Code, c.code)
			assert.Contains(t, mistakes[0].Message, c.mention, c.code)
		}
	}
}
