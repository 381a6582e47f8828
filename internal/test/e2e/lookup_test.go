package e2e

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"math/big"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/smallstep/pkcs7"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen"
)

// repository returns the input for a txtar archive, with each file in the role that
// its name suggests. Text before the first file is site.pp.
func repository(archive string) nginxgen.Input {
	parsed, files := txtar.Parse([]byte(archive)), fstest.MapFS{}
	in := nginxgen.Input{FS: files, ModulePath: []string{"modules"}, NoCheck: true}
	if strings.TrimSpace(string(parsed.Comment)) != "" {
		in.Sources = append(in.Sources, nginxgen.FromBytes("site.pp", parsed.Comment))
	}
	for _, file := range parsed.Files {
		files[file.Name] = &fstest.MapFile{Data: file.Data}
		switch file.Name {
		case "hiera.yaml":
			in.Hiera = file.Name
		case "facts.yaml":
			in.Facts = nginxgen.FromFile(file.Name)
		case "site.yaml", "catalog.json":
			in.Sources = append(in.Sources, nginxgen.FromFile(file.Name))
		}
	}
	return in
}

func levels(hierarchy string) string {
	return "-- hiera.yaml --\n{version: 5, hierarchy: [" + hierarchy + "]}\n"
}

func TestLookup(t *testing.T) {
	two := levels("{name: both, paths: [high.yaml, low.yaml]}")
	merged := func(merge, high, low string) string {
		return two + "-- data/high.yaml --\nkey: " + high + "\n-- data/low.yaml --\nkey: " + low + "\nlookup_options: {^k: {merge: " + merge + "}}"
	}
	const fqdn = "-- site.yaml --\nkey: '%{::fqdn} %{trusted.certname}'\n-- facts.yaml --\n"
	for _, test := range []struct{ name, files, want, refusal string }{
		{name: "first", files: merged("first", "[a]", "[b]"), want: `["a"]`},
		{name: "unique", files: merged("unique", "a", "[b, [a]]"), want: `["a", "b"]`},
		{name: "hash", files: merged("hash", "{a: {x: 1}}", "{a: {y: 2}, b: 3}"), want: `{"a": {"x": 1}, "b": 3}`},
		{name: "deep", files: merged("deep", "{a: [x]}", "{a: [z]}"), want: `{"a": ["z", "x"]}`},
		{name: "knockout and sorting", files: merged("{strategy: deep, knockout_prefix: '--', sort_merged_arrays: true}", "[--b, a]", "[c, b]"), want: `["a", "c"]`},
		{name: "hash arrays", files: merged("{strategy: deep, merge_hash_arrays: true}", "[{a: 1}]", "[{b: 2}]"), want: `[{"a": 1, "b": 2}]`},
		{name: "a merge of the wrong shape", files: merged("hash", "[a]", "{b: 1}"), refusal: "data/high.yaml:1:6: error"},
		{name: "a glob keeps the order of its braces", files: levels("{name: g, glob: '{b,a}.yaml'}") + "-- data/a.yaml --\nkey: a\n-- data/b.yaml --\nkey: b", want: `"b"`},
		{
			name:  "mapped paths to JSON",
			files: levels("{name: m, data_hash: json_data, mapped_paths: [apps, app, '%{app}.json']}") + "-- facts.yaml --\napps: [a, b]\n-- data/b.json --\n{\"key\": 1}",
			want:  `1`,
		},
		{
			name:  "version 3",
			files: "-- hiera.yaml --\n:backends: [yaml]\n:hierarchy: ['%{::environment}', common]\n:yaml:\n  :datadir: old\n-- old/production.yaml --\nkey: a\n-- old/common.yaml --\nkey: b",
			want:  `"a"`,
		},
		{name: "interpolation", files: "-- site.yaml --\nkey:\n  \"%{lookup('a')}\": \"%{alias('b')}\"\n  c: \"%{literal('%')}{x}\"\na: k\nb: [1, 1]", want: `{"k": [1, 1], "c": "%{x}"}`},
		{name: "another module's broken key", files: "-- site.yaml --\nkey: 1\nother: \"%{lookup('other')}\"", want: `1`},
		{name: "a cycle", files: "-- site.yaml --\nkey: \"%{lookup('b')}\"\nb: \"%{lookup('key')}\"", refusal: "site.yaml:2:4: error: these keys are looked up in a circle: key → b → key"},
		{name: "convert_to Sensitive", files: "-- site.yaml --\nkey: a\nlookup_options: {key: {convert_to: Sensitive}}", want: `"[secret]"`},
		{name: "convert_to another type", files: "-- site.yaml --\nkey: a\nlookup_options: {key: {convert_to: Array}}", refusal: "[unsupported]"},
		{name: "facter's output", files: fqdn + `{"networking": {"fqdn": "a.test"}}`, want: `"a.test a.test"`},
		{name: "puppet facts", files: fqdn + `{"name": "cert", "values": {"fqdn": "a.test"}}`, want: `"a.test cert"`},
		{name: "the fact cache", files: fqdn + "--- !ruby/object:Puppet::Node::Facts\nname: cert\nvalues:\n  fqdn: a.test", want: `"a.test cert"`},
		{name: "trusted facts", files: fqdn + "{fqdn: a.test, trusted: {certname: cert}}", want: `"a.test cert"`},
		{name: "a missing fact", files: fqdn + "role: web", refusal: "[missing-fact]"},
		{name: "a fact that climbs", files: levels("{name: r, path: '%{role}.yaml'}") + "-- facts.yaml --\nrole: ../private\n-- private.yaml --\nkey: 1", refusal: "[unsafe-fact]"},
		{name: "a path with an unknown variable", files: "$role = from_ruby()\n" + levels("{name: r, path: '%{role}.yaml'}"), refusal: "cannot run the function from_ruby"},
	} {
		t.Run(test.name, func(t *testing.T) {
			datum, err := nginxgen.Lookup(repository(test.files), "key")
			if test.refusal != "" {
				require.ErrorContains(t, err, test.refusal)
				return
			}
			require.NoError(t, err)
			assert.JSONEq(t, test.want, string(datum.JSON(nginxgen.DatumOptions{})))
		})
	}
}

