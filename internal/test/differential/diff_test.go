package differential

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/internal/test/nginxtest"
	"github.com/nginxgen/nginxgen/routing"
)

const editsPerSite, requestsPerEdit = 10, 200

func TestDiffAgreesWithNginx(t *testing.T) { compareEdits(t, 4) }

// BenchmarkDiffAgreesWithNginx reports how 1,000 edits ended.
func BenchmarkDiffAgreesWithNginx(b *testing.B) {
	var tally map[string]int
	for b.Loop() {
		tally = compareEdits(b, 1000/editsPerSite)
	}
	for unit, count := range tally {
		b.ReportMetric(float64(count), unit)
	}
}

func compareEdits(t testing.TB, sites int) (tally map[string]int) {
	nginxtest.Binary(t)
	h, tally := newHost(t), map[string]int{"undecided": 0}
	for seed := range uint64(sites) {
		g := generator{rand.New(rand.NewPCG(seed, 0))}
		site, port, stop := loading(h, g.site)
		for range editsPerSite {
			edited, editedPort, stopEdited := loading(h, func() node {
				for {
					if edited := g.edit(site); edited.String() != site.String() {
						return edited
					}
				}
			})
			e := trial{h, [2]node{site, edited}, [2]int{port, editedPort}}
			difference := e.diff()
			for _, change := range difference.Requests {
				if !canBeSent(change) {
					tally["not-sent"]++
					continue
				}
				tally["examples"]++
				if !e.confirms(change) {
					tally["unconfirmed"]++
					t.Errorf("seed %d: nginx answers alike to %s: %s\n%s", seed, asJSON(change), e.ask(port, change.Example), e.describe(difference))
				}
			}
			changed, isChanged := e.sample(g)
			if isChanged && len(difference.Requests)+len(difference.Undecided) == 0 {
				t.Errorf("seed %d: diff misses %s\n%s", seed, changed, e.describe(difference))
			}
			for unit, counts := range map[string]bool{"edits": true, "sampled-change": isChanged, "reported-change": len(difference.Requests) > 0, "undecided": len(difference.Undecided) > 0} {
				if counts {
					tally[unit]++
				}
			}
			stopEdited()
		}
		stop()
	}
	t.Log(tally)
	require.NotZero(t, tally["examples"])
	return tally
}

// canBeSent reports whether a plain exchange can show a change. A setting such as a timeout takes more.
func canBeSent(change routing.RequestChange) bool {
	// The backends here go down together, so an error page cannot lead from a dead one to a live one.
	isDown := slices.Contains(change.When, "the upstream is down")
	if isDown && change.Before.Status == change.After.Status && (change.Before.Kind == routing.Proxy || change.After.Kind == routing.Proxy) {
		return false
	}
	steps := slices.Concat(change.Before.Headers, change.After.Headers)
	isSetting := func(s routing.Step) bool { return s.Kind == "setting" }
	return (steps == nil || len(slices.DeleteFunc(steps, isSetting)) > 0) && !slices.ContainsFunc(change.When, func(condition string) bool {
		// A path that climbs back to its own directory cannot be the file that the model takes it for.
		return strings.Contains(condition, "X-Accel-Redirect") || strings.Contains(condition, "after that") || strings.Contains(condition, "/a/../a is a file")
	})
}

// loading makes sites until nginx loads one, and serves that.
func loading(h *host, another func() node) (site node, port int, stop func()) {
	for port == 0 {
		site = another()
		port, stop = h.serve(site)
	}
	return site, port, stop
}

// A trial is a site before and after an edit, each served on a port.
type trial struct {
	*host
	sites [2]node
	ports [2]int
}

func (e trial) diff() routing.Difference {
	side := func(site node) nginxgen.Conf {
		return nginxgen.Conf{Source: nginxgen.FromBytes("nginx.conf", []byte(strings.ReplaceAll(e.conf(site), "LISTEN", "80")))}
	}
	found, err := nginxgen.Diff(e.Context(), side(e.sites[0]), side(e.sites[1]))
	require.NoError(e, err)
	return append(found.Changes, routing.Difference{})[0]
}

func (e trial) describe(d routing.Difference) string {
	return asJSON(d.Directives) + "\n" + e.conf(e.sites[1])
}

func asJSON(data any) string {
	text, _ := json.Marshal(data)
	return string(text)
}

func (e trial) differs(request routing.Example) bool {
	var answers [2][]string
	for side, port := range e.ports {
		answers[side] = []string{e.ask(port, request)}
		// An upstream takes its members in turn.
		for i := 0; i < 3 && strings.Contains(answers[side][0], "127.0.0.1:"); i++ {
			answers[side] = append(answers[side], e.ask(port, request))
		}
		slices.Sort(answers[side])
	}
	return !slices.Equal(slices.Compact(answers[0]), slices.Compact(answers[1]))
}

// confirms reports whether nginx answers an example differently, on a disk that is as it says.
func (e trial) confirms(change routing.RequestChange) bool {
	e.fill(change.When...)
	passwords := []string{""}
	if slices.ContainsFunc(change.When, func(condition string) bool { return strings.Contains(condition, "password") }) || change.Before.Password || change.After.Password {
		passwords = []string{"", passwordOne, passwordTwo}
	}
	return slices.ContainsFunc(passwords, func(password string) bool {
		change.Headers["Authorization"] = password
		return e.differs(change.Example)
	})
}

// sample sends random requests, and describes the first that is answered differently.
func (e trial) sample(g generator) (changed string, found bool) {
	var files []string
	for _, name := range strings.Fields("index.html a.txt ab a/a.txt a/c a/a/index.html a/b/a.txt b/a.txt b/c.php b/b/a c/a/c.php") {
		files = append(files, e.dir+"/www/"+name+" is a file")
	}
	e.fill(files...)
	for range requestsPerEdit {
		if request := g.request(); !found && e.differs(request) {
			changed, found = fmt.Sprintln(request, e.ask(e.ports[0], request), e.ask(e.ports[1], request)), true
		}
	}
	return changed, found
}
