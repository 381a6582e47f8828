package differential

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/routing"
)

// A generator makes random sites, edits and requests from a few words, so that they meet often.
// In its text, WWW, ONE and TWO stand for a directory and two backends, and DIR holds passwords.
type generator struct{ *rand.Rand }

// A node is a statement, or a block if it has a way to make more children.
type node struct {
	head     string
	children []node
	another  func() node
}

func (n node) String() string {
	if n.another == nil {
		return n.head + "\n"
	}
	text := n.head + " {\n"
	for _, child := range n.children {
		text += child.String()
	}
	return text + "}\n"
}

func (g generator) pick(among ...string) string { return among[g.IntN(len(among))] }

func (g generator) block(head string, size int, another func() node) node {
	n := node{head: head, another: another}
	for range size {
		// A second root or proxy_pass, say, would only be refused.
		child := another()
		name, _, _ := strings.Cut(child.head, " ")
		if !slices.ContainsFunc(n.children, func(c node) bool {
			return c.head == child.head || strings.HasPrefix(c.head, name+" ") && !strings.Contains("location server if rewrite allow deny add_header", name)
		}) {
			n.children = append(n.children, child)
		}
	}
	return n
}

func (g generator) site() node {
	site := g.block("http", 2+g.IntN(3), func() node {
		if g.IntN(5) == 0 {
			return node{head: g.setting()}
		}
		return g.server()
	})
	site.children = append(site.children, g.server(),
		g.block("map $http_x_tier $tier", 3, func() node {
			return node{head: g.pick("default", "gold", "tin", "~^s", "~*^T") + g.pick(" a;", " b;", " 0;")}
		}),
		g.block("map $uri $part", 2, func() node {
			return node{head: g.pick("default none;", "/a b;", "~^/b/(?<rest>[a-c]+) $rest;", `~\.txt$ b;`)}
		}),
		g.block("geo $inside", 2, func() node {
			return node{head: g.pick("10.0.0.0/8", "10.1.0.0/16", "192.0.2.1") + g.pick(" 1;", " 0;")}
		}),
		g.block("upstream app", 1, func() node { return node{head: g.pick("server ONE;", "server TWO;")} }))
	return site
}

func (g generator) server() node {
	name := func() string {
		return "server_name " + g.pick("a.test", "b.test", "www.a.test b.test", "*.a.test", ".b.test", "www.*", `~^(?<sub>[a-z]+)\.a\.`) + ";"
	}
	server := g.block("server", 3+g.IntN(4), func() node {
		switch g.IntN(12) {
		case 0:
			return node{head: g.statement()}
		case 1, 2:
			return node{head: g.setting()}
		}
		return g.location("")
	})
	server.children = append(server.children, node{head: "listen LISTEN;"}, node{head: name()}, g.block("location @one", 1, func() node { return node{head: g.content(false)} }))
	return server
}

func (g generator) location(outer string) node {
	match := g.pick("", "", "", "^~ ", "= ") + outer + g.pick("/", "/a", "/a/", "/a/", "/b", "/b/", "/a/b/", "/ab", "/c/", "/a.txt")
	if g.IntN(3) == 0 {
		match = g.pick("~ ", "~* ") + g.pick(`\.txt$`, `\.php$`, `^/a/(.*)$`, `^/(a|b)/`, `/b`, `^/A`, `/c/?$`, `^/([^/]+)/(.+)`, `^/a/(?!b)`)
	}
	return g.block("location "+match, 1+g.IntN(3), func() node {
		switch kind := g.IntN(10); {
		case kind == 0 && (match == "/a" || match == "/b"):
			return g.location(match)
		case kind < 3:
			return node{head: g.statement()}
		case kind < 6:
			return node{head: g.setting()}
		}
		return node{head: g.content(match[0] != '~')}
	})
}

func (g generator) content(isPath bool) string {
	switch kind := g.IntN(8); {
	case kind < 2:
		return "return 200 " + g.pick("x", "y", "$uri", "$tier", "$host") + ";"
	case kind < 4 && isPath:
		return g.pick("proxy_pass http://app/;", "proxy_pass http://app/a/;", "proxy_pass http://TWO/up;", "alias WWW/a/;")
	case kind < 6:
		return "proxy_pass " + g.pick("http://app", "http://app", "http://ONE", "http://app/v$uri", "http://app$request_uri") + ";"
	}
	return "try_files " + g.pick("$uri", "$uri $uri/", "$uri.txt") + " " + g.pick("=404", "@one", "/a.txt", "/b/c.php?from=$uri") + ";"
}

