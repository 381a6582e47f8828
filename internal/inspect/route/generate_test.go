package route_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/routing"
)

// A generator makes random sites and requests from a few words, so that they meet often.
type generator struct {
	*rand.Rand
	// www is the directory of the real files.
	www           string
	port, backend int
	blocks        int
}

type params = map[string]any

func (g *generator) pick(among ...string) string { return among[g.IntN(len(among))] }

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

// title sorts in the order of its making.
func (g *generator) title(kind string) string {
	g.blocks++
	return fmt.Sprintf("%s%04d", kind, g.blocks)
}

func (g *generator) site() params {
	servers, count := params{}, 2+g.IntN(4)
	chosen := g.IntN(2 * count)
	for i := range count {
		title := g.title("server")
		servers[title] = g.server(title, i == chosen)
	}
	return params{
		"nginxgen::order":      "written",
		"nginx::nginx_servers": servers,
		"nginx::nginx_upstreams": params{
			"app": params{"members": params{"one": params{"server": "127.0.0.1", "port": g.backend}}},
		},
		"nginx::string_mappings": params{
			"tier": params{"string": "$http_x_tier", "default": "a", "mappings": params{"gold": "b", "~^s": "c", "~*^T": "0"}},
			"zone": params{"string": "$host", "hostnames": true, "mappings": params{".a.test": "a", "*.b.a.test": "b", "www.*": "c"}},
			"part": params{"string": "$uri", "default": "none", "mappings": params{"/A": "b", "~^/b/(?<rest>[a-c]+)": "$rest"}},
		},
	}
}

func (g *generator) server(title string, isDefault bool) params {
	var names []string
	for range 1 + g.IntN(3) {
		names = append(names, g.pick("a.test", "B.a.test", "www.a.test", "b.test", "*.a.test", "*.b.a.test", "*.test", ".a.test", ".b.test",
			"www.*", "www.a.*", "b.*", `~^(?<sub>[a-z]+)\.a\.`, `~^(w+)\.(.+)$`, `~^(B)\.`, `~(other)$`))
	}
	lines := []string{signature(title, "none"), "root " + g.www + g.pick("", "/", "/a") + ";"}
	if g.oneIn(6) {
		lines = append(lines, g.pick("merge_slashes off;", "absolute_redirect off;", "port_in_redirect off;", "server_name_in_redirect on;", "recursive_error_pages on;"))
	}
	if g.oneIn(4) {
		lines = append(lines, g.statement())
	}
	if g.oneIn(4) {
		lines = append(lines, g.errorPage())
	}
	locations := g.locations(title, "", 0)
	for _, name := range []string{"@one", "@two"} {
		location := g.title("location")
		locations[location] = g.location(title, location, name)
	}
	server := params{
		"listen_ip": "127.0.0.1", "listen_port": g.port, "server_name": names, "use_default_location": false,
		"index_files": []string{}, "access_log": "off", "raw_prepend": lines, "locations": locations,
	}
	if isDefault {
		server["listen_options"] = "default_server"
	}
	return server
}

// signature makes a block name itself in every answer.
func signature(server, location string) string {
	return fmt.Sprintf("add_header X-Block '%s %s' always;", server, location)
}

// locations returns some that may stand within the one whose match is outer.
func (g *generator) locations(server, outer string, depth int) params {
	prefix, taken, locations := strings.TrimPrefix(outer, "^~ "), map[string]bool{}, params{}
	for range g.IntN(4) + max(0, 4-3*depth) {
		path := g.pick("/", "/", "/a", "/a/", "/a/", "/b", "/b/", "/a/b", "/a/b/", "/ab", "/c/", "/a.txt")
		if prefix != "" {
			path = prefix + strings.TrimPrefix(path, prefix[len(prefix)-1:])
		}
		match := g.pick("", "", "", "^~ ", "= ") + path
		if g.oneIn(3) || strings.HasPrefix(outer, "~") {
			match = g.pick("~ ", "~* ") + g.pick(`\.txt$`, `\.php$`, `^/a/(.*)$`, `^/(a|b)/`, `/b`, `^/A`, `/c/?$`, `^/([^/]+)/(.+)`)
		}
		key := strings.TrimPrefix(match, "^~ ")
		if taken[key] {
			continue
		}
		taken[key] = true
		title := g.title("location")
		location := g.location(server, title, match)
		if depth < 2 && match[0] != '=' && g.oneIn(2) {
			location["locations"] = g.locations(server, match, depth+1)
		}
		locations[title] = location
	}
	return locations
}

func (g *generator) location(server, title, match string) params {
	location := params{"location": match, "index_files": []string{}, "internal": g.oneIn(12)}
	lines := []string{signature(server, title)}
	for g.oneIn(3) {
		lines = append(lines, g.statement())
	}
	if g.oneIn(8) {
		lines = append(lines, g.errorPage())
	}
	if g.oneIn(12) {
		lines = append(lines, g.pick("deny all;", "limit_except GET { deny all; }", "limit_except POST { allow all; }", "if ($arg_q) { proxy_pass http://app; }"))
	}
	isPath := !strings.ContainsAny(match[:1], "~@")
	switch kind := g.IntN(10); {
	case kind < 2:
		lines = append(lines, "return 200 "+title+";")
	case kind < 4 && isPath:
		location["proxy"] = "http://app" + g.pick("/", "/up", "/up/")
	case kind < 6:
		location["proxy"] = "http://app" + g.pick("", "", "", "/v$uri", "/v/$tier$is_args$args", "$request_uri")
	default:
		lines = append(lines, g.fileSettings(match)...)
	}
	location["raw_prepend"] = lines
	return location
}

