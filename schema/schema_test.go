package schema_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v4"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/schema"
	"github.com/nginxgen/nginxgen/source"
)

func TestOptHoldsACopy(t *testing.T) {
	assert.False(t, schema.Opt[int]{}.IsSet())
	assert.False(t, schema.Undef[int]().IsSet())
	assert.True(t, schema.Set(0).IsSet())

	ports := []int{80, 443}
	opt := schema.Set(ports)
	ports[0] = 1
	assert.Equal(t, []int{80, 443}, opt.Get())
}

func TestEveryParameterIsDocumentedWithAValidExample(t *testing.T) {
	for _, kind := range decode.Kinds() {
		for _, s := range kind.Specs {
			name := string(kind.Name) + "." + s.Name
			assert.True(t, strings.HasSuffix(s.Doc(), "."), "%s needs a sentence", name)
			if s.Example() == "" {
				continue
			}
			var r report.Report
			_, mismatch := s.Type.Coerce(value.Parse(&source.File{Text: s.Example()}, &r))
			assert.Empty(t, r.List(), name)
			assert.Nil(t, mismatch, name)
		}
	}
}

func TestOptPrintsItsData(t *testing.T) {
	assert.Equal(t, "[80 443] undef absent", fmt.Sprint(schema.Set([]int{80, 443}), schema.Undef[int](), schema.Opt[int]{}))
}

func TestEqualValuesAreEqual(t *testing.T) {
	seen := map[schema.Opt[string]]bool{schema.Set("a"): true}
	assert.True(t, seen[schema.Set("a")])
	assert.False(t, seen[schema.Secret("a")])
	assert.Equal(t, schema.List(), schema.Set([]string{}))
}

func TestJSONKeepsEveryState(t *testing.T) {
	location := schema.Location{
		Title: "api", Priority: schema.Set(450), WWWRoot: schema.Undef[string](), IndexFiles: schema.List(), AccessLog: schema.False[[]string](),
		AddHeader: schema.Set(schema.Pairs{{Key: "A", Value: "%{b}"}}), Autoindex: schema.Set(schema.Off), ProxyReadTimeout: schema.Set(schema.Duration(time.Minute)),
	}
	text, err := json.Marshal(location)
	require.NoError(t, err)
	assert.JSONEq(t, `{"name": "api", "priority": 450, "www_root": null, "index_files": [], "access_log": false,
		"add_header": {"A": "%{literal('%')}{b}"}, "autoindex": "off", "proxy_read_timeout": "1m"}`, string(text))
	var back schema.Location
	require.NoError(t, json.Unmarshal(text, &back))
	assert.Equal(t, location, back)
}

func TestAMistakeInDataIsNamedAndChangesNothing(t *testing.T) {
	for data, want := range map[string]string{
		"nginx::gzip: on\nnginx::nginx_servers:\n  a: {www_roto: /srv}": `3:7: error: schema.Server has no parameter "www_roto"`,
		"servers: {}":                            `schema.Config has no parameter "servers"`,
		"nginx::worker_connections: many":        `nginx::worker_connections must be a whole number, not "many"`,
		"nginx::nginx_servers: {a: {}, a: 1}":    `"a" is given twice`,
		"nginx::daemon_user: '%{facts.user}'":    "only Hiera can work",
		"nginx::http_cfg_append: [gzip on, 404]": "1:35: error: within nginx::http_cfg_append, 404 is not a directive",
	} {
		var config schema.Config
		assert.ErrorContains(t, yaml.Unmarshal([]byte(data), &config), want)
		assert.Zero(t, config)
	}
}

func TestAnotherLibraryForYAMLIsRefused(t *testing.T) {
	var v schema.Variant
	assert.ErrorContains(t, v.UnmarshalYAML(func(any) error { return nil }), "go.yaml.in/yaml/v4")
}

func TestASecretIsNeitherPrintedNorWritten(t *testing.T) {
	server := schema.Server{Proxy: schema.Secret("http://sesame"), ServerCfgAppend: schema.Directives(schema.Hidden(schema.Keyed("set $a", "sesame")))}
	assert.NotContains(t, fmt.Sprintf("%v %+v %#v", server, server, server), "sesame")
	_, err := json.Marshal(server)
	assert.ErrorContains(t, err, "Server.Proxy: error: this is a secret")
	_, err = yaml.Marshal(server)
	assert.ErrorContains(t, err, "Server.ServerCfgAppend[0]: error: this is a secret")
}

func TestTimesAndSizesTakeTheLargestUnit(t *testing.T) {
	assert.Equal(t, []schema.Time{"0ms", "1500ms", "90s", "2h"}, []schema.Time{schema.Duration(0), schema.Duration(1500 * time.Millisecond), schema.Duration(90 * time.Second), schema.Duration(2 * time.Hour)})
	assert.Equal(t, []schema.Size{"0", "1000", "4k", "3m"}, []schema.Size{schema.Bytes(0), schema.Bytes(1000), schema.Bytes(4096), schema.Bytes(3 << 20)})
}

func TestTagsNameParametersThatExist(t *testing.T) {
	for _, kind := range decode.Kinds() {
		for _, s := range kind.Specs {
			for _, need := range s.Needs {
				assert.NotNil(t, decode.Kind(cmp.Or(need.Kind, kind.Name)).Spec(need.Parameter), "%s.%s needs %s", kind.Name, s.Name, need.Parameter)
			}
			if of := map[param.Basis]*param.Kind{param.FromSibling: kind, param.FromClass: decode.Kind(source.Class)}[s.Default.From]; of != nil {
				assert.NotNil(t, of.Spec(s.Default.Name), "the default of %s.%s", kind.Name, s.Name)
			}
		}
	}
}
