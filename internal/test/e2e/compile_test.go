package e2e

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/limit"
	"github.com/nginxgen/nginxgen/schema"
)

// unchecked returns a compile of one source, without the checks.
func unchecked(source nginxgen.Source) nginxgen.Input {
	return nginxgen.Input{Sources: []nginxgen.Source{source}, FS: fstest.MapFS{}, NoCheck: true}
}

func yamlInput(text string) nginxgen.Input {
	return unchecked(nginxgen.FromBytes("site.yaml", []byte(text)))
}

func textOf(t require.TestingT, in nginxgen.Input) string {
	result, err := nginxgen.Compile(in)
	require.NoError(t, err)
	text, err := result.Text()
	require.NoError(t, err)
	return text
}

func refusalOf(t *testing.T, in nginxgen.Input) diag.List {
	t.Helper()
	result, err := nginxgen.Compile(in)
	require.Nil(t, result)
	var list diag.List
	require.ErrorAs(t, err, &list)
	return list
}

func TestStructsGiveTheSameBytesAsYAML(t *testing.T) {
	config := schema.Config{
		Gzip:     schema.Set(schema.On),
		Settings: schema.Settings{Defaults: schema.Set("modern")},
		Upstreams: []schema.Upstream{{
			Title:          "app",
			MemberDefaults: &schema.Member{Port: schema.Set(3000)},
			Members:        []schema.Member{{Title: "two"}, {Title: "one", Backup: schema.Set(true)}},
		}},
		Servers: []schema.Server{{
			Title:      "example.com",
			ListenPort: schema.Set([]int{80, 8080}),
			WWWRoot:    schema.Set("/srv/www"),
			AddHeader:  schema.Set(schema.Pairs{{Key: "X-A", Value: "a b"}, {Key: "X-B", Pairs: schema.Pairs{{Key: "b", Value: "always"}}}}),
			Locations: []schema.Location{
				{Title: "/inherits/"},
				{Title: "/cancels/", WWWRoot: schema.Undef[string](), LocationCfgAppend: schema.Directives(schema.Line("expires 1h"), schema.Line("if ($arg_a) { return 403; }"))},
			},
		}},
	}
	want := textOf(t, yamlInput(`
nginx::gzip: on
nginxgen::defaults: modern
nginx::nginx_upstreams:
  app:
    member_defaults: {port: 3000}
    members: {two: {}, one: {backup: true}}
nginx::nginx_servers:
  example.com:
    listen_port: [80, 8080]
    www_root: /srv/www
    add_header: {X-A: a b, X-B: {b: always}}
    locations:
      /inherits/: {}
      /cancels/: {www_root: ~, location_cfg_append: [expires 1h, 'if ($arg_a) { return 403; }']}
`))
	assert.Equal(t, want, textOf(t, unchecked(nginxgen.FromConfig(config))))
}

func TestStructsGiveTheSameErrorsAsYAML(t *testing.T) {
	for params, server := range map[string]schema.Server{
		"{listen_port: [70000]}":            {ListenPort: schema.Set([]int{70000})},
		"{ensure: maybe}":                   {Ensure: schema.Set(schema.Ensure("maybe"))},
		"{ssl: true}":                       {SSL: schema.Set(true)},
		"{gzip_types: 'a; b'}":              {GzipTypes: schema.Set("a; b")},
		"{server_cfg_append: ['if (a) {']}": {ServerCfgAppend: schema.Directives(schema.Line("if (a) {"))},
		"{locations: {/a: {priority: 1}}}":  {Locations: []schema.Location{{Title: "/a", Priority: schema.Set(1)}}},
	} {
		t.Run(params, func(t *testing.T) {
			want := refusalOf(t, yamlInput("nginx::nginx_servers: {a: "+params+"}"))
			for i := range want {
				want[i].Range, want[i].Source, want[i].Notes = diag.Range{}, "", nil
			}
			server.Title = "a"
			got := refusalOf(t, unchecked(nginxgen.FromConfig(schema.Config{Servers: []schema.Server{server}})))
			for i := range got {
				assert.Contains(t, got[i].Field, `Config.Servers[0: "a"].`)
				got[i].Field = ""
			}
			assert.Equal(t, want, got)
		})
	}
}

func TestErrorsAsFindsTheListAndItsFirstError(t *testing.T) {
	_, err := nginxgen.Compile(yamlInput("nginx::logdir: /logs\nnginx::gzip: sometimes\nnginx::etag: never\n"))
	err = fmt.Errorf("deploying: %w", err)

	var list diag.List
	require.ErrorAs(t, err, &list)
	require.Len(t, list, 3)
	assert.Equal(t, diag.Warning, list[0].Severity)

	var first diag.Diagnostic
	require.ErrorAs(t, err, &first)
	assert.Equal(t, diag.Position{File: "site.yaml", Line: 2, Column: 14}, first.Position)
	assert.Equal(t, diag.Code("wrong-type"), first.Code)
}

