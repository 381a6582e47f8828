package e2e

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen"
)

func data(text string) nginxgen.Input {
	return nginxgen.Input{Sources: []nginxgen.Source{nginxgen.FromBytes("site.yaml", []byte(text))}}
}

func TestEachReleaseWritesItsOwn(t *testing.T) {
	const site = `
nginxgen::defaults: puppet
nginx::set_real_ip_from: 192.0.2.1
nginx::nginx_servers:
  a: {www_root: /a, listen_port: 81, listen_options: proxy_protocol, ipv6_enable: true}
nginxgen::module_version: `
	for version, want := range map[string]string{
		"7.0.1": "listen [::]:81 default ipv6only=on;", "8.1.0": "listen [::]:81 ipv6only=on proxy_protocol;", "8.2.0": "listen [::]:81 proxy_protocol;",
	} {
		result, err := nginxgen.Compile(data(site + version))
		require.NoError(t, err)
		text, err := result.Text()
		require.NoError(t, err)
		assert.Contains(t, text, want)
		if version == "7.0.1" {
			assert.NotContains(t, text, "set_real_ip_from")
			assert.ErrorContains(t, result.Warnings, "so it is not written")
		} else {
			assert.Contains(t, text, "set_real_ip_from")
		}
	}
	_, err := nginxgen.Compile(data("nginxgen::module_version: 1.0.0\nnginx::nginx_servers: {a: {www_root: /a, gzip_static: 'on'}}"))
	assert.ErrorContains(t, err, "release 1.0.0 of the nginx module has no gzip_static")
}

func TestALevelThatAFactWouldChooseIsNotSkippedInSilence(t *testing.T) {
	in := nginxgen.Input{Hiera: "hiera.yaml", Facts: nginxgen.FromBytes("facts.yaml", []byte("kernel: Linux")), FS: fstest.MapFS{
		"hiera.yaml":          {Data: []byte("version: 5\nhierarchy: [{name: a, paths: ['roles/%{facts.role}.yaml', 'racks/%{facts.rack}.yaml', common.yaml]}]")},
		"data/roles/web.yaml": {Data: []byte("nginx::nginx_servers: {a: {www_root: /a}}")},
		"data/racks/one.yaml": {Data: []byte("ntp::servers: []")},
		"data/common.yaml":    {Data: []byte("nginx::gzip: 'on'")},
	}}
	_, err := nginxgen.Compile(in)
	assert.ErrorContains(t, err, "the fact role was not given")
	in.FactValues = map[string]string{"role": "null"}
	_, err = nginxgen.Compile(in)
	assert.NoError(t, err)
}

func TestCheckChangeReportsOnlyWhatIsAdded(t *testing.T) {
	conf := func(text string) nginxgen.Conf {
		return nginxgen.Conf{Source: nginxgen.FromBytes("a.conf", []byte(text)), Strict: true}
	}
	const old = "server {\n location /a { expires soon; }\n}\n"
	found, err := nginxgen.CheckChange(t.Context(), conf(old), conf("server {\n location /b { expires soon; }\n location /a { expires soon; }\n}\n"))
	require.NoError(t, err)
	require.Len(t, found.Added, 1)
	assert.Equal(t, 2, found.Added[0].Line)
	assert.Equal(t, 1, found.Known)

	_, err = nginxgen.CheckChange(t.Context(), conf("server {"), conf("server {"))
	assert.ErrorContains(t, err, "never closed", "nothing was looked at")
}
