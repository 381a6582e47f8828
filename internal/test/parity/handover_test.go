package parity

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/test/nginxtest"
)

const handoverManifest = `
class { 'nginx':
  conf_dir => "${dir}/etc", log_dir => "${dir}/log", pid => "${dir}/nginx.pid", snippets_dir => "${dir}/etc/snippets",
  include_modules_enabled => false, confd_purge => true, client_body_temp_path => "${dir}/body", proxy_temp_path => "${dir}/proxy",
  http_raw_prepend => ['fastcgi', 'scgi', 'uwsgi'].map |$kind| { "${kind}_temp_path ${dir}/${kind};" },
  daemon_user => 'root', global_owner => 'root', sites_available_owner => 'root', log_user => 'root',
  global_group => '0', root_group => '0', log_group => '0', sites_available_group => '0',
}
nginx::resource::server { 'example.com': listen_ip => '127.0.0.1', listen_port => 8080, raw_append => $directive }
file { "${dir}/etc/conf.d/own.conf": content => "etag off;\n" }
file { "${dir}/etc/conf.d/copied.conf": source => "${dir}/copied" }
file { "${dir}/etc/late": content => 'late', require => Class['nginx'] }
file { "${dir}/etc/deferred": content => Deferred('sprintf', ['u:%s', 'p']) }
file { "${dir}/etc/key": content => Binary('//4=') }
file { "${dir}/etc/conf.d/held.conf": content => 'etag on;', noop => true, loglevel => debug }
file { "${dir}/etc/watched": content => 'a' } ~> exec { "/bin/touch ${dir}/refreshed": refreshonly => true }
concat { "${dir}/etc/conf.d/joined.conf": }
concat::fragment { 'a': target => "${dir}/etc/conf.d/joined.conf", content => "sendfile_max_chunk 1m;\n" }
class { 'nginx_handover': command => "${dir}/nginxgen" }
`

func TestHandOver(t *testing.T) {
	t.Parallel()
	needPuppet(t)
	nginxtest.Binary(t)
	need(t, "puppet-module-puppetlabs-concat", "test", "-d", debianModules+"/concat")
	offline := []string{"unshare", "-n"}
	if exec.Command("unshare", "-n", "true").Run() != nil {
		offline = []string{"unshare", "-rn"}
		need(t, "util-linux, and leave to make a network namespace", "unshare", "-rn", "true")
	}
	dir := nginxtest.Dir(t)
	run(t, nil, "go", "build", "-o", dir+"/nginxgen", "../../../cmd/nginxgen")
	require.NoError(t, os.WriteFile(dir+"/copied", []byte("charset utf-8;\n"), 0o644))
	modules := debianModules
	for _, relative := range []string{"testdata/handover", "../../../puppet"} {
		absolute, err := filepath.Abs(relative)
		require.NoError(t, err)
		modules = absolute + ":" + modules
	}
	// Puppet exits with 0 if nothing changed, 2 after changes, and 4 or 6 after a failure.
	apply := func(directive string) (status int, output string) {
		args := append(offline[1:], "puppet", "apply", "--detailed-exitcodes", "--color=false", "--no-preprocess_deferred", "--modulepath", modules,
			"-e", fmt.Sprintf("$dir = '%s' $directive = '%s' %s", dir, directive, handoverManifest))
		for _, setting := range []string{"confdir", "vardir", "codedir", "logdir", "rundir", "publicdir", "ssldir"} {
			args = append(args, "--"+setting, dir+"/puppet/"+setting)
		}
		cmd := exec.CommandContext(t.Context(), offline[0], args...)
		text, _ := cmd.CombinedOutput()
		return cmd.ProcessState.ExitCode(), string(text)
	}
	read := func(name string) string {
		data, _ := os.ReadFile(dir + "/" + name)
		return string(data)
	}

	status, output := apply("expires 1h;")
	require.Equal(t, 2, status, output)
	assert.Contains(t, read("etc/nginx.conf"), "Written by nginxgen")
	assert.Contains(t, read("etc/sites-enabled/example.com.conf"), "expires 1h;")
	assert.Equal(t, "etag off;\n", read("etc/conf.d/own.conf"))
	assert.Contains(t, read("etc/.nginxgen/record.json"), "own.conf")
	assert.Equal(t, "charset utf-8;\n", read("etc/conf.d/copied.conf"))
	assert.Equal(t, []string{"late", "u:p", "\xff\xfe"}, []string{read("etc/late"), read("etc/deferred"), read("etc/key")})
	assert.NoFileExists(t, dir+"/etc/conf.d/held.conf")
	assert.FileExists(t, dir+"/refreshed")
	assert.Contains(t, read("etc/.nginxgen/record.json"), "joined.conf")
	assert.Equal(t, "still with Puppet", read("log.service"))

	status, output = apply("expires 1h;")
	assert.Equal(t, 0, status, output)
	assert.NotContains(t, output, "noop")

	status, output = apply("expires soon;")
	assert.Equal(t, 4, status, output)
	assert.Contains(t, output, "expires")
	assert.Contains(t, read("etc/sites-enabled/example.com.conf"), "expires 1h;")
}
