package syntax_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
)

func TestAppendWords(t *testing.T) {
	for text, want := range map[string][]string{
		``:                   nil,
		` a  "b c" `:         {"a", "b c"},
		`a b;`:               {"a", "b"},
		`^/(\d{2,4})x{3} /y`: {`^/(\d{2,4})x{3}`, "/y"},
	} {
		got, err := syntax.AppendWords(nil, text)
		assert.NoError(t, err, text)
		assert.Equal(t, want, got, text)
	}
	for text, want := range map[string]string{
		`a; b`: "would end the directive", `a { b`: "would open a block", `a{b}`: "would open a block",
		`a }`: "would close a block", `a #b`: "would start a comment", `"a`: "never closed",
	} {
		_, err := syntax.AppendWords(nil, text)
		assert.ErrorContains(t, err, want, text)
	}
}
