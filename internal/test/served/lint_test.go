package served

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/inspect/lint"
	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	rt "github.com/nginxgen/nginxgen/internal/test/ruletest"
)

// unshowable holds the rules that no request can show, each with the reason.
var unshowable = map[diag.Code]string{
	"public-resolver": "The danger lies on the way to a name server across the internet. On loopback, the two examples are the same.",
}

// A demonstration serves a rule's two examples with real nginx, and looks at both in the same way.
type demonstration struct {
	// examples stand in for the rule's bad and good one, where those cannot be served.
	examples [2]string
	// edit holds pairs of old and new YAML, which add to the examples what a request needs.
	edit []string
	// server holds the parameters of a server, for an example that has none.
	server string
	// beside declares one more server.
	beside string
	// served holds pairs of old and new text for the compiled configuration.
	served []string

	look      look
	bad, good string // what look sees
	// mendedIn is the version of nginx from which the bad example acts as the good one.
	mendedIn string
}

func TestEveryRuleIsDemonstratedOrUnshowable(t *testing.T) {
	var codes, covered []diag.Code
	for _, r := range lint.Rules() {
		codes = append(codes, r.Code)
	}
	for code := range demonstrations {
		covered = append(covered, code)
	}
	for code, reason := range unshowable {
		assert.NotEmpty(t, reason, code)
		covered = append(covered, code)
	}
	assert.ElementsMatch(t, codes, covered, "each rule belongs in either demonstrations or unshowable")
}

func TestNginxShowsEachFaultAndItsFix(t *testing.T) {
	version, backends := rt.NewNginx(t).Version, startMocks(t)
	for _, r := range lint.Rules() {
		if d, found := demonstrations[r.Code]; found {
			t.Run(string(r.Code), func(t *testing.T) { d.run(t, r, version, backends) })
		}
	}
}

func (d demonstration) run(t *testing.T, r rule.Rule, version string, backends *mocks) {
	require.NotEqual(t, d.bad, d.good, "a demonstration must show a difference")
	show := func(name, example, seen string, warnings ...diag.Code) {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, warnings, codesOf(t, example, version), example)
			conf, err := compile(t, fmt.Sprintf("%s\nnginxgen::allow: [%s]", example, r.Code), version).Text()
			require.NoError(t, err)
			assert.Equal(t, seen, d.look(newSite(t, backends, replace(t, d.served, conf)[0])), example)
		})
	}
	bad, good := d.examplesFor(t, r)
	if d.mendedIn != "" && slices.Compare(numbers(t, version), numbers(t, d.mendedIn)) >= 0 {
		show("mended", bad, d.good)
	} else {
		show("bad", bad, d.bad, r.Code)
	}
	show("good", good, d.good)
}

func (d demonstration) examplesFor(t *testing.T, r rule.Rule) (bad, good string) {
	examples := replace(t, d.edit, cmp.Or(d.examples[0], r.Bad), cmp.Or(d.examples[1], r.Good))
	for i := range examples {
		if !strings.Contains(examples[i], "nginx::nginx_servers:") {
			examples[i] += rule.Server(d.server)
		}
		if d.beside != "" {
			examples[i] += "  " + d.beside + "\n"
		}
	}
	return examples[0], examples[1]
}

// replace fails if an old text is in none of texts, so that no edit outlives its example.
func replace(t *testing.T, pairs []string, texts ...string) []string {
	for pair := range slices.Chunk(pairs, 2) {
		require.Contains(t, strings.Join(texts, ""), pair[0])
		for i := range texts {
			texts[i] = strings.ReplaceAll(texts[i], pair[0], pair[1])
		}
	}
	return texts
}

func numbers(t *testing.T, version string) (parts []int) {
	for part := range strings.SplitSeq(version, ".") {
		n, err := strconv.Atoi(part)
		require.NoError(t, err)
		parts = append(parts, n)
	}
	return parts
}
