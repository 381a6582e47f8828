package facts_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/facts"
	"github.com/nginxgen/nginxgen/source"
)

// read gives no file if text is empty.
func read(text string, options facts.Options) (*facts.Facts, diag.List) {
	var r report.Report
	var file *source.File
	if text != "" {
		file = &source.File{Name: "facts.yaml", Text: text}
	}
	return facts.Read(file, options, &r), r.List()
}

func TestVariable(t *testing.T) {
	for _, c := range []struct {
		file       string
		options    facts.Options
		name, want string
	}{
		{file: `role: web`, name: "role", want: `"web"`},
		{file: `role: web`, name: "facts", want: `{"role": "web"}`},
		{file: `{name: web01, values: {role: web}}`, name: "facts", want: `{"role": "web"}`},
		{file: `os: {release: {major: '12'}}`, name: "operatingsystemmajrelease", want: `"12"`},
		{file: `{os: {family: Debian}, osfamily: Own}`, name: "osfamily", want: `"Own"`},
		{file: `networking: {interfaces: {eth0: {ip: 192.0.2.1}}}`, name: "ipaddress_eth0", want: `"192.0.2.1"`},
		{file: `fqdn: a.example.com`, name: "trusted", want: `{"extensions": {}, "certname": "a.example.com", "hostname": "a", "domain": "example.com"}`},
		{file: `trusted: {extensions: {pp_role: web}}`, name: "trusted", want: `{"extensions": {"pp_role": "web"}}`},
		{file: `os: {name: a, family: b}`, options: facts.Options{Overrides: map[string]string{"os.name": "c"}}, name: "os", want: `{"name": "c", "family": "b"}`},
		{options: facts.Options{Overrides: map[string]string{"processors.count": "4"}}, name: "processorcount", want: `4`},
		{options: facts.Options{Environment: "test"}, name: "server_facts", want: `{"environment": "test"}`},
		{options: facts.Options{Node: "web01"}, name: "clientcert", want: `"web01"`},
		{name: "environment", want: `"production"`},
		{name: "facts", want: `{}`},
		{name: "role", want: `null`},
	} {
		f, mistakes := read(c.file, c.options)
		assert.Empty(t, mistakes, c.file)
		assert.JSONEq(t, c.want, string(value.JSON(f.Variable(c.name))), "$%s of %s", c.name, c.file)
	}
}

func TestCertnameComesFromTheFirstSourceThatHasOne(t *testing.T) {
	for _, c := range []struct{ node, file, want string }{
		{"node", `trusted: {certname: trusted}`, "node"},
		{"", `{name: name, values: {trusted: {certname: trusted}}}`, "trusted"},
		{"", `{name: name, values: {clientcert: client}}`, "name"},
		{"", `{clientcert: client, fqdn: fqdn}`, "client"},
		{"", `networking: {fqdn: fqdn}`, "fqdn"},
		{"", `role: web`, ""},
	} {
		f, _ := read(c.file, facts.Options{Node: c.node})
		assert.Equal(t, c.want, f.Certname(), c.file)
	}
}

func TestLacksIPv6(t *testing.T) {
	for file, want := range map[string]bool{
		``:                                 false,
		`networking: {ip6: '2001:db8::1'}`: false,
		`networking: {ip: 192.0.2.1}`:      true,
	} {
		f, _ := read(file, facts.Options{})
		assert.Equal(t, want, f.LacksIPv6(), file)
	}
}

func TestFactsThatHoldNginxSyntaxAreMarked(t *testing.T) {
	f, _ := read(`{plain: web, list: ['a; b']}`, facts.Options{Overrides: map[string]string{"set": "c }"}})
	assert.Empty(t, f.Variable("plain").Facts())
	assert.Equal(t, []string{"a; b"}, f.Variable("list").Items[0].Facts())
	assert.Equal(t, []string{"c }"}, f.Variable("set").Facts())
	assert.Zero(t, f.Variable("plain").Pos)
}

func TestAFileMustHoldAHash(t *testing.T) {
	_, mistakes := read(`[web]`, facts.Options{})
	assert.EqualError(t, mistakes, "facts.yaml:1:1: error: a file of facts must hold a hash, not an array [wrong-type]")
}
