package compile_test

import (
	"fmt"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/compile"
	"github.com/nginxgen/nginxgen/internal/host/disk"
	"github.com/nginxgen/nginxgen/internal/inspect/diff"
	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/project"
	"github.com/nginxgen/nginxgen/internal/puppet/facts"
	"github.com/nginxgen/nginxgen/internal/puppet/hiera"
	"github.com/nginxgen/nginxgen/render"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

func hostOf(t *testing.T, yaml string, files fstest.MapFS) compile.Host {
	p := project.New(hiera.Sources{Files: &hiera.Files{FS: files}}, nil)
	p.AddLevel("site.yaml", p.ReadFile(&source.File{Name: "site.yaml", Text: yaml}))
	require.Empty(t, p.Mistakes.List())
	return compile.Host{Project: p, Facts: facts.Read(nil, facts.Options{}, &p.Mistakes), Mistakes: &p.Mistakes, Templates: render.Builtin()}
}

func codesOf(list diag.List) (codes []diag.Code) {
	for _, d := range list {
		codes = append(codes, d.Code)
	}
	return codes
}

const guarded = "nginx::nginx_servers:\n  a:\n    www_root: /srv\n    location_allow: [192.0.2.1]\n    location_deny: [all]\n    locations: {/b/: {%s}}\n"

func TestAMendThatWouldOpenIsRefusedButOnALenientSide(t *testing.T) {
	host := hostOf(t, fmt.Sprintf(guarded, "location_satisfy: any, auth_basic: A, auth_basic_user_file: /a"), nil)
	for _, host.IsLenient = range []bool{false, true} {
		list := host.Start().Build().Report.List()
		assert.Equal(t, []diag.Code{"mend-opens"}, codesOf(list))
		assert.Equal(t, !host.IsLenient, list.HasErrors())
	}
}

func TestMigrationTellsMendsFromAccidents(t *testing.T) {
	host := hostOf(t, fmt.Sprintf(guarded, "expires: 1h"), nil)
	mended := host.Start().Build()
	for expires, accidents := range map[string]int{"1h": 0, "2h": 2} {
		old := hostOf(t, rule.AsPuppet+fmt.Sprintf(guarded, "expires: "+expires), nil).Start().Build().Side()
		m, err := host.Migration(t.Context(), old, mended, diff.Directives(old, mended.Side()), (*compile.Output).Side)
		require.NoError(t, err)
		assert.Equal(t, "[guards-reach safe-values]", fmt.Sprint(m.Mends))
		assert.Len(t, m.Unexplained, accidents)
	}
}

func TestAFileWithPasswordsIsClosedToOthers(t *testing.T) {
	output := hostOf(t, "nginx::nginx_servers: {a: {auth_basic: A, auth_basic_users: {b: '{PLAIN}c'}}}", nil).Start().Build()
	dir := t.TempDir()
	changes, err := output.WriteDir(dir)
	require.NoError(t, err)
	i := slices.IndexFunc(changes, func(c disk.Change) bool { return c.Path == "passwords/a.htpasswd" })
	assert.Equal(t, &disk.Entry{Data: []byte("b:{PLAIN}c\n"), Mode: 0o640}, changes[i].New)
	changes, err = output.WriteDir(dir)
	assert.NoError(t, err)
	assert.Empty(t, changes)
}

func TestACopyOfTheHostAddsItsOwnFilesToTheChecks(t *testing.T) {
	host := hostOf(t, "nginx::nginx_servers: {a: {}}", fstest.MapFS{"copy/conf.d/own.conf": {Data: []byte("gzip yes;")}})
	host.HostCopy = "copy"
	output := host.Start().Build()
	output.Check(output.Report)
	assert.Equal(t, []diag.Code{"wrong-value"}, codesOf(output.Report.List()))
}

func TestTheGoalNamesWhatIsPurgedAndWhatIsKept(t *testing.T) {
	output := hostOf(t, "nginxgen::manage_main_file: false\nnginx::confd_purge: true\nnginx::nginx_servers: {a: {}}", nil).Start().Build()
	dir, err := disk.Open(t.TempDir())
	require.NoError(t, err)
	defer dir.Close()
	goal, _ := output.Goal(dir) // this machine may lack the owners
	assert.Contains(t, goal.Purged, "conf.d")
	assert.Contains(t, goal.Kept, "nginx.conf")
	assert.Contains(t, goal.Required, "sites-enabled/a.conf")
}

func TestAChangedOutputKeepsItsWaiversAndHasNoFiles(t *testing.T) {
	output := hostOf(t, "nginxgen::allow: [error-log-off]", nil).Start().Build()
	changed, err := output.With(append(output.Directives(), &directive.Directive{Name: "error_log", Args: []string{"off"}}, &directive.Directive{Name: "root", Args: []string{"/"}}))
	require.NoError(t, err)
	mistakes := changed.Report.Fresh()
	changed.Check(mistakes)
	assert.Equal(t, []diag.Code{"wrong-context"}, codesOf(mistakes.List()))
	_, err = changed.Written()
	assert.Error(t, err)
	_, err = output.With([]*directive.Directive{nil})
	assert.Error(t, err)
}
