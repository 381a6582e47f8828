package e2e

import (
	"encoding/json"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v4"
	"pgregory.net/rapid"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/render"
	"github.com/nginxgen/nginxgen/schema"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// checkProperty runs a property on the same cases every time, unless -rapid.seed
// picks others.
func checkProperty(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		require.NoError(t, seed.Set("1"))
	}
	rapid.Check(t, property)
}

// anyArgument favours the characters that mean something to nginx.
func anyArgument() *rapid.Generator[string] {
	return rapid.OneOf(rapid.StringOf(rapid.RuneFrom([]rune(" \t\r\n;{}#$\\\"'()nrté"))), rapid.String())
}

func anyDirectives(depth int) *rapid.Generator[[]*directive.Directive] {
	return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) *directive.Directive {
		d := &directive.Directive{
			Name: rapid.SampledFrom([]string{"allow", "deny", "if", "location", "map", "server", "set"}).Draw(t, "name"),
			Args: rapid.SliceOfN(anyArgument(), 0, 3).Draw(t, "arguments"),
		}
		if depth > 0 && rapid.Bool().Draw(t, "is a block") {
			d.Form, d.Body = directive.Block, anyDirectives(depth-1).Draw(t, "body")
		}
		return d
	}), 0, 4)
}

func parseNginx(t require.TestingT, text string) []*directive.Directive {
	var r report.Report
	body := syntax.Parse(&source.File{Name: "nginx.conf", Text: text}, &r)
	require.Empty(t, r.List(), text)
	return body
}

// outline returns a tree as text that owes nothing to nginxgen's own quoting.
func outline(body []*directive.Directive) string {
	var text strings.Builder
	for _, d := range body {
		if d.Form != directive.Comment {
			fmt.Fprintf(&text, "%q %q %d [%s]\n", d.Name, d.Args, d.Form, outline(d.Body))
		}
	}
	return text.String()
}

// formsOf returns body in each form of a directive parameter, as JSON.
func formsOf(body []*directive.Directive) map[string]string {
	quote := func(text string) string {
		// Hiera would interpolate %{, and YAML refuses most control characters unless escaped.
		quoted, _ := json.Marshal(strings.ReplaceAll(text, value.Interpolation, value.EscapedInterpolation))
		var ascii strings.Builder
		for _, r := range string(quoted) {
			if 0x7f <= r && r <= 0xffff {
				fmt.Fprintf(&ascii, `\u%04x`, r)
			} else {
				ascii.WriteRune(r)
			}
		}
		return ascii.String()
	}
	var lines, bareLines, pairs, hashes, keys, data []string
	for _, d := range body {
		line := strings.TrimSpace(syntax.Canonical([]*directive.Directive{d}))
		name, rest := quote(d.Name), quote(strings.TrimPrefix(line, d.Name))
		lines = append(lines, quote(line))
		bareLines = append(bareLines, quote(strings.TrimSuffix(line, ";")))
		pairs = append(pairs, "["+name+", "+rest+"]")
		hashes = append(hashes, "{"+name+": "+rest+"}")
		keys = append(keys, name+": ["+rest+"]")
		if d.Form == directive.Block {
			data = append(data, `{"block": `+quote(d.String())+`, "body": `+formsOf(d.Body)["blocks as data"]+"}")
		} else {
			data = append(data, quote(line))
		}
	}
	array := func(items []string) string { return "[" + strings.Join(items, ", ") + "]" }
	return map[string]string{
		"lines":              array(lines),
		"without semicolons": array(bareLines),
		"pairs":              array(pairs),
		"one-key hashes":     array(hashes),
		"repeated keys":      "{" + strings.Join(keys, ", ") + "}",
		"one string":         quote(syntax.Canonical(body)),
		"blocks as data":     array(data),
	}
}

func TestEveryFormRendersTheSame(t *testing.T) {
	checkProperty(t, func(t *rapid.T) {
		body := anyDirectives(2).Draw(t, "directives")
		inLocation := func(form string) string {
			in := yamlInput(`nginx::nginx_locations: {/a: {index_files: [], location_custom_cfg_prepend: ` + form + `}}`)
			in.Only = "location"
			return textOf(t, in)
		}
		forms := formsOf(body)
		want := inLocation(forms["lines"])
		require.Equal(t, outline(body), outline(syntax.Root(parseNginx(t, want)).Find("location").Body))
		for name, form := range forms {
			require.Equal(t, want, inLocation(form), name)
			var decoded schema.Variant
			require.NoError(t, yaml.Unmarshal([]byte(form), &decoded), name)
			require.Equal(t, want, fromGo(t, decoded), name)

			asJSON, err := json.Marshal(decoded)
			require.NoError(t, err)
			require.NoError(t, json.Unmarshal(asJSON, &decoded), name)
			require.Equal(t, want, fromGo(t, decoded), name)
			require.Equal(t, want, inLocation(string(asJSON)), name)

			if name != "repeated keys" { // a manifest refuses those
				manifest := "nginx::resource::location { '/a': index_files => [], location_custom_cfg_prepend => " + inPuppet(t, form) + " }"
				in := unchecked(nginxgen.FromBytes("site.pp", []byte(manifest)))
				in.Only = "location"
				require.Equal(t, want, textOf(t, in), name)
			}
		}
		require.Equal(t, want, fromGo(t, schema.Directives(partsOf(body)...)))
	})
}

