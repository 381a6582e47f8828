//go:build unix

package e2e

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/test/nginxtest"
)

// A prefix is a temporary conf_dir, with one server that answers with a given word.
type prefix struct {
	*testing.T
	dir     string
	port    int
	options nginxgen.DeployOptions
}

func newPrefix(t *testing.T) *prefix {
	t.Parallel()
	return &prefix{T: t, dir: nginxtest.Dir(t), port: nginxtest.Port(t), options: nginxgen.DeployOptions{Nginx: nginxtest.Binary(t)}}
}

// livePrefix returns one on which nginx answers "old".
func livePrefix(t *testing.T) *prefix {
	p := newPrefix(t)
	p.apply(p.input("old"))
	nginxtest.Start(t, p.path("nginx.conf"))
	return p
}

// input returns site.yaml, which has more lines from its fifth on, above a file
// that confines nginx.
func (p *prefix) input(word string, more ...string) nginxgen.Input {
	site := fmt.Sprintf("nginx::nginx_servers:\n  a:\n    use_default_location: false\n    raw_append: 'return 200 %s;'\n%s\n", word, strings.Join(more, "\n"))
	return nginxgen.Input{Sources: []nginxgen.Source{nginxgen.FromBytes("site.yaml", []byte(site)), p.confinement()}}
}

func (p *prefix) confinement() nginxgen.Source {
	listen := fmt.Sprintf("nginx::nginx_servers_defaults: {listen_ip: 127.0.0.1, listen_port: %d}\n", p.port)
	return nginxgen.FromBytes("prefix.yaml", []byte(nginxtest.Preamble(p.dir)+listen))
}

func (p *prefix) path(name string) string { return filepath.Join(p.dir, name) }
func (p *prefix) url() string             { return fmt.Sprintf("http://127.0.0.1:%d/", p.port) }
func (p *prefix) tree() map[string]string { return nginxtest.Tree(p, p.dir) }

func (p *prefix) write(name, text string) {
	require.NoError(p, os.MkdirAll(filepath.Dir(p.path(name)), 0o755))
	require.NoError(p, os.WriteFile(p.path(name), []byte(text), 0o644))
}

func (p *prefix) read(name string) string {
	data, err := os.ReadFile(p.path(name))
	require.NoError(p, err)
	return string(data)
}

func (p *prefix) link(name, target string) {
	require.NoError(p, os.RemoveAll(p.path(name)))
	require.NoError(p, os.Symlink(target, p.path(name)))
}

func (p *prefix) served() string {
	_, body := askNginx(p.T, p.port, "a", "/")
	return body
}

func (p *prefix) must(d *nginxgen.Deployment, err error) *nginxgen.Deployment {
	p.Helper()
	require.NoError(p, err)
	return d
}

func (p *prefix) plan(in nginxgen.Input) *nginxgen.Deployment {
	p.Helper()
	return p.must(nginxgen.Plan(p.Context(), in, p.options))
}

func (p *prefix) apply(in nginxgen.Input) *nginxgen.Deployment {
	p.Helper()
	return p.must(nginxgen.Apply(p.Context(), in, p.options))
}

func (p *prefix) rollback() (*nginxgen.Deployment, error) {
	return nginxgen.Rollback(p.Context(), nginxgen.Input{ConfDir: p.dir}, p.options)
}

// refused returns why an apply fails, having seen that it leaves the tree as it was.
func (p *prefix) refused(in nginxgen.Input) error {
	p.Helper()
	before := p.tree()
	_, err := nginxgen.Apply(p.Context(), in, p.options)
	require.Error(p, err)
	assert.Equal(p, before, p.tree())
	return err
}

func TestFiftyAppliesLoseNoRequest(t *testing.T) {
	p := livePrefix(t)
	ctx, stop := context.WithCancel(t.Context())
	var load sync.WaitGroup
	var requests int
	var failures []error
	load.Go(func() {
		client := http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
		for ; ctx.Err() == nil; requests++ {
			response, err := client.Get(p.url())
			if err == nil {
				_, err = io.Copy(io.Discard, response.Body)
				response.Body.Close()
				if response.StatusCode != http.StatusOK {
					err = errors.New(response.Status)
				}
			}
			if err != nil {
				failures = append(failures, err)
			}
		}
	})
	defer stop()
	for i := range 50 {
		word := fmt.Sprint("v", i)
		require.Equal(t, nginxgen.ReloadDone, p.apply(p.input(word)).Reload)
		require.Equal(t, word, p.served())
	}
	stop()
	load.Wait()
	t.Log(requests, "requests")
	assert.Positive(t, requests)
	assert.Empty(t, failures)
}

