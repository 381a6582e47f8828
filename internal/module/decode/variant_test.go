package decode_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/schema/part"
	"github.com/nginxgen/nginxgen/source"
)

// linesOf returns what a directive parameter of the class, a server or a location
// becomes, with " | " between its lines, and the codes of its mistakes.
func linesOf(t *testing.T, settings, parameter, data string) (lines, codes string) {
	t.Helper()
	given := parameter + ": " + data
	site, mistakes := decoded(t, settings+"\n"+map[string]string{
		"http":     "nginx::" + given,
		"server":   "nginx::nginx_servers: {a: {" + given + "}}",
		"location": "nginx::nginx_locations: {a: {" + given + "}}",
	}[strings.Split(parameter, "_")[0]], "")
	require.Empty(t, mistakes, data)
	in := decode.Kind(source.Class).Instance(&site.Config)
	if len(site.Servers) > 0 {
		in = decode.Kind(source.Server).Instance(&site.Servers[0])
	} else if len(site.Locations) > 0 {
		in = decode.Kind(source.Location).Instance(&site.Locations[0])
	}
	got := in.Binding(in.Kind.Spec(parameter)).Directives
	var texts, found []string
	for _, f := range part.Lines(got.Parts...) {
		texts = append(texts, strings.TrimSpace(f.Text))
	}
	for _, mistake := range got.Mistakes.List() {
		found = append(found, string(mistake.Code))
	}
	return strings.Join(texts, " | "), strings.Join(found, " ")
}

func TestEachShapeBecomesLines(t *testing.T) {
	for _, c := range []struct{ shape, data, lines, codes string }{
		{"one string", `'etag off; expires 1h;'`, "etag off; expires 1h;", ""},
		{"hash", `{expires: 1h, etag: 'off'}`, "expires 1h | etag off", ""},
		{"hash of arrays", `{allow: [192.0.2.1, 192.0.2.2]}`, "allow 192.0.2.1 | allow 192.0.2.2", ""},
		{"hash of hashes", `{add_header: {A: [1, 2], B: 3}}`, "add_header A 1 | add_header A 2 | add_header B 3", ""},
		{"sole booleans", `{etag: false, gzip: true}`, "etag off | gzip on", ""},
		{"booleans after an argument", `{set $a: true, set: {$b: false}}`, "set $a true | set $b false", ""},
		{"scalars as spelled", `{a: off, b: 1.10, c: 0640}`, "a off | b 1.10 | c 0640", ""},
		{"no arguments", `{internal: ''}`, "internal", ""},
		{"no value", `{internal: null, etag: 'on'}`, "etag on", "no-effect"},
		{"repeated key", `{deny: a, deny: b}`, "deny a | deny b", "repeated-key"},
		{"repeated inner key", `{add_header: {A: 1, A: 2}}`, "add_header A 1 | add_header A 2", "repeated-key"},
		{"array of lines", `['expires 1h', 'etag off;']`, "expires 1h | etag off;", ""},
		{"array of pairs", `[[deny, a], [allow, all]]`, "deny a | allow all", ""},
		{"pair with arguments", `[[add_header, A, 1]]`, "add_header A 1", ""},
		{"pair with a key of two words", `[[set $a, 1]]`, "set $a 1", ""},
		{"pair with an array", `[[allow, [a, b]]]`, "allow a | allow b", ""},
		{"array of hashes", `[{deny: a}, {allow: all}]`, "deny a | allow all", ""},
		{"nested lines", `[['etag off;', 'gzip on;'], [a 1, b 2, c 3], [internal]]`, "etag off; | gzip on; | a 1 | b 2 | c 3 | internal", ""},
		{"block", `[{block: if ($a), body: {return: 403}}]`, "if ($a) { | return 403 | }", ""},
		{"block within a block", `[{block: a, body: [{block: b, body: c}]}]`, "a { | b { | c | } | }", ""},
		{"block left open", `['if ($a) {']`, "if ($a) {", ""},
		{"mixed array", `[internal, null, [deny, a], {etag: false}]`, "internal | deny a | etag off", ""},
	} {
		lines, codes := linesOf(t, "", "location_custom_cfg_append", c.data)
		assert.Equal(t, c.lines, lines, c.shape)
		assert.Equal(t, c.codes, codes, c.shape)
	}
}

func TestHashesAreSortedAsTheModuleSortsThem(t *testing.T) {
	for _, c := range []struct{ settings, parameter, data, lines, codes string }{
		{"", "location_cfg_append", `{b: {d: 1, c: 2}, a: 3}`, "a 3 | b c 2 | b d 1", ""},
		{"", "location_custom_cfg_append", `{b: {d: 1, c: 2}, a: 3}`, "b c 2 | b d 1 | a 3", ""},
		{"", "server_cfg_append", `{access_log: a, allow: all}`, "allow all | access_log a", ""},
		{"", "http_cfg_append", `[[b, 1], [a, 2]]`, "a 2 | b 1", ""},
		{"", "http_cfg_append", `[[b, 1], a 2]`, "b 1 | a 2", ""},
		{"", "location_cfg_append", `[[b, 1], [a, 2]]`, "b 1 | a 2", ""},
		{"", "location_cfg_append", `{deny: 192.0.2.1, allow: all}`, "allow all | deny 192.0.2.1", "order"},
		{"nginxgen::order: written", "location_cfg_append", `{deny: 192.0.2.1, allow: all}`, "deny 192.0.2.1 | allow all", ""},
	} {
		lines, codes := linesOf(t, "nginxgen::defaults: puppet\n"+c.settings, c.parameter, c.data)
		assert.Equal(t, c.lines, lines, "%s: %s", c.parameter, c.data)
		assert.Equal(t, c.codes, codes, "%s: %s", c.parameter, c.data)
	}
}
