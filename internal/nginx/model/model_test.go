package model

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

func parsed(text string) []*directive.Directive {
	return syntax.Parse(&source.File{Text: text}, &report.Report{})
}

func TestLocationMatch(t *testing.T) {
	for text, want := range map[string]Match{
		"/a b":    {Kind: Prefix, Pattern: "/a b"},
		"^~ /":    {Kind: FinalPrefix, Pattern: "/"},
		"^~/":     {Kind: FinalPrefix, Pattern: "/"},
		"=/a":     {Kind: Exact, Pattern: "/a"},
		"~* a{2}": {Kind: Regex, Pattern: "a{2}", Caseless: true},
		"~a":      {Kind: Regex, Pattern: "a"},
		"@app":    {Kind: Named, Pattern: "@app"},
	} {
		assert.Equal(t, want, LocationMatch(LocationArgs(text)), text)
	}
}

func TestSwapChangesRequests(t *testing.T) {
	for text, want := range map[string]bool{
		"allow ::1; deny all;":           true,
		"allow ::1; allow ::2;":          false,
		"set $a 1; return 200 $a;":       true,
		"set $a 1; set $b 2;":            false,
		"rewrite a b; return 404;":       true,
		"deny all; return 404;":          false,
		"location ~ a {} location ~b {}": true,
		"location ~ a {} location /b {}": false,
	} {
		pair := parsed(text)
		assert.Equal(t, want, SwapChangesRequests(pair[0], pair[1]), text)
	}
}

func TestEachVariable(t *testing.T) {
	found := map[string]Definer{}
	for _, d := range parsed(`set $A 1; map $uri $b { ~(?<c>.) 1; } auth_request_set $d $status; js_set $e f; return 200 $g;`) {
		EachVariable(d, func(name string, by Definer) { found[name] = by })
	}
	assert.Equal(t, map[string]Definer{"a": BySet, "b": ByTable, "c": ByCapture, "d": BySubrequest, "e": ByModule}, found)
}

func TestNamesOnASocket(t *testing.T) {
	root := Build(parsed("server { server_name a .B; } server { listen 81; server_name c; } server { server_name ~d; }"), known.HTTP)
	var keys []string
	for _, name := range root.Sockets()[0].Names() {
		keys = append(keys, NameKeys(name.Text)...)
	}
	assert.Equal(t, []string{"a", "b", "*.b", "~d"}, keys)
}
