package e2e

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"math/big"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/internal/test/nginxtest"
)

// This file tests apply on a host that is not all nginxgen's.

func TestSitesBesideAForeignMainFile(t *testing.T) {
	p := newPrefix(t)
	main := strings.ReplaceAll(`pid DIR/nginx.pid; error_log DIR/error.log; events {}
http { access_log off; client_body_temp_path DIR/.b; proxy_temp_path DIR/.p; fastcgi_temp_path DIR/.f; scgi_temp_path DIR/.s; uwsgi_temp_path DIR/.u;
  limit_req_zone $host zone=theirs:1m rate=99r/s; include sites-enabled/*; `, "DIR", p.dir)
	p.write("nginx.conf", main+"}")
	imported, err := nginxgen.Import(nginxgen.Conf{Source: nginxgen.FromBytes("a.conf",
		fmt.Appendf(nil, "log_format own $status;\nserver { listen 127.0.0.1:%d; limit_req zone=theirs burst=9; return 200 beside; }", p.port))})
	require.NoError(t, err)
	in := nginxgen.Input{Sources: []nginxgen.Source{nginxgen.FromBytes("site.yaml", imported.YAML)}, ConfDir: p.dir}
	assert.ErrorContains(t, p.refused(in), `nginx would not read "conf.d/00-http-settings.conf"`)

	main += "include conf.d/*.conf; }"
	p.write("nginx.conf", main)
	nginxtest.Start(t, p.path("nginx.conf"))
	assert.Equal(t, nginxgen.ReloadDone, p.apply(in).Reload)
	assert.Equal(t, "beside", p.served())
	assert.Equal(t, main, p.read("nginx.conf"))
	assert.NoFileExists(t, p.path("mime.types"))

	in.ConfDir, in.Root = "", p.dir
	assert.Empty(t, findingsOf(t, in))
	p.write("nginx.conf", strings.Replace(main, "zone=theirs", "zone=other", 1))
	assert.Contains(t, summaryOf(findingsOf(t, in)), "error")
}