func (g generator) setting() string {
	return g.pick("allow 10.0.0.0/8;", "allow 10.1.0.0/16; deny all;", "deny 10.1.2.3;", "deny all;", "allow all;", "satisfy any;", "auth_basic off;",
		"auth_basic x; auth_basic_user_file DIR/one;", "auth_basic x; auth_basic_user_file DIR/two;",
		"add_header X-A 1;", "add_header X-B $tier always;", "proxy_set_header X-A $uri;", "proxy_set_header Host $host;",
		"root WWW/a;", "root WWW/b;", "index a.txt;", "error_page 404 /a.txt;", "error_page 401 403 = @one;", "gzip on;", "send_timeout 9s;",
		"error_page 502 /a.txt;", "proxy_intercept_errors on;", "proxy_set_header Host $http_host;", "autoindex On;")
}

// statement returns a directive of the rewrite module.
func (g generator) statement() string {
	action := "rewrite " + g.pick(`^/a/(.*)$`, `^/b(.*)`, `^/(.*)\.txt$`, `^(.*)/$`) + " " + g.pick("/b/$1", "/a/$1", "/c/$1?", "/$tier/", "/b/c.php?p=$1") +
		g.pick(";", " last;", " break;", " redirect;")
	if g.IntN(2) == 0 {
		action = "return " + g.pick("403", "404", "410 gone", "444", "301 /moved$request_uri", "302 https://$host/$part") + ";"
	}
	if g.IntN(2) == 0 {
		return action
	}
	return "if (" + g.pick("$arg_q", "$arg_q = 1", "$request_method != GET", "$tier", "$tier = b", "$inside", "$part != none", `$uri ~ ^/a/(.*)`,
		"$cookie_id = 7", "$host = a.test", "-f $request_filename", "$request_uri ~ ^/b", "$request_uri ~* %2f|%20", `$request_uri ~ ^/a//|/\.\./`, `$uri ~ [?\x01]`) + ") { " + action + " }"
}

// edit returns n with one child added, removed, replaced or moved, at any depth.
func (g generator) edit(n node) node {
	n.children = slices.Clone(n.children)
	i := g.IntN(len(n.children) + 1)
	switch kind := g.IntN(4); {
	case i < len(n.children) && n.children[i].another != nil && g.IntN(5) > 0:
		n.children[i] = g.edit(n.children[i])
	case i == len(n.children) || kind == 0 || strings.HasPrefix(n.children[i].head, "listen"):
		n.children = slices.Insert(n.children, i, n.another())
	case kind == 1:
		n.children = slices.Delete(n.children, i, i+1)
	case kind == 2:
		n.children[i] = n.another()
	default:
		j := g.IntN(len(n.children))
		n.children[i], n.children[j] = n.children[j], n.children[i]
	}
	return n
}

func (g generator) request() routing.Example {
	url := "http://" + g.pick("a.test", "a.test", "b.test", "www.a.test", "x.a.test", "x.b.test", "www.other", "c.a.other", "none")
	for range 1 + g.IntN(3) {
		url += "/" + g.pick("a", "a", "a", "b", "b", "c", "A", "ab", "a.txt", "c.php", "B.TXT", "%62", "a%0A", "a%20b")
	}
	return routing.Example{
		URL:     url + g.pick("", "", "/") + g.pick("", "", "", "?q=1", "?r=2&q=x"),
		Method:  g.pick("GET", "GET", "GET", "GET", "HEAD", "POST", "DELETE"),
		Headers: map[string]string{"X-Tier": g.pick("", "", "gold", "silver", "Tin"), "Cookie": g.pick("", "", "id=7"), "Authorization": g.pick("", passwordOne, passwordTwo)},
		When:    []string{g.pick("", "", "", "", "the upstream is down", "the upstream answers 404")},
		Client:  g.pick("10.0.0.1", "10.1.0.1", "10.1.2.3", "192.0.2.1", "203.0.113.9"),
	}
}
