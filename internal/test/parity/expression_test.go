package parity

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/internal/puppet/facts"
	"github.com/nginxgen/nginxgen/internal/puppet/hiera"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/function"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/syntax"
)

// questionsIn reads a table of expressions. A line that starts with a tab continues
// the one above, and statements may come before an expression, ended by ";;".
func questionsIn(t *testing.T, file string) []question {
	t.Helper()
	data, err := os.ReadFile(file)
	require.NoError(t, err)
	var questions []question
	for line := range strings.SplitSeq(strings.ReplaceAll(string(data), "\n\t", "\x00"), "\n") {
		if line == "" || line[0] == '#' {
			continue
		}
		before, expression, found := strings.Cut(strings.ReplaceAll(line, "\x00", "\n"), ";;")
		if !found {
			before, expression = "", before
		}
		questions = append(questions, question{Code: before + "\n$result = " + expression + "\n"})
	}
	return questions
}

// evaluate returns nginxgen's answer.
func evaluate(t *testing.T, q question) answer {
	t.Helper()
	var r report.Report
	h := facts.Read(readFile(t, factsFile), facts.Options{}, &r)
	var got *value.Value
	code := manifest.Code{Modules: &manifest.Modules{}, Functions: map[string]function.Func{
		"answer": func(c *function.Call) *value.Value {
			got = c.Args[0]
			return nil
		},
	}}
	if program := syntax.Parse(&source.File{Name: "site.pp", Text: q.Code + ";answer($result)"}, &r); program != nil {
		code.Programs = []*syntax.Program{program}
	}
	manifest.Evaluate(&code, manifest.Node{Module: decode.Module{}, Facts: h, Hiera: hiera.New(hiera.Sources{}, h.Variable, &r)}, &r)
	if unknown := function.FirstUnknown(got); unknown != nil {
		unknown.Problem().Report(&r)
	}
	if r.Errors() > 0 {
		return answer{Error: r.List().Error()}
	}
	return answer{JSON: string(value.JSON(got))}
}

func readFile(t *testing.T, name string) *source.File {
	t.Helper()
	file, err := source.Read(source.OS{}, name)
	require.NoError(t, err)
	return file
}

func TestExpressionsGivePuppetsValues(t *testing.T) {
	t.Parallel()
	questions := questionsIn(t, "testdata/equal.pp")
	for i, want := range askPuppet(t, questions) {
		switch code, got := questions[i].Code, evaluate(t, questions[i]); {
		case want.Error != "":
			t.Errorf("%sPuppet fails: %s", code, want.Error)
		case got.Error != "":
			t.Errorf("%swant %s, got %s", code, want.JSON, got.Error)
		case !slices.Equal(tokens(t, want.JSON), tokens(t, got.JSON)):
			t.Errorf("%swant %s, got %s", code, want.JSON, got.JSON)
		}
	}
	t.Logf("%d expressions", len(questions))
}

// Whether Puppet fails on these or has an answer, nginxgen must not make one up.
func TestExpressionsWithoutAValue(t *testing.T) {
	t.Parallel()
	refused, beyond := questionsIn(t, "testdata/refused.pp"), questionsIn(t, "testdata/beyond.pp")
	questions := slices.Concat(refused, beyond)
	for i, puppets := range askPuppet(t, questions) {
		assert.Equal(t, i < len(refused), puppets.Error != "", "%sPuppet gives %+v", questions[i].Code, puppets)
		assert.Empty(t, evaluate(t, questions[i]).JSON, "%sPuppet gives %+v", questions[i].Code, puppets)
	}
	t.Logf("%d that Puppet refuses, and %d that only Puppet can compute", len(refused), len(beyond))
}
