package reports

import (
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/routing"
)

// site returns a server with the given body.
func site(body string) nginxgen.Conf {
	return nginxgen.Conf{Source: nginxgen.FromBytes("a.conf", []byte("server { server_name a.test;\n"+body+"\n}\n")), NoCheck: true}
}

func parsed(t *testing.T, body string) *nginxgen.Result {
	result, err := nginxgen.ParseConf(site(body))
	require.NoError(t, err)
	return result
}

func compared(t *testing.T, from, to string) *nginxgen.Comparison {
	found, err := nginxgen.Diff(t.Context(), site(from), site(to))
	require.NoError(t, err)
	return found
}

func TestWhatUsersWroteStaysText(t *testing.T) {
	const text = "one\nFORGED \x1b[2J \u202e"
	body := `location / { return 200 "` + text + `"; } location "/` + text + `" { deny all; }`
	route, err := parsed(t, body).Route(routing.Request{URL: "http://a.test/"})
	require.NoError(t, err)
	found := compared(t, "", body)
	found.Failed, found.Unseen, found.Added = []string{text}, []string{text}, []string{text}
	deployment := &nginxgen.Deployment{
		Changes:             []nginxgen.Change{{Path: text, Action: nginxgen.Changed, Edited: true}, {Path: text, RenamedFrom: text}},
		Replaced:            []nginxgen.Change{{Path: text}},
		Directories:         []string{text},
		RemovedSites:        []string{text},
		RemovalRefused:      text,
		AwaitedCertificates: []nginxgen.AwaitedCertificate{{Path: text, Webroot: text, Names: []string{text}}},
	}
	log, err := SARIF(diag.List{{Message: text}}, "1", text)
	require.NoError(t, err)

	for name, report := range map[string]string{
		"Applied":           Applied(deployment),
		"Comparison":        Comparison(found, false),
		"Findings":          Findings(&nginxgen.Findings{Broken: []string{text}}),
		"Levels":            Levels(&nginxgen.Datum{Levels: []nginxgen.Level{{Name: text, Path: text, Wants: text}}}),
		"Markdown":          Markdown(found),
		"MarkdownOfFailure": MarkdownOfFailure(errors.New(strings.ReplaceAll(text, "\n", " "))),
		"Mermaid":           Mermaid(parsed(t, body).Survey()),
		"Plan":              Plan(deployment, false),
		"Route":             Route(route, false),
		"SARIF":             string(log),
		"Survey":            Survey(parsed(t, body).Survey()),
	} {
		assert.Contains(t, report, "FORGED", name)
		for _, raw := range []string{"\nFORGED", "\x1b", "\u202e"} {
			assert.NotContains(t, report, raw, name)
		}
	}
}

func TestFindings(t *testing.T) {
	for want, found := range map[string]nginxgen.Findings{
		"": {},
		"Not shown: 2 diagnostics from before the change.":         {Known: 2},
		"An old error may hide new ones.":                          {Broken: []string{""}},
		"3 hosts checked. 1 left out.":                             {Hosts: 3, LeftOut: 1},
		"1 host checked. An old error may hide new ones on web01.": {Hosts: 1, Broken: []string{"web01"}},
	} {
		assert.Equal(t, want, Findings(&found))
	}
}

func TestLevelsSayWhichValueIsHidden(t *testing.T) {
	datum := &nginxgen.Datum{Merge: "first", Levels: []nginxgen.Level{
		{Name: "node", Path: "n.yaml"},
		{Name: "role", Path: "r.yaml", Exists: true, Line: 3},
		{Name: "rest", Path: "c.yaml", Exists: true, Line: 7},
	}}
	assert.Equal(t, `# Merge: first
#   node  n.yaml  no such file
#   role  r.yaml  found, at line 3
#   rest  c.yaml  hidden, at line 7
`, Levels(datum))

	datum.Merge = "deep"
	assert.Contains(t, Levels(datum), "found, at line 7")
}
