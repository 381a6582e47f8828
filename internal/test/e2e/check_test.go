package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/limit"
	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/test/ruletest"
	"github.com/nginxgen/nginxgen/schema"
)

// summaryOf returns "severity code" for each diagnostic, joined by commas.
func summaryOf(list diag.List) string {
	var found []string
	for _, d := range list {
		found = append(found, fmt.Sprint(d.Severity, " ", d.Code))
	}
	return strings.Join(found, ", ")
}

func TestChecksShareTheVerdictsOfNginx(t *testing.T) {
	paths, err := filepath.Glob("../../../fixtures/conformance/*/*.txtar")
	require.NoError(t, err)
	verdicts := 0
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		require.NoError(t, err)
		_, verdict, given := strings.Cut("\n"+string(archive.Comment), "\nnginx: ")
		if !given {
			continue
		}
		verdicts++
		t.Run(path, func(t *testing.T) {
			facts, err := os.ReadFile("../../../fixtures/conformance/facts.yaml")
			require.NoError(t, err)
			var inputs txtar.Archive
			var fragments string
			for _, f := range archive.Files {
				if f.Name == "stderr" {
					fragments = string(f.Data)
				} else if f.Name == "facts.yaml" {
					facts = f.Data
				} else if !strings.HasPrefix(f.Name, "want/") {
					inputs.Files = append(inputs.Files, f)
				}
			}
			in := exampleInput(string(txtar.Format(&inputs)))
			in.Facts, in.Defaults = nginxgen.FromBytes("facts.yaml", facts), schema.PuppetDefaults
			list := findingsOf(t, in)
			assert.Equal(t, strings.HasPrefix(verdict, "refuses"), list.HasErrors(), "%v", list)
			var printed strings.Builder
			require.NoError(t, list.Print(&printed, false))
			for fragment := range strings.Lines(fragments) {
				assert.Contains(t, printed.String(), strings.TrimSuffix(fragment, "\n"))
			}
		})
	}
	assert.NotZero(t, verdicts)
}

func TestWhatTheChecksCannotSee(t *testing.T) {
	zone := rule.InLocation("limit_req zone=shared;")
	leaky := "nginx::nginx_servers:\n  a: {raw_append: 'error_log off;'}\n  b: {raw_append: 'error_log off;'}\n"
	for name, c := range map[string]struct{ input, want string }{
		"a far directive":       {rule.InLocation("frobnicate on;"), "warning unknown-directive"},
		"a module's directive":  {rule.InLocation("more_set_headers 'A: 1';"), ""},
		"a far variable":        {rule.InLocation("return 200 $frobnication;"), "warning unknown-variable"},
		"an undefined zone":     {zone, "error unknown-zone"},
		"external zones":        {zone + "nginxgen::external: {zones: [shared]}", ""},
		"external directives":   {rule.InLocation("gzipp on;") + "nginxgen::external: {directives: [gzipp]}", ""},
		"external arguments":    {rule.InLocation("server_tokens Edge;") + "nginxgen::external: {directives: [server_tokens]}", ""},
		"external variables":    {rule.InLocation("return 200 $hosts$Uris;") + "nginxgen::external: {variables: [$Hosts, uris]}", ""},
		"external log formats":  {rule.Server("format_log: Brief") + "nginxgen::external: {log_formats: [Brief]}", ""},
		"external upstreams":    {rule.InLocation("fastcgi_pass APP;") + "nginxgen::external: {upstreams: [app]}", ""},
		"a user's include":      {zone + rule.InHTTP("include /etc/zones.conf;"), "warning unknown-zone"},
		"a user's glob":         {zone + rule.InHTTP("include /etc/zones/*.conf;"), "warning unknown-zone"},
		"a stock include":       {rule.InLocation("include fastcgi_params;\nlimit_req zone=shared;"), "error unknown-zone"},
		"an include and a slip": {rule.InLocation("include /etc/more.conf;\nsendfile yes;"), "error wrong-value"},
		"no waiver":             {leaky, "warning error-log-off, warning error-log-off"},
		"a waiver everywhere":   {leaky + "nginxgen::allow: [error-log-off]", ""},
		"a waiver by title":     {leaky + "nginxgen::allow: {error-log-off: [a]}", "warning error-log-off"},
		"a server's locations":  {rule.InLocation("allow 192.0.2.1;") + "nginxgen::allow: {allow-without-deny: [example.com]}", ""},
		"a waiver of an error":  {zone + "nginxgen::allow: [unknown-zone]", "error unknown-zone"},
		"a waiver of no code":   {"nginxgen::allow: [open-prox]", "warning invalid-value"},
		"default headers lost":  {rule.Server("proxy: http://127.0.0.1:3000\nproxy_set_header: [X-Tenant shop]"), "warning dropped-headers"},
		"headers replaced":      {rule.Server("proxy: http://127.0.0.1:3000\nproxy_set_header: [Host $host]"), ""},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, c.want, summaryOf(findingsOf(t, exampleInput(c.input)))) })
	}
}

