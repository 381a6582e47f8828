package function_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/internal/puppet/facts"
	"github.com/nginxgen/nginxgen/internal/puppet/hiera"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/function"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/syntax"
	"github.com/nginxgen/nginxgen/source"
)

// parityFile reads what the parity tests give to Puppet, or record from it.
func parityFile(t *testing.T, name string) *source.File {
	t.Helper()
	file, err := fsutil.Read(fsutil.OS{}, "../../../test/parity/testdata/"+name)
	require.NoError(t, err)
	return file
}

// evaluate returns, as JSON, the $result that code sets.
func evaluate(t *testing.T, text string) (string, error) {
	t.Helper()
	var r report.Report
	h := facts.Read(parityFile(t, "facts.yaml"), facts.Options{}, &r)
	var got *value.Value
	code := manifest.Code{Modules: &manifest.Modules{}, Functions: map[string]function.Func{
		"answer": func(c *function.Call) *value.Value {
			got = c.Args[0]
			return nil
		},
	}}
	if program := syntax.Parse(&source.File{Name: "site.pp", Text: text + ";answer($result)"}, &r); program != nil {
		code.Programs = []*syntax.Program{program}
	}
	manifest.Evaluate(&code, manifest.Node{Module: decode.Module{}, Facts: h, Hiera: hiera.New(hiera.Sources{}, h.Variable, &r)}, &r)
	if unknown := function.FirstUnknown(got); unknown != nil {
		unknown.Problem().Report(&r)
	}
	if r.Errors() > 0 {
		return "", r.List()
	}
	return normal(t, value.JSON(got)), nil
}

// normal evens out spacing and escapes, but keeps the order of keys and tells 1 from 1.0.
func normal(t *testing.T, text json.RawMessage) string {
	t.Helper()
	data, err := json.Marshal(text)
	require.NoError(t, err)
	return string(data)
}

func TestExpressionsGivePuppetsAnswers(t *testing.T) {
	record := parityFile(t, "answers.jsonl").Text
	require.NotEmpty(t, record)
	for text := range strings.Lines(record) {
		var code string
		var line []json.RawMessage
		require.NoError(t, json.Unmarshal([]byte(text), &line))
		require.NoError(t, json.Unmarshal(line[0], &code))
		got, err := evaluate(t, code)
		if len(line) == 1 {
			assert.Error(t, err, "%snginxgen makes up the value %s", code, got)
		} else if assert.NoError(t, err, code) {
			assert.Equal(t, normal(t, line[1]), got, code)
		}
	}
}
