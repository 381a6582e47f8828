package syntax_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/nginx/quote"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/internal/test/nginxtest"
)

// hardTokens returns texts that are one argument, and what nginx reads them as.
func hardTokens() map[string]string {
	return map[string]string{
		`a#b`: `a#b`, `a}b`: `a}b`, `a"b`: `a"b`, `a'b'`: `a'b'`, `é`: `é`, `(a)`: `(a)`,
		`${a}b`: `${a}b`, `a${b}`: `a${b}`, `${{a`: `${{a`, `$`: `$`,
		`a\ b`: `a\ b`, `a\;b`: `a\;b`, `a\{b`: `a\{b`, `\#a`: `\#a`, `\.php$`: `\.php$`,
		`a\\b`: `a\b`, `a\\`: `a\`, `\\n`: `\n`, `\"a`: `"a`, `a\tb`: "a\tb", `a\nb`: "a\nb", `a\rb`: "a\rb",
		`""`: ``, `''`: ``, `"a b"`: `a b`, `'a "b"'`: `a "b"`, `"it's"`: `it's`, `"a\"b"`: `a"b`, `'a\'b'`: `a'b`,
		`"a\'b"`: `a'b`, `"a\\"`: `a\`, `"\d+"`: `\d+`, `"a;b"`: `a;b`, `"{"`: `{`, `"}"`: `}`, `"#"`: `#`,
		"\"a\nb\"": "a\nb", "a\fb": "a\fb", "a\u00a0b": "a\u00a0b", "a\\\nb": "a\\\nb",
	}
}

// notOneToken returns texts that nginx reads as some other number of arguments.
func notOneToken() []string {
	return []string{``, `a b`, "a\tb", "a\rb", `"a"b`, `"a""b"`, `"a")`, `"a`, `'a\'`, `#a`, `a{2}`, `\${a}`, `}`}
}

func TestOneWord(t *testing.T) {
	for text, want := range hardTokens() {
		got, ok := syntax.OneWord(text)
		assert.True(t, ok, text)
		assert.Equal(t, want, got, text)
	}
	for _, text := range notOneToken() {
		_, ok := syntax.OneWord(text)
		assert.False(t, ok, text)
	}
}

// nginx refuses any value of daemon but on and off, and prints what it read.
func TestNginxReadsTokensTheSame(t *testing.T) {
	conf := filepath.Join(nginxtest.Dir(t), "nginx.conf")
	complaint := func(token string) string {
		require.NoError(t, os.WriteFile(conf, []byte("daemon "+token+";\n"), 0o644))
		output, _ := nginxtest.Test(t, conf)
		return output
	}
	for text, word := range hardTokens() {
		want := `invalid value "` + word + `" in "daemon"`
		assert.Contains(t, complaint(text), want, text)
		assert.Contains(t, complaint(quote.Word(word)), want, text)
	}
	for _, text := range notOneToken() {
		assert.NotContains(t, complaint(text), "invalid value", text)
	}
}

func FuzzQuote(f *testing.F) {
	for text, word := range hardTokens() {
		f.Add(text, word)
	}
	f.Add("a", ")")
	f.Fuzz(func(t *testing.T, a, b string) {
		args, err := syntax.AppendWords(nil, string(quote.AppendArgs(nil, []string{a, b})))
		require.NoError(t, err)
		require.Equal(t, []string{a, b}, args)
	})
}
