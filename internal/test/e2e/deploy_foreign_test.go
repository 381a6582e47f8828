//go:build unix

package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/internal/test/nginxtest"
)

func TestForeignFilesAreTestedWithTheChange(t *testing.T) {
	const snippet = "nginx::nginx_snippets: {s: {raw_content: 'expires 1h;'}}"
	const bad = "\nexpires soon;\n"
	for name, c := range map[string]struct {
		arrange func(*prefix)
		want    string
	}{
		"matched by a glob": {func(p *prefix) { p.write("conf.d/x.conf", bad) }, `conf.d/x.conf:2:.*invalid value`},
		"by a relative include": {func(p *prefix) {
			p.write("conf.d/x.conf", "include other/y;")
			p.write("other/y", bad)
		}, `other/y:2:.*invalid value`},
		"through a link to elsewhere": {func(p *prefix) {
			elsewhere := filepath.Join(p.TempDir(), "y")
			require.NoError(p, os.WriteFile(elsewhere, []byte(bad), 0o644))
			p.link("sites-enabled/y", elsewhere)
		}, `sites-enabled/y:2:.*invalid value`},
		"a dangling link":                     {func(p *prefix) { p.link("sites-enabled/y", "gone") }, `would fail to read ".*sites-enabled/y"`},
		"a link to a file that goes":          {func(p *prefix) { p.link("conf.d/y.conf", "../snippets/s.conf") }, `would fail to read ".*conf.d/y.conf"`},
		"a relative include of one that goes": {func(p *prefix) { p.write("conf.d/x.conf", "include snippets/s.conf;") }, `x.conf:1:.*would not find`},
		"an absolute include of one that goes": {func(p *prefix) {
			p.write("conf.d/x.conf", "include "+p.path("snippets/s.conf")+";")
		}, `x.conf:1:.*would not find`},
		"an include through a linked directory": {func(p *prefix) {
			p.link("alias", "snippets")
			p.write("conf.d/x.conf", "include alias/s.conf;")
		}, `x.conf:1:.*would not find`},
		"a byte order mark":            {func(p *prefix) { p.write("conf.d/x.conf", "\ufeffexpires 1h;") }, `unknown directive`},
		"a directory that leads out":   {func(p *prefix) { p.link("sites-available", p.TempDir()) }, `leads out of`},
		"two directories that are one": {func(p *prefix) { p.link("sites-enabled", "sites-available") }, `one file`},
		"a file in place of a directory": {func(p *prefix) {
			require.NoError(p, os.Remove(p.path("streams-enabled")))
			p.write("streams-enabled", "")
		}, `streams-enabled is in the way`},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPrefix(t)
			p.apply(p.input("old", snippet))
			c.arrange(p)
			in := p.input("new")
			in.NoCheck = true
			assert.Regexp(t, c.want, p.refused(in))
		})
	}
}

func TestAForeignFileMayIncludeOneThatIsNew(t *testing.T) {
	p := livePrefix(t)
	p.write("conf.d/x.conf", "include snippets/s.conf; include "+p.path("snippets/empty.conf")+";")
	p.apply(p.input("new", "nginx::nginx_snippets: {s: {raw_content: 'expires 1h;'}, empty: {raw_content: ' '}}"))
	assert.Equal(t, "new", p.served())
}

func TestALinkInPlaceOfAFileIsReplacedAndNotFollowed(t *testing.T) {
	p, elsewhere := newPrefix(t), t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(elsewhere, "theirs"), []byte("events {}"), 0o644))
	before := nginxtest.Tree(t, elsewhere)
	p.link("nginx.conf", filepath.Join(elsewhere, "theirs"))
	p.apply(p.input("new"))
	assert.Equal(t, before, nginxtest.Tree(t, elsewhere))
	assert.Contains(t, p.read("nginx.conf"), "http {")
}

func TestForeignFilesGoOnlyWhenTheInputSaysSo(t *testing.T) {
	foreign := []string{"conf.d/x.conf", "other/x.conf", "sites-available/b.conf", "sites-enabled/x"}
	for more, want := range map[string][]string{
		"":                          nil,
		"  b: {ensure: absent}":     {"sites-available/b.conf"},
		"nginx::confd_purge: true":  {"conf.d/x.conf"},
		"nginx::server_purge: true": {"sites-available/b.conf", "sites-enabled/x"},
	} {
		t.Run(more, func(t *testing.T) {
			p := newPrefix(t)
			p.apply(p.input("old"))
			for _, name := range foreign {
				p.write(name, "# "+name)
			}
			var removed []string
			for _, change := range p.apply(p.input("old", more)).Changes {
				removed = append(removed, change.Path)
				assert.True(t, change.Foreign)
				assert.NoFileExists(t, p.path(change.Path))
				assert.Equal(t, "# "+change.Path, p.read(change.Kept))
			}
			assert.Equal(t, want, removed)
		})
	}
}

