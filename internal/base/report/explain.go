package report

import "github.com/nginxgen/nginxgen/diag"

// An Explanation says what a code means. Bad is an input that has the mistake,
// and Good the same without it. They are YAML, or a txtar archive of several
// files; a code that no input alone can cause has neither.
type Explanation struct {
	Code      diag.Code
	Reason    string
	Bad, Good string
}

// Explanations returns those of the codes that this package declares.
func Explanations() []Explanation {
	server := func(parameters string) string {
		return "nginx::nginx_servers:\n  example.com:\n    " + parameters + "\n"
	}
	manifest := func(code string) string { return "-- site.pp --\n" + code + "\n" }
	const (
		levels     = "-- hiera.yaml --\nversion: 5\nhierarchy: [{name: all, paths: [node.yaml, common.yaml]}]\n"
		deep       = "lookup_options: {nginx::http_cfg_append: {merge: deep}}\n"
		asPuppet   = "nginxgen::defaults: puppet\n"
		php        = "\n      php: {location: '~ \\.php$', fastcgi: '127.0.0.1:9000'}"
		dotfiles   = "\n      dotfiles: {location: '~ /\\.', location_deny: [all]}"
		clients    = "ssl: true\n    ssl_cert: /etc/ssl/site.crt\n    ssl_key: /etc/ssl/site.key\n    ssl_client_cert: /etc/ssl/clients.crt\n    listen_port: 8080"
		puppetfile = "-- Puppetfile --\nmod 'puppetlabs-ntp', '9.2.0'\n"
		rack       = "-- facts.yaml --\nrack: '4; root /'\n-- site.yaml --\n"
		expects    = "nginxgen::expect:\n  - {url: 'http://example.com/admin/a.php', location: admin}\n"
	)
	return []Explanation{
		{Conflict, "Two parameters ask for things that cannot both be.",
			server("www_root: /srv/www\n    proxy: http://127.0.0.1:3000"), server("proxy: http://127.0.0.1:3000")},
		{Cycle, "An alias, a lookup, an include or a class leads back to itself.",
			"nginx::gzip: \"%{alias('nginx::gzip')}\"\n", "compress: on\nnginx::gzip: \"%{alias('compress')}\"\n"},
		{Deploy, "nginx refused the configuration on the host, or did not take it up. The old one is still in place.", "", ""},
		{EmptyGuard, "A parameter that keeps clients out has an empty value, as when a lookup finds nothing. Left out, it would let everyone in.",
			server("auth_request: ''"), server("auth_request: /auth")},
		{MendOpens, "What is written would let in a request that Puppet's output keeps out, so it is not done in silence. Once waived, it is done.",
			server("locations:" + php + dotfiles), server("locations:" + dotfiles + php)},
		{UnguardedPort, "A server demands a client certificate over TLS, and serves the same without one on a plain port that it names.",
			server(clients), server(clients + "\n    ssl_redirect: true")},
		{Evaluation, "Puppet would fail at this point of a manifest, or would use a variable that is not set.",
			manifest("class { 'nginx': worker_connections => 1024 / 0 }"), manifest("class { 'nginx': worker_connections => 1024 / 2 }")},
		{Expectation, "A URL in nginxgen::expect no longer reaches the location, upstream or status that it must.",
			expects + server("locations:\n      admin: {location: /admin/}\n      php: {location: '~ \\.php$'}"),
			expects + server("locations:\n      admin: {location: ^~ /admin/}\n      php: {location: '~ \\.php$'}")},
		{HeaderAlways, "With Puppet's defaults, the value of add_header is one text, so always at its end is sent to the client.",
			asPuppet + server("add_header: {X-Frame-Options: DENY always}"), asPuppet + server("add_header: {X-Frame-Options: {DENY: always}}")},
		{HiddenKey, "Data files act as levels of Hiera, so a key in the first hides the same key in the others, unless lookup_options merges them. YAML's << hides the keys above it.",
			"-- a.yaml --\nnginx::nginx_servers: {a.example.com: {}}\n-- b.yaml --\nnginx::nginx_servers: {b.example.com: {}}\n",
			"-- a.yaml --\nlookup_options: {nginx::nginx_servers: {merge: deep}}\nnginx::nginx_servers: {a.example.com: {}}\n-- b.yaml --\nnginx::nginx_servers: {b.example.com: {}}\n"},
		{Hierarchy, "hiera.yaml, lookup_options or a lookup is not as Hiera needs it.",
			"lookup_options: {nginx::gzip: {merge: deeper}}\nnginx::gzip: on\n", "lookup_options: {nginx::gzip: {merge: first}}\nnginx::gzip: on\n"},
		{Import, "The YAML that import wrote does not give back the original configuration at this point.", "", ""},
		{InvalidValue, "A value has the right type, but cannot be used where it is. One that is not raw cannot end its directive or open a block.",
			server("listen_options: 'backlog=64; root /'"), server("listen_options: backlog=64")},
		{Limit, "The input is past a limit of size, nesting or work. The message names the limit.",
			manifest("function f($n) { f($n + 1) }\nf(0)"), manifest("function f($n) { if $n < 10 { f($n + 1) } }\nf(0)")},
		{MergedAway, "A deep merge keeps one of each equal item of two arrays. Where the items are lines of directives, that changes what they say. A knockout reaches only the next level down.",
			levels + "-- data/node.yaml --\nnginx::http_cfg_append: ['map $a $b {', '}']\n-- data/common.yaml --\n" + deep + "nginx::http_cfg_append: ['map $uri $a {', '}']\n",
			levels + "-- data/node.yaml --\nnginx::http_cfg_append: ['map $a $b {}']\n-- data/common.yaml --\n" + deep + "nginx::http_cfg_append: ['map $uri $a {}']\n"},
		{MissingClass, "A class or a defined type that cannot be found might have declared servers. It is an error if its module is there, since Puppet would fail.",
			manifest("include profile::web"), manifest("class profile::web { include nginx }\ninclude profile::web")},
		{MissingFact, "Puppet puts an empty string in place of a missing fact, which gives nginx a broken or a wrong value.",
			server("listen_ip: '%{facts.networking.ip}'"), "-- facts.yaml --\nnetworking: {ip: 192.0.2.10}\n-- site.yaml --\n" + server("listen_ip: '%{facts.networking.ip}'")},
		{MissingModule, "Modules in the Puppetfile are not checked out, as in any fresh clone, and a host uses one. It might have declared servers.",
			puppetfile + "-- manifests/site.pp --\ninclude nginx, ntp\n", puppetfile + "-- manifests/site.pp --\ninclude nginx, ntp\n-- modules/ntp/manifests/init.pp --\nclass ntp {}\n"},
		{MissingParameter, "A declaration lacks a parameter that it needs.",
			"nginx::nginx_locations:\n  /a: {expires: 1h}\n", server("locations:\n      /a: {expires: 1h}")},
		{ModuleVersion, "The nginx module is a fork, or a release whose defaults nginxgen does not know. The message names the release that is followed.",
			"nginxgen::module_version: 0.16.0\n", "nginxgen::module_version: 6.0.1\n"},
		{NginxSyntax, "Text in nginx's syntax has a quote, a brace or a semicolon too many or too few.",
			server("location_cfg_append: ['if ($arg_a) { return 403;']"), server("location_cfg_append: ['if ($arg_a) { return 403; }']")},
		{NoEffect, "Something is set that does not reach nginx. Puppet would leave it out without a word.",
			"nginx::gzip_types: text/css\n", "nginx::gzip: on\nnginx::gzip_types: text/css\n"},
		{OldName, "A name or a shape is that of an earlier release of the module. It still works.",
			"nginx::nginx_vhosts: {example.com: {}}\n", "nginx::nginx_servers: {example.com: {}}\n"},
		{Order, "With Puppet's defaults or its order, hash keys and locations are sorted. Here that changes the meaning of what was written.",
			asPuppet + server("location_cfg_append: {set: $text Hello, return: 200 $text}"), asPuppet + server("location_cfg_append: ['set $text Hello', 'return 200 $text']")},
		{Output, "A host's files could not be written.", "", ""},
		{Path, "A title names a file, so it must stay within its directory, and differ from others there.",
			"nginx::nginx_servers: {my site: {}, my_site: {}}\n", "nginx::nginx_servers: {my_site: {}, my_other_site: {}}\n"},
		{Removal, "apply would stop serving a site, and the input looks as if it has lost something, or has no server left. Mend the input, waive the warning that is named, or add --allow-removal.", "", ""},
		{Repeated, "A title or a parameter is given twice. Puppet would keep the last without a word. If both are equal it is only a warning. Once waived, the last is kept.",
			server("www_root: /srv/a\n    www_root: /srv/b"), server("www_root: /srv/b")},
		{RepeatedKey, "A hash of directives repeats a key. nginxgen writes each, but Puppet and other readers of YAML keep only the last.",
			server("location_cfg_append: {deny: 192.0.2.1, deny: 192.0.2.2}"), server("location_cfg_append: {deny: [192.0.2.1, 192.0.2.2]}")},
		{Secret, "An encrypted value that nginx needs could not be decrypted. That takes a level of hiera.yaml with eyaml_lookup_key and its key. Or a secret would be printed as Puppet's placeholder, or go into a file that every user can read.",
			server("add_header: {X-Token: 'ENC[PKCS7,AAAA]'}"), server("add_header: {X-Token: public}")},
		{Syntax, "A file is not valid YAML, JSON or Puppet.", server("server_name: *.example.com"), server("server_name: '*.example.com'")},
		{Template, "A template fails, uses a variable that it is not given, or loses a directive.",
			"-- templates/block.tmpl --\n{{ name }} {{ arguments }} {\n{{ bdy }}}\n", "-- templates/block.tmpl --\n{{ name }} {{ arguments }} {\n{{ body }}}\n"},
		{UnknownParameter, "A declaration has no parameter of that name. A key under nginx:: is only a warning unless it is a near miss, since Hiera may hold any key.",
			server("www_roto: /srv/www"), server("www_root: /srv/www")},
		{UnknownTitle, "A declaration names another that is not declared. Once waived, it is left out, as in Puppet.",
			"nginx::nginx_servers: {example.com: {}}\nnginx::nginx_locations:\n  /a: {server: exmaple.com}\n",
			"nginx::nginx_servers: {example.com: {}}\nnginx::nginx_locations:\n  /a: {server: example.com}\n"},
		{UnknownValue, "A value that only Puppet can compute reaches nginx, or decides whether something does. A compiled catalog holds all such values.",
			manifest("class { 'nginx': http_raw_append => profile::extra() }"), manifest("class { 'nginx': http_raw_append => 'etag off;' }")},
		{UnreadableFile, "A file or a directory cannot be read.", "", ""},
		{UnsafeFact, "A host reports its own facts, so one may be an argument and no more. It cannot end a directive, or lead a lookup out of the data directory.",
			rack + server("raw_append: set $rack %{facts.rack};"), rack + server("raw_append: set $rack '%{facts.rack}';")},
		{Unsupported, "nginxgen cannot do what is asked: run a function in Ruby, collect from hosts that it is not given, or use what this version of nginx lacks.",
			manifest("include nginx\ncreate_sites('shop')"), manifest("include nginx\nnginx::resource::server { 'shop': }")},
		{WrongType, "A value is not of its parameter's type. nginxgen explain KIND.PARAMETER gives the type and an example.",
			server("listen_port: eighty"), server("listen_port: 80")},
	}
}