func TestAFailedApplyNamesItsCauseAndLeavesTheOldSite(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { taken.Close() })
	takenPort := fmt.Sprint("    listen_port: ", taken.Addr().(*net.TCPAddr).Port)

	for name, c := range map[string]struct {
		more, command string
		probe         bool
		want          string
	}{
		"a missing certificate": {
			more: "    ssl_cert: gone.pem\n    ssl_key: gone.key\n    ssl: true\n    ssl_port: PORT",
			want: `^site.yaml:5:.*cannot load certificate ".*/gone.pem"`,
		},
		"a directive":          {more: "    raw_prepend: 'expires soon;'", want: `^site.yaml:5:.*"expires" directive invalid value`},
		"a taken port":         {more: takenPort, want: `^site.yaml:5:.*bind\(\) to 127.0.0.1:\d+ failed .*Address already in use`},
		"a failing probe":      {more: "    raw_prepend: 'return 503;'", probe: true, want: `probe failed: http://.* answers 503`},
		"a failing command":    {command: "echo no way; exit 3", want: `reload command failed: exit status 3: no way`},
		"a command that idles": {command: "true", want: `started no new workers`},
	} {
		t.Run(name, func(t *testing.T) {
			p := livePrefix(t)
			p.options.ReloadCommand = c.command
			if c.probe {
				p.options.Probes = []string{p.url()}
			}
			in := p.input("new", strings.ReplaceAll(c.more, "PORT", fmt.Sprint(nginxtest.Port(t))), "nginx::string_mappings: {m: {string: $host, default: x, mappings: {a: b}}}")
			in.NoCheck = true
			err := p.refused(in)
			assert.Regexp(t, c.want, err)
			assert.ErrorAs(t, err, new(diag.List))
			assert.Equal(t, "old", p.served())
		})
	}
}

func TestAFailedFirstApplyLeavesOnlyWhatNginxMade(t *testing.T) {
	p := newPrefix(t)
	in := p.input("new", "    raw_prepend: 'expires soon;'")
	in.NoCheck = true
	assert.ErrorContains(t, p.refused(in), "nginx -t refuses")

	p.options.Nginx = p.path("no-nginx")
	assert.ErrorContains(t, p.refused(p.input("new")), "no-nginx")
}

func TestAppliesTakeTurns(t *testing.T) {
	p := livePrefix(t)
	p.options.ReloadCommand = fmt.Sprintf("cd %s; echo in >>turns.log; kill -HUP $(cat nginx.pid); sleep 0.1; echo out >>turns.log", p.dir)
	var all sync.WaitGroup
	for _, word := range []string{"w", "x", "y", "z"} {
		all.Go(func() {
			_, err := nginxgen.Apply(t.Context(), p.input(word, "  "+word+": {}"), p.options)
			assert.NoError(t, err)
		})
		all.Go(func() {
			if plan, err := nginxgen.Plan(t.Context(), p.input(word), p.options); assert.NoError(t, err) {
				assert.False(t, plan.Interrupted)
			}
		})
	}
	all.Wait()
	assert.Equal(t, strings.Repeat("in\nout\n", 4), p.read("turns.log"))
	last := p.served()
	assert.Empty(t, p.plan(p.input(last, "  "+last+": {}")).Changes)
}

func TestNothingToChangeWritesNothing(t *testing.T) {
	p := livePrefix(t)
	p.options.ReloadCommand = "false"
	before := map[string]os.FileInfo{}
	for name := range p.tree() {
		before[name], _ = os.Lstat(p.path(name))
	}
	before["."], _ = os.Lstat(p.dir)

	p.plan(p.input("new"))
	done := p.apply(p.input("old"))
	assert.Equal(t, nginxgen.ReloadUnneeded, done.Reload)
	assert.Empty(t, done.Changes)
	assert.Empty(t, done.Directories)
	for name, was := range before {
		now, err := os.Lstat(p.path(name))
		require.NoError(t, err)
		assert.True(t, os.SameFile(was, now) && was.ModTime().Equal(now.ModTime()), name)
	}
}

func TestCommentsAloneCauseNoReload(t *testing.T) {
	p := livePrefix(t)
	p.options.ReloadCommand = "false"
	done := p.apply(p.input("old", "    raw_prepend: '# a remark'"))
	assert.Equal(t, []nginxgen.Change{{Path: "sites-available/a.conf", Action: nginxgen.Changed}}, done.Changes)
	assert.Equal(t, nginxgen.ReloadUnneeded, done.Reload)
	assert.Contains(t, p.read("sites-available/a.conf"), "# a remark")
}

func TestNoReloadLeavesNginxAlone(t *testing.T) {
	p := livePrefix(t)
	p.options.NoReload = true
	assert.Equal(t, nginxgen.ReloadSkipped, p.apply(p.input("new")).Reload)
	assert.Contains(t, p.read("sites-enabled/a.conf"), "200 new")
	assert.Equal(t, "old", p.served())
}

func TestAPidFileIsNotTakenOnTrust(t *testing.T) {
	p := newPrefix(t)
	other := &prefix{T: t, dir: nginxtest.Dir(t), port: nginxtest.Port(t), options: p.options}
	other.apply(other.input("old"))
	otherNginx := nginxtest.Start(t, other.path("nginx.conf"))
	ended := exec.Command("true")
	require.NoError(t, ended.Run())

	p.options.ReloadCommand = "false"
	for i, pid := range []any{"", "junk", ended.Process.Pid, os.Getpid(), otherNginx.PID} {
		p.write("nginx.pid", fmt.Sprintln(pid))
		assert.Equal(t, nginxgen.ReloadNotRunning, p.apply(p.input(fmt.Sprint("v", i))).Reload, pid)
	}
}

