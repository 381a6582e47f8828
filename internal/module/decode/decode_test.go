package decode_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/source"
)

// decoded returns the site that YAML declares, on a host with the given facts.
func decoded(t *testing.T, data, hostFacts string) (*decode.Site, diag.List) {
	t.Helper()
	var r report.Report
	var in decode.Input
	if hostFacts != "" {
		in.Facts = value.Parse(&source.File{Name: "facts.yaml", Text: hostFacts}, &r)
	}
	for _, e := range value.Parse(&source.File{Name: "site.yaml", Text: data}, &r).Pairs() {
		if strings.HasPrefix(e.Key.Text, "nginxgen::") {
			in.Settings = append(in.Settings, e)
		} else {
			in.Class = append(in.Class, e)
		}
	}
	require.Empty(t, r.List(), data)
	return decode.Decode(in, &r), r.List()
}

func TestWhereAServerGetsAValue(t *testing.T) {
	for _, c := range []struct{ name, above, params, parameter, want string }{
		{"a literal default", ``, ``, "listen_port", "80"},
		{"its own", ``, `listen_port: 81`, "listen_port", "81"},
		{"the title", ``, ``, "server_name", "shop"},
		{"a sibling", ``, `listen_port: 81`, "ipv6_listen_port", "81"},
		{"the class", `nginx::proxy_read_timeout: 5s`, ``, "proxy_read_timeout", "5s"},
		{"the collection's defaults", `nginx::nginx_servers_defaults: {listen_port: 82}`, ``, "listen_port", "82"},
		{"its own over those", `nginx::nginx_servers_defaults: {listen_port: 82}`, `listen_port: 81`, "listen_port", "81"},
		{"a bare off as spelled", ``, `access_log: off`, "access_log", "off"},
		{"a boolean as on", ``, `autoindex: true`, "autoindex", "on"},
	} {
		site, mistakes := decoded(t, c.above+"\nnginx::nginx_servers: {shop: {"+c.params+"}}", "")
		require.Empty(t, mistakes, c.name)
		kind := decode.Kind(source.Server)
		assert.Equal(t, []string{c.want}, kind.Instance(&site.Servers[0]).Value(kind.Spec(c.parameter)).Texts(), c.name)
	}
}

func TestFactsChooseDefaults(t *testing.T) {
	for _, c := range []struct {
		facts, user, confDir, version string
		versionKnown                  bool
	}{
		{``, "www-data", "/etc/nginx", "1.22.1", false},
		{`os: {family: RedHat}`, "nginx", "/etc/nginx", "1.16.0", false},
		{`{osfamily: FreeBSD, nginx_version: 1.26.2}`, "www", "/usr/local/etc/nginx", "1.26.2", true},
		{`os: {family: Solaris, name: SmartOS}`, "www", "/opt/local/etc/nginx", "1.16.0", false},
	} {
		site, _ := decoded(t, "", c.facts)
		assert.Equal(t, c.user, site.DaemonUser.Get(), c.facts)
		assert.Equal(t, c.confDir, site.ConfDir.Get(), c.facts)
		assert.Equal(t, c.version, site.NginxVersion.Get(), c.facts)
		assert.Equal(t, c.versionKnown, site.VersionKnown, c.facts)
	}
}

func TestMistakes(t *testing.T) {
	for _, c := range []struct {
		data     string
		severity diag.Severity
		code     diag.Code
		mention  string
	}{
		{`nginx::gzipp: on`, diag.Warning, report.UnknownParameter, "nginx::gzipp"},
		{`nginx::nginx_servers: {a: {www_rot: /srv}}`, diag.Error, report.UnknownParameter, "www_rot"},
		{`nginx::nginx_servers: {a: {listen_port: http}}`, diag.Error, report.WrongType, "listen_port"},
		{`nginx::http_cfg_append: [404]`, diag.Error, report.WrongType, "not 404"},
		{`nginx::nginx_servers: {www_root: /srv}`, diag.Error, report.WrongType, "needs a hash of parameters"},
		{`nginx::nginx_servers: {'': {}}`, diag.Error, report.WrongType, "a title must be a string"},
		{`nginx::nginx_servers: {a: {}, a: {ssl: true}}`, diag.Error, report.Repeated, `"a"`},
		{`nginx::nginx_snippets: {a: {}}`, diag.Error, report.MissingParameter, "raw_content"},
		{`nginx::nginx_vhosts: {a: {}}`, diag.Warning, report.OldName, "nginx::nginx_servers"},
		{`nginx::run_dir: /run`, diag.Warning, report.OldName, "has left the module"},
		{`nginx::proxy_conf_template: a.erb`, diag.Error, report.Unsupported, "has left the module"},
	} {
		_, mistakes := decoded(t, c.data, "")
		if assert.Len(t, mistakes, 1, c.data) {
			assert.Equal(t, c.severity, mistakes[0].Severity, c.data)
			assert.Equal(t, c.code, mistakes[0].Code, c.data)
			assert.Contains(t, mistakes[0].Message, c.mention, c.data)
		}
	}
}

func TestAServerImpliesItsRootLocation(t *testing.T) {
	site, _ := decoded(t, `nginx::nginx_servers: {a: {proxy: 'http://app'}}`, "")
	implied := site.Implied[param.Decl(&site.Servers[0])]
	assert.Equal(t, "/", implied.Location.Get())
	assert.Equal(t, "http://app", implied.Proxy.Get())
}

func TestOldMembersBecomeDeclarations(t *testing.T) {
	site, _ := decoded(t, `nginx::nginx_upstreams: {app: {members: ['192.0.2.1:3000 weight=2'], upstream_max_fails: 3}}`, "")
	member := site.Upstreams[0].Members[0]
	assert.Equal(t, "192.0.2.1", member.Server.Get())
	assert.Equal(t, 3000, member.Port.Get())
	assert.Equal(t, "weight=2", member.ParamsPrepend.Get())
	assert.Equal(t, 3, member.MaxFails.Get())
}

func TestWaivers(t *testing.T) {
	for allow, want := range map[string][]string{
		`[order, no-effect]`:               {"order/", "no-effect/"},
		`{order: [a, b], no-effect: true}`: {"order/a", "order/b", "no-effect/"},
	} {
		settings := value.Parse(&source.File{Text: "nginxgen::allow: " + allow}, &report.Report{})
		var got []string
		for _, w := range decode.Waivers(settings.Entries) {
			got = append(got, w.Code.Text+"/"+w.Title)
		}
		assert.Equal(t, want, got, allow)
	}
}

func TestResourceType(t *testing.T) {
	for name, want := range map[string]string{
		"nginx::resource::server":           "nginx::resource::server",
		"nginx::resource::vhost":            "nginx::resource::server",
		"nginx::resource::upstream::member": "nginx::resource::upstream::member",
		"nginx::resource::member":           "",
		"server":                            "",
	} {
		assert.Equal(t, want, decode.Module{}.ResourceType(name), name)
	}
}
