//go:build unix

package deploy

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/host/disk"
	"github.com/nginxgen/nginxgen/internal/test/nginxtest"
)

// jobVariable makes the test binary run one job, as a process that can be killed.
const jobVariable = "DEPLOY_TEST_JOB"

func TestMain(m *testing.M) {
	var j job
	if json.Unmarshal([]byte(os.Getenv(jobVariable)), &j) != nil {
		m.Run()
	} else if _, err := j.run(); err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
}

// A site is a directory that holds one of two generations, "old" and "new". Each
// file names its generation, and the two differ in every way that files can.
type site struct {
	Dir, Nginx string
	Port       int
}

func newSite(t testing.TB) site {
	return site{Dir: nginxtest.Dir(t), Nginx: nginxtest.Binary(t), Port: nginxtest.Port(t)}
}

// liveSite returns a site on which nginx serves the old generation.
func liveSite(t testing.TB) site {
	s := newSite(t)
	s.mustApply(t, "old")
	nginxtest.Start(t, filepath.Join(s.Dir, mainFile))
	return s
}

const siteMain = `pid DIR/nginx.pid; error_log DIR/error.log; events {}
http {
  access_log off; client_body_temp_path DIR/.body; proxy_temp_path DIR/.proxy;
  fastcgi_temp_path DIR/.fastcgi; scgi_temp_path DIR/.scgi; uwsgi_temp_path DIR/.uwsgi;
  map $host $main { default main-GEN; }
  include DIR/GEN/*.conf;
  include enabled/*;
}
`

func (s site) goal(generation string) Goal {
	fill := strings.NewReplacer("DIR", s.Dir, "GEN", generation, "PORT", fmt.Sprint(s.Port)).Replace
	file := func(text string) *disk.Entry { return &disk.Entry{Data: []byte(fill(text)), Mode: 0o644} }
	return Goal{
		Files: map[string]*disk.Entry{
			mainFile:               file(siteMain),
			fill("GEN/map.conf"):   file("map $host $part { default part-GEN; }"),
			"available/site":       file("server { listen 127.0.0.1:PORT; return 200 '$main $part site-GEN'; }"),
			fill("enabled/to-GEN"): {Link: "../available/site"},
		},
		Dirs: []disk.Directory{{Path: "available", Mode: map[string]os.FileMode{"old": 0o755, "new": 0o750}[generation]}},
	}
}

func whole(generation string) string {
	return strings.ReplaceAll("main-GEN part-GEN site-GEN", "GEN", generation)
}

// loaded returns the generations that nginx would load now.
func (s site) loaded(t testing.TB) string {
	t.Helper()
	dump := nginxtest.Dump(t, filepath.Join(s.Dir, mainFile))
	return strings.Join(regexp.MustCompile(`(main|part|site)-(old|new)`).FindAllString(dump, -1), " ")
}

func (s site) url() string { return fmt.Sprintf("http://127.0.0.1:%d/", s.Port) }

// served returns the generations that nginx is running.
func (s site) served(t testing.TB) string {
	t.Helper()
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := client.Get(s.url())
	require.NoError(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return string(body)
}

func (s site) mustApply(t testing.TB, generation string) {
	t.Helper()
	_, err := job{Site: s, Generation: generation}.run()
	require.NoError(t, err)
}

// requireRecovery checks that the site is whole, and that the next apply tidies up.
func (s site) requireRecovery(t testing.TB, generation string) {
	t.Helper()
	require.Contains(t, []string{whole("old"), whole("new")}, s.loaded(t))
	s.mustApply(t, generation)
	require.Equal(t, whole(generation), s.loaded(t))
	require.Equal(t, whole(generation), s.served(t))
	for name := range nginxtest.Tree(t, s.Dir) {
		require.NotRegexp(t, `\.nginxgen-|pending|kept`, name)
	}
}

// A job is one apply or rollback, with the faults that it is to meet.
type job struct {
	Site site
	// Generation is what to apply, or "" to roll back.
	Generation string
	// Refuse is the name of a step that fails.
	Refuse string
	// FaultAt is the number, from 1, of a step that fails, or with Kill is never taken.
	FaultAt        int
	Kill, NoReload bool
	// EditAt is the number of a step before which a comment is added to the file Edited.
	EditAt int
	Edited string
}

var errInjected = errors.New("injected fault")

// run returns the steps that the job came to.
func (j job) run() (steps []string, err error) {
	dir, err := disk.Open(j.Site.Dir)
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	dir.Before = func(step string) error {
		steps = append(steps, step)
		if len(steps) == j.EditAt {
			name := filepath.Join(j.Site.Dir, j.Edited)
			data, _ := os.ReadFile(name)
			if err := os.WriteFile(name, append(data, "\n# by hand\n"...), 0o644); err != nil {
				return err
			}
		}
		if len(steps) == j.FaultAt && j.Kill {
			syscall.Kill(os.Getpid(), syscall.SIGKILL)
			select {}
		}
		if len(steps) == j.FaultAt || step == j.Refuse {
			return errInjected
		}
		return nil
	}
	err = j.deploy(dir)
	return steps, err
}

func (j job) deploy(dir *disk.Dir) error {
	session, err := Begin(context.Background(), dir, Options{Nginx: j.Site.Nginx, NoReload: j.NoReload, Probes: []string{j.Site.url()}})
	if err != nil {
		return err
	}
	defer session.End()
	var mistakes report.Report
	var plan *Plan
	if j.Generation == "" {
		plan, err = session.PlanRollback(&mistakes)
	} else {
		plan, err = NewPlan(dir, j.Site.goal(j.Generation), &mistakes)
	}
	if err != nil {
		return err
	}
	if mistakes.Errors() > 0 {
		return mistakes.List()
	}
	_, err = session.Apply(context.Background(), plan)
	return err
}

// start runs the job in a child process.
func (j job) start(t testing.TB) *exec.Cmd {
	encoded, err := json.Marshal(j)
	require.NoError(t, err)
	child := exec.Command(os.Args[0])
	child.Env = append(os.Environ(), jobVariable+"="+string(encoded))
	require.NoError(t, child.Start())
	return child
}

// meetsFault runs the job, and reports whether it came as far as FaultAt.
func (j job) meetsFault(t testing.TB) bool {
	if !j.Kill {
		steps, _ := j.run()
		return len(steps) >= j.FaultAt
	}
	child := j.start(t)
	child.Wait()
	return !child.ProcessState.Exited()
}

// cutOffAt leaves the site as a job does that is killed just before a step.
func (j job) cutOffAt(t testing.TB, step string) {
	t.Helper()
	dir, err := disk.Open(j.Site.Dir)
	require.NoError(t, err)
	defer dir.Close()
	dead := false
	dir.Before = func(name string) error {
		dead = dead || name == step
		if dead {
			return errInjected
		}
		return nil
	}
	require.ErrorIs(t, j.deploy(dir), errInjected)
}
