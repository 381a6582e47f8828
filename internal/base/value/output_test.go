package value_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/source"
)

func onLine(n int32) source.Pos { return source.Pos{File: &source.File{Name: "a.erb"}, Line: n} }

func originLines(t *testing.T, out *value.Output) (lines []int32) {
	t.Helper()
	file := out.Value(source.Pos{}).Rendered()
	require.NotNil(t, file)
	for _, origin := range file.Origins {
		lines = append(lines, origin.Line)
	}
	return lines
}

func TestALineOfOutputComesFromItsFirstWord(t *testing.T) {
	var out value.Output
	out.WriteLines("a\n\n  ", onLine(1))
	out.Write(value.NewString("b\nc", onLine(50)), onLine(7))
	out.WriteLines(";\nd", onLine(9))
	assert.Equal(t, "a\n\n  b\nc;\nd", out.Value(source.Pos{}).Text)
	assert.Equal(t, len("a\n\n  b\nc;\nd"), out.Len())
	assert.Equal(t, []int32{1, 2, 7, 7, 10}, originLines(t, &out))
}

func TestOutputKeepsTheLinesOfHeredocsAndOtherTemplates(t *testing.T) {
	var inner, out value.Output
	inner.WriteLines("a\nb\n", onLine(20))
	out.Write(inner.Value(onLine(1)), onLine(1))
	out.Write(&value.Value{Kind: value.String, Text: "c\nd\n", Pos: onLine(30), Lines: true}, onLine(2))
	assert.Equal(t, []int32{20, 21, 31, 32}, originLines(t, &out))
}

func TestTextMadeFromOutputKeepsItsTaintButNotItsLines(t *testing.T) {
	var out value.Output
	assert.Nil(t, out.Value(source.Pos{}).Rendered())
	out.Write(&value.Value{Kind: value.String, Text: "a", Taint: &value.Taint{Secret: true, Sensitive: true}}, onLine(1))
	changed := out.Value(source.Pos{}).As(value.String, "A")
	assert.True(t, changed.IsSecret())
	assert.False(t, changed.IsSensitive())
	assert.Nil(t, changed.Rendered())
}