func TestAPurgeNeitherShowsAKeyNorTakesOneInUse(t *testing.T) {
	p := newPrefix(t)
	p.apply(p.input("old"))
	p.write("conf.d/a.key", "-----BEGIN KEY-----\nsesame\n")
	const purge = "nginx::confd_purge: true"
	plan := p.plan(p.input("old", purge))
	require.Len(t, plan.Changes, 1)
	assert.NotContains(t, plan.Changes[0].Diff, "sesame")
	assert.Regexp(t, `site.yaml:5:.*needs "conf.d/a.key", which would be removed`,
		p.refused(p.input("old", "    raw_prepend: 'ssl_password_file conf.d/a.key;'", purge)))
}

func TestAnEditIsPointedOutAndKept(t *testing.T) {
	p := newPrefix(t)
	p.apply(p.input("old"))
	edited := strings.Replace(p.read("sites-available/a.conf"), "200 old", "200 mine", 1)
	p.write("sites-available/a.conf", edited)
	plan := p.plan(p.input("old"))
	require.Len(t, plan.Changes, 1)
	assert.True(t, plan.Changes[0].Edited)
	assert.Contains(t, plan.Changes[0].Diff, "-  return 200 mine;\n+  return 200 old;\n")
	assert.Equal(t, edited, p.read(p.apply(p.input("old")).Changes[0].Kept))
}

func TestAnEmptyInputRemovesNothing(t *testing.T) {
	p := newPrefix(t)
	p.apply(p.input("old"))
	p.options.Nginx = p.path("no-nginx") // such an input does not confine nginx
	empty := nginxgen.Input{Sources: []nginxgen.Source{nginxgen.FromBytes("site.yaml", nil)}, ConfDir: p.dir}
	assert.ErrorContains(t, p.refused(empty), "declares nothing")
}

func TestModesAndOwnersFollowTheParameters(t *testing.T) {
	p := newPrefix(t)
	p.apply(p.input("old"))
	done := p.apply(p.input("old", "    mode: '0640'", "    owner: '12'", "    group: '34'", "nginx::sites_available_mode: '0640'"))
	require.Len(t, done.Changes, 1)
	assert.Regexp(t, `^0644 .*to 0640`, done.Changes[0].Permissions)
	assert.Equal(t, nginxgen.ReloadUnneeded, done.Reload)
	assert.Regexp(t, "^-rw-r----- ", p.tree()["sites-available/a.conf"])
	assert.Equal(t, "drwxr-x--- ", p.tree()["sites-available"])
	if os.Geteuid() == 0 {
		info, err := os.Stat(p.path("sites-available/a.conf"))
		require.NoError(t, err)
		stat := info.Sys().(*syscall.Stat_t)
		assert.Equal(t, []uint32{12, 34}, []uint32{stat.Uid, stat.Gid})
		assert.ErrorContains(t, p.refused(p.input("old", "    owner: no-such-user")), "cannot give files to no-such-user")
	}
}

func TestATreeAsPuppetWritesItNeedsNoChange(t *testing.T) {
	p := newPrefix(t)
	in := p.input("old", "  b: {proxy: 'http://app'}", "nginx::nginx_upstreams: {app: {members: {one: {server: 127.0.0.1}}}}")
	in.Facts = nginxgen.FromBytes("facts.yaml", []byte("os: {family: Debian}"))
	result, err := nginxgen.Compile(in)
	require.NoError(t, err)
	files, err := result.Files()
	require.NoError(t, err)
	require.NoError(t, os.Mkdir(p.path("sites-enabled"), 0o755))
	for _, f := range files {
		if f.Link != "" {
			p.link(f.Path, filepath.Join(p.path("sites-enabled"), f.Link))
		} else {
			bare := regexp.MustCompile(`(?m)^ *(#.*)?`).ReplaceAllString(f.Text, "")
			p.write(f.Path, "# MANAGED BY PUPPET\n"+strings.ReplaceAll(bare, ";\n", " ;\n\n\t"))
		}
	}
	plan := p.plan(in)
	assert.Equal(t, nginxgen.ReloadUnneeded, plan.Reload)
	assert.Len(t, plan.Changes, len(files)-2, "all but the links")
	for _, change := range plan.Changes {
		assert.Equal(t, nginxgen.Change{Path: change.Path, Action: nginxgen.Changed, Foreign: true}, change)
	}
}

func TestDeploymentsHideSecrets(t *testing.T) {
	p := newPrefix(t)
	withSecret := func(secret string) nginxgen.Input {
		files, sealed := encrypted(t, secret)
		in := repository(files + "secret: " + sealed + "\n")
		in.Sources = p.input("old", `    add_header: {X-Key: "key %{lookup('secret')}"}`).Sources
		return in
	}
	asJSON := func(d *nginxgen.Deployment) string {
		data, err := json.Marshal(d)
		require.NoError(t, err)
		return string(data)
	}
	p.apply(p.input("old"))
	for _, done := range []*nginxgen.Deployment{
		p.apply(withSecret("sesame one")),    // new
		p.apply(withSecret("sesame\n\"two")), // changed
		p.apply(p.input("old")),              // removed
		p.must(p.rollback()),                 // restored
	} {
		assert.Contains(t, asJSON(done), "add_header [secret]")
		assert.NotRegexp(t, "sesame|two", asJSON(done))
	}
	p.options.ShowSecrets = true
	assert.Contains(t, asJSON(p.plan(withSecret("sesame three"))), "sesame three")
}
