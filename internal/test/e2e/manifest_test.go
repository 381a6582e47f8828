package e2e

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/diag"
)

// withShorthand lets a manifest say SERVER and Server for the module's type.
func withShorthand(archive string) nginxgen.Input {
	return repository(strings.NewReplacer("SERVER", "nginx::resource::server", "Server", "Nginx::Resource::Server").Replace(archive))
}

func TestManifests(t *testing.T) {
	const (
		host  = "\n-- facts.yaml --\nnetworking: {fqdn: web01.test}"
		nodes = "node default { SERVER { a: www_root => '/default' } }\nnode /^web(\\d+)/ { SERVER { a: www_root => \"/$1\" } }\n"
	)
	for _, test := range []struct{ name, files, want, warning, refusal string }{
		{name: "a parameter from Hiera", files: "class site($root = '/a') { SERVER { a: www_root => $root } } include site\n-- site.yaml --\nsite::root: /b", want: "root /b;"},
		{name: "inheritance", files: "class base { $root = '/a' } class site inherits base { SERVER { a: www_root => \"$root$base::root\" } } include site", want: "root /a/a;"},
		{name: "a defined type with two titles", files: "define site { SERVER { $title: www_root => \"/$name\" } } site { [a, b]: }", want: "root /b;"},
		{name: "resource defaults and a splat", files: "Server { www_root => '/a' } SERVER { a: * => {listen_port => 81} }", want: "root /a;"},
		{name: "create_resources", files: "create_resources('SERVER', {a => {}}, {www_root => '/a'})", want: "root /a;"},
		{name: "ensure_resource", files: "2.each |$i| { ensure_resource('SERVER', a, {www_root => '/a'}) }", want: "root /a;"},
		{name: "a node by regex", files: nodes + host, want: "root /01;"},
		{name: "a node by name", files: nodes + "node 'web01.test' { SERVER { a: www_root => '/name' } }" + host, want: "root /name;"},
		{name: "nodes without a host name", files: nodes, refusal: "no name to choose a node by"},
		{name: "a module's class, function, type and data", want: "root /srv/a;", files: `include site::web
-- modules/site/manifests/web.pp --
class site::web(Site::Name $dir) { SERVER { a: www_root => site::root($dir) } }
-- modules/site/functions/root.pp --
function site::root(String $dir) >> String { return("/srv/$dir") }
-- modules/site/types/name.pp --
type Site::Name = String[1]
-- modules/site/hiera.yaml --
version: 5
-- modules/site/data/common.yaml --
site::web::dir: a`},
		{name: "a class that its module lacks is not defined", files: "unless defined('site::db') { SERVER { a: www_root => '/a' } }\n-- modules/site/manifests/init.pp --", want: "root /a;"},
		{name: "a missing class", files: "include other SERVER { a: www_root => '/a' }", want: "root /a;", warning: "[missing-class]"},
		{name: "a class that inherits itself", files: "class a inherits b {} class b inherits a {} include a", refusal: "[cycle]"},

		{name: "an unknown value elsewhere", files: "file { '/f': content => template('f') } SERVER { a: www_root => ['/a', ruby()][0] }", want: "root /a;"},
		{name: "an unknown value for nginx", files: "$root = ruby()\nSERVER { a: www_root => \"/$root\" }", refusal: "site.pp:1:9: error: nginxgen cannot run the function ruby"},
		{name: "an uncertain branch elsewhere", files: "if ruby() { fail(no) } SERVER { a: www_root => '/a' }", want: "root /a;"},
		{name: "an uncertain declaration", files: "if ruby() { SERVER { a: } }", refusal: "[unknown-value]"},
		{name: "an uncertain defined type", files: "define site { SERVER { a: } } case ruby() { 1: { site { a: } } }", refusal: "[unknown-value]"},
		{name: "an uncertain assignment", files: "if ruby() { $root = '/a' } SERVER { a: www_root => $root }", refusal: "[unknown-value]"},
		{name: "an uncertain return", files: "class a { if ruby() { return() } SERVER { a: } } include a", refusal: "[unknown-value]"},
		{name: "a loop over an unknown value", files: "ruby().each |$name| { SERVER { $name: } }", refusal: "[unknown-value]"},
		{name: "a condition that one side settles", files: "if ruby() or true { SERVER { a: www_root => '/a' } }", want: "root /a;"},

		{name: "an override", files: "SERVER { a: } Server[a] { www_root => '/a' }", want: "root /a;"},
		{name: "realize", files: "@SERVER { a: www_root => '/a' } realize Server[a]", want: "root /a;"},
		{name: "a collector by title", files: "@SERVER { a: www_root => '/a' } Server <| title == a |> { www_root => '/b' }", want: "root /b;"},
		{name: "a collector of everything", files: "SERVER { a: www_root => '/a' } Server <| |> { www_root => '/b' }", want: "root /b;"},
		{name: "a collector of the class's servers", want: "root /b;",
			files: "class { nginx: nginx_servers => {a => {www_root => '/a'}, b => {www_root => '/a', listen_port => 81}} } Server <| listen_port == 81 |> { www_root => '/b' }"},
		{name: "a collector of a server's locations", want: "expires 1h;",
			files: "SERVER { a: www_root => '/a', locations => {'/x' => {}, '/y' => {}} } Nginx::Resource::Location <| title == '/x' |> { expires => '1h' }"},
		{name: "a collector of the location /", files: "SERVER { a: www_root => '/a' } Nginx::Resource::Location <| |> { expires => '1h' }", refusal: "[unsupported]"},
		{name: "a type of one's own named vhost", files: "define vhost($dir) { SERVER { $title: www_root => $dir } } vhost { a:, dir => '/b' }", want: "root /b;"},
		{name: "the caller's module", want: "root /m;",
			files: `define m::site { SERVER { a: www_root => "/${caller_module_name}" } } class m { m::site { a: } } include m`},
		{name: "a fact that was not given decides", files: "if $facts[tls] { SERVER { a: www_root => '/a' } }" + host, refusal: "the fact tls was not given"},
		{name: "a test for such a fact", files: "unless tls in $facts { SERVER { a: www_root => '/a' } }" + host, refusal: "the fact tls was not given"},
		{name: "a default for such a fact", files: "SERVER { a: www_root => $facts.get('site.root', '/a') }" + host, refusal: "the fact site.root was not given"},
		{name: "such a fact in ERB", files: `SERVER { a: www_root => inline_template('/<%= @facts["tls"] ? 1 : 2 %>') }` + host, refusal: "the fact tls was not given"},
		{name: "a fact that is given as null", files: "unless $facts[tls] { SERVER { a: www_root => '/a' } }" + host + "\ntls: null", want: "root /a;"},
		{name: "a fact that Puppet's lack", files: "unless $facts[tls] { SERVER { a: www_root => '/a' } }" + host + "\npuppetversion: 8.10.0", want: "root /a;"},
		{name: "exported resources", files: "Server <<| |>>", refusal: "the other hosts are not known"},

		{name: "shuffle without a seed", files: "SERVER { a: server_name => shuffle([a, b]) }", refusal: "it needs a seed"},
		{name: "a catalog from PuppetDB", want: "root /a;", files: `-- catalog.json --
{"certname": "web01", "resources": {"data": [
  {"type": "Class", "title": "Nginx", "exported": false, "parameters": {"nginx_servers": {"a": {"www_root": "/a"}}}},
  {"type": "Server", "title": "a", "exported": false, "parameters": {"www_root": "/a"}},
  {"type": "Server", "title": "b", "exported": true, "parameters": {"www_root": "/a"}},
  {"type": "Nginx::Resource::Location", "title": "a-default", "exported": false, "parameters": {"server": "a", "location": "/", "www_root": "/a"}}
]}}`},
	} {
		t.Run(test.name, func(t *testing.T) {
			result, err := nginxgen.Compile(withShorthand(test.files))
			if test.refusal != "" {
				require.ErrorContains(t, err, test.refusal)
				return
			}
			require.NoError(t, err)
			text, err := result.Text()
			require.NoError(t, err)
			assert.Equal(t, 1, strings.Count(text, test.want), "%s in:\n%s", test.want, text)
			if test.warning == "" {
				assert.Empty(t, result.Warnings)
			} else {
				assert.ErrorContains(t, result.Warnings, test.warning)
			}
		})
	}
}

