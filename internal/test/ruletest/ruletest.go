// Package ruletest tests rules on example configurations, and checks those
// examples against a real nginx.
package ruletest

import (
	"slices"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// Cases maps a code to whole configurations that must give that code and no other.
type Cases map[diag.Code][]string

// Silent is the key in [Cases] for configurations that look like mistakes,
// but must give no diagnostic.
const Silent diag.Code = "silent"

// Main returns a configuration with the given text at its top.
func Main(text string) string { return "events {}\n" + text + "\n" }

// HTTP returns a configuration whose http block holds text.
func HTTP(text string) string { return Main("http {\n" + text + "\n}") }

// Server returns a configuration whose one server holds text.
func Server(text string) string { return HTTP(Site(text)) }

// Location returns a configuration whose one location holds text.
func Location(text string) string { return Server("location / {\n" + text + "\n}") }

// Stream returns a configuration whose stream block holds text.
func Stream(text string) string { return Main("stream {\n" + text + "\n}") }

// Mail returns a configuration whose mail block holds text.
func Mail(text string) string { return Main("mail {\n" + text + "\n}") }

// Site returns a server block on loopback that holds text.
func Site(text string) string { return "server { listen 127.0.0.1:18080;\n" + text + "\n}\n" }

// Parse returns the directives of conf.
func Parse(t testing.TB, conf string) []*directive.Directive {
	t.Helper()
	var r report.Report
	body := syntax.Parse(&source.File{Name: "nginx.conf", Text: conf}, &r)
	require.Empty(t, r.List(), conf)
	return body
}

// Check returns all that is found in conf, for a version of nginx or, with "", for any.
func Check(t testing.TB, conf, version string) diag.List {
	t.Helper()
	return Findings(t, nginxgen.Conf{Source: nginxgen.FromBytes("nginx.conf", []byte(conf)), FS: fstest.MapFS{}, NginxVersion: version})
}

// Findings returns every diagnostic of a configuration, refused or not.
func Findings(t testing.TB, c nginxgen.Conf) (list diag.List) {
	t.Helper()
	result, err := nginxgen.ParseConf(c)
	if err == nil {
		return result.Warnings
	}
	require.ErrorAs(t, err, &list)
	require.True(t, list.HasErrors())
	return list
}

// Errors tests that each case gives errors of its code alone, and that nginx
// refuses it, or if it is silent, loads it. nginx sees those that are [Confined].
func Errors(t *testing.T, cases Cases) {
	t.Helper()
	cases.expect(t, diag.Error)
	t.Run("nginx agrees", func(t *testing.T) {
		nginx := NewNginx(t)
		for code, confs := range cases {
			for _, conf := range confs {
				if prepared, ok := nginx.Prepare(conf); ok && Confined(Parse(t, conf)) {
					output, loads := nginx.Test(t, prepared)
					assert.Equal(t, code == Silent, loads, "%s%s", conf, output)
				}
			}
		}
	})
}

// Warnings tests that each case gives warnings of its code alone, and no error.
func Warnings(t *testing.T, cases Cases) {
	t.Helper()
	cases.expect(t, diag.Warning)
}

// Messages tests that each configuration gives one diagnostic, which has the code and the message.
func Messages(t *testing.T, code diag.Code, messages map[string]string) {
	t.Helper()
	for conf, message := range messages {
		if list := Check(t, conf, ""); assert.Len(t, list, 1, conf) {
			assert.Equal(t, code, list[0].Code, conf)
			assert.Equal(t, message, list[0].Message, conf)
		}
	}
}

func (cases Cases) expect(t *testing.T, severity diag.Severity) {
	t.Helper()
	for code, confs := range cases {
		for _, conf := range confs {
			list := Check(t, conf, "")
			var codes []diag.Code
			for _, d := range list {
				if d.Severity == severity || d.Severity == diag.Error {
					codes = append(codes, d.Code)
				}
			}
			if codes == nil {
				codes = []diag.Code{Silent}
			}
			assert.Equal(t, []diag.Code{code}, slices.Compact(codes), "%s%v", conf, list)
			assert.False(t, severity == diag.Warning && list.HasErrors(), "%s%v", conf, list)
		}
	}
}
