package pcre

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var validPatterns = []string{
	``, `\.php$`, `^/(?<lang>[a-z]{2})/(.*)$`, `[]a]`, `[^]a]`, `[\w.-]+`, `[[:alpha:]-]`, `[[:a]`, `a{x}`, `{`, `a]`,
	`a++`, `\Q(\E+`, `(?i)a(?-i:b)`, `(?x) a # (`, `a(?#note)*`, `(a)\1`, `(?<=a|bc)d`, `(^)*`,
	`\p{L}`, `(*UTF)\x{100}`, `(a)?(?(1)b|c)`, `(?J)(?<a>1)|(?<a>2)`, `a{,2}`, nested(maxDepth - 1),
}

var invalidPatterns = map[string]string{
	`^/(a`:               `a "(" is never closed`,
	`a)`:                 `a ")" closes no group`,
	`[a`:                 `a "[" is never closed`,
	`[]`:                 `a "[" is never closed`,
	`*.php`:              `there is nothing for "*" to repeat`,
	`(*.php)`:            `there is nothing for "*" to repeat`,
	`^*`:                 `there is nothing for "*" to repeat`,
	`a|{2}`:              `there is nothing for "{2}" to repeat`,
	`a{3,2}`:             `the counts in {3,2} are out of order`,
	`a{65536}`:           `a count in {65536} is above 65535`,
	`[z-a]`:              `the range z-a is out of order`,
	`[\w-.]`:             `\w-. is not a range`,
	`[:alpha:]`:          `a POSIX class must stand within a class`,
	`[[:alfa:]]`:         `PCRE has no POSIX class [:alfa:]`,
	`(?<a-b>x)`:          `a group's name must be`,
	`(?<1a>x)`:           `a group's name must be`,
	`(?<a>x)(?P<a>y)`:    `two groups are named "a"`,
	`(?z)`:               `"z" means nothing after "(?"`,
	`a\`:                 `it ends with a backslash`,
	`\index`:             `PCRE has no escape \i`,
	`\x{100}`:            `too great for a byte`,
	`(a)\2`:              `there is no capture for \2`,
	`(?<!a.*)b`:          `a lookbehind must have a limited length`,
	nested(maxDepth + 1): `nested more than 250 deep`,
}

func nested(depth int) string { return strings.Repeat("(", depth) + strings.Repeat(")", depth) }

func TestCheck(t *testing.T) {
	for _, pattern := range validPatterns {
		assert.NoError(t, Check(pattern), pattern)
	}
	for pattern, want := range invalidPatterns {
		assert.ErrorContains(t, Check(pattern), want, pattern)
	}
}

func TestNames(t *testing.T) {
	for pattern, want := range map[string][]string{
		`(?<a>1)(2)(?P<b>3)(?'c'4)`:  {"a", "b", "c"},
		`\(?<a>[(?<b>)](?<=c)(?<!d)`: nil,
		`(?<word>\p{L}+)(?<rest>.*)`: {"word", "rest"},
	} {
		assert.Equal(t, want, Names(pattern), pattern)
	}
}

func TestMatch(t *testing.T) {
	for _, c := range []struct {
		pattern, subject string
		want             []string
	}{
		{`\.php$`, "/a.php", []string{".php"}},
		{`\.php$`, "/a.php\n", []string{".php"}},
		{`\.php$`, "/a.PHP", nil},
		{`(?P<a>x)(y)(z)?`, "xy", []string{"xy", "x", "y", ""}},
		{`^[[:upper:]]\h\Q.*\E`, "A .*", []string{"A .*"}},
		{`a++a`, "aaa", nil},
		{`^(.)`, "é", []string{"\xc3", "\xc3"}},
		{`\w`, "é", nil},
		{`(?i)(a)\1`, "aA", []string{"aA", "a"}},
	} {
		re, err := Compile(c.pattern, false)
		require.NoError(t, err, c.pattern)
		assert.Equal(t, c.want, groups(t, re, c.subject), "%s on %q", c.pattern, c.subject)
	}
}

func groups(t *testing.T, re *Regexp, subject string) []string {
	t.Helper()
	m, err := re.Match(subject)
	require.NoError(t, err)
	if m == nil {
		return nil
	}
	return m.Groups
}

func TestMatchCaselessAndNamed(t *testing.T) {
	re, err := Compile(`^/(?<lang>[a-z]+)/(.*)`, true)
	require.NoError(t, err)
	m, err := re.Match("/EN/a")
	require.NoError(t, err)
	assert.Equal(t, &Match{Groups: []string{"/EN/a", "EN", "a"}, Named: map[string]string{"lang": "EN"}, Names: []string{"", "lang", ""}}, m)
}

func TestMatchGivesUpInTime(t *testing.T) {
	re, err := Compile(`^(\w+\s?)*$`, false)
	require.NoError(t, err)
	_, err = re.Match(strings.Repeat("a", 60) + "!")
	assert.Error(t, err)
}

func TestCompileSaysWhenItCannotTell(t *testing.T) {
	for _, pattern := range []string{`a\Kb`, `(a)\g{1}`, `(a(?1)?b)`, `\p{L}`, `(a*)*`, `(?:a++)?a`, `(?<=(a))b`} {
		_, err := Compile(pattern, false)
		assert.ErrorIs(t, err, ErrUnknown, pattern)
	}
	_, err := Compile(`(`, false)
	assert.Equal(t, Check(`(`), err)
}

func BenchmarkCheck(b *testing.B) {
	for b.Loop() {
		_ = Check(`^/(?<lang>[a-z]{2})/.+\.(png|jpe?g|gif)$`)
	}
}