// confFindings checks the first file of an archive, or a text that is not one.
func confFindings(t testing.TB, text string, c nginxgen.Conf) diag.List {
	archive := txtar.Parse([]byte(text))
	if len(archive.Files) == 0 {
		archive.Files = []txtar.File{{Name: "nginx.conf", Data: archive.Comment}}
	}
	files := fstest.MapFS{}
	for _, f := range archive.Files {
		files[f.Name] = &fstest.MapFile{Data: f.Data}
	}
	c.Source, c.FS = nginxgen.FromFile(archive.Files[0].Name), files
	return ruletest.Findings(t, c)
}

// numbered joins n copies of text, with each one's number for # and the next for %.
func numbered(n int, text string) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(strings.ReplaceAll(strings.ReplaceAll(text, "#", fmt.Sprint(i)), "%", fmt.Sprint(i+1)))
	}
	return all.String()
}

func TestCheckConf(t *testing.T) {
	const (
		main     = "-- nginx.conf --\nevents {}\nhttp { include /etc/nginx/zones.conf; limit_conn a 1; }\n"
		zones    = "limit_conn_zone $uri zone=a:1m;\n"
		noAction = "events {}\nstream { server { listen 53; } }"
	)
	for name, c := range map[string]struct {
		text string
		nginxgen.Conf
		want string
	}{
		"a glob":                {text: "-- nginx.conf --\ninclude a/*.conf;\n-- a/1.conf --\nroot a;\n-- a/2.conf --\nroot b;\n-- a/3.old --\nroot;\n", want: "error duplicate-directive"},
		"an unseen include":     {text: main, want: "warning unreadable-file"},
		"a copy of the tree":    {text: main + "-- copy/zones.conf --\n" + zones, Conf: nginxgen.Conf{Root: "copy"}},
		"a limit read twice":    {text: "-- nginx.conf --\n" + zones + "include a; include a;\n-- a --\nlimit_conn a 1;\n", want: "error duplicate-limit"},
		"a file of servers":     {text: "server { listen 80; limit_conn a 1; }"},
		"a slip in such a file": {text: "limit_conn_zone $uri zone=paths:1m; server { limit_conn pahts 1; }", want: "warning unknown-zone"},
		"a stray directive":     {text: "server { listen 80; }\nproxy_pass http://127.0.0.1;", want: "error wrong-context"},
		"a byte order mark":     {text: "\ufeffserver { listen 80; }\r\n", want: "warning nginx-syntax"},
		"a shared certificate":  {text: "server { listen 443 ssl; include snippets/tls.conf; }", want: "warning unreadable-file"},
		"a file for stream":     {text: "server { listen 53 udp; proxy_pass 127.0.0.1:53; }"},
		"a file for mail":       {text: "auth_http 127.0.0.1:9000;\nserver { listen 25; }"},
		"a file of members":     {text: "server 127.0.0.1:3000;\nkeepalive 8;"},
		"a zone of NGINX Plus":  {text: "limit_req_zone $uri zone=a:1m rate=1r/s sync;\nlimit_req zone=a;"},
		"a snippet":             {text: "try_files $uri =404;\nfastcgi_pass unix:/run/php.sock;"},
		"any version":           {text: "server { http2 on; ssl on; ssl_certificate a; ssl_certificate_key a; }"},
		"too old a version":     {text: "server { http2 on; }", Conf: nginxgen.Conf{NginxVersion: "1.22.1"}, want: "error wrong-version"},
		"no action, of old":     {text: noAction, Conf: nginxgen.Conf{NginxVersion: "1.22.1"}, want: "error incomplete-block"},
		"no action, of late":    {text: noAction, want: "warning incomplete-block"},
		"buffers of the host":   {text: "server { proxy_buffer_size 16k; }", want: "warning wrong-buffers"},
		"strict":                {text: "error_log off;", Conf: nginxgen.Conf{Strict: true}, want: "error error-log-off"},
		"a cycle":               {text: "-- a --\ninclude b;\n-- b --\ninclude a;\n", want: "error cycle"},
		"a long chain":          {text: numbered(limit.IncludeDepth+2, "-- # --\ninclude %;\n"), want: "error limit"},
		"a doubling chain":      {text: numbered(30, "-- # --\ninclude %; include %;\n") + "-- 30 --\n", want: "error limit"},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, c.want, summaryOf(confFindings(t, c.text, c.Conf))) })
	}
}