func TestConcurrentCompilesAgree(t *testing.T) {
	in := nginxgen.Input{Sources: []nginxgen.Source{nginxgen.FromFile("../../../fixtures/site.yaml")}}
	shared, err := nginxgen.Compile(in)
	require.NoError(t, err)
	want := textOf(t, in)

	var group sync.WaitGroup
	for range 16 {
		group.Go(func() {
			own, err := nginxgen.Compile(in)
			if !assert.NoError(t, err) {
				return
			}
			for _, result := range []*nginxgen.Result{own, shared} {
				text, err := result.Text()
				assert.NoError(t, err)
				assert.Equal(t, want, text)
			}
		})
	}
	group.Wait()
}

func TestInputAsPeopleSaveIt(t *testing.T) {
	const site = `nginx::nginx_servers:
  example.com:
    auth_basic: Café ☕
    www_root: /srv/www
    raw_append: |
      if ($arg_a) {
        return 403;
      }
`
	utf16 := func(order unicode.Endianness) string {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(site, "\n", "\r\n"))
		require.NoError(t, err)
		return text
	}
	const asJSON = "{\n\t\"nginx::nginx_servers\": {\"example.com\": {\n\t\t" +
		`"auth_basic": "Caf\u00e9 \u2615", "www_root": "\/srv\/www", "raw_append": "if ($arg_a) {\r\n\treturn 403;\r\n}"}}}`
	want := textOf(t, yamlInput(site))
	require.Contains(t, want, `auth_basic "Café ☕";`)

	for name, text := range map[string]string{
		"bom.yaml":               "\ufeff" + site,
		"utf-16le.yaml":          utf16(unicode.LittleEndian),
		"utf-16be.yaml":          utf16(unicode.BigEndian),
		"crlf.yaml":              strings.ReplaceAll(site, "\n", "\r\n"),
		"cr.yaml":                strings.ReplaceAll(site, "\n", "\r"),
		"tab-after-colon.yaml":   strings.ReplaceAll(site, ": ", ":\t"),
		"trailing-spaces.yaml":   strings.ReplaceAll(site, "\n", "  \n"),
		"no-final-newline.yaml":  strings.TrimSpace(site),
		"markers.yaml":           "---\n" + site + "...\n",
		"directive.yaml":         "%YAML 1.1\n---\n" + site,
		"empty-documents.yaml":   "---\n# nothing\n---\n" + site + "---\n",
		"empty-values.yaml":      site + "    proxy:\n    locations:\nnginx::nginx_upstreams:\nnginx::gzip:\n",
		"short.yml":              site,
		"UPPER.YAML":             site,
		"my sites/shop (2).yaml": site,
		"tabs-and-escapes.json":  asJSON,
		"BOM.JSON":               "\ufeff" + asJSON,
	} {
		t.Run(name, func(t *testing.T) {
			in := unchecked(nginxgen.FromFile(name))
			in.FS = fstest.MapFS{name: {Data: []byte(text)}}
			assert.Equal(t, want, textOf(t, in))
		})
	}
	t.Run("empty file", func(t *testing.T) {
		assert.Equal(t, textOf(t, nginxgen.Input{NoCheck: true}), textOf(t, yamlInput("")))
	})
	for cause, text := range map[string]string{
		"indented with a tab":    strings.ReplaceAll(site, "  ", "\t"),
		"a second YAML document": site + "---\nnginx::gzip: on\n",
		"Save the file as UTF-8": "nginx::daemon_user: caf\xe9\n",
	} {
		t.Run(cause, func(t *testing.T) {
			first := refusalOf(t, yamlInput(text))[0]
			assert.Contains(t, first.Message+first.Hint, cause)
		})
	}
}

// chain returns n lines. In each, format gets a number and the one before it.
func chain(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format+"\n", i+1, i)
	}
	return text.String()
}

