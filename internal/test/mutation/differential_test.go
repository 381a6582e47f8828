package mutation

import (
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/internal/test/ruletest"
	"github.com/nginxgen/nginxgen/schema/directive"
)

var seed = flag.Uint64("seed", 1, "the seed of the mutations")

func TestChecksAgreeWithNginx(t *testing.T) { compare(t, 400) }

func BenchmarkChecksAgreeWithNginx(b *testing.B) {
	var found tally
	for b.Loop() {
		found = compare(b, 6000)
	}
	b.ReportMetric(float64(found.loaded), "loaded")
	b.ReportMetric(float64(found.falselyRefused), "falsely-refused")
	b.ReportMetric(float64(found.ofTheHost), "host-refusals")
	b.ReportMetric(float64(found.caught), "caught")
	b.ReportMetric(float64(found.missed), "missed")
	b.ReportMetric(found.percentCaught(), "%caught")
}

// A tally counts mutants by what nginx and the checks made of them.
type tally struct{ loaded, falselyRefused, ofTheHost, caught, missed int }

func (t tally) percentCaught() float64 { return 100 * float64(t.caught) / float64(t.caught+t.missed) }

// ofTheHost matches refusals that depend on files, OpenSSL or how nginx was built.
var ofTheHost = regexp.MustCompile(`\[emerg\].*(\(\d+: [A-Z]|\(SSL: |SSL_CTX_|getpwnam|getgrnam|requires ngx_|invalid event type)`)

func compare(t testing.TB, count int) tally {
	nginx := ruletest.NewNginx(t)
	originals := originalsFor(t, nginx)
	random := rand.New(rand.NewPCG(*seed, 0))
	seen := map[string]bool{}
	for _, original := range originals {
		seen[syntax.Canonical(original)] = true
	}
	var found tally
	for count > 0 {
		mutant, change := mutate(random, originals[random.IntN(len(originals))])
		text := syntax.Canonical(mutant)
		conf, ok := nginx.Prepare(text)
		if !ok || seen[text] || !ruletest.Confined(mutant) {
			continue
		}
		seen[text] = true
		count--
		output, loads := nginx.Test(t, conf)
		switch list := ruletest.Check(t, conf, nginx.Version); {
		case loads:
			list = append(list, ruletest.Check(t, conf, "")...)
			found.loaded++
			if list.HasErrors() {
				found.falselyRefused++
				t.Errorf("falsely refused: %s\n%v", change, list.Unwrap())
			}
		case ofTheHost.MatchString(output):
			found.ofTheHost++
		case list.HasErrors():
			found.caught++
		default:
			found.missed++
			_, reason, _ := strings.Cut(output, "[emerg] ")
			reason, _, _ = strings.Cut(reason, "\n")
			t.Logf("missed: %s => %s", change, reason)
		}
	}
	assert.GreaterOrEqual(t, found.percentCaught(), 95.0, "nginx %s: %+v", nginx.Version, found)
	return found
}

// originalsFor returns the configurations that nginx has the modules for.
func originalsFor(t testing.TB, nginx *ruletest.Nginx) (originals [][]*directive.Directive) {
	paths, err := filepath.Glob("testdata/*.conf")
	require.NoError(t, err)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		conf, ok := nginx.Prepare(string(text))
		if !ok {
			t.Logf("nginx %s lacks a module that %s needs", nginx.Version, path)
			continue
		}
		output, loads := nginx.Test(t, conf)
		require.True(t, loads, "%s: %s", path, output)
		require.Empty(t, ruletest.Check(t, conf, nginx.Version).Unwrap(), path)
		originals = append(originals, ruletest.Parse(t, string(text)))
	}
	require.NotEmpty(t, originals)
	return originals
}
