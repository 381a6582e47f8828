package pcre

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestDisjoint(t *testing.T) {
	for _, c := range []struct {
		a, b           string
		caseless, want bool
	}{
		{`\.php$`, `\.(png|jpe?g)$`, false, true},
		{`^/api/`, `^/(static|media)/`, false, true},
		{`^/a$`, `^/ab`, false, true},
		{`^/v\d+/`, `^/video`, false, true},
		{`^/a|^/b`, `^/c`, false, true},
		{`\.php$`, `\.PHP$`, false, true},
		{`\.php$`, `\.PHP$`, true, false},
		{`\.php$`, `(?i)\.PHP$`, false, false},
		{`\.php$`, `^/api/`, false, false},
		{`\.php`, `\.png`, false, false},
		{`^/a|/b`, `^/c`, false, false},
		{`^/a`, `^/ab`, false, false},
		{`a$`, `\n$`, false, false}, // both match "a\n"
		{`^/a(`, `^/b`, false, false},
	} {
		assert.Equal(t, c.want, Disjoint(c.a, c.b, c.caseless), "%+v", c)
		assert.Equal(t, c.want, Disjoint(c.b, c.a, c.caseless), "%+v reversed", c)
	}
}

func TestBacktracks(t *testing.T) {
	for _, pattern := range []string{
		`(a+)+$`, `(\w+\s?)*$`, `^(a|a)*b`, `^(a|b|ab)+$`, `^(/.+)+\.php$`, `^(\d{1,3})+$`, `^(([a-z])+.)+[A-Z]`,
	} {
		assert.True(t, Backtracks(pattern), pattern)
	}
	for _, pattern := range []string{
		`^/(.*)$`, `^(/[^/]+)+$`, `^(.+\.php)(/.+)$`, `^([a-z0-9-]+\.)*example\.com$`, `^(\d{1,3}\.)+\d+$`,
		`^(ab|ac)+$`, `^(\d{2})+$`, `^(\w+/?)$`, `^(a++)+$`, `^(?>(a+)+)$`, `(a+)+`, `(`,
	} {
		assert.False(t, Backtracks(pattern), pattern)
	}
}

func TestCanCapture(t *testing.T) {
	for _, c := range []struct {
		pattern, group string
		c              byte
		want           bool
	}{
		{`^/([^/]+)`, "1", '\n', true},
		{`^/(.+)`, "1", '\n', false},
		{`(?s)^/(.+)`, "1", '\n', true},
		{`^/([^/\s]+)`, "1", '\n', false},
		{`^/(?<host>[\w.]+)/(\w+)`, "host", '.', true},
		{`^/(?<host>[\w.]+)/(\w+)`, "2", '.', false},
		{`(\w+(?=\.))`, "1", '.', false},
		{`(\.)(\1\2?)`, "2", '.', true},
		{`(.)`, "2", '.', false},
	} {
		assert.Equal(t, c.want, CanCapture(c.pattern, c.group, c.c), "%+v", c)
	}
}

func TestExamples(t *testing.T) {
	for pattern, want := range map[string][]string{
		`^https?://(www\.)?example.com$`:  {"http://example.com"},
		`^https://.+\.example\.(com|org)`: {"https://a.example.com", "https://a.example.org"},
		`(a|b)\.(c|d)`:                    {"a.c", "b.c", "a.d"},
		`(www\.|api\.)?a`:                 {"a", "www.a", "api.a"},
		`a|b|c|d`:                         {"a", "b", "c"},
		`:\d{4}`:                          {":0000"},
		`(a{60000}){60000}`:               nil,
		`(`:                               nil,
	} {
		assert.Equal(t, want, Examples(pattern, 3), pattern)
	}
}

func FuzzEveryFunction(f *testing.F) {
	for _, pattern := range validPatterns {
		f.Add(pattern, "a")
	}
	f.Fuzz(func(t *testing.T, pattern, subject string) {
		_ = Check(pattern)
		Names(pattern)
		Backtracks(pattern)
		CanCapture(pattern, "1", '\n')
		Examples(pattern, 4)
		re, err := Compile(pattern, false)
		if err != nil {
			return
		}
		if m, _ := re.Match(subject); m != nil {
			assert.False(t, Disjoint(pattern, pattern, false))
		}
	})
}