func fromGo(t require.TestingT, prepend schema.Variant) string {
	in := unchecked(nginxgen.FromConfig(schema.Config{Locations: []schema.Location{{Title: "/a", IndexFiles: schema.List(), LocationCustomCfgPrepend: prepend}}}))
	in.Only = "location"
	return textOf(t, in)
}

func partsOf(body []*directive.Directive) (parts []schema.Part) {
	for _, d := range body {
		switch {
		case d.Form == directive.Block:
			parts = append(parts, schema.Block(d.String(), partsOf(d.Body)...))
		case strings.Contains(d.String(), "$"):
			parts = append(parts, schema.Line(d.String()))
		default:
			parts = append(parts, schema.Literal(d.Name, d.Args...))
		}
	}
	return parts
}

// inPuppet returns some YAML as an expression of a manifest.
func inPuppet(t require.TestingT, form string) string {
	var r report.Report
	root := value.Parse(&source.File{Text: form}, &r)
	require.Empty(t, r.List())
	var spell func(*value.Value) string
	spell = func(v *value.Value) string {
		var items []string
		for _, item := range v.Items {
			items = append(items, spell(item))
		}
		for _, e := range v.Entries {
			items = append(items, spell(e.Key)+" => "+spell(e.Value))
		}
		switch {
		case v.Is(value.Array):
			return "[" + strings.Join(items, ", ") + "]"
		case v.Is(value.Hash):
			return "{" + strings.Join(items, ", ") + "}"
		}
		return "'" + strings.NewReplacer(`\`, `\\`, "'", `\'`, value.EscapedInterpolation, value.Interpolation).Replace(v.Text) + "'"
	}
	return spell(root)
}

func TestNoVariantLeavesItsBlock(t *testing.T) {
	piece := rapid.SampledFrom([]string{"}", "} }", "{", "server {", "location /b {", "if ($a) {", "a 1", ";", "'", `"`, "#", "\\", "\n", "a_by_lua_block {", "${"})
	line := rapid.Map(rapid.SliceOfN(piece, 1, 4), func(pieces []string) schema.Part { return schema.Line(strings.Join(pieces, " ")) })
	variant := rapid.Map(rapid.SliceOfN(line, 0, 2), func(parts []schema.Part) schema.Variant { return schema.Directives(parts...) })
	checkProperty(t, func(t *rapid.T) {
		for range 30 { // most are refused
			in := unchecked(nginxgen.FromConfig(schema.Config{Servers: []schema.Server{{Title: "tenant", Locations: []schema.Location{{
				Title: "/a", Expires: schema.Set("max"), Proxy: schema.Set("http://inside"),
				LocationCustomCfgPrepend: variant.Draw(t, "prepend"), LocationCustomCfgAppend: variant.Draw(t, "append"),
			}}}}}))
			in.Only = "server"
			if _, err := nginxgen.Compile(in); err != nil {
				continue
			}
			servers := slices.Collect(syntax.Root(parseNginx(t, textOf(t, in))).All("server"))
			require.Len(t, servers, 1)
			locations := slices.Collect(servers[0].All("location"))
			require.Len(t, locations, 2)
			require.Contains(t, syntax.Canonical(locations[1].Body), "proxy_pass http://inside;")
		}
	})
}

func TestParsingRenderedTextGivesBackTheTree(t *testing.T) {
	checkProperty(t, func(t *rapid.T) {
		body := anyDirectives(3).Draw(t, "directives")
		text, err := render.Builtin().Text(body...)
		require.NoError(t, err)
		require.Equal(t, outline(body), outline(parseNginx(t, text)))
	})
}

func TestAnyStringSurvivesAsOneArgument(t *testing.T) {
	checkProperty(t, func(t *rapid.T) {
		argument := anyArgument().Draw(t, "argument")
		text, _, err := nginxgen.RenderLocation(schema.Location{
			Title:             "/a",
			AddHeader:         schema.Set(schema.Pairs{{Key: "X-A", Value: argument}}),
			LocationCfgAppend: schema.Directives(schema.Line("set $a " + schema.Quote(argument))),
		})
		require.NoError(t, err)
		location := syntax.Root(parseNginx(t, text)).Find("location")
		require.Equal(t, []string{"X-A", argument}, location.Find("add_header").Args)
		require.Equal(t, []string{"$a", argument}, location.Find("set").Args)
	})
}