func TestARefusalNamesItsLimit(t *testing.T) {
	manifest := func(text string) nginxgen.Input { return unchecked(nginxgen.FromBytes("site.pp", []byte(text))) }
	snippets := func(n int, content string) nginxgen.Input {
		return yamlInput(fmt.Sprintf("nginx::http_raw_append: include snippets/%d.conf;\n", n) +
			"nginx::nginx_snippets:\n  0: {raw_content: 'etag on;'}\n" + chain(n, "  %d: {raw_content: '"+content+"'}"))
	}
	const include = "include snippets/%[2]d.conf;"
	thousandServers := "nginx::nginx_servers:\n" + numbered(1000, "  s#: {}\n")
	byDefault := func(text string) nginxgen.Input {
		return yamlInput(thousandServers + "nginx::nginx_servers_defaults:\n" + text)
	}
	output := fmt.Sprint(limit.Output>>20, " MiB")
	deep := limit.Nesting + 1
	nesting, expansion := fmt.Sprint(limit.Nesting, " levels"), fmt.Sprint(limit.Expansion>>20, " MiB")

	for name, c := range map[string]struct {
		in    nginxgen.Input
		limit string
	}{
		"file size":            {unchecked(nginxgen.FromBytes("site.yaml", make([]byte, limit.FileSize+1))), fmt.Sprint(limit.FileSize>>20, " MiB")},
		"nested data":          {yamlInput("a: " + strings.Repeat("[", deep) + strings.Repeat("]", deep)), nesting},
		"nested aliases":       {yamlInput("a0: &a0 x\n" + chain(deep, "a%[1]d: &a%[1]d [*a%[2]d]")), nesting},
		"nested blocks":        {yamlInput("nginx::http_raw_append: '" + strings.Repeat("a {", deep) + "'"), nesting},
		"nested expressions":   {manifest("$a = " + strings.Repeat("(", deep) + "1 'is never read"), nesting},
		"nested in a string":   {manifest(`$a = "${` + strings.Repeat("(", deep)), nesting},
		"chained operators":    {manifest("$a = " + strings.Repeat("1 + ", limit.Chain+1)), fmt.Sprint(limit.Chain)},
		"chained calls":        {manifest("$a = 'x'" + strings.Repeat(".strip", limit.Chain+1) + "."), fmt.Sprint(limit.Chain)},
		"doubling aliases":     {yamlInput("a0: &a0 x\n" + chain(40, "a%[1]d: &a%[1]d [*a%[2]d, *a%[2]d]")), expansion},
		"doubling lookups":     {yamlInput("a0: x\n" + chain(40, `a%[1]d: "%%{lookup('a%[2]d')}%%{lookup('a%[2]d')}"`) + `nginx::daemon_user: "%{lookup('a40')}"`), expansion},
		"doubling variables":   {manifest("$a0 = 'x'\n" + chain(40, `$a%[1]d = "${a%[2]d}${a%[2]d}"`) + "class { 'nginx': daemon_user => $a40 }"), expansion},
		"default locations":    {byDefault("  locations:\n" + numbered(1000, "    /l#: {}\n")), fmt.Sprint(limit.Declarations, " declarations")},
		"a long default":       {byDefault("  www_root: /" + strings.Repeat("a", 1<<18)), fmt.Sprint(limit.Values>>20, " MiB")},
		"default ports":        {byDefault("  listen_port:\n" + numbered(2000, "    - 1#\n")), output},
		"headers of the class": {yamlInput("nginx::proxy_set_header:\n" + numbered(4000, "  - X# a\n") + thousandServers + "nginx::nginx_servers_defaults: {proxy: 'http://a'}"), output},
		"include depth":        {snippets(limit.IncludeDepth+1, include), fmt.Sprint(limit.IncludeDepth, " files")},
		"doubling includes":    {snippets(limit.IncludeDepth-2, include+include), fmt.Sprint(limit.Included, " directives")},
		"chained lookups":      {yamlInput("a0: x\n" + chain(2*limit.Calls, `a%d: "%%{lookup('a%d')}"`) + fmt.Sprintf(`nginx::daemon_user: "%%{lookup('a%d')}"`, 2*limit.Calls)), fmt.Sprint(limit.Calls)},
		"endless recursion":    {manifest("function again() { again() }\nclass { 'nginx': daemon_user => again() }"), fmt.Sprint(limit.Calls)},
		"steps":                {manifest("$a = range(1, 1000)\n$a.each |$i| { $a.each |$j| { $a.each |$k| { $i + $j } } }\ninclude nginx"), fmt.Sprint(limit.Steps)},
	} {
		t.Run(name, func(t *testing.T) {
			first := refusalOf(t, c.in)[0]
			assert.Equal(t, diag.Code("limit"), first.Code)
			assert.Contains(t, first.Message, "limit of "+c.limit)
		})
	}
}

func TestWriteDirRefusesAFileOutsideConfDir(t *testing.T) {
	result, err := nginxgen.Compile(yamlInput("nginx::snippets_dir: " + t.TempDir() + "\nnginx::nginx_snippets: {a: {raw_content: 'etag on;'}}"))
	require.NoError(t, err)
	out := filepath.Join(t.TempDir(), "out")
	_, err = result.WriteDir(out)
	assert.ErrorContains(t, err, "outside conf_dir")
	_, err = os.Stat(out)
	assert.ErrorIs(t, err, fs.ErrNotExist)
}