func (p *prefix) writeCertificate() {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(p, err)
	template := &x509.Certificate{SerialNumber: big.NewInt(1), NotAfter: time.Now().Add(time.Hour)}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	require.NoError(p, err)
	private, err := x509.MarshalPKCS8PrivateKey(key)
	require.NoError(p, err)
	p.write("site.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}))+string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private})))
}

func TestACertificateFromItsFirstChallengeToItsLoss(t *testing.T) {
	p := livePrefix(t)
	p.write("acme/.well-known/acme-challenge/token", "proof")
	in := p.input("secure", fmt.Sprintf("    ssl: true\n    ssl_port: %d\n    ssl_cert: site.pem\n    ssl_key: site.pem\n    acme_webroot: %s", nginxtest.Port(t), p.path("acme")))
	in.Sources[0] = nginxgen.Unite(in.Sources[0], nginxgen.FromBytes("tls.yaml", []byte("nginxgen::defaults: modern")))
	awaited := []nginxgen.AwaitedCertificate{{Path: "site.pem", Webroot: p.path("acme"), Names: []string{"a"}}}
	assert.Equal(t, awaited, p.plan(in).AwaitedCertificates)
	assert.Equal(t, awaited, p.apply(in).AwaitedCertificates)
	assert.NotContains(t, p.read("sites-available/a.conf"), "ssl")

	p.writeCertificate()
	assert.Empty(t, p.apply(in).AwaitedCertificates)
	assert.Equal(t, nginxgen.ReloadUnneeded, p.apply(in).Reload)

	p.writeCertificate()
	assert.Equal(t, nginxgen.ReloadNeeded, p.plan(in).Reload)
	assert.Equal(t, nginxgen.ReloadDone, p.apply(in).Reload)
	assert.Equal(t, nginxgen.ReloadUnneeded, p.apply(in).Reload)

	require.NoError(t, os.Remove(p.path("site.pem")))
	assert.ErrorIs(t, p.refused(in), nginxgen.ErrRemoval)
}

func TestAnOwedReloadIsRemembered(t *testing.T) {
	p := livePrefix(t)
	p.must(nginxgen.Apply(t.Context(), p.input("new"), nginxgen.DeployOptions{NoReload: true}))
	pid := p.read("nginx.pid")
	require.NoError(t, os.Remove(p.path("nginx.pid")))
	assert.Equal(t, nginxgen.ReloadNeeded, p.plan(p.input("new")).Reload)
	assert.Equal(t, nginxgen.ReloadDone, p.apply(p.input("new")).Reload)
	assert.Equal(t, "new", p.served())
	assert.Equal(t, nginxgen.ReloadUnneeded, p.apply(p.input("new")).Reload)
	p.write("nginx.pid", pid)
}

func TestAReloadCommandHasATimeLimit(t *testing.T) {
	p := livePrefix(t)
	p.options.ReloadCommand, p.options.ReloadTimeout = "exec sleep 60", 100*time.Millisecond
	_, err := nginxgen.Apply(t.Context(), p.input("new"), p.options)
	assert.ErrorContains(t, err, "it took more than 100ms")
	assert.Equal(t, "old", p.served())
}

func TestWorkersThatDieAreQuoted(t *testing.T) {
	p := livePrefix(t)
	const log = "nginx::nginx_cfg_prepend: ['error_log %s'%s]"
	p.apply(p.input("old", fmt.Sprintf(log, p.path("main.log"), "")))
	_, err := nginxgen.Apply(t.Context(), p.input("new", fmt.Sprintf(log, p.path("main.log"), ", 'worker_rlimit_core 0'"), "nginx::worker_rlimit_nofile: 1"), p.options)
	assert.ErrorIs(t, err, nginxgen.ErrReloadFailed)
	assert.ErrorContains(t, err, "Too many open files")
	assert.Equal(t, "old", p.served())
}

func TestAPasswordFileIsNeverPurged(t *testing.T) {
	p := newPrefix(t)
	in := p.input("a", "    auth_basic: Staff\n    auth_basic_user_file: conf.d/users\nnginx::confd_purge: true\nnginxgen::allow: [return-skips-access]")
	assert.ErrorContains(t, p.apply(in).Warnings, `site.yaml:6:27: warning: "conf.d/users" is not on this host`)
	p.write("conf.d/users", "a:b")
	p.write("conf.d/other", "")
	assert.NotContains(t, p.apply(in).Warnings.Error(), "users")
	assert.FileExists(t, p.path("conf.d/users"))
	assert.NoFileExists(t, p.path("conf.d/other"))
}

func TestSecretsStayHiddenOnAHost(t *testing.T) {
	p := newPrefix(t)
	site := func(secret, mode string) nginxgen.Input {
		text := fmt.Sprintf("$s = Sensitive('%s').unwrap nginx::resource::server { $s: listen_ip => '127.0.0.1', listen_port => %d, mode => '%s' }", secret, p.port, mode)
		return nginxgen.Input{Sources: []nginxgen.Source{nginxgen.FromBytes("site.pp", []byte(text)), p.confinement()}}
	}
	assert.ErrorContains(t, p.plan(site("hunter2", "0644")).Warnings, "which every user of the host can read")
	done := p.apply(site("hunter2", "0640"))
	assert.Empty(t, done.Warnings)
	encoded, err := json.Marshal(done)
	require.NoError(t, err)
	assert.NotContains(t, string(encoded), "hunter2")
}

func TestADamagedStateFileHasAWayOut(t *testing.T) {
	p := newPrefix(t)
	p.apply(p.input("old"))
	for _, name := range []string{".nginxgen/record.json", ".nginxgen/pending.json"} {
		p.write(name, `{"vers`)
		assert.ErrorContains(t, p.refused(p.input("new")), "Remove it, and run apply again.")
		require.NoError(t, os.Remove(p.path(name)))
		p.apply(p.input("new"))
	}
}

// releasedTree fills the prefix with what a release wrote, and returns that release's input for a word.
func (p *prefix) releasedTree(release string) func(word string) nginxgen.Input {
	archive, err := txtar.ParseFile("testdata/released/" + release + ".txtar")
	require.NoError(p, err)
	for _, f := range archive.Files {
		p.write(f.Name, string(f.Data))
		if target, isLink := strings.CutPrefix(string(f.Data), "-> "); isLink {
			p.link(f.Name, strings.TrimSpace(target))
		}
	}
	// The tree has relative paths, so that it works in any directory.
	wrapper := fmt.Sprintf("#!/bin/sh\nexec %s -p %s/ \"$@\"\n", p.options.Nginx, p.dir)
	p.options.Nginx = p.path("nginx")
	require.NoError(p, os.WriteFile(p.options.Nginx, []byte(wrapper), 0o755))
	return func(word string) nginxgen.Input {
		site := nginxgen.FromBytes("site.yaml", []byte(strings.ReplaceAll(p.read("site.yaml"), "WORD", word)))
		return nginxgen.Input{Sources: []nginxgen.Source{site}, ConfDir: p.dir, NoCheck: true}
	}
}

func TestAReleasedTreeStillPlansRecoversRollsBackAndApplies(t *testing.T) {
	for _, release := range []string{"4229253", "d624ca2"} {
		t.Run(release, func(t *testing.T) { useReleasedTree(t, release) })
	}
}

func useReleasedTree(t *testing.T, release string) {
	p := newPrefix(t)
	input := p.releasedTree(release)
	plan := p.plan(input("four"))
	shows := slices.ContainsFunc(plan.Changes, func(c nginxgen.Change) bool { return strings.Contains(c.Diff, "200 two") })
	assert.Equal(t, release != "4229253", shows, "the first release did not record every secret")
	assert.True(t, plan.Interrupted)
	assert.Equal(t, []string{"two"}, plan.RemovedSites)

	assert.True(t, p.must(p.rollback()).Interrupted)
	assert.Contains(t, p.read("sites-enabled/two.conf"), "return 200 two;")
	assert.Empty(t, p.plan(input("two")).Changes)
	p.must(p.rollback())
	assert.Contains(t, p.read("sites-enabled/one.conf"), "return 200 one;")

	for _, c := range p.apply(input("four")).Changes {
		assert.False(t, c.Foreign || c.Edited, c.Path)
	}
	assert.NoFileExists(t, p.path("sites-available/one.conf"))
}

func TestASecretNameStaysHiddenWhenItsSiteGoes(t *testing.T) {
	p := newPrefix(t)
	p.apply(p.input("old"))
	text := fmt.Sprintf("nginx::resource::server { 'b': server_name => ['b', Sensitive('Hunter2').unwrap], listen_ip => '127.0.0.1', listen_port => %d }", p.port)
	p.apply(nginxgen.Input{Sources: []nginxgen.Source{nginxgen.FromBytes("site.pp", []byte(text)), p.confinement()}})
	want := []string{"b", "[secret] in sites-available/b.conf"}
	assert.Equal(t, want, p.plan(p.input("old")).RemovedSites)
	assert.NotContains(t, p.refused(p.sites("servers: {}")).Error(), "hunter2")
	assert.Equal(t, want, p.must(p.rollback()).RemovedSites)
}

func TestAbsoluteLinksInACopyStayWithinIt(t *testing.T) {
	p := newPrefix(t)
	p.write("etc/web/nginx.conf", "events {} http { include /etc/web/sites-enabled/*; }")
	p.write("etc/web/sites-available/legacy", "server { listen 80; server_name a; }")
	require.NoError(t, os.Mkdir(p.path("etc/web/sites-enabled"), 0o755))
	p.link("etc/web/sites-enabled/legacy", "/etc/web/sites-available/legacy")
	site := nginxgen.FromBytes("site.yaml", []byte("nginxgen::manage_main_file: false\nnginx::conf_dir: /etc/web\nnginx::nginx_servers: {a: {www_root: /srv}}"))
	for _, root := range []string{p.dir, p.path("etc/web")} {
		assert.ErrorContains(t, findingsOf(t, nginxgen.Input{Sources: []nginxgen.Source{site}, Root: root}), "duplicate-server-name")
	}
	require.NoError(t, os.Remove(p.path("etc/web/sites-available/legacy")))
	assert.ErrorContains(t, findingsOf(t, nginxgen.Input{Sources: []nginxgen.Source{site}, Root: p.dir}), "cannot be read under the root")
}
