package quote_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nginxgen/nginxgen/internal/nginx/quote"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
)

func TestWordIsReadBackAsItself(t *testing.T) {
	for word, want := range map[string]string{
		`/srv/www`:  `/srv/www`,
		``:          `""`,
		`two words`: `"two words"`,
		`a;b`:       `"a;b"`,
		`#top`:      `"#top"`,
		`say "hi"`:  `'say "hi"'`,
		`it's`:      `"it's"`,
		`it's "x"`:  `"it's \"x\""`,
		"a\n\r\tb":  `"a\n\r\tb"`,
		`${host}x`:  `${host}x`,
		`\${host}`:  `"\${host}"`,
		`^a{2}$`:    `"^a{2}$"`,
		`a}`:        `"a}"`,
		`\.php$`:    `\.php$`,
		`C:\new`:    `C:\\new`,
		`end\`:      `end\\`,
	} {
		assert.Equal(t, want, quote.Word(word))
		read, err := syntax.AppendWords(nil, want)
		assert.NoError(t, err, want)
		assert.Equal(t, []string{word}, read)
	}
}

func TestAppendLine(t *testing.T) {
	for want, words := range map[string][]string{
		`internal`:               {"internal"},
		`return 200 "all well"`:  {"return", "200", "all well"},
		`"" close`:               {"", "close"},
		`if ($request_uri = "")`: {"if", "($request_uri", "=", "", ")"},
		`if ($arg_a = "b")`:      {"if", "($arg_a", "=", "b", ")"},
	} {
		assert.Equal(t, "\t"+want, string(quote.AppendLine([]byte("\t"), words[0], words[1:])))
	}
}
