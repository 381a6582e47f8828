package main

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/test/nginxtest"
)

const projectRoot = "../.."

// TestDocs runs each page's examples from top to bottom, in a directory that
// starts with a copy of fixtures. A fenced block's info string says what it is:
//
//	LANG file=NAME   a file to write
//	console          lines of "$ nginxgen …", "$ git …" or "$ cd DIR", each with its output:
//	                 standard error, then standard output. A line "..." stands for
//	                 any number of lines, and a command may end in "> FILE".
//	                 $PWD is the directory. With "needs-nginx" or "needs-git" after it,
//	                 the rest of the page is skipped where that is missing.
//	go               code that a .go file of the project holds
//	sh, text         not run, nor is any block marked other-tool
func TestDocs(t *testing.T) {
	project := os.DirFS(projectRoot)
	pages, err := fs.Glob(project, "docs/*.md")
	require.NoError(t, err)
	readme, err := fs.Glob(project, "README.md")
	require.NoError(t, err)
	require.NotEmpty(t, pages)
	code := goCode(t, project)

	for _, page := range append(readme, pages...) {
		t.Run(page, func(t *testing.T) {
			t.Parallel()
			text, err := fs.ReadFile(project, page)
			require.NoError(t, err)
			r := reader{T: t, page: page, dir: t.TempDir(), code: code}
			require.NoError(t, os.CopyFS(filepath.Join(r.dir, "fixtures"), os.DirFS(filepath.Join(projectRoot, "fixtures"))))
			for _, block := range fencedBlocks(t, string(text)) {
				r.follow(block)
			}
		})
	}
}

// A fencedBlock is one example of a page.
type fencedBlock struct {
	line int
	info []string
	body string
}

func fencedBlocks(t *testing.T, page string) []fencedBlock {
	opening := regexp.MustCompile("^( *)(```+|~~~+)([^`]*)$")
	lines := strings.Split(page, "\n")
	var blocks []fencedBlock
	for i := 0; i < len(lines); i++ {
		match := opening.FindStringSubmatch(lines[i])
		if match == nil {
			continue
		}
		indent, fence := match[1], match[2]
		block := fencedBlock{line: i + 1, info: strings.Fields(match[3])}
		length := slices.IndexFunc(lines[i+1:], func(line string) bool { return strings.TrimSpace(line) == fence })
		require.NotEqual(t, -1, length, "the block at line %d is never closed", block.line)
		for _, line := range lines[i+1 : i+1+length] {
			block.body += strings.TrimPrefix(line, indent) + "\n"
		}
		blocks, i = append(blocks, block), i+1+length
	}
	return blocks
}

// A reader does what a page says.
type reader struct {
	*testing.T
	page, dir string
	// code is all the project's Go, unspaced.
	code string
}

func (r *reader) follow(block fencedBlock) {
	switch info := strings.Join(block.info, " "); {
	case info == "sh", info == "text", slices.Contains(block.info, "other-tool"):
	case len(block.info) == 2 && strings.HasPrefix(block.info[1], "file="):
		r.write(strings.TrimPrefix(block.info[1], "file="), []byte(block.body))
	case info == "console":
		r.session(block)
	case info == "console needs-nginx":
		nginxtest.Binary(r)
		r.session(block)
	case info == "console needs-git":
		if _, err := exec.LookPath("git"); err != nil && os.Getenv("CI") == "" {
			r.Skip("git is not installed")
		}
		r.session(block)
	case info == "go":
		assert.True(r, strings.Contains(r.code, unspaced(block.body)), "%s:%d: no .go file holds this code", r.page, block.line)
	default:
		r.Errorf("%s:%d: a block marked %q cannot be tested", r.page, block.line, info)
	}
}

func (r *reader) path(name string) string {
	require.False(r, filepath.IsAbs(name), "%s: an example must not reach %s", r.page, name)
	return filepath.Join(r.dir, name)
}

func (r *reader) write(name string, data []byte) {
	require.NoError(r, os.MkdirAll(filepath.Dir(r.path(name)), 0o755))
	require.NoError(r, os.WriteFile(r.path(name), data, 0o644))
}

