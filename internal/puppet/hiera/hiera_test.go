package hiera_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/hiera"
	"github.com/nginxgen/nginxgen/source"
)

const twoLevels = `{version: 5, hierarchy: [{name: High, path: high.yaml}, {name: Low, path: low.yaml}]}`

// open returns the data of a web host. files are the names and texts under data/, in turn.
func open(t *testing.T, config string, files ...string) (*hiera.Data, *report.Report) {
	t.Helper()
	fsys := fstest.MapFS{}
	for file := range slices.Chunk(files, 2) {
		fsys["data/"+file[0]] = &fstest.MapFile{Data: []byte(file[1])}
	}
	r := &report.Report{}
	scope := value.Parse(&source.File{Text: `{role: web, apps: [b, a], facts: {os: {family: Debian}}}`}, r)
	sources := hiera.Sources{Files: &hiera.Files{FS: fsys}, HoldsDirectives: func(key string) bool { return key == "lines" }}
	sources.Config = hiera.ReadConfig(&source.File{Name: "hiera.yaml", Text: config}, r)
	return hiera.New(sources, func(name string) *value.Value { return scope.Get(strings.TrimPrefix(name, "::")) }, r), r
}

func TestMerges(t *testing.T) {
	for _, c := range []struct{ merge, high, low, want string }{
		{`first`, `{a: 1}`, `{b: 2}`, `{"a"=>1}`},
		{`first`, `null`, `1`, `nil`},
		{`unique`, `[b, [a]]`, `[a, c]`, `["b", "a", "c"]`},
		{`unique`, `a`, `b`, `["a", "b"]`},
		{`hash`, `{a: {x: 1}}`, `{b: 2, a: {z: 3}}`, `{"b"=>2, "a"=>{"x"=>1}}`},
		{`deep`, `{a: {x: 1}}`, `{b: 2, a: {z: 3}}`, `{"b"=>2, "a"=>{"z"=>3, "x"=>1}}`},
		{`deep`, `{a: [c, a]}`, `{a: [b, a]}`, `{"a"=>["b", "a", "c"]}`},
		{`{strategy: deep, knockout_prefix: --}`, `{a: [--b]}`, `{a: [b, c]}`, `{"a"=>["c"]}`},
		{`{strategy: deep, sort_merged_arrays: true}`, `{a: [a]}`, `{a: [c, b]}`, `{"a"=>["a", "b", "c"]}`},
		{`{strategy: deep, merge_hash_arrays: true}`, `[{a: 1}]`, `[{b: 2}]`, `[{"b"=>2, "a"=>1}]`},
	} {
		for _, name := range []string{"key", "^k"} {
			data, r := open(t, twoLevels, "high.yaml", "key: "+c.high, "low.yaml", fmt.Sprintf("key: %s\nlookup_options: {%s: {merge: %s}}", c.low, name, c.merge))
			assert.Equal(t, c.want, data.Lookup("key", nil, source.Pos{}).Inspect(), c)
			assert.Empty(t, r.List(), c)
		}
	}
}

func TestInterpolation(t *testing.T) {
	for text, want := range map[string]string{
		`%{role}-%{::role}`:     `"web-web"`,
		`%{facts.os.family}`:    `"Debian"`,
		`%{apps.1}`:             `"a"`,
		`%{scope('role')}`:      `"web"`,
		`:%{lookup('ports.0')}`: `":80"`,
		`%{hiera('nested')}`:    `"web"`,
		`%{alias('ports')}`:     `[80, 443]`,
		`%{literal('%')}{role}`: `"%{role}"`,
	} {
		data, r := open(t, twoLevels, "high.yaml", fmt.Sprintf("key: %q", text), "low.yaml", `{ports: [80, 443], nested: '%{role}'}`)
		assert.Equal(t, want, data.Lookup("key", nil, source.Pos{}).Inspect(), text)
		assert.Empty(t, r.List(), text)
	}
}

