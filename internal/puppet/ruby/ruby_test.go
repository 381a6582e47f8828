package ruby_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/puppet/ruby"
)

func TestDirname(t *testing.T) {
	for name, want := range map[string]string{
		"/etc/nginx/nginx.conf": "/etc/nginx",
		"/etc/nginx/":           "/etc",
		"/etc":                  "/",
		"/":                     "/",
		"a/../b":                "a/..",
		"a":                     ".",
		"":                      ".",
	} {
		assert.Equal(t, want, ruby.Dirname(name), name)
	}
}

func TestBasename(t *testing.T) {
	for _, c := range []struct{ name, suffix, want string }{
		{"/etc/nginx/", "", "nginx"},
		{"/etc/nginx.conf", ".conf", "nginx"},
		{"site.tar.gz", ".*", "site.tar"},
		{".profile", ".*", ".profile"},
		{".conf", ".conf", ".conf"},
		{"", "", ""},
	} {
		assert.Equal(t, c.want, ruby.Basename(c.name, c.suffix), c)
	}
}

func TestCompareVersions(t *testing.T) {
	for _, c := range []struct{ older, newer string }{
		{"1.9", "1.10"},
		{"1.2", "1.2.0"},
		{"1.2-rc1", "1.2.1"},
		{"1.2.1", "1.2a"},
		{"1.2a", "1.2B"},
		{"1.010", "1.9"},
	} {
		assert.Equal(t, -1, ruby.CompareVersions(c.older, c.newer), c)
		assert.Equal(t, 1, ruby.CompareVersions(c.newer, c.older), c)
		assert.Zero(t, ruby.CompareVersions(c.older, c.older), c)
	}
}

func TestWithoutTrailingZeros(t *testing.T) {
	for version, want := range map[string]string{"1.2.0": "1.2", "1.0.0-rc1": "1-rc1", "1.0.1": "1.0.1", "1.10": "1.1"} {
		assert.Equal(t, want, ruby.WithoutTrailingZeros(version), version)
	}
}

// The numbers are Ruby's own, from Random.new(Digest::MD5.hexdigest(text).hex).rand(n).
func TestSeededRand(t *testing.T) {
	for _, c := range []struct {
		text    string
		n, want uint64
	}{
		{"web01", 1, 0},
		{"web01", 60, 41},
		{"web02", 60, 22},
		{"", 1000, 88},
		{"web01", 4294967296, 1290636009},
		{"web01", 5000000000, 2473083167},
	} {
		assert.Equal(t, c.want, ruby.SeededRand(c.text, c.n), c)
	}
}

func TestRegexpMatchesAsRubyDoes(t *testing.T) {
	for _, c := range []struct {
		pattern, text string
		want          []string
	}{
		{`^\w+$`, "a\nb", []string{"a", "b"}},
		{`^`, "a\n", []string{""}},
		{`\A\w`, "a\nb", []string{"a"}},
		{`a\Z`, "a\n", []string{"a"}},
		{`a\z`, "a\n", nil},
		{`a.b`, "a\nb", nil},
		{`(?m)a.b`, "a\nb", []string{"a\nb"}},
		{`\h+`, "xfF0g", []string{"fF0"}},
		{`[\h-]+`, "xa-1", []string{"a-1"}},
		{`\S+`, "a\vb", []string{"a", "b"}},
		{`[\s]\s`, "\v\v", []string{"\v\v"}},
		{`ba{,2}`, "baaa", []string{"baa"}},
		{`[[:upper:]]+`, "aBCd", []string{"BC"}},
		{`b`, "äb", []string{"b"}},
	} {
		re, err := ruby.Compile(c.pattern)
		require.NoError(t, err, c.pattern)
		matches, err := re.FindAll(c.text, -1)
		require.NoError(t, err, c.pattern)
		var got []string
		for _, m := range matches {
			got = append(got, c.text[m.Start:m.End])
		}
		assert.Equal(t, c.want, got, c.pattern)
	}
}

func TestRegexpGroups(t *testing.T) {
	for pattern, want := range map[string]*ruby.Match{
		`(a)(x)?(b)`:    {End: 2, Groups: []*string{new("ab"), new("a"), nil, new("b")}},
		`(a)(?<last>b)`: {End: 2, Groups: []*string{new("ab"), new("b")}},
		`(?<=a)(b)`:     {Start: 1, End: 2, Groups: []*string{new("b"), new("b")}},
		`x`:             nil,
	} {
		re, err := ruby.Compile(pattern)
		require.NoError(t, err, pattern)
		got, err := re.Find("abab")
		assert.NoError(t, err, pattern)
		assert.Equal(t, want, got, pattern)
	}
}

func TestRegexpRefusesWhatItWouldMisread(t *testing.T) {
	for pattern, want := range map[string]string{
		`a\Kb`:        `\K is not supported`,
		`[a-z&&[^b]]`: "nested character classes are not supported",
		`(a`:          "missing closing )",
	} {
		_, err := ruby.Compile(pattern)
		assert.ErrorContains(t, err, want)
	}
	re, err := ruby.Compile(`[[:alpha:]]`)
	require.NoError(t, err)
	_, err = re.Find("ä")
	assert.ErrorContains(t, err, "only for ASCII text")
}
