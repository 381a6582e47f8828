package parity

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const (
	debianModules = "/usr/share/puppet/modules"
	factsFile     = "testdata/facts.yaml"
)

// need skips the test unless a command succeeds. In CI it fails instead.
func need(t *testing.T, debianPackage string, command ...string) {
	t.Helper()
	err := exec.Command(command[0], command[1:]...).Run()
	if err == nil {
		return
	}
	stop := t.Skipf
	if os.Getenv("CI") != "" {
		stop = t.Fatalf
	}
	stop("this test needs Debian's %s: %s: %v", debianPackage, strings.Join(command, " "), err)
}

func needPuppet(t *testing.T) {
	t.Helper()
	need(t, "puppet-agent and ruby-deep-merge", "ruby", "-rpuppet/version", "-rdeep_merge/core", "-e", "")
	need(t, "puppet-module-puppetlabs-stdlib", "test", "-d", debianModules+"/stdlib")
}

// run returns the standard output of a command that must succeed.
func run(t *testing.T, stdin []byte, command ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Env = append(os.Environ(), "LC_ALL=C.UTF-8")
	cmd.Stdin, cmd.Stderr = bytes.NewReader(stdin), &stderr
	out, err := cmd.Output()
	require.NoError(t, err, "%s\n%s", out, &stderr)
	return out
}

// A question is code that sets $result, or a site, which is a whole manifest.
type question struct {
	Code  string `json:"code"`
	Site  string `json:"site,omitempty"`
	Hiera string `json:"hiera,omitempty"`
}

// An answer is a value as JSON, or why there is none.
type answer struct {
	JSON  string `json:"json"`
	Error string `json:"error"`
}

// askPuppet answers all the questions in one process, since Ruby is slow to start.
func askPuppet(t *testing.T, questions []question) []answer {
	t.Helper()
	needPuppet(t)
	input, err := json.Marshal(questions)
	require.NoError(t, err)
	var answers []answer
	require.NoError(t, json.Unmarshal(run(t, input, "ruby", "testdata/ask.rb", debianModules), &answers))
	require.Len(t, answers, len(questions))
	return answers
}

// tokens returns JSON in a form that ignores spacing and escapes, but keeps the
// order of keys and tells 1 from 1.0.
func tokens(t *testing.T, text string) []json.Token {
	t.Helper()
	require.True(t, json.Valid([]byte(text)), text)
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	var all []json.Token
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		all = append(all, token)
	}
	return all
}
