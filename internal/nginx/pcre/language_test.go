package pcre

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func texts(random *rand.Rand, n int) (all []string) {
	words := []string{"/", "/", "a", "b", "A", ".", ".php", "1", "?", "admin"}
	for range n {
		var text strings.Builder
		for range random.IntN(6) {
			text.WriteString(words[random.IntN(len(words))])
		}
		all = append(all, text.String())
	}
	return all
}

func TestAutomataAgreeWithMatching(t *testing.T) {
	for _, p := range []Pattern{
		{Text: `\.php$`}, {Text: `^/a/(.*)$`}, {Text: `^/A`, Caseless: true}, {Text: `/\.(?!php).*`}, {Text: `^(?=/)(a|b|/)+$`},
		{Text: `^/[ab]{2,3}?\d`}, {Text: `(^|/)admin(/|$)`}, {Text: `^$`}, {Text: `a(?=.*b)(?!1)`},
	} {
		d, err := Classify(p)
		require.NoError(t, err, p.Text)
		re, err := Compile(p.Text, p.Caseless)
		require.NoError(t, err)
		for _, text := range texts(rand.New(rand.NewPCG(1, 1)), 2000) {
			match, _ := re.Match(text)
			require.Equal(t, match != nil, d.Label(text) != 0, "%s on %q", p.Text, text)
		}
	}
}

func TestThroughTestsWhatARewriteMakes(t *testing.T) {
	inner, err := Classify(Pattern{Text: `^/b/a.*\.php$`})
	require.NoError(t, err)
	for _, pattern := range []string{`^/a/(.*)$`, `^/(.*?)/`, `([ab]+)(\.php)?`, `^([^?]*)`} {
		d, err := inner.Through(Pattern{Text: pattern}, []Piece{{"/b/", 1}, {Text: ".php"}})
		require.NoError(t, err, pattern)
		re, _ := Compile(pattern, false)
		for _, text := range texts(rand.New(rand.NewPCG(2, 2)), 2000) {
			want := Unmatched
			if match, _ := re.Match(text); match != nil {
				want = inner.Label("/b/" + match.Groups[1] + ".php")
			}
			require.Equal(t, want, d.Label(text), "%s on %q", pattern, text)
		}
	}
}

func TestSplitGivesAnExampleOfEachPart(t *testing.T) {
	paths, err := NewLanguage(`^/`, "/")
	require.NoError(t, err)
	d, err := Classify(Pattern{Text: `^/admin/`}, Pattern{Text: `\.json$`}, Pattern{Text: `^x`})
	require.NoError(t, err)
	parts, _, err := paths.Split(d, strings.NewReplacer("/.", "/a.").Replace)
	require.NoError(t, err)
	var examples []string
	for _, part := range parts {
		examples = append(examples, part.Example)
	}
	assert.Equal(t, []string{"/", "/a.json", "/admin/", "/admin/a.json"}, examples)
}

func TestWhatNoAutomatonFollowsIsAnError(t *testing.T) {
	for pattern, want := range map[string]error{`(a)\1`: ErrUnknown, `(?<=a)b`: ErrUnknown, `a.{30}$`: ErrTooComplex} {
		_, err := Classify(Pattern{Text: pattern})
		assert.ErrorIs(t, err, want, pattern)
	}
}
