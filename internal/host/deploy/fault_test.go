//go:build unix

package deploy

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/host/disk"
	"github.com/nginxgen/nginxgen/internal/test/nginxtest"
)

// Steps at which to cut a change off: with its files half written, and with nginx
// already running them.
const (
	midway      = "write new/map.conf"
	afterReload = "probe"
)

func TestAFaultAtEveryStep(t *testing.T) {
	t.Parallel()
	// Each takes a site from the old generation to where the job that it returns starts.
	scenes := map[string]func(*testing.T, site) job{
		"apply":    func(_ *testing.T, s site) job { return job{Site: s, Generation: "new"} },
		"way back": func(_ *testing.T, s site) job { return job{Site: s, Generation: "new", Refuse: afterReload} },
		"recovery": func(t *testing.T, s site) job {
			job{Site: s, Generation: "new"}.cutOffAt(t, afterReload)
			return job{Site: s, Generation: "old"}
		},
		"owed reload": func(t *testing.T, s site) job {
			_, err := job{Site: s, Generation: "new", NoReload: true}.run()
			require.NoError(t, err)
			return job{Site: s, Generation: "new"}
		},
		"no reload": func(_ *testing.T, s site) job { return job{Site: s, Generation: "new", NoReload: true} },
		"rollback": func(t *testing.T, s site) job {
			s.mustApply(t, "new")
			return job{Site: s}
		},
	}
	// Most of the time goes in waiting for nginx, so all run at once.
	var all sync.WaitGroup
	for name, scene := range scenes {
		for fault, kill := range map[string]bool{"error": false, "kill": true} {
			all.Go(func() {
				t.Run(name+"/"+fault, func(t *testing.T) {
					s := liveSite(t)
					trial := scene(t, s)
					steps, _ := trial.run()
					s.requireRecovery(t, "old")
					// Those before a refused step are the steps of a plain apply.
					for i := slices.Index(steps, trial.Refuse) + 1; i < len(steps); i++ {
						j := scene(t, s)
						j.FaultAt, j.Kill = i+1, kill
						t.Log(j.FaultAt, steps[i])
						require.True(t, j.meetsFault(t))
						s.requireRecovery(t, "old")
					}
				})
			})
		}
	}
	all.Wait()
}

func TestAnEditAtEveryStepIsInPlaceOrKept(t *testing.T) {
	t.Parallel()
	for _, file := range []string{mainFile, "available/site", "old/map.conf"} {
		for way, refused := range map[string]string{"apply": "", "way back": "write " + disk.RecordFile} {
			t.Run(way+"/"+file, func(t *testing.T) {
				t.Parallel()
				for at := 1; ; at++ {
					s := newSite(t)
					s.mustApply(t, "old")
					steps, _ := job{Site: s, Generation: "new", Refuse: refused, EditAt: at, Edited: file}.run()
					if len(steps) < at {
						t.Log(at-1, "steps")
						return
					}
					isSafe := false
					for name, text := range nginxtest.Tree(t, s.Dir) {
						isSafe = isSafe || strings.Contains(text, "# by hand") && (name == file || strings.Contains(name, "kept/"+file))
					}
					require.True(t, isSafe, "before step %d, %s", at, steps[at-1])
				}
			})
		}
	}
}

func TestAMainFileThatStaysIsTheSameFile(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.mustApply(t, "old")
	name := filepath.Join(s.Dir, mainFile)
	before, err := os.Stat(name)
	require.NoError(t, err)
	require.NoError(t, os.Link(name, filepath.Join(s.Dir, "twin")), "so that its number is not used again")
	for _, j := range []job{{Refuse: "write " + disk.RecordFile}, {}} {
		require.NoError(t, os.WriteFile(filepath.Join(s.Dir, "old/map.conf"), []byte("map $host $part { default other; }"), 0o644))
		j.Site, j.Generation = s, "old"
		steps, _ := j.run()
		require.Contains(t, steps, "rename to "+mainFile)
		after, err := os.Stat(name)
		require.NoError(t, err)
		assert.True(t, os.SameFile(before, after))
	}
}

