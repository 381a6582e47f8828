package lsp

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.lsp.dev/protocol"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/internal/editor"
)

// typedFiles are valid. Each has a warning that follows a character outside the BMP on its line.
func typedFiles() map[string]string {
	return map[string]string{
		"site.yaml": `# 😀 é
nginx::nginx_upstreams:
  app: {members: [127.0.0.1:3000]}
nginx::nginx_servers:
  a.test:
    proxy: "http://app"
    server_cfg_append: ['add_header A 😀', 'error_log off']
    locations:
      '~ \.php$':
        location_custom_cfg_prepend: |
          if ($arg_a) { return 403 "𝒜"; }
        location_cfg_append:
          try_files: $uri @gone
      '@gone': {return: 410}
`,
		"site.json": `{
  "nginx::nginx_servers": {
    "a.test": {"www_root": "/😀", "server_cfg_append": ["error_log off"]}
  }
}
`,
		"site.pp": `/* 😀 */ include nginx
['a', 'b'].each |$site| {
  nginx::resource::server { "${site}.test":
    www_root => "/😀/${site}", server_cfg_append => ['error_log off'],
  }
}
`,
		"site.conf": `upstream app { server 127.0.0.1:3000; }
map $host $tenant { default "😀"; }
server {
  root /😀; error_log off; # 𝒜
  location / { proxy_pass http://app/$tenant; }
  location /a { content_by_lua_block { ngx.say("}") } }
}
`,
	}
}

// The lines of each file are typed in a random order, a character at a time.
func TestTypingEndsWithTheDiagnosticsOfCheck(t *testing.T) {
	for name, text := range typedFiles() {
		for seed, newline := range []string{"\n", "\r\n"} {
			t.Run(fmt.Sprintf("%s/%q", name, newline), func(t *testing.T) {
				c, random := connect(t), rand.New(rand.NewPCG(uint64(seed), 1))
				id, lines := c.open(name, ""), strings.Split(strings.TrimSuffix(text, "\n"), "\n")
				order := random.Perm(len(lines))
				for done, line := range order {
					at := protocol.TextDocumentPositionParams{TextDocument: id}
					for _, earlier := range order[:done] {
						if earlier < line {
							at.Position.Line++
						}
					}
					c.insert(id, at.Position, newline)
					for _, character := range lines[line] {
						c.insert(id, at.Position, string(character))
						at.Position.Character += uint32(utf16.RuneLen(character))
						askEverything(t, c.server, at)
					}
				}

				path := filepath.Join(c.dir, name)
				require.NoError(t, os.WriteFile(path, []byte(strings.ReplaceAll(text, "\n", newline)), 0o644))
				result, err := check(path)
				require.NoError(t, err)
				shown := c.diagnostics(id)
				require.NotEmpty(t, shown)
				require.Len(t, shown, len(result.Warnings))
				for i, want := range result.Warnings {
					at := shown[i].Range
					units := utf16.Encode([]rune(lines[at.Start.Line]))[at.Start.Character:at.End.Character]
					assert.Equal(t, string([]rune(lines[want.Line-1])[want.Column-1:want.EndColumn-1]), string(utf16.Decode(units)))
					assert.Equal(t, protocol.String(want.Code), shown[i].Code)
					assert.Contains(t, shown[i].Message, want.Message)
				}
			})
		}
	}
}

func check(path string) (*nginxgen.Result, error) {
	if filepath.Ext(path) == ".conf" {
		return nginxgen.ParseConf(nginxgen.Conf{Source: nginxgen.FromFile(path)})
	}
	return nginxgen.Compile(nginxgen.Input{Sources: []nginxgen.Source{nginxgen.FromFile(path)}})
}

func askEverything(t *testing.T, server protocol.Server, at protocol.TextDocumentPositionParams) {
	_, err := server.Completion(t.Context(), &protocol.CompletionParams{TextDocumentPositionParams: at})
	require.NoError(t, err)
	_, err = server.Hover(t.Context(), &protocol.HoverParams{TextDocumentPositionParams: at})
	require.NoError(t, err)
	_, err = server.References(t.Context(), &protocol.ReferenceParams{TextDocumentPositionParams: at})
	require.NoError(t, err)
	_, err = server.CodeAction(t.Context(), &protocol.CodeActionParams{TextDocument: at.TextDocument, Range: protocol.Range{End: at.Position}})
	require.NoError(t, err)
	_, err = server.Formatting(t.Context(), &protocol.DocumentFormattingParams{TextDocument: at.TextDocument})
	require.NoError(t, err)
}

