package repo_test

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/puppet/repo"
)

func read(files map[string]string) (*repo.Repo, diag.List) {
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys["env/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	var r report.Report
	return repo.Read(fsys, "env", "staging", &r), r.List()
}

func TestLayout(t *testing.T) {
	for conf, want := range map[string][]string{
		"": {"env/manifests", "env/modules"},
		"modulepath = site:modules:$basemodulepath":                     {"env/manifests", "env/site", "env/modules"},
		"\ufeff# Ours.\r\n\r\n[main]\r\nmodulepath='./site:dist/*'\r\n": {"env/manifests", "env/site", "env/dist/a"},
		"manifest = $environment.pp":                                    {"env/staging.pp", "env/modules"},
	} {
		got, mistakes := read(map[string]string{"environment.conf": conf, "manifests/site.pp": "", "staging.pp": "", "dist/a/b/x": ""})
		assert.Empty(t, mistakes, conf)
		assert.Equal(t, want, append([]string{got.Manifest}, got.ModulePath...), conf)
	}
}

func TestMistakesInTheLayout(t *testing.T) {
	for conf, want := range map[string]string{
		"\nmanifest = gone.pp":     `env/environment.conf:2:1: warning: the main manifest "gone.pp" does not exist`,
		"module_path = site":       `Puppet has no setting "module_path"`,
		"modulepath site":          "this line is no setting",
		"modulepath = site # ours": "Puppet takes this comment for part of the value",
	} {
		_, mistakes := read(map[string]string{"environment.conf": conf})
		assert.ErrorContains(t, mistakes, want)
	}
}

func TestARepositoryMayBeOneModule(t *testing.T) {
	got, _ := read(map[string]string{"metadata.json": `{"name": "example-profile", "dependencies": [{"name": "puppet/nginx", "version_requirement": "3.3.0"}]}`, "manifests/web.pp": ""})
	assert.Equal(t, "profile", got.Module)
	assert.Empty(t, got.Manifest)
	assert.Equal(t, "3.3.0", got.Puppetfile.Modules[0].Version)
}

func TestPuppetfile(t *testing.T) {
	for text, want := range map[string]string{
		`mod 'puppet-nginx', '3.3.0'`:                                             "puppet nginx 3.3.0",
		`  mod("Puppet/nginx", "2.1.1") # pinned`:                                 "puppet nginx 2.1.1",
		`forge "f"; mod 'puppet-nginx', '3.3.0'`:                                  "puppet nginx 3.3.0",
		"mod 'puppet-nginx', \\\n  '3.3.0'":                                       "puppet nginx 3.3.0",
		"mod 'puppet-nginx', '3.3.0'\n=begin\nmod 'puppet-nginx', '1.0.0'\n=end":  "puppet nginx 3.3.0",
		`mod 'puppet/nginx', :latest`:                                             "puppet nginx ",
		"mod 'nginx',\r\n  # Ours.\r\n\r\n  :git => 'u#x',\r\n  :tag => 'v5.0.0'": " nginx v5.0.0",
		`mod 'nginx', git: 'u', ref: 'main'`:                                      " nginx main",
		"# mod 'puppet-nginx', '1.0.0'\nforge 'f'\nmod 'puppet-nginx'":            "puppet nginx ",
	} {
		got, _ := read(map[string]string{"Puppetfile": text})
		require.Len(t, got.Puppetfile.Modules, 1, text)
		m := got.Puppetfile.Modules[0]
		assert.Equal(t, want, m.Owner+" "+m.Name+" "+m.Version, text)
	}
}

func TestAPinThatCannotBeReadIsReported(t *testing.T) {
	for _, text := range []string{"mod %q(puppet-nginx), %q(3.3.0)", "mod ‘puppet-nginx’, ‘3.3.0’"} {
		_, mistakes := read(map[string]string{"Puppetfile": "=begin\n=end\n" + text})
		assert.ErrorContains(t, mistakes, "env/Puppetfile:3:1: warning: this is not read", text)
	}
}

func TestPathsOnTheServer(t *testing.T) {
	paths := repo.Paths{
		FS: fstest.MapFS{"env/hieradata/a.yaml": {}}, Dir: "env",
		Given: map[string]string{"/srv": "copy", "/srv/private/": "secret"},
	}
	for name, want := range map[string]string{
		"/etc/puppetlabs/code/environments/staging/data": "env/data",
		"/etc/puppetlabs/code/environments/other/data":   "/etc/puppetlabs/code/environments/other/data",
		"/etc/puppet/hieradata":                          "env/hieradata",
		"/opt/env/staging/hieradata":                     "env/hieradata",
		"/opt/env/staging/private":                       "/opt/env/staging/private",
		"/srv/private/data":                              "secret/data",
		"/srv/privately":                                 "copy/privately",
	} {
		assert.Equal(t, want, paths.Map(name, "staging"), name)
	}
}
