package e2e

import (
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/diag"
)

// controlRepo returns a repository whose main manifest is the archive's comment. There
// SERVER is short for the server's type.
func controlRepo(text string) nginxgen.Input {
	archive := txtar.Parse([]byte(strings.ReplaceAll(text, "SERVER", "nginx::resource::server")))
	files := fstest.MapFS{"manifests/site.pp": {Data: archive.Comment}}
	for _, f := range archive.Files {
		files[f.Name] = &fstest.MapFile{Data: f.Data}
	}
	in := nginxgen.Input{FS: files, Repo: ".", Node: "web01"}
	if files["enc.yaml"] != nil {
		in.ENC = "enc.yaml"
	}
	return in
}

func TestRepositories(t *testing.T) {
	const (
		common  = "\n-- hiera.yaml --\nversion: 5\n-- data/common.yaml --\n"
		profile = "\n-- modules/profile/manifests/web.pp --\nclass profile::web ($root = '/a') { SERVER { $site: www_root => $root } }"
	)
	for _, c := range []struct{ name, repo, want, findings string }{
		{name: "a classifier", want: "server_name shop;\n",
			repo: "-- enc.yaml --\nclasses: {profile::web: {root: /b}}\nparameters: {site: shop}" + profile},
		{name: "manifests in the order of their names", repo: "$a = '/a'\n-- manifests/z/b.pp --\nSERVER { a: www_root => $a }", want: "root /a;"},
		{name: "a pinned release", repo: "SERVER { a: }\n-- Puppetfile --\nmod 'puppet-nginx', '3.0.0'", want: "access.log combined;"},
		{name: "the checked-out release counts first", want: "access.log;",
			repo: "SERVER { a: }\n-- Puppetfile --\nmod 'puppet-nginx', '3.0.0'\n-- modules/nginx/metadata.json --\n{name: puppet-nginx, version: 5.0.0}"},
		{name: "a fork", repo: "include nginx\n-- Puppetfile --\nmod 'example-nginx', '3.0.0'", findings: "warning module-version"},
		{name: "a fork's own type", repo: "nginx::site { a: }\n-- modules/nginx/manifests/site.pp --\ndefine nginx::site { SERVER { $title: } }", want: "server_name a;"},
		{name: "modules that are not checked out", findings: "warning missing-module",
			repo: "include nginx, ntp, apt::update firewall { a: }\n-- Puppetfile --\nmod 'ntp'\nmod 'apt'"},
		{name: "a class that its module lacks", repo: "include nginx, profile::wbe" + profile, findings: "error missing-class"},
		{name: "a type that its module lacks", repo: "include nginx profile::site { a: }" + profile, findings: "error missing-class"},
		{name: "an unknown type", repo: "include nginx vhots { a: }", findings: "warning missing-class"},
		{name: "a type in Ruby", repo: "include nginx thing { a: }\n-- modules/m/lib/puppet/type/thing.rb --"},
		{name: "a statement in Ruby", repo: "include nginx if true { make_sites() } validate_string('a') $unused = ruby()", findings: "warning unsupported"},
		{name: "a node defined twice", repo: "node default { include nginx } node default {}", findings: "error repeated"},
		{name: "a test of a value's type", repo: "if type([1]) =~ Type[Array] and type('a') !~ Type[Hash] { SERVER { a: } }", want: "server_name a;"},
		{name: "no key for the classes", repo: "lookup('classes').include", findings: "error hierarchy"},
		{name: "a defined type declared twice", repo: "include nginx define a ($p) {} a { x: p => 1 } a { x: p => 2 }", findings: "error repeated"},
		{name: "no nginx on the host", repo: "node default {}" + common + "nginx::nginx_servers: {a: {}}", findings: "warning no-effect"},
		{name: "the user's own key under nginx::", repo: "SERVER { a: www_root => lookup('nginx::own') }" + common + "nginx::own: /a", want: "root /a;"},
		{name: "defaults after the include", want: "listen *:80;",
			repo: "include nginx Nginx::Resource::Server { listen_port => 81 }" + common + "nginx::nginx_servers: {a: {}}"},
		{name: "the caller's variable in Hiera", want: "root /inner/top;",
			repo: "$v = top class c { $v = inner SERVER { a: www_root => lookup(k) } } $first = lookup(k) include c" + common + "k: /%{v}/%{::v}"},
		{name: "a Sensitive in a string", repo: `$s = Sensitive(a) SERVER { a: auth_basic => "${s}", auth_basic_user_file => '/a' }`, findings: "error secret"},

		{name: "a file is inlined", repo: "include nginx file { '/etc/nginx/conf.d/a.conf': content => 'etag off;' }", want: "etag off;"},
		{name: "a file that is not included may hold anything", repo: "include nginx file { '/etc/nginx/users': content => 'a:{b' }"},
		{name: "a template that does not exist", repo: "include nginx file { '/etc/nginx/users': content => template('profile/usres') }" + profile, findings: "warning unreadable-file"},
		{name: "an include one letter from a declared file", findings: "warning unreadable-file",
			repo: "SERVER { a: include_files => ['snippet/a.conf'] } file { '/etc/nginx/snippets/a.conf': content => 'etag off;' }"},
		{name: "an included source with a byte order mark", want: "etag off;", findings: "warning nginx-syntax",
			repo: "include nginx file { '/etc/nginx/conf.d/a.conf': source => 'puppet:///modules/m/a' }\n-- modules/m/files/a --\n\ufeffetag off;"},
		{name: "an included file from the host", repo: "include nginx file { '/etc/nginx/conf.d/a.conf': source => '/a' }", findings: "warning unknown-value"},
		{name: "an included file from Ruby", repo: "include nginx file { '/etc/nginx/conf.d/a.conf': content => ruby() }", findings: "error unknown-value"},
		{name: "a file whose name is not known", repo: `include nginx file { "/etc/nginx/conf.d/${ruby()}": content => '' }`, findings: "error unknown-value"},
		{name: "a file in place of the module's", want: "worker_connections 7;",
			repo: "include nginx File <| title == '/etc/nginx/nginx.conf' |> { content => 'events { worker_connections 7; }' }"},
		{name: "a fact cannot end a directive in a template", findings: "error unsafe-fact",
			repo: "include nginx file { '/etc/nginx/conf.d/a.conf': content => inline_template('add_header A <%= @rack.upcase %>;') }"},
	} {
		t.Run(c.name, func(t *testing.T) {
			in := controlRepo(c.repo)
			in.FactValues = map[string]string{"rack": "4; root /"}
			assert.Equal(t, c.findings, summaryOf(findingsOf(t, in)))
			if c.want != "" {
				assert.Contains(t, textOf(t, in), c.want)
			}
		})
	}
}

