package e2e

import (
	"encoding/json"
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/render"
	"github.com/nginxgen/nginxgen/schema"
	"github.com/nginxgen/nginxgen/schema/directive"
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
		quoted, _ := json.Marshal(strings.ReplaceAll(text, "%{", "%%{}{"))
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
			LocationCfgAppend: schema.List("set $a " + schema.Quote(argument)),
		})
		require.NoError(t, err)
		location := syntax.Root(parseNginx(t, text)).Find("location")
		require.Equal(t, []string{"X-A", argument}, location.Find("add_header").Args)
		require.Equal(t, []string{"$a", argument}, location.Find("set").Args)
	})
}
