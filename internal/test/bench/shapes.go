package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A shape is one way in which an input can be large.
type shape struct {
	name string
	// n is large enough that starting the process is a small part of the time.
	n int
	// commands are nginxgen's arguments. Of several, only the last is timed.
	commands string
	files    func(n int) files
	// fails is set for an input that is refused, and says is a part of its diagnostics.
	fails bool
	says  string
}

// files maps a path to its text, in which $PWD is their directory.
type files map[string]string

const (
	servers  = header + "nginx::nginx_servers:\n"
	oneSite  = servers + "  example.org:\n    www_root: /srv\n"
	included = "class { 'nginx': names_hash_max_size => 131072, names_hash_bucket_size => 256 }\n"
)

// repeated returns an input of one file, in which each text with a # stands n times.
func repeated(name string, texts ...string) func(int) files {
	return func(n int) files { return files{name: joined(n, texts...)} }
}

func joined(n int, texts ...string) string {
	var all strings.Builder
	for _, text := range texts {
		if strings.Contains(text, "#") {
			text = numbered(text, n)
		}
		all.WriteString(text)
	}
	return all.String()
}

// spread returns fixed, and n more files.
func spread(fixed files, name, text string) func(int) files {
	return func(n int) files {
		all := maps.Clone(fixed)
		for i := range n {
			all[strings.ReplaceAll(name, "#", fmt.Sprint(i))] = strings.ReplaceAll(text, "#", fmt.Sprint(i))
		}
		return all
	}
}

func shapes() []shape {
	return slices.Concat(dataShapes(), mistakeShapes(), hieraShapes(), manifestShapes(), commandShapes())
}

func dataShapes() []shape {
	data := func(name string, n int, texts ...string) shape {
		return shape{name: name, n: n, commands: "render a.yaml", files: repeated("a.yaml", texts...)}
	}
	const locations, lines = oneSite + "    locations:\n", oneSite + "    location_cfg_append:\n"
	return []shape{
		{name: "Servers", n: 500, commands: "render a.yaml", files: func(n int) files { return files{"a.yaml": site(n)} }},
		data("Servers, each on its own socket", 2000, servers, "  s#.example.org: {listen: ['unix:/run/#'], www_root: /srv}\n"),
		data("TLS servers", 1000, servers, "  s#.example.org: {ssl: true, ssl_redirect: true, ssl_cert: /c#, ssl_key: /k#, proxy: 'http://127.0.0.1:1', websocket: true}\n"),
		data("Names of one server", 10000, oneSite, "    server_name:\n", "      - n#.example.org\n"),
		data("Prefix locations", 5000, locations, "      /app#/: {proxy: 'http://127.0.0.1:7001', expires: 1h}\n"),
		data("Regex locations", 1000, locations, "      '~ ^/app#/.*\\.json$': {proxy: 'http://127.0.0.1:7001'}\n"),
		data("Guarded locations", 2000, locations, "      /app#/: {location_allow: [192.0.2.0/24], location_deny: [all]}\n"),
		data("Guarded and regex locations", 500, locations, "      /app#/: {location_deny: [all]}\n      '~ ^/other#/': {expires: 1h}\n"),
		data("Named locations", 2000, locations, "      /app#/: {try_files: [$uri, '@app#']}\n      '@app#': {proxy: 'http://127.0.0.1:7001'}\n"),
		data("Redirects", 2000, locations, "      = /old#: {return: 301 /new#}\n"),
		data("Lines of one parameter", 10000, lines, "      - rewrite ^/old/#$ /new/# permanent\n"),
		data("Keys of one parameter", 10000, oneSite, "    add_header:\n", "      X-#: a\n"),
		data("Conditions", 5000, lines, "      - if ($arg_a = #) { return 403; }\n"),
		data("Members of one upstream", 5000, "nginx::nginx_upstreams:\n  u:\n    members:\n", "      m#: {server: m#.example.org}\n"),
		data("Entries of one map", 10000, "nginx::string_mappings:\n  m:\n    string: $uri\n    mappings:\n", "      /old#: /new#\n"),
		data("Maps", 2000, "nginx::string_mappings:\n", "  m#: {string: $uri, mappings: {/a: b}}\n"),
		data("Aliases", 2000, servers, "  first: &usual {www_root: /srv, index_files: [a]}\n", "  s#.example.org: {<<: *usual}\n"),
		data("Expectations", 1000, servers, "  s#.example.org: {www_root: /srv}\n", "nginxgen::expect:\n", "  - {url: 'http://s#.example.org/', server: s#.example.org}\n"),
		data("Waivers", 2000, servers, "  s#.example.org: {www_root: /srv, server_cfg_append: [error_log off]}\n", "nginxgen::allow:\n  error-log-off:\n", "    - s#.example.org\n"),
		{name: "Files of a directory", n: 1000, commands: "render d", files: spread(files{"d/header.yaml": header}, "d/s#.yaml", "nginx::nginx_servers: {s#.example.org: {www_root: /srv}}\n")},
	}
}