func TestAMistakeTravelsWithItsValue(t *testing.T) {
	for text, want := range map[string]diag.Code{
		`%{facts.missing}`:    report.MissingFact,
		`%{lookup('key')}`:    report.Cycle,
		`%{shout('role')}`:    report.Hierarchy,
		`a %{alias('other')}`: report.Hierarchy,
	} {
		data, r := open(t, twoLevels, "high.yaml", fmt.Sprintf("{other: 1, key: %q}", text))
		if problem := data.Lookup("key", nil, source.Pos{}).Problem(); assert.NotNil(t, problem, text) {
			assert.Equal(t, want, problem.Code, text)
		}
		assert.Empty(t, r.List(), text)
	}
}

func TestLevelsAreReadInOrder(t *testing.T) {
	level := func(text string) string { return "{version: 5, hierarchy: [{name: Level, " + text + "}]}" }
	for config, want := range map[string][]string{
		level(`path: '%{role}.yaml'`):                     {"web"},
		level(`paths: [b.yaml, missing.yaml, a.yaml]`):    {"b", "a"},
		level(`glob: '?.yaml'`):                           {"a", "b"},
		level(`globs: ['w*.yaml', '**/d.yaml']`):          {"web", "d"},
		level(`mapped_paths: [apps, app, '%{app}.yaml']`): {"b", "a"},
		level(`path: c.json, data_hash: json_data`):       {"c"},
		level(`path: d.yaml, datadir: data/sub`):          {"d"},

		":backends: [yaml]\n:yaml:\n  :datadir: data\n:hierarchy: ['%{::role}', a]": {"web", "a"},
	} {
		data, r := open(t, config, "a.yaml", "key: a", "b.yaml", "key: b", "web.yaml", "key: web", "c.json", `{"key": "c"}`, "sub/d.yaml", "key: d")
		assert.Equal(t, want, data.Lookup("key", &hiera.Merge{Strategy: hiera.Unique}, source.Pos{}).Texts(), config)
		assert.Empty(t, r.List(), config)
	}
}

func TestKeys(t *testing.T) {
	data, _ := open(t, twoLevels, "high.yaml", `{a::x: {b.c: [1, 2]}, other: 3}`, "low.yaml", `{a::x: 4, a::z: 5}`)
	assert.Equal(t, "2", data.Lookup(`a::x."b.c".1`, nil, source.Pos{}).Inspect())
	assert.Nil(t, data.Lookup("a::x.missing", nil, source.Pos{}))
	assert.Nil(t, data.Lookup("missing", nil, source.Pos{}))
	assert.Equal(t, `{"a::x"=>{"b.c"=>[1, 2]}, "a::z"=>5}`, value.NewHash(value.SortedByKey(data.Entries("a::")), source.Pos{}).Inspect())
}

func TestExplainListsEachPathTried(t *testing.T) {
	data, _ := open(t, twoLevels, "low.yaml", "other: 1\nkey: {a: 2}")
	root, steps := data.Explain("key.a")
	assert.Equal(t, "key", root)
	require.Len(t, steps, 2)
	assert.Equal(t, hiera.Step{Level: "High", Path: "data/high.yaml"}, steps[0])
	assert.True(t, steps[1].Exists)
	assert.EqualValues(t, 2, steps[1].Pos.Line)
}

func TestAMergeThatDropsALineWarns(t *testing.T) {
	data, r := open(t, twoLevels, "high.yaml", `key: {lines: ['if ($a) {', '}']}`, "low.yaml", `key: {lines: ['if ($b) {', '}']}`)
	merged := data.Lookup("key", &hiera.Merge{Strategy: hiera.Deep}, source.Pos{})
	assert.Equal(t, []string{"if ($b) {", "}", "if ($a) {"}, merged.Get("lines").Texts())
	assert.EqualError(t, r.List(), "data/high.yaml:1:28: warning: merging drops this line of directives, since it equals another [merged-away]")
}

func TestConvertToSensitive(t *testing.T) {
	data, _ := open(t, twoLevels, "high.yaml", `{lookup_options: {key: {convert_to: Sensitive}}, key: a, other: b}`)
	assert.True(t, data.Lookup("key", nil, source.Pos{}).IsSecret())
	assert.False(t, data.Lookup("other", nil, source.Pos{}).IsSecret())
}