func (r *reader) session(block fencedBlock) {
	steps := regexp.MustCompile(`(?m)^\$ `).Split(block.body, -1)
	require.Empty(r, steps[0], "%s:%d: a console block must start with a command", r.page, block.line)
	for _, step := range steps[1:] {
		command, want, _ := strings.Cut(step, "\n")
		if got := r.run(command); !outputMatches(want, got) {
			assert.Equal(r, want, got, "%s:%d: $ %s", r.page, block.line, command)
		}
	}
}

// run returns what a command prints.
func (r *reader) run(command string) string {
	if args, ok := strings.CutPrefix(command, "go run ./cmd/nginxgen"); ok {
		command = "nginxgen" + args
	}
	words := shellWords(command)
	for i, word := range words {
		words[i] = strings.ReplaceAll(word, "$PWD", r.dir)
	}
	if len(words) == 2 && words[0] == "cd" {
		r.dir = r.path(words[1])
		require.DirExists(r, r.dir)
		return ""
	}
	require.True(r, len(words) > 0 && (words[0] == "nginxgen" || words[0] == "git"), "%s: cannot run %q", r.page, command)
	var redirect string
	if n := len(words); n > 2 && words[n-2] == ">" {
		words, redirect = words[:n-2], words[n-1]
	}

	var stdout, stderr bytes.Buffer
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = r.dir, &stdout, &stderr
	cmd.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "EMAIL=docs@example.com", "GIT_AUTHOR_NAME=docs", "GIT_COMMITTER_NAME=docs")
	err := cmd.Run()
	require.NotNil(r, cmd.ProcessState, "%s: %v", command, err)
	if redirect != "" {
		r.write(redirect, stdout.Bytes())
		stdout.Reset()
	}
	return stderr.String() + stdout.String()
}

// shellWords splits a command as a shell does, and expands nothing.
func shellWords(command string) []string {
	const piece = `'([^']*)'|"((?:\\.|[^"\\])*)"|\\(.)|([^\s'"\\])`
	pieces, escapes := regexp.MustCompile(piece), regexp.MustCompile("\\\\([\"$`\\\\])")
	var words []string
	for _, written := range regexp.MustCompile(`(?:`+piece+`)+`).FindAllString(command, -1) {
		var word string
		for _, p := range pieces.FindAllStringSubmatch(written, -1) {
			word += p[1] + escapes.ReplaceAllString(p[2], "$1") + p[3] + p[4]
		}
		words = append(words, word)
	}
	return words
}

// outputMatches reports whether got is want, but for blank lines at the end.
func outputMatches(want, got string) bool {
	var pattern string
	for line := range strings.Lines(strings.TrimRight(want, "\n") + "\n") {
		if strings.TrimSpace(line) == "..." {
			pattern += `(.*\n)*`
		} else {
			pattern += regexp.QuoteMeta(line)
		}
	}
	return regexp.MustCompile(`\A` + pattern + `\z`).MatchString(strings.TrimRight(got, "\n") + "\n")
}

func goCode(t *testing.T, project fs.FS) string {
	var code strings.Builder
	require.NoError(t, fs.WalkDir(project, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(name) != ".go" {
			return err
		}
		data, err := fs.ReadFile(project, name)
		code.WriteString(unspaced(string(data)))
		return err
	}))
	return code.String()
}

// unspaced drops the indentation and alignment that gofmt adds.
func unspaced(code string) string {
	return regexp.MustCompile(`[ \t]+`).ReplaceAllString(code, "")
}

func TestExamplesAreReadAsAShellWould(t *testing.T) {
	assert.Equal(t, []string{"a", "b c", `d="$e\f"`, "", "g h"}, shellWords(`a  'b c' d="\"\$e\f\"" '' g\ h`))
	assert.True(t, outputMatches("a\n  ...\nd\n...\n", "a\nb\nc\nd\n"))
	assert.False(t, outputMatches("a\n...\nc\n", "a\nc\nd\n"))
	assert.False(t, outputMatches("", "a\n"))
}