func TestAnIncludeIsToldOfOnceAndClearedOnClosing(t *testing.T) {
	c := connect(t)
	included := c.open("inc.conf", "server { error_log off; }")
	main := c.open("nginx.conf", "events {}\nhttp { include inc.conf; }")
	assert.Empty(t, c.diagnostics(main))
	assert.Len(t, c.diagnostics(included), 1)

	require.NoError(t, c.server.DidClose(t.Context(), &protocol.DidCloseTextDocumentParams{TextDocument: main}))
	require.NoError(t, c.server.DidClose(t.Context(), &protocol.DidCloseTextDocumentParams{TextDocument: included}))
	assert.Empty(t, c.diagnostics(included))
}

func TestAnEditToAnIncludeChecksItsReaderAgain(t *testing.T) {
	c := connect(t)
	included := c.open("inc.conf", "charsett utf-8;")
	c.open("nginx.conf", "events {}\nhttp { include inc.conf; }")
	assert.Len(t, c.diagnostics(included), 1)
	c.insert(included, protocol.Position{}, "# ")
	assert.Empty(t, c.diagnostics(included))
}

func TestOnlyNginxsOwnFilesAreFormatted(t *testing.T) {
	c := connect(t)
	for name, want := range map[string][]protocol.TextEdit{
		"nginx.conf": {{Range: protocol.Range{End: protocol.Position{Character: 8}}, NewText: "a {\n    b 😀;\n}\n"}},
		"a.yaml":     nil,
		"dhcpd.conf": nil,
	} {
		edits, err := c.server.Formatting(t.Context(), &protocol.DocumentFormattingParams{TextDocument: c.open(name, "a{b 😀;}")})
		require.NoError(t, err)
		assert.ElementsMatch(t, want, edits, name)
	}
}

func TestANewerEditCancelsAnOlderRun(t *testing.T) {
	c, started := newChecker(protocol.UnimplementedClient{}), make(chan string)
	c.check = func(v editor.View, ctx context.Context) editor.Check {
		started <- v.Text
		<-ctx.Done()
		return editor.Check{}
	}
	go c.run(t.Context())
	for _, text := range []string{"older", "newer"} {
		c.ask([]editor.View{{Document: editor.Document{Path: "a.yaml", Text: text}}})
		assert.Equal(t, text, <-started)
	}
	assert.Empty(t, c.news())
}

// BenchmarkEdit times the way from edits to their diagnostics, for a site of 100 servers with ten locations each.
func BenchmarkEdit(b *testing.B) {
	var site strings.Builder
	site.WriteString("#\nnginx::nginx_servers:\n")
	for server := range 100 {
		fmt.Fprintf(&site, "  s%d.test:\n    www_root: /srv\n    locations:\n", server)
		for location := range 10 {
			fmt.Fprintf(&site, "      /l%d/:\n        proxy: http://127.0.0.1:3000\n        location_cfg_append: [expires 1h]\n", location)
		}
	}
	b.Run("the library alone", func(b *testing.B) {
		for b.Loop() {
			_, err := nginxgen.Compile(nginxgen.Input{Sources: []nginxgen.Source{nginxgen.FromBytes("site.yaml", []byte(site.String()))}})
			require.NoError(b, err)
		}
	})
	b.Run("check", func(b *testing.B) {
		command, path := filepath.Join(b.TempDir(), "nginxgen"), filepath.Join(b.TempDir(), "site.yaml")
		require.NoError(b, exec.Command("go", "build", "-o", command, "../../cmd/nginxgen").Run())
		require.NoError(b, os.WriteFile(path, []byte(site.String()), 0o644))
		for b.Loop() {
			require.NoError(b, exec.Command(command, "check", path).Run())
		}
	})
	for _, edits := range []int{1, 20} {
		b.Run(fmt.Sprint(edits, " at once"), func(b *testing.B) {
			c := connect(b)
			id := c.open("site.yaml", site.String())
			for b.Loop() {
				for range edits {
					c.insert(id, protocol.Position{Character: 1}, "a")
				}
				require.Empty(b, c.diagnostics(id))
			}
		})
	}
}