func TestLookupExplainsItself(t *testing.T) {
	datum, err := nginxgen.Lookup(repository(levels("{name: node, path: '%{trusted.certname}.yaml'}, {name: common, path: common.yaml}")+
		"-- data/common.yaml --\nkey:\n  a: 1"), "key")
	require.NoError(t, err)
	assert.Equal(t, []nginxgen.Level{
		{Name: "node", Path: "data/.yaml", Wants: "trusted.certname"},
		{Name: "common", Path: "data/common.yaml", Exists: true, Line: 1},
	}, datum.Levels)
	assert.Contains(t, string(datum.YAML(nginxgen.DatumOptions{Origins: true})), "a: 1 # data/common.yaml:2")
	assert.ErrorContains(t, datum.Warnings, "the host has no trusted.certname")
}

// encrypted returns a hierarchy with new keys, and secret as eyaml would write it.
func encrypted(t *testing.T, secret string) (files, sealed string) {
	t.Helper()
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	require.NoError(t, err)
	template := &x509.Certificate{SerialNumber: big.NewInt(1)}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	require.NoError(t, err)
	certificate, err := x509.ParseCertificate(der)
	require.NoError(t, err)
	message, err := pkcs7.Encrypt([]byte(secret), []*x509.Certificate{certificate})
	require.NoError(t, err)
	return levels("{name: s, path: s.eyaml, lookup_key: eyaml_lookup_key, options: {pkcs7_private_key: key.pem, pkcs7_public_key: cert.pem}}") +
			"-- key.pem --\n" + string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)})) +
			"-- cert.pem --\n" + string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})) +
			"-- data/s.eyaml --\n",
		"ENC[PKCS7," + base64.StdEncoding.EncodeToString(message) + "]"
}

func TestSecretsStayHidden(t *testing.T) {
	files, sealed := encrypted(t, "open sesame")
	files += "secret: " + sealed + "\nderived: \"Bearer %{lookup('secret')}\"\ndamaged: ENC[PKCS7,AAAA]\n"

	datum, err := nginxgen.Lookup(repository(files), "derived")
	require.NoError(t, err)
	assert.NotContains(t, string(datum.YAML(nginxgen.DatumOptions{}))+string(datum.JSON(nginxgen.DatumOptions{})), "sesame")
	assert.Contains(t, string(datum.YAML(nginxgen.DatumOptions{ShowSecrets: true})), "Bearer open sesame")

	_, err = nginxgen.Lookup(repository(files), "damaged")
	assert.ErrorContains(t, err, "cannot decrypt")

	for _, mistake := range []string{
		"nginx::resource::server { a: listen_port => $s }",
		"nginx::resource::server { a: listen_port => $s.upcase }",
		"nginx::resource::server { a: listen_port => $s.split(' ')[1] + 1 }",
		"nginx::resource::server { a: listen_port => Integer($s[5, 6]) }",
		"nginx::resource::server { a: listen_port => $s[5, 6] ? { a => 1 } }",
		"nginx::resource::server { a: listen_port => lookup($s[5, 6]) }",
		"nginx::resource::server { a: listen_port => 'a' =~ \"(${s[5, 6]}\" }",
		"fail($s.upcase)",
	} {
		_, err := nginxgen.Compile(repository("$s = lookup(secret)\n" + mistake + "\n" + files))
		require.Error(t, err, mistake)
		assert.NotContains(t, strings.ToLower(err.Error()), "sesame", mistake)
	}
}
