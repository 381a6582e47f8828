package served

import (
	"crypto/tls"
	"strings"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/inspect/rule"
)

// demonstrations says what nginx does with the examples of each rule, in the order of lint.Rules.
var demonstrations = map[diag.Code]demonstration{
	// Injection.
	"alias-traversal": {
		look: both(get(request{target: "/files../secret.txt"}), get(request{target: "/files/download.txt"})),
		bad:  "200 secret, 200 download", good: "404, 200 download",
	},
	"open-proxy": {
		look: func(s *site) string { return get(request{target: "/fetch?host=" + s.mocks.private})(s) },
		bad:  "200 private got /fetch", good: "200 app got /fetch",
	},
	"response-splitting": {
		look: header("Set-Cookie", request{target: "/%0d%0aSet-Cookie:%20a=1"}),
		bad:  "302 a=1", good: "302 without it",
	},
	"host-spoofing": {
		look: header("X-Links-To", request{target: "http://example.com/", host: "stranger.test"}),
		bad:  "200 stranger.test", good: "200 example.com",
	},
	"slow-regex": {
		// PCRE gives up after a fixed number of steps, so this needs no clock.
		look: both(get(request{target: "/" + strings.Repeat("a", 40) + "!"}), get(request{target: "/a/b"})),
		bad:  "500, 204", good: "404, 204",
	},

	// Access.
	"allow-without-deny": {
		look: both(get(request{from: stranger}), get(request{from: employee})),
		bad:  "200 welcome, 200 welcome", good: "403, 200 welcome",
	},
	"return-skips-access": {
		look: both(get(request{target: "/a", from: stranger}), get(request{target: "/a", from: employee})),
		bad:  "200 private, 200 private", good: "403, 200 private",
	},
	"open-status": {
		look: both(header("Content-Type", request{target: "/status", from: stranger}), header("Content-Type", request{target: "/status"})),
		bad:  "200 text/plain, 200 text/plain", good: "403 text/html, 200 text/plain",
	},
	"error-log-off": {
		look: logged("off"),
		bad:  "logged", good: "no file",
	},

	// Guards.
	"bypassed-guard": {
		look: both(get(request{target: "/admin/users.php"}), get(request{target: "/index.php"})),
		bad:  "200 app got /admin/users.php, 200 app got /index.php", good: "403, 200 app got /index.php",
	},
	"guard-only-at-root": {
		look: both(get(request{target: "/api/", from: stranger}), get(request{target: "/api/", from: employee})),
		bad:  "200 app got /api/, 200 app got /api/", good: "403, 200 app got /api/",
	},
	"half-password": {
		look: both(get(request{}), get(request{header: "Authorization: Basic YW5uOnNlc2FtZQ=="})), // ann:sesame
		bad:  "200 welcome, 200 welcome", good: "401, 200 welcome",
	},
	"dead-access-rule": {
		look: both(get(request{from: banned}), get(request{from: employee})),
		bad:  "200 welcome, 200 welcome", good: "403, 200 welcome",
	},
	"dropped-access-rules": {
		look: both(get(request{target: "/docs/", from: stranger}), get(request{target: "/docs/", from: employee})),
		bad:  "200 docs, 200 docs", good: "403, 200 docs",
	},
	"proxy-traversal": {
		look: both(get(request{target: "/v2../secret"}), get(request{target: "/v2/a"})),
		bad:  "200 app got /public/../secret, 200 app got /public//a", good: "404, 200 app got /public/a",
	},

	// Inheritance.
	"dropped-settings": {
		edit: []string{"location /a/ {", "location /a/ { proxy_pass http://127.0.0.1:3000;"},
		look: header("X-Powered-By", request{target: "/a/"}),
		bad:  "200 app", good: "200 without it",
	},
	"dropped-types": {
		server: "server_name: [example.com]",
		look:   header("Content-Type", request{target: "/site.css"}),
		bad:    "200 application/octet-stream", good: "200 text/css",
	},
	"overriding-default": {
		// The rule's own examples differ only after 90 seconds.
		examples: [2]string{
			rule.AsPuppet + rule.Server("index_files: [home.html]\nlocations:\n  /docs/: {}"),
			rule.Server("index_files: [home.html]\nlocations:\n  /docs/: {index_files: [home.html]}"),
		},
		look: get(request{target: "/docs/"}),
		bad:  "200 docs", good: "200 home of the docs",
	},
	"repeated-header": {
		look: header("X-Links-To", request{}),
		bad:  "400 without it", good: "200 app.example.org",
	},
	"cancelled-log": {
		look: logged("site.log"),
		bad:  "not logged", good: "logged",
	},

	// Partners.
	"unused-keepalive": {
		look: connections,
		bad:  "two connections", good: "one connection", mendedIn: "1.29.7",
	},
	"incomplete-upgrade": {
		look: get(request{header: "Upgrade: websocket\r\nConnection: upgrade"}),
		bad:  "200 app got /", good: "101",
	},
	"missing-sni": {
		look: get(request{}),
		bad:  "200 another site", good: "200 api.example.org",
	},
	"script-path": {
		look: get(request{target: "/index.php"}),
		bad:  "200 PHP runs nothing", good: "200 PHP runs www/index.php",
	},
	"missing-root": {
		look: get(request{target: "/css/site.css"}),
		bad:  "404", good: "200 style",
	},
	"overwritten-capture": {
		look: header("Location", request{target: "/news", header: "Accept-Language: de"}),
		bad:  "302 http://example.com/de/de", good: "302 http://example.com/de/news",
	},

	// Sockets.
	"plain-on-tls-port": {
		// nginx starts only if the default server of the port has a certificate.
		edit: []string{"ssl: true", "ssl: true, listen_options: default_server"},
		look: get(request{host: "a.example.com"}),
		bad:  "400", good: "200 welcome",
	},
	"ignored-protocols": {
		look: both(handshake("b.example.com", tls.VersionTLS12), handshake("b.example.com", tls.VersionTLS13)),
		bad:  "accepted, accepted", good: "refused, accepted", mendedIn: "1.29.2",
	},
	"shared-authority": {
		edit: []string{"guests.crt", "site.crt", "/etc/ssl/staff.crt", "/etc/ssl/other.crt"},
		look: withoutName("b.example.com"),
		bad:  "200 OK", good: "421 Misdirected Request",
	},
	"shared-proxy-protocol": {
		look: get(request{host: "a.example.com"}),
		bad:  "no answer", good: "200 welcome",
	},
	"split-default-server": {
		edit: []string{"a.example.com: {", "a.example.com: {www_root: /srv/first, ", "b.example.com: {", "b.example.com: {www_root: /srv/second, "},
		look: both(get(request{host: "unknown.test", to: "*:80"}), get(request{host: "unknown.test", to: "[::]:80"})),
		bad:  "200 second, 200 first", good: "200 second, 200 second",
	},

	// Dead ends.
	"missing-location": {
		look: get(request{target: "/missing"}),
		bad:  "500", good: "200 app got /missing",
	},
	"wrong-fallback": {
		look: get(request{target: "/missing"}),
		bad:  "404", good: "200 www",
	},
	"endless-loop": {
		look: browse,
		bad:  "too many redirects", good: "200 www",
	},
	"impossible-name": {
		edit:   []string{"['example.com:8080']", "['example.com:8080']\n    listen_port: 8080"},
		beside: "other.test: {listen_port: 8080, listen_options: default_server, return: 421}",
		look:   get(request{host: "example.com:8080"}),
		bad:    "421", good: "200 welcome",
	},
	"query-in-path": {
		look: header("Location", request{target: "/old.php?page=1"}),
		bad:  "404 without it", good: "301 http://example.com/new",
	},

	// Origins.
	"loose-origin": {
		server: "add_header: {Access-Control-Allow-Origin: $trusted}",
		look: both(
			header("Access-Control-Allow-Origin", request{header: "Origin: https://example.com.stranger.test"}),
			header("Access-Control-Allow-Origin", request{header: "Origin: https://example.com"})),
		bad:  "200 https://example.com.stranger.test, 200 https://example.com",
		good: "200 without it, 200 https://example.com",
	},
	"referer-none": {
		edit: []string{"server_names;", "server_names; if ($invalid_referer) { return 403; }"},
		look: both(get(request{}), get(request{header: "Referer: http://example.com/"})),
		bad:  "200 welcome, 200 welcome", good: "403, 200 welcome",
	},

	// TLS.
	"weak-tls": {
		// OpenSSL 3 has its own ban on TLS before 1.2. With that lifted, nginx's settings decide.
		served: []string{"ssl_ciphers ", "ssl_ciphers @SECLEVEL=0:"},
		look:   both(handshake("example.com", tls.VersionTLS10), handshake("example.com", tls.VersionTLS12)),
		bad:    "accepted, accepted", good: "refused, accepted",
	},

	// Headers.
	"dropped-headers": {
		look: header("X-Frame-Options", request{target: "/static/"}),
		bad:  "200 without it", good: "200 DENY",
	},
	"multiline-header": {
		look: get(request{}),
		bad:  "a malformed answer", good: "200 welcome",
	},

	// Locations.
	"unsafe-if": {
		look: get(request{target: "/missing?fresh=1"}),
		bad:  "404", good: "200 welcome",
	},
	"unreachable-location": {
		look: get(request{target: "/app.php"}),
		bad:  "403", good: "204",
	},

	// Names.
	"duplicate-server-name": {
		// Servers are written in the order of their titles.
		edit: []string{"old: {", "first: {www_root: /srv/first, ", "new: {", "second: {www_root: /srv/second, "},
		look: get(request{}),
		bad:  "200 first", good: "200 second",
	},
	"small-hash": {
		look: starting(get(request{})),
		bad:  "could not build server_names_hash", good: "200 welcome",
	},

	// Upstreams.
	"missing-resolver": {
		look: get(request{}),
		bad:  "502", good: "200 app got /",
	},
	"unused-upstream": {
		edit: []string{"port: 3000", "port: 3001"},
		look: get(request{}),
		bad:  "200 app got /", good: "200 beta got /",
	},

	// Spelling.
	"taken-literally": {
		beside: "other.test: {listen_options: default_server, return: 421}",
		look:   get(request{}),
		bad:    "421", good: "200 welcome",
	},
	"missing-semicolon": {
		look: header("Cache-Control", request{}),
		bad:  "200 without it", good: "200 max-age=3600",
	},
}