// BenchmarkCheckConf shows whether time grows in proportion: ns/item must not
// grow much with the number of items.
func BenchmarkCheckConf(b *testing.B) {
	for _, shape := range []struct {
		name  string
		items int
		conf  func(n int) string
	}{
		{"locations", 10_000, func(n int) string {
			return "map $uri $to {" + numbered(n, "~/# 127.0.0.1:%;\n") + "} server {" + numbered(n, "set $v# a;\n") +
				numbered(n, "location ~ ^/#/ { proxy_pass http://$to; add_header A $v#; }\n") + "}"
		}},
		{"lines", 100_000, func(n int) string {
			return "server {" + numbered(n/4, "add_header A# 1;\n") + "location / {" + numbered(n/4, "add_header A# 1;\nallow 192.0.2.1;\ndeny all;\n") + "}}"
		}},
		{"undefined", 50_000, func(n int) string { return "server {" + numbered(n, "set $known# $missing#; frobnicate#;\n") + "}" }},
	} {
		for _, n := range []int{shape.items / 10, shape.items} {
			b.Run(fmt.Sprint(shape.name, "/", n), func(b *testing.B) {
				text := shape.conf(n)
				for b.Loop() {
					require.False(b, confFindings(b, text, nginxgen.Conf{}).HasErrors())
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/item")
			})
		}
	}
}

func FuzzCheckConf(f *testing.F) {
	paths, err := filepath.Glob("../mutation/testdata/*.conf")
	require.NoError(f, err)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(f, err)
		f.Add(string(text))
	}
	for _, seed := range []string{
		"# configuration file /a:\ninclude b;\n# configuration file /b:\nroot a;\n",
		"server { listen; server_name; location { if { return; } alias; } }",
		"upstream { server; zone; } map { a; } geo { ; } log_format; limit_req;",
		"server { if ($http_origin ~ a.b) { } if ( \"\" ) { } ssl_ciphers ''; }",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		ruletest.Check(t, text, "")
	})
}

func TestAWrongParameterLeavesOtherServersChecked(t *testing.T) {
	const other = "nginx::nginx_servers:\n  a: {raw_append: 'error_log off;'}\n"
	for input, want := range map[string]string{
		other + "  b: {www_roto: /srv}":                                        "warning error-log-off, error unknown-parameter",
		other + "  b: {www_roto: /srv, auth_basic: Staff}":                     "warning error-log-off, error unknown-parameter",
		other + "nginx::nginx_upstreams: {u: {membres: {}, members: {m: {}}}}": "error unknown-parameter",
	} {
		assert.Equal(t, want, summaryOf(findingsOf(t, exampleInput(input))), input)
	}
}
