package e2e

import (
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"os/user"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/schema"
)

func (p *prefix) mended(text string) nginxgen.Input {
	in := p.sites(text)
	in.Defaults = ""
	return in
}

func modeOf(t *testing.T, path string) fs.FileMode {
	info, err := os.Stat(path)
	require.NoError(t, err)
	return info.Mode().Perm()
}

func TestANewSiteTouchesOnlyItsOwnFiles(t *testing.T) {
	const written = "nginxgen::order: written\nnginx::nginx_servers: "
	p := livePrefix(t)
	touched := func(input func(string) nginxgen.Input) int {
		p.apply(input(written + "{c: {return: 201}, b: {return: 202}, d: {return: 203}}"))
		done := p.apply(input(written + "{c: {return: 201}, a: {return: 204}, b: {return: 202}, d: {return: 203}}"))
		status, _ := askNginx(t, p.port, "unknown", "/")
		assert.Equal(t, 201, status, "the first that is written stays the default")
		return len(done.Changes)
	}
	assert.Greater(t, touched(p.sites), 2)
	assert.Equal(t, 2, touched(p.mended))
}

func TestASecretIsKeptFromOtherUsers(t *testing.T) {
	p := livePrefix(t)
	p.write("site.pp", fmt.Sprintf(`nginx::resource::server { 'a': listen_ip => '127.0.0.1', listen_port => %d, return => Sensitive('200 sesame').unwrap }`, p.port))
	for defaults, want := range map[schema.Defaults]fs.FileMode{schema.PuppetDefaults: 0o644, schema.SafeDefaults: 0o640} {
		in := nginxgen.Input{Sources: []nginxgen.Source{nginxgen.FromFile(p.path("site.pp")), p.confinement()}, Defaults: defaults}
		p.apply(in)
		assert.Equal(t, want, modeOf(t, p.path("sites-available/a.conf")), defaults)
		_, body := askNginx(t, p.port, "a", "/")
		assert.Equal(t, "sesame", body)
	}
}

func TestAStricterModeIsKept(t *testing.T) {
	p := livePrefix(t)
	p.apply(p.mended("nginx::nginx_servers: {a: {return: 201}}"))
	require.NoError(t, os.Chmod(p.path("sites-available/a.conf"), 0o600))
	for _, c := range []struct {
		in   nginxgen.Input
		want fs.FileMode
	}{
		{p.mended("nginx::nginx_servers: {a: {return: 202}}"), 0o600},
		{p.mended("nginx::nginx_servers: {a: {return: 202, mode: '0640'}}"), 0o640},
		{p.sites("nginx::nginx_servers: {a: {return: 202}}"), 0o644},
	} {
		p.apply(c.in)
		assert.Equal(t, c.want, modeOf(t, p.path("sites-available/a.conf")))
		status, _ := askNginx(t, p.port, "a", "/")
		assert.Equal(t, 202, status)
	}
}

func TestUsersBecomeAPasswordFile(t *testing.T) {
	p := livePrefix(t)
	// Under root, workers that are given no user run as nobody.
	workers := strconv.Itoa(os.Getgid())
	if nobody, err := user.Lookup("nobody"); err == nil && os.Geteuid() == 0 {
		workers = nobody.Gid
	}
	// This is the hash of "sesame".
	p.apply(p.mended("nginx::global_group: '" + workers + "'\nnginx::nginx_servers: {a: {www_root: " + p.path("www") + ", auth_basic: Staff, auth_basic_users: {staff: '$apr1$abcdefgh$GQVaHFsauSKl0cgw4bVFJ/'}}}"))
	for password, want := range map[string]int{"sesame": http.StatusNotFound, "barley": http.StatusUnauthorized} {
		response, err := http.Get(fmt.Sprintf("http://staff:%s@127.0.0.1:%d/page", password, p.port))
		require.NoError(t, err)
		response.Body.Close()
		assert.Equal(t, want, response.StatusCode, password)
	}
}

func TestEachRefusalIsWaivedByItsTitleAlone(t *testing.T) {
	const www = "www_root: /srv/www\n"
	for parameters, code := range map[string]string{
		www + "location_allow: [192.0.2.0/24]":                                                                 "allow-without-deny",
		"use_default_location: false\nlocation_allow: [192.0.2.0/24]":                                          "no-effect",
		www + "auth_basic: Staff":                                                                              "half-password",
		www + "auth_basic: Staff\nauth_basic_user_file: ''":                                                    "empty-guard",
		www + "locations: {/a/: {location_deny: [all]}, '~ \\.js$': {expires: 1h}}":                            "bypassed-guard",
		www + "locations: {/a/: {location_allow: [192.0.2.1], location_deny: [all], return: 200 a}}":           "return-skips-access",
		www + "locations: {/a: {location_alias: /srv/a/}}":                                                     "alias-traversal",
		www + "ssl_cert: /a.crt\nssl_key: /a.key":                                                              "no-effect",
		"proxy: http://127.0.0.1:3000\nlocations: {/a/: {location_allow: [10.0.0.0/8], location_deny: [all]}}": "missing-root",
		"proxy: http://127.0.0.1:3000\nlocations: {/a/: {expires: 1h}}":                                        "missing-root",
		www + "location_allow: [192.0.2.0/24]\nlocation_deny: [all]\n" +
			"locations: {/a/: {location_satisfy: any, auth_basic: Staff, auth_basic_user_file: /users}}": "mend-opens",
	} {
		input := rule.Server(parameters)
		assert.Contains(t, summaryOf(findingsOf(t, exampleInput(input))), "error "+code, input)
		assert.Contains(t, summaryOf(findingsOf(t, exampleInput(input+"nginxgen::allow: {"+code+": [other]}"))), "error "+code, input)
		assert.Empty(t, findingsOf(t, exampleInput(input+"nginxgen::allow: {"+code+": [example.com]}")), input)
		assert.False(t, findingsOf(t, exampleInput(rule.AsPuppet+input)).HasErrors(), input)
	}
}