func mistakeShapes() []shape {
	refused := func(name string, n int, says string, texts ...string) shape {
		return shape{name: name, n: n, commands: "check a.yaml", files: repeated("a.yaml", texts...), fails: true, says: says}
	}
	return []shape{
		refused("Unknown titles", 1000, "[unknown-title]", servers, "  s#.example.org: {}\n", "nginx::nginx_locations:\n", "  /l#: {server: s#.example.com}\n"),
		refused("Unknown parameters", 1000, "[unknown-parameter]", servers, "  s#.example.org: {www_roto#: /srv}\n"),
		refused("Unknown variables", 1000, "[unknown-variable]", "nginx::string_mappings:\n", "  tenant_#_id: {string: $uri, mappings: {/a: b}}\n",
			servers, "  s#.example.org: {add_header: {A: $tenant_#_di}}\n"),
		refused("Unknown zones", 1000, "[unknown-zone]", "nginx::limit_req_zone:\n", "  - $uri zone=zone#:1m rate=1r/s\n", servers, "  s#.example.org: {raw_append: ['limit_req zone=zoen#;']}\n"),
		refused("Repeated titles", 2000, "[repeated]", servers, "  s#.example.org: {www_root: /a}\n", "  s#.example.org: {www_root: /b}\n"),
		{name: "Unknown upstreams", n: 1000, commands: "check a.yaml", says: "[unknown-upstream]",
			files: repeated("a.yaml", "nginx::nginx_upstreams:\n", "  pool#: {members: {m: {server: 127.0.0.1}}}\n", servers, "  s#.example.org: {proxy: 'http://polo#'}\n")},
		{name: "Warnings about secrets", n: 1000, commands: "check a.pp", says: "[error-log-off]", files: repeated("a.pp", included, secretServer)},
	}
}

const secretServer = "nginx::resource::server { 's#.example.org': server_cfg_append => ['error_log off'], add_header => {'A' => Sensitive('token-#-end').unwrap} }\n"

func hieraShapes() []shape {
	merged := func(name string, n int, key, merge, text string) shape {
		return shape{name: name, n: n, commands: "render --hiera hiera.yaml", files: spread(files{
			"hiera.yaml":       "version: 5\nhierarchy: [{name: all, glob: '*.yaml'}]\n",
			"data/common.yaml": fmt.Sprintf("%slookup_options: {%s: {merge: %s}}\n", header, key, merge),
		}, "data/s#.yaml", key+": "+text+"\n")}
	}
	return []shape{
		merged("A deep merge over files", 500, "nginx::nginx_servers", "deep", "{s#.example.org: {www_root: /srv}}"),
		merged("A deep merge of arrays", 500, "nginx::nginx_servers", "deep", "{example.org: {server_name: [a#.example.org, b#.example.org]}}"),
		merged("A deep merge of locations", 500, "nginx::nginx_servers", "deep", "{example.org: {locations: {/l#/: {expires: 1h}}}}"),
		merged("A hash merge over files", 500, "nginx::nginx_servers", "hash", "{s#.example.org: {www_root: /srv}}"),
		merged("A unique merge over files", 500, "nginx::proxy_hide_header", "unique", "[X-A#, X-B#]"),
		{name: "Interpolated keys", n: 2000, commands: "render a.yaml",
			files: repeated("a.yaml", "roots::r#: /srv/#\n", servers, "  s#.example.org: {www_root: \"%{lookup('roots::r#')}\"}\n")},
		{name: "Lookups in one hash", n: 2000, commands: "render a.yaml",
			files: repeated("a.yaml", "site::roots:\n", "  r#: /srv/#\n", servers, "  s#.example.org: {www_root: \"%{lookup('site::roots.r#')}\"}\n")},
	}
}

