package e2e

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen"
)

// This file tests what plan and apply must notice though no check of the input does.

func TestASiteUnderAnUnreadKeyIsNotRemoved(t *testing.T) {
	p := newPrefix(t)
	p.apply(p.sites("nginx::nginx_servers: {a.test: {}, b.test: {}}"))
	const sign = "the input may have lost something, as the unknown-parameter warning at site.yaml:2:1 says"
	for rest, want := range map[string]string{
		"b.test: {}":                                       sign,
		"b.test: {www_rot: /srv}":                          sign,
		"nginx_sites: {B.test: {}}":                        sign,
		"servers: &all {b.test: {}}":                       sign,
		"web: {all: {b: {server_name: b.test}}}":           sign,
		"addresses: {b.test: 127.0.0.1}":                   "",
		"other: {c.test: {}}":                              "",
		".parked: {b.test: {}}":                            "",
		"b.test: {}\nnginxgen::allow: [unknown-parameter]": "",
	} {
		plan := p.plan(p.sites("nginx::nginx_servers: {a.test: {}}\n" + rest))
		assert.Equal(t, []string{"b.test"}, plan.RemovedSites, rest)
		assert.Equal(t, want, plan.RemovalRefused, rest)
	}
}

func TestAForeignSiteIsNotRemovedAsASideEffect(t *testing.T) {
	const theirs = "server { listen 127.0.0.1:81; server_name theirs.test; }"
	const why = ", which nginxgen did not write, has a site that would be overwritten or no longer included"
	for name, c := range map[string]struct{ http, file, more, want string }{
		"in the main file":   {theirs, "unused", "", `"nginx.conf"` + why},
		"no longer included": {"include own.conf;", "own.conf", "", `"own.conf"` + why},
		"overwritten":        {"include sites-available/*;", "sites-available/a.conf", "", `"sites-available/a.conf"` + why},
		"purged":             {"include conf.d/*;", "conf.d/own.conf", "nginx::confd_purge: true", ""},
		"declared":           {theirs, "unused", "  theirs.test: {}", ""},
		"a placeholder":      {"server { listen 127.0.0.1:81; server_name localhost _; }", "unused", "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPrefix(t)
			p.write("nginx.conf", "events {} http { "+c.http+" }")
			p.write(c.file, theirs)
			plan := p.plan(p.input("new", c.more))
			assert.NotEmpty(t, plan.RemovedSites)
			assert.Equal(t, c.want, plan.RemovalRefused)
		})
	}
}

func TestAReloadIsOwedWithoutARecordOfOne(t *testing.T) {
	p := livePrefix(t)
	p.must(nginxgen.Apply(t.Context(), p.input("new"), nginxgen.DeployOptions{NoReload: true}))
	require.NoError(t, os.Remove(p.path(".nginxgen/record.json")))
	assert.Equal(t, nginxgen.ReloadNeeded, p.plan(p.input("new")).Reload)
	assert.Equal(t, nginxgen.ReloadDone, p.apply(p.input("new")).Reload)
	assert.Equal(t, "new", p.served())
	assert.Equal(t, nginxgen.ReloadUnneeded, p.apply(p.input("new")).Reload)
}

func TestAPlanForetellsAMissingCertificate(t *testing.T) {
	p := newPrefix(t)
	in := p.input("a", "    ssl: true\n    ssl_cert: site.pem\n    ssl_key: site.pem\nnginxgen::defaults: modern")
	assert.ErrorContains(t, p.plan(in).Warnings, `site.yaml:6:15: warning: "site.pem" is not on this host`)
	p.writeCertificate()
	assert.Empty(t, p.plan(in).Warnings)
}

func TestPeersThatAgreeAreToldToKeepOneSetting(t *testing.T) {
	const setting = "nginxgen::order: written"
	list := refusalOf(t, unchecked(nginxgen.Unite(nginxgen.FromBytes("a.yaml", []byte(setting)), nginxgen.FromBytes("b.yaml", []byte(setting)))))
	assert.Equal(t, "A setting in one of these files holds for them all, so remove either.", list[0].Hint)
}
