package parity

import (
	"encoding/json"
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// recordFile is replayed by the tests of internal/puppet/manifest/function, so that
// nginxgen is held to Puppet's answers even where Puppet is missing. Each line is an
// array: a question's code, then Puppet's value if nginxgen must give it too.
const recordFile = "testdata/answers.jsonl"

var update = flag.Bool("update", false, "record Puppet's answers in "+recordFile)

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

// expressions returns every question, and the table that each comes from.
func expressions(t *testing.T) (questions []question, tables []string) {
	t.Helper()
	for _, table := range []string{"equal", "erb", "epp", "refused", "beyond"} {
		for _, q := range questionsIn(t, "testdata/"+table+".pp") {
			questions, tables = append(questions, q), append(tables, table)
		}
	}
	return questions, tables
}

// mustEqual reports whether nginxgen must give Puppet's value to a table's expressions.
func mustEqual(table string) bool { return table != "refused" && table != "beyond" }

func recorded(t *testing.T) []string {
	t.Helper()
	data, err := os.ReadFile(recordFile)
	require.NoError(t, err)
	return strings.Split(strings.TrimSuffix(string(data), "\n"), "\n")
}

func TestRecordIsCurrent(t *testing.T) {
	t.Parallel()
	const stale = "run go test ./internal/test/parity -run TestRecordIsCurrent -update"
	questions, tables := expressions(t)

	t.Run("answers", func(t *testing.T) {
		var text strings.Builder
		encoder := json.NewEncoder(&text)
		encoder.SetEscapeHTML(false)
		for i, puppets := range askPuppet(t, questions) {
			require.Equal(t, tables[i] == "refused", puppets.Error != "", "%sis in %s.pp, and Puppet gives %+v", questions[i].Code, tables[i], puppets)
			line := []any{questions[i].Code}
			// The other answers are left out, since some change from run to run.
			if mustEqual(tables[i]) {
				line = append(line, json.RawMessage(puppets.JSON))
			}
			require.NoError(t, encoder.Encode(line))
		}
		if *update {
			require.NoError(t, os.WriteFile(recordFile, []byte(text.String()), 0o644))
		}
		assert.Equal(t, text.String(), strings.Join(recorded(t), "\n")+"\n", stale)
	})

	// This needs no Puppet, so a new expression cannot go untested in silence.
	t.Run("questions", func(t *testing.T) {
		lines := recorded(t)
		require.Equal(t, len(questions), len(lines), stale)
		for i, text := range lines {
			var line []any
			require.NoError(t, json.Unmarshal([]byte(text), &line))
			require.Equal(t, questions[i].Code, line[0], stale)
			require.Equal(t, mustEqual(tables[i]), len(line) == 2, stale)
		}
	})
}