func manifestShapes() []shape {
	manifest := func(name string, n int, texts ...string) shape {
		return shape{name: name, n: n, commands: "render a.pp", files: repeated("a.pp", append([]string{included}, texts...)...)}
	}
	const server = "nginx::resource::server { 's#.example.org': www_root => '/srv' }\n"
	return []shape{
		manifest("Resources", 2000, server, "nginx::resource::location { 'l#': server => 's#.example.org', location => '/l', www_root => '/srv' }\n"),
		manifest("Classes", 2000, "class site# { "+server+" }\n", "include site#\n"),
		manifest("Defined types", 2000, "define site () { nginx::resource::server { $title: www_root => '/srv' } }\n", "site { 's#.example.org': }\n"),
		manifest("A loop over a hash", 2000, "$sites = {\n", "'s#.example.org' => '/srv/#',\n", "}\n$sites.keys.each |$name| { nginx::resource::server { $name: www_root => $sites[$name] } }\n"),
		manifest("Collectors by title", 1000, "@"+server, "Nginx::Resource::Server <| title == 's#.example.org' |>\n"),
		manifest("Collectors by tag", 1000, "@nginx::resource::server { 's#.example.org': tag => 't#' }\n", "Nginx::Resource::Server <| tag == 't#' |>\n"),
		manifest("Exported members", 1000, "nginx::resource::upstream { 'u#': }\n", "@@nginx::resource::upstream::member { 'm#': upstream => 'u#', server => '127.0.0.1' }\n"),
		manifest("File resources", 2000, "file { '/etc/nginx/conf.d/f#.conf': content => 'server { server_name f#; }' }\n"),
		manifest("Fragments of one file", 2000, "concat { '/etc/nginx/conf.d/all.conf': }\n", "concat::fragment { 'f#': target => '/etc/nginx/conf.d/all.conf', content => \"server { server_name f#; }\\n\" }\n"),
		manifest("Templates", 1000, "file { '/etc/nginx/conf.d/f#.conf': content => inline_template('server { server_name <%= \"f\" + #.to_s %>; }') }\n"),
		manifest("Includes", 1000, "file { '/etc/nginx/parts/p#.conf': content => 'expires 1h;' }\n", "nginx::resource::server { 's#.example.org': include_files => ['/etc/nginx/parts/p#.conf'] }\n"),
		{name: "Hosts of a fleet", n: 200, commands: "check a.yaml --facts facts", files: spread(files{"a.yaml": hostSite(10)}, "facts/h#.yaml", hostFacts(0))},
		filledInERB("a hash", "h = {}; @paths.each { |p| h[p] = 1 unless h.key?(p) }"),
		filledInERB("an array", "a = []; @paths.each { |p| a << p }"),
		filledInERB("a string", `s = ""; @paths.each { |p| s << "#{p} /new#{p};\n" }`),
		{name: "Hosts that export what cannot reach nginx", n: 200, commands: "check a.pp --facts facts", files: spread(files{
			"a.pp": "include nginx\n@@sshkey { $trusted['certname']: key => 'x' }\nSshkey <<| |>>\n" +
				"@@file { \"/etc/hosts.d/${trusted['certname']}\": content => 'x', tag => 'hosts' }\nFile <<| tag == 'hosts' |>>\n",
		}, "facts/h#.yaml", hostFacts(0))},
		{name: "Hosts in an inventory", n: 300, commands: "check a.pp --facts all.json", files: func(n int) files {
			return files{"a.pp": "include nginx\n", "all.json": "[" + strings.TrimSuffix(numbered(`{"certname": "h#", "facts": {"role": "web"}},`, n), ",") + "]"}
		}},
		{name: "Hosts that export", n: 200, commands: "check a.pp --facts facts", files: spread(files{
			"a.pp": "node h0 { include nginx\nnginx::resource::upstream { 'u': } }\n" +
				"node default { include nginx\n@@nginx::resource::upstream::member { $trusted['certname']: upstream => 'u', server => $trusted['certname'] } }\n",
		}, "facts/h#.yaml", hostFacts(0))},
	}
}

func commandShapes() []shape {
	const here = "nginx::conf_dir: $PWD/conf\n"
	sites := func(n int) files {
		return files{"here.yaml": here, "a.yaml": site(n), "b.yaml": strings.Replace(site(n), "expires: max", "expires: 1h", 1), "c.yaml": site(n) + "nginx::http_cfg_append: {deny: 192.0.2.7}\n"}
	}
	conf := repeated("nginx.conf", "events {}\nhttp {\nserver_names_hash_max_size 131072;\nserver_names_hash_bucket_size 256;\n", "server { server_name s#.example.org; root /srv; location /a { return 404; } }\n", "}\n")
	return []shape{
		{name: "check --conf", n: 5000, commands: "check --conf nginx.conf", files: conf},
		{name: "import", n: 1000, commands: "import nginx.conf", files: conf},
		{name: "route --all", n: 50, commands: "route --all a.yaml", files: sites},
		{name: "diff, one server changed", n: 200, commands: "diff b.yaml --base-input a.yaml", files: sites},
		{name: "diff, every server changed", n: 20, commands: "diff c.yaml --base-input a.yaml", files: sites},
		{name: "diff, locations of one server", n: 200, commands: "diff b.yaml --base-input a.yaml", files: func(n int) files {
			return files{"a.yaml": manyLocations(n), "b.yaml": strings.Replace(manyLocations(n), "7001", "7002", 1)}
		}},
		{name: "plan", n: 200, commands: "render a.yaml here.yaml --out conf; plan b.yaml --conf-dir conf", files: sites},
		{name: "plan, with secrets", n: 300, commands: "render a.pp here.yaml --out conf; plan b.pp --conf-dir conf", files: func(n int) files {
			before := joined(n, included, secretServer)
			return files{"here.yaml": here, "a.pp": before, "b.pp": strings.ReplaceAll(before, "'A'", "'B'")}
		}},
	}
}

// filledInERB is a template that builds up a value from n paths.
func filledInERB(what, code string) shape {
	return shape{name: "Filling " + what + " in ERB", n: 8000, commands: "check a.pp", files: func(n int) files {
		return files{"a.pp": fmt.Sprintf("include nginx\n$paths = range(1, %d).map |$i| { \"/old/${i}\" }\n", n) +
			"file { '/etc/nginx/conf.d/a.conf': content => inline_template('<% " + code + " %>') }\n"}
	}}
}
