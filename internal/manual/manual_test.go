package manual_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/rogpeppe/go-internal/txtar"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/manual"
	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/source"
)

var update = flag.Bool("update", false, "rewrite the generated pages")

func TestGeneratedPagesAreCurrent(t *testing.T) {
	for name, text := range map[string]string{"reference.md": manual.ReferencePage(), "codes.md": manual.CodesPage(), "mends.md": manual.MendsPage()} {
		path := filepath.Join("..", "..", "docs", name)
		if *update {
			require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
		}
		page, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.True(t, string(page) == text, "%s is out of date: run go test ./internal/manual -update", name)
	}
}

func parse(t *testing.T, yaml string) *value.Value {
	t.Helper()
	var r report.Report
	v := value.Parse(&source.File{Name: "data.yaml", Text: yaml}, &r)
	require.Zero(t, r.Errors(), yaml)
	return v
}

func TestEveryExampleHasItsParametersType(t *testing.T) {
	for _, k := range decode.Kinds() {
		for _, s := range k.Specs {
			_, mismatch := s.Type.Coerce(parse(t, "key: "+manual.Example(s)).Get("key"))
			assert.Nil(t, mismatch, "%s.%s: %s", k.Name, s.Name, manual.Example(s))
		}
	}
}

// validator returns the schema as a real validator reads it.
func validator(t *testing.T) func(yaml string) error {
	t.Helper()
	unmarshal := func(data []byte) any {
		parsed, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
		require.NoError(t, err)
		return parsed
	}
	data, err := json.Marshal(manual.JSONSchema())
	require.NoError(t, err)
	compiler := jsonschema.NewCompiler()
	require.NoError(t, compiler.AddResource("urn:nginxgen", unmarshal(data)))
	schema, err := compiler.Compile("urn:nginxgen")
	require.NoError(t, err)
	return func(yaml string) error { return schema.Validate(unmarshal(value.JSON(parse(t, yaml)))) }
}

func TestSchemaTakesEveryFixtureThatCompiles(t *testing.T) {
	validate := validator(t)
	archives, err := filepath.Glob("../../fixtures/*/*/*.txtar")
	require.NoError(t, err)
	validated := 0
	for _, path := range archives {
		archive, err := txtar.ParseFile(path)
		require.NoError(t, err)
		files := fstest.MapFS{}
		in := nginxgen.Input{FS: files, NoCheck: true, FactValues: map[string]string{"networking.fqdn": "web01.example.com"}}
		var data []txtar.File
		for _, f := range archive.Files {
			files[f.Name] = (&fstest.MapFile{Data: f.Data})
			switch {
			case f.Name == "hiera.yaml":
				in.Hiera = f.Name
			case f.Name == "facts.yaml":
				in.Facts = nginxgen.FromFile(f.Name)
			case strings.HasPrefix(f.Name, "input."):
				in.Sources, data = append(in.Sources, nginxgen.FromFile(f.Name)), append(data, f)
			case strings.HasPrefix(f.Name, "data/"):
				data = append(data, f)
			}
		}
		if strings.Contains(string(archive.Comment), "only: location") {
			in.Only = "location"
		}
		if _, err := nginxgen.Compile(in); err != nil {
			continue
		}
		for _, f := range data {
			assert.NoError(t, validate(string(f.Data)), "%s: %s", path, f.Name)
			validated++
		}
	}
	assert.Greater(t, validated, 100)

	others, err := doublestar.FilepathGlob("../../fixtures/{site.yaml,control-repo/data/**/*.yaml}")
	require.NoError(t, err)
	for _, path := range others {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.NoError(t, validate(string(text)), path)
	}
}

func TestSchemaFlagsMistakesAndNothingElse(t *testing.T) {
	validate := validator(t)
	server := func(parameters string) string { return "nginx::nginx_servers: {a: {" + parameters + "}}" }
	for yaml, valid := range map[string]bool{
		"ntp::servers: {any: [thing]}":                       true,
		"nginx::nginx_servers: \"%{alias('sites')}\"":        true,
		server("listen_port: \"%{lookup('port')}\""):         true,
		server("listen_port: '8080', ssl: 'true', tag: a"):   true,
		server("www_root: ~, server_name: example.com"):      true,
		"nginx::gzip: sometimes":                             false,
		"nginx::nginx_servers: [a]":                          false,
		"nginxgen::order: random":                            false,
		server("www_roto: /srv"):                             false,
		server("listen_port: 70000"):                         false,
		server("location_custom_cfg_prepend: 42"):            false,
		server("locations: {a: {locations: {b: {ssl: 2}}}}"): false,
	} {
		assert.Equal(t, valid, validate(yaml) == nil, yaml)
	}
}