func TestAFailureAtAnyStepLeavesAllAsItWas(t *testing.T) {
	t.Parallel()
	s := liveSite(t)
	before := nginxtest.Tree(t, s.Dir)
	for at := 1; ; at++ {
		steps, err := job{Site: s, Generation: "new", FaultAt: at}.run()
		if err == nil {
			require.Contains(t, steps[:at-1], "rename to "+previousFile, "only what follows the commit may fail unseen")
			return
		}
		require.ErrorIs(t, err, errInjected)
		require.Equal(t, before, nginxtest.Tree(t, s.Dir), steps[at-1])
		require.Equal(t, whole("old"), s.served(t), steps[at-1])
	}
}

func TestAFirstApplyIsWholeOrAbsent(t *testing.T) {
	t.Parallel()
	for at, met := 1, true; met; at++ {
		s := newSite(t)
		met = job{Site: s, Generation: "new", Refuse: "write " + disk.RecordFile, FaultAt: at, Kill: true}.meetsFault(t)
		if _, err := os.Stat(filepath.Join(s.Dir, mainFile)); !errors.Is(err, os.ErrNotExist) {
			require.Equal(t, whole("new"), s.loaded(t), "step %d", at)
		}
		s.mustApply(t, "new")
	}
}

func TestRecoveryTakesNginxBackEvenIfTheNextChangeIsRefused(t *testing.T) {
	t.Parallel()
	s := liveSite(t)
	job{Site: s, Generation: "new"}.cutOffAt(t, afterReload)
	require.Equal(t, whole("new"), s.served(t))
	_, err := job{Site: s, Generation: "new", Refuse: "test " + newFlatFile}.run()
	require.ErrorIs(t, err, errInjected)
	assert.Equal(t, whole("old"), s.served(t))
}

func TestRollbackAfterACutGoesBackOneApply(t *testing.T) {
	t.Parallel()
	s := liveSite(t)
	s.mustApply(t, "new")
	job{Site: s, Generation: "old"}.cutOffAt(t, afterReload)
	s.mustApply(t, "")
	assert.Equal(t, whole("new"), s.served(t), "the apply that was cut off is the last")

	job{Site: s}.cutOffAt(t, afterReload)
	s.mustApply(t, "")
	assert.Equal(t, whole("old"), s.served(t), "a rollback that was cut off is made again")
}

func TestAPlanSeesPastAChangeThatWasCutOff(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.mustApply(t, "old")
	job{Site: s, Generation: "new"}.cutOffAt(t, midway)
	dir, err := disk.Open(s.Dir)
	require.NoError(t, err)
	defer dir.Close()
	var mistakes report.Report
	plan, err := NewPlan(dir, s.goal("old"), &mistakes)
	require.NoError(t, err)
	assert.True(t, plan.Interrupted)
	assert.Empty(t, plan.Changes)
	assert.Empty(t, mistakes.List())
}

func TestRecoveryKeepsAFileThatWasEditedMeanwhile(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.mustApply(t, "old")
	job{Site: s, Generation: "new"}.cutOffAt(t, midway)
	require.NoError(t, os.WriteFile(filepath.Join(s.Dir, "available/site"), []byte("# by hand"), 0o644))
	s.mustApply(t, "new")
	kept, err := filepath.Glob(filepath.Join(s.Dir, disk.StateDir, "kept/available/site.*"))
	require.NoError(t, err)
	assert.Len(t, kept, 1)
}

func TestRandomKills(t *testing.T) {
	t.Parallel()
	killAtRandom(t, 10)
}

func BenchmarkRandomKills(b *testing.B) {
	for b.Loop() {
		for outcome, count := range killAtRandom(b, 200) {
			b.ReportMetric(count, outcome)
		}
	}
}

// killAtRandom kills applies at seeded moments, and counts what each left behind.
func killAtRandom(t testing.TB, kills int) map[string]float64 {
	s, random := liveSite(t), rand.New(rand.NewPCG(1, 2))
	apply := job{Site: s, Generation: "new"}
	start := time.Now()
	require.NoError(t, apply.start(t).Wait())
	length := time.Since(start)
	s.mustApply(t, "old")

	outcomes := map[string]float64{}
	for kills > 0 {
		child := apply.start(t)
		// Squaring favours the start, where the files are written. The rest is waiting.
		moment := random.Float64()
		time.Sleep(time.Duration(moment * moment * float64(length)))
		child.Process.Kill()
		child.Wait()
		if !child.ProcessState.Exited() {
			kills--
			outcomes[map[bool]string{true: "wholly-old", false: "wholly-new"}[s.loaded(t) == whole("old")]]++
		}
		s.requireRecovery(t, "old")
	}
	return outcomes
}
