package main

import (
	"fmt"
	"strings"
)

// A longTable is a configuration with one long table, in which # stands for the number of a row.
type longTable struct {
	name        string
	size        int
	head, row   string
	tail        string
	old, edited string
}

func (t longTable) text(size int) string {
	var text strings.Builder
	text.WriteString(t.head)
	for i := range size {
		network := fmt.Sprintf("10.%d.%d.0/24", i*3/256, i*3%256)
		text.WriteString(strings.NewReplacer("#", fmt.Sprint(i), "NETWORK", network).Replace(t.row) + "\n")
	}
	return text.String() + t.tail
}

func longTables() []longTable {
	const (
		server = "server { server_name example.com;\n"
		rest   = "location /admin/ { deny all; proxy_pass http://127.0.0.1:3000; }\nlocation ~ \\.php$ { return 404; }\nlocation / { proxy_pass http://127.0.0.1:3000; } }\n"
	)
	var headers string
	for i := range 40 {
		headers += fmt.Sprintf("proxy_set_header X%d $v%[1]d;\n", i)
	}
	return []longTable{
		{"10,000 redirects as locations", 10000, server, "location = /old/#.html { return 301 /new/#; }", rest, "/new/3;", "/new/x;"},
		{"As rewrites", 10000, server, `rewrite ^/old/#\.html$ /new/# permanent;`, rest, "/new/3 ", "/new/x "},
		{"As `if`s", 10000, server, "if ($request_uri = /old/#.html) { return 301 /new/#; }", rest, "/new/3;", "/new/x;"},
		{"As rows of a map", 10000, "map $uri $moved {\n", "/old/#.html /new/#;", "}\n" + server + "if ($moved) { return 301 $moved; }\n" + rest, "/new/3;", "/new/x;"},
		{"10,000 networks in `geo`", 10000, "geo $bad {\n", "NETWORK 1;", "}\n" + server + "if ($bad) { return 403; }\n" + rest, "10.0.9.0/24 1;", ""},
		{"In `deny`", 10000, server, "deny NETWORK;", rest, "deny 10.0.9.0/24;", ""},
		{"40 tests of headers", 40, server, "if ($http_x# = 1) { set $v# 1; }", headers + rest, "$v3 1;", "$v3 2;"},
		{"500 regex names", 500, "root /srv;\n", `server { server_name ~^(www\.)?shop-#\.(com|org)$; }`, server + rest, "shop-3\\", "shop-x\\"},
	}
}

// tables times diff for one edit within each long table, and for one beside it. It fails if either is undecided.
func (b *bench) tables() {
	fmt.Print(tableHead)
	for _, t := range longTables() {
		diffs := func(size int) (within, beside, check command) {
			text := t.text(size)
			old := b.write(fmt.Sprint(size, "-old.conf"), text)
			against := func(name, edited string) command {
				return command{b.binary, "diff", "--conf", b.write(fmt.Sprint(size, name), edited), "--base-conf", old, "--fail-on", "undecided"}
			}
			within = against("-within.conf", strings.Replace(text, t.old, t.edited, 1))
			beside = against("-beside.conf", strings.NewReplacer("deny all;", "", "root /srv;", "root /www;").Replace(text))
			return within, beside, command{b.binary, "check", "--conf", old}
		}
		within, beside, check := diffs(t.size)
		_, small, _ := diffs(t.size / 10)
		b.compare(t.name+": an edit within, against `check`", 5, within, check)
		b.compare(t.name+": one beside", 5, beside, check)
		b.compare(t.name+": that, against a tenth of the size", 5, beside, small)
	}
}