func TestALocationAloneInAManifest(t *testing.T) {
	in := repository(`nginx::resource::location { "foo": location_custom_cfg_prepend => ['location /bar {return 404;}'] }`)
	in.Only = "location"
	assert.Regexp(t, `(?s)location foo \{.*location /bar \{\s*return 404;`, textOf(t, in))
}

func TestFunctionsFromGo(t *testing.T) {
	in := withShorthand("SERVER { a: www_root => docroot({name => a}, 2) }")
	in.Functions = map[string]nginxgen.Function{"docroot": func(args ...any) (any, error) {
		return fmt.Sprintf("/%s/%d", args[0].(map[string]any)["name"], args[1]), nil
	}}
	assert.Contains(t, textOf(t, in), "root /a/2;")

	in.Functions["docroot"] = func(...any) (any, error) { return nil, errors.New("no such site") }
	assert.ErrorContains(t, refusalOf(t, in), "docroot fails: no such site")
}

func TestRunawayCodeMeetsALimit(t *testing.T) {
	doubling := "-- site.yaml --\nk0: [a]\n"
	for i := range 60 {
		doubling += fmt.Sprintf("k%d: [\"%%{alias('k%d')}\", \"%%{alias('k%[2]d')}\"]\n", i+1, i)
	}
	for name, code := range map[string]string{
		"a function that calls itself":   "function f() { [f(), f()] } f()",
		"a type that declares itself":    `define d { d { "${title}x": } } d { a: }`,
		"a type that declares two more":  `define d { d { ["${title}x", "${title}y"]: } } d { a: }`,
		"a string that doubles":          `99.reduce(a) |$s, $i| { "$s$s" }`,
		"an array that doubles":          `99.reduce([a]) |$a, $i| { [$a, $a] }`,
		"an array that deepens":          `999.reduce([a]) |$a, $i| { [$a] }`,
		"nested loops":                   `$a = range(1, 999) $a.each |$i| { $a.each |$j| { $a.each |$k| { 1 } } }`,
		"a huge range":                   `range(1, 9999999999)`,
		"a split into millions":          `23.reduce(a) |$s, $i| { "$s$s" }.split('')`,
		"a sort of millions":             `23.reduce(a) |$s, $i| { "$s$s" }.sort`,
		"nested brackets":                strings.Repeat("[", 100_000),
		"nested strings":                 strings.Repeat(`"${`, 100_000),
		"a long chain":                   "1" + strings.Repeat("+1", 50_000),
		"aliases that double":            "SERVER { a: server_name => lookup(k60) }\n" + doubling,
		"a regex that backtracks vastly": `'` + strings.Repeat("a", 50) + `!' =~ /^(a|aa)+\1$/`,
	} {
		t.Run(name, func(t *testing.T) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			list := refusalOf(t, withShorthand(code))
			runtime.ReadMemStats(&after)
			assert.Equal(t, diag.Code("limit"), list[0].Code)
			assert.Contains(t, list[0].Message, "the limit of")
			assert.Positive(t, list[0].Line)
			assert.Less(t, after.Sys, before.Sys+256<<20)
		})
	}
}

func FuzzManifest(f *testing.F) {
	for _, seed := range []string{
		`class a($b = {c => [1, 2.5]}) inherits d { SERVER { a: * => $b } } include a`,
		`define d(String $a = "${title[0, 1]}") { if $a =~ /(x)/ { notice $1 } } @d { [a, b]: } D <| title != a |>`,
		`function f(*$a) { $a.map |$i, $x| { sprintf('%03d', $i) }.join(',').split(/,/) } node default { f(1) ? { default => 1 } }`,
		"$a = @(\"E\"/L)\n  ${regsubst(a, 'a', '\\0')}\n  |- E\ncase $a { String[1], undef: { Hash([a, 1]) - a } }",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, code string) {
		if _, err := nginxgen.Compile(withShorthand(code)); err != nil {
			require.ErrorAs(t, err, new(diag.List))
		}
	})
}