func (g *generator) fileSettings(match string) []string {
	var lines []string
	switch {
	case match[0] == '@' || g.oneIn(2):
	case match[0] == '~':
		lines = append(lines, "alias "+g.www+g.pick("/a/$1", "/b/", "/$tier.txt")+";")
	default:
		lines = append(lines, g.pick("root ", "alias ")+g.www+g.pick("/a", "/a/", "/b/")+";")
	}
	if g.oneIn(2) {
		lines = append(lines, "try_files "+g.pick("$uri", "$uri $uri/", "$uri.txt /c.txt", "$uri/index.html")+" "+
			g.pick("=404", "=410", "@one", "@two", "/a.txt", "/b/c.php?from=$uri&$args", "/c$uri")+";")
	}
	if g.oneIn(3) {
		lines = append(lines, g.pick("index a.txt index.html;", "index none /a.txt;", "index $tier.txt;", "index b;", "autoindex on;"))
	}
	return lines
}

// statement returns a directive of the rewrite module.
func (g *generator) statement() string {
	if !g.oneIn(3) {
		return g.action()
	}
	return fmt.Sprintf("if (%s) { %s }", g.pick("$arg_q", "$arg_q = 1", "$request_method != GET", "$tier", "$tier = b", "$zone = a", "$part != none",
		`$uri ~ ^/a/(.*)`, `$uri !~* \.TXT$`, `$args ~ q=(\w+)`, "$cookie_id = 7", "-f $request_filename", "!-e $request_filename", "-d $document_root$uri"), g.action())
}

func (g *generator) action() string {
	pattern := g.pick(`^/a/(.*)$`, `^/b(.*)`, `^/(.*)\.txt$`, `^(.*)/$`, `^/(.*)$`, `c`)
	switch g.IntN(8) {
	case 0:
		return "return " + g.pick("403", "404", "404", "410 gone", "204", "444", "301 /moved$request_uri", "302 https://$host/$zone", "https://a.test/$part", "307 /$1") + ";"
	case 1:
		return g.pick("break;", "set $args s=1;", "set $args $args;")
	case 2:
		return "set $kept $1; set $args k=$kept;"
	case 3:
		return "rewrite " + pattern + " " + g.pick("/r/$1", "/r?p=$1", "/r/$1?", "https://b.test/$1", "$scheme://$host/%41%20$1") + g.pick(" redirect;", " permanent;")
	case 4:
		// After a query, what becomes of later captures varies with the build of nginx.
		return "rewrite " + pattern + " " + g.pick("/b/c.php?p=$1", "/a/$1?x=1?", "/c/?") + g.pick(" last;", " break;")
	}
	return "rewrite " + pattern + " " + g.pick("/b/$1", "/a/$1", "/$1", "/c/$1?", "/$tier/", "/a.txt") + g.pick(";", " last;", " break;")
}

func (g *generator) errorPage() string {
	return "error_page " + g.pick("404", "403 404", "404 405 410", "500") + g.pick(" ", " ", " = ", " =200 ", " =503 ") +
		g.pick("/a.txt", "/b/?e=1", "/c$uri", "@one", "@two", "@missing", "https://b.test/sorry") + ";"
}

func (g *generator) request() routing.Request {
	var path strings.Builder
	for range 1 + g.IntN(3) {
		path.WriteString(g.pick(append(slices.Repeat([]string{"/"}, 12), "//", "/./", "%2F")...))
		if g.oneIn(5) {
			path.WriteString(g.pick("..", ".", "%2e%2E", "%61", "a%20b", "a+b", "a%3Fb", "a%26b", "%25", "%C3%A9", "a;b", "...", "%2", "%00", "a|b"))
		} else {
			path.WriteString(g.pick("a", "a", "a", "b", "b", "c", "A", "ab", "a.txt", "c.php", "B.TXT"))
		}
	}
	target := "/" + strings.TrimPrefix(path.String(), "/") + g.pick("", "", "/") + g.pick("", "", "", "?", "?q=1", "?Q=0&r=%20", "?r=/..&q=x")
	host := g.pick("a.test", "A.Test", "b.a.test", "x.b.a.test", "www.a.test", "www.a.other", "www.b.test", "b.test", "b.other", "c.a.other", "none")
	header := http.Header{"Host": {host + g.pick("", "", ".", ":81", ".:81")}}
	if g.oneIn(100) {
		header.Set("Host", g.pick("a..test", "a.test/", ".", "[::1]:81"))
	}
	if g.oneIn(2) {
		header.Set("X-Tier", g.pick("gold", "GOLD", "silver", "tin", "lead"))
	}
	if g.oneIn(3) {
		header.Set("Cookie", g.pick("id=7", "xid=7", "a=1; ID=7"))
	}
	return routing.Request{
		URL:    fmt.Sprintf("http://127.0.0.1:%d%s", g.port, target),
		Method: g.pick("GET", "GET", "GET", "GET", "GET", "HEAD", "POST", "DELETE"),
		Header: header,
	}
}