func TestAMistakeInATemplateIsAtItsLine(t *testing.T) {
	list := findingsOf(t, controlRepo(`include nginx file { '/etc/nginx/conf.d/a.conf': content => epp('web/outer') }
-- modules/web/templates/outer.epp --
<% [1, 2].each |$n| { -%>
# <%= $n %>
<% } -%>
<%= template('web/inner.erb') %>
-- modules/web/templates/inner.erb --
<%# One line, then the mistake. -%>
client_max_body_size <%= 5 * 2 %>mb;`))
	assert.ErrorContains(t, list, `modules/web/templates/inner.erb:2:1: error: client_max_body_size cannot be "10mb"`)
}

func TestAllowedErrorsDoAsPuppetDoes(t *testing.T) {
	in := yamlInput("nginx::gzip: off\nnginx::gzip: on\nnginx::nginx_servers: {a: {www_root: /lost}, a: {www_root: /old, www_root: /new}}\nnginx::nginx_locations: {/orphan: {server: b}}")
	assert.Equal(t, "error repeated, error repeated, error repeated, error unknown-title", summaryOf(findingsOf(t, in)))
	in.Allow = []diag.Code{"repeated", "unknown-title"}
	text := textOf(t, in)
	assert.Contains(t, text, "gzip on;")
	assert.Contains(t, text, "root /new;")
	assert.NotRegexp(t, "/old|/lost|/orphan", text)
}