func TestThePidFileMayMove(t *testing.T) {
	p := livePrefix(t)
	for _, word := range []string{"moved", "again"} {
		assert.Equal(t, nginxgen.ReloadDone, p.apply(p.input(word, "nginx::pid: "+p.path("other.pid"))).Reload)
		assert.Equal(t, word, p.served())
	}
}

func TestCancellingAnApplyTakesItBack(t *testing.T) {
	p := livePrefix(t)
	ctx, cancel := context.WithCancel(t.Context())
	probed := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
	}))
	defer probed.Close()
	p.options.Probes = []string{probed.URL}
	before := p.tree()
	for range 2 { // while it probes, and then before it starts
		_, err := nginxgen.Apply(ctx, p.input("new"), p.options)
		assert.ErrorIs(t, err, context.Canceled)
		assert.Equal(t, before, p.tree())
		assert.Equal(t, "old", p.served())
	}
}

func TestRollback(t *testing.T) {
	p := livePrefix(t)
	_, err := p.rollback()
	assert.ErrorContains(t, err, "the last apply was the first")

	p.write("conf.d/notes.txt", "not { nginx")
	p.write("conf.d/empty.conf", "")
	p.link("sites-enabled/empty", "../conf.d/empty.conf")
	before := p.tree()
	p.apply(p.input("new", "  b: {}", "nginx::confd_purge: true", "nginx::server_purge: true", "nginx::sites_available_mode: '0640'", "nginx::proxy_cache_path: "+p.path("cache")))

	p.options.Probes = []string{fmt.Sprintf("http://127.0.0.1:%d/", nginxtest.Port(t))}
	_, err = p.rollback()
	assert.ErrorContains(t, err, "the probe failed")
	assert.Equal(t, "new", p.served())

	p.options.Probes = []string{p.url()}
	assert.Equal(t, nginxgen.ReloadDone, p.must(p.rollback()).Reload)
	assert.Equal(t, "old", p.served())
	after := p.tree()
	delete(before, ".nginxgen/previous.json")
	for name := range after {
		if strings.HasPrefix(name, ".nginxgen/kept") {
			delete(after, name)
		}
	}
	assert.Equal(t, before, after)
	_, err = p.rollback()
	assert.ErrorContains(t, err, "there is no apply to roll back")
}

func TestDeployingWithoutRoot(t *testing.T) {
	if os.Geteuid() != 0 {
		p := livePrefix(t)
		assert.Equal(t, nginxgen.ReloadDone, p.apply(p.input("new")).Reload)
		again := p.apply(p.input("new"))
		assert.Empty(t, again.Changes)
		assert.Empty(t, again.Directories)
		p.must(p.rollback())
		assert.Equal(t, "old", p.served())
		return
	}
	// The test runs itself again as nobody, from where nobody can reach it.
	p := newPrefix(t)
	self, err := os.ReadFile(os.Args[0])
	require.NoError(t, err)
	syscall.ForkLock.RLock() // a child of another test would hold the copy open for writing
	err = os.WriteFile(p.path("test"), self, 0o755)
	syscall.ForkLock.RUnlock()
	require.NoError(t, err)
	child := exec.Command(p.path("test"), "-test.run=^"+t.Name()+"$", "-test.v")
	child.Dir, child.Env = p.dir, []string{"PATH=" + os.Getenv("PATH"), "NGINX=" + p.options.Nginx}
	child.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
	output, _ := child.CombinedOutput()
	assert.Contains(t, string(output), "--- PASS: "+t.Name())
}

func TestEachFailureHasItsOwnError(t *testing.T) {
	p := livePrefix(t)
	kinds := func(err error) [3]bool {
		return [3]bool{errors.Is(err, nginxgen.ErrRefused), errors.Is(err, nginxgen.ErrReloadFailed), errors.Is(err, nginxgen.ErrRestoreFailed)}
	}
	assert.Equal(t, [3]bool{}, kinds(p.refused(p.input("new", "    www_roto: /srv"))))
	assert.Equal(t, [3]bool{true, false, false}, kinds(p.refused(p.input("new", "    server_cfg_append: [ssl_certificate none.crt, ssl_certificate_key none.key]"))))
	p.options.ReloadCommand = "false"
	assert.Equal(t, [3]bool{false, true, false}, kinds(p.refused(p.input("new"))))

	// An nginx that has stopped cannot be told to go back.
	p.options.ReloadCommand = fmt.Sprintf("kill $(cat %[1]s); while [ -e %[1]s ]; do sleep 0.05; done; sleep 0.2; false", p.path("nginx.pid"))
	_, err := nginxgen.Apply(t.Context(), p.input("new"), p.options)
	assert.Equal(t, [3]bool{false, true, true}, kinds(err))
}