func TestPlaceholdersNeedNoKeyAndAreNeverApplied(t *testing.T) {
	in := controlRepo(`SERVER { a: add_header => { 'A' => lookup(token) } }
-- hiera.yaml --
{version: 5, hierarchy: [{name: a, path: a.eyaml, lookup_key: eyaml_lookup_key, options: {pkcs7_private_key: /gone}}]}
-- data/a.eyaml --
token: ENC[PKCS7,AAAA]`)
	assert.Equal(t, "error secret", summaryOf(findingsOf(t, in)))
	in.PlaceholderSecrets, in.ConfDir = true, t.TempDir()
	assert.Contains(t, textOf(t, in), "add_header A placeholder-")
	_, err := nginxgen.Apply(t.Context(), in, nginxgen.DeployOptions{})
	assert.ErrorContains(t, err, "never applied")
}

const exportingFleet = `
define site ($port) { SERVER { $title: listen_port => $port } }
node /^app/ {
  @@nginx::resource::upstream::member { $trusted['certname']: upstream => 'app', server => $facts['ip'], tag => $facts['colour'] }
  @@site { "own.${trusted['certname']}": port => $facts['port'] }
}
node /^lb/ {
  nginx::resource::upstream { 'app': members_tag => 'blue' }
  SERVER { 'a': proxy => 'http://app' }
  Site <<| port == 82 |>>
}
-- facts/app1.yaml --
{ip: 192.0.2.1, colour: blue, port: 81}
-- facts/app2.yaml --
{ip: 192.0.2.2, colour: green, port: 82}
-- facts/lb.yaml --
{}`

func TestAFleetCollectsWhatItExports(t *testing.T) {
	in := controlRepo(exportingFleet)
	in.Node = ""
	texts, err := fleetTexts(t, in)
	require.NoError(t, err)
	assert.Empty(t, texts["app1"]+texts["app2"], "they have no nginx")
	assert.Contains(t, texts["lb"], "server 192.0.2.1:80;")
	assert.Contains(t, texts["lb"], "server_name own.app2;")
	assert.NotRegexp(t, "192.0.2.2|own.app1", texts["lb"])

	in.Node, in.Facts = "lb", nginxgen.FromFile("facts/lb.yaml")
	assert.Contains(t, summaryOf(findingsOf(t, in)), "error unsupported")
	in.Peers = "facts"
	assert.Equal(t, texts["lb"], textOf(t, in))
}

func TestAMissingFactIsBlamedOnTheHostThatExports(t *testing.T) {
	in := controlRepo(strings.Replace(exportingFleet, "ip: 192.0.2.1, ", "", 1))
	in.Node = ""
	_, err := fleetTexts(t, in)
	assert.ErrorContains(t, err, `on "app1", which exports this, the fact`)
}

func TestADirectoryOfCatalogsIsAFleet(t *testing.T) {
	files := fstest.MapFS{}
	for host, resources := range map[string]string{
		"web": `{type: Class, title: Nginx, tags: []}, {type: File, title: /etc/nginx/conf.d/a.conf, tags: [profile], parameters: {content: 'etag off;'}},
			{type: File, title: /etc/nginx/nginx.conf, tags: ['nginx::config'], parameters: {content: 'from Puppet'}}`,
		"db": `{type: Class, title: Postgresql, tags: []}`,
	} {
		files["catalogs/"+host+".json"] = &fstest.MapFile{Data: []byte("{name: " + host + ", resources: [" + strings.ReplaceAll(resources, "\t", "") + "]}")}
	}
	in := nginxgen.Input{FS: files, Sources: []nginxgen.Source{nginxgen.FromFile("catalogs")}}
	var skipped atomic.Int32
	_, err := nginxgen.CompileFleet(t.Context(), in, func(host nginxgen.Host) error {
		if host.Skipped {
			skipped.Add(1)
		}
		return nil
	})
	require.NoError(t, err)
	assert.EqualValues(t, 1, skipped.Load())
	in.Node = "web"
	assert.Contains(t, textOf(t, in), "etag off;")

	in.Sources = []nginxgen.Source{nginxgen.FromFile("catalogs/web.json"), nginxgen.FromFile("catalogs/db.json")}
	assert.Contains(t, summaryOf(findingsOf(t, in)), "error conflict")
}
