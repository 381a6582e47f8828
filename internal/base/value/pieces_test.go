package value

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/source"
)

// inPieces reports whether text can be read in the smallest pieces. If so, it must read as it does whole.
func inPieces(t *testing.T, text string) bool {
	t.Helper()
	file := &source.File{Name: "a.yaml", Text: text}
	root := parseInPieces(file, 1)
	if root != nil {
		var r report.Report
		require.Equal(t, Parse(file, &r), root, text)
		require.Empty(t, r.List(), text)
	}
	return root != nil
}

func TestPieces(t *testing.T) {
	for text, want := range map[string]bool{
		"a: 1\nb: 2\n": true,
		"---\n# c\na:\n  b: 1\n\n  c:\n  - 1\n  d:\ne: 3": true,
		"a:\n  b: |+\n    x: 1\n\n  c: 2\n":               true,
		"a:\n  b: [&x 1, *x]\n  b: 2\n":                   true,
		"a: |\n  b: 1\n  c: 2\n":                          false,
		"a:\n  b: 'x\n  c: y'\n":                          false,
		"a: {b: 1,\n  c: 2,\n  d: 3}\n":                   false,
		"a: &x 1\nb: *x\n":                                false,
		"a:\n  b: 1\n  <<: {b: 2}\n":                      false,
		"a: 1\n---\nb: 2\n":                               false,
		"a:\n  - b\n  c: 1\n":                             false,
	} {
		assert.Equal(t, want, inPieces(t, text), text)
	}
}

func TestAnyLinesReadInPiecesAsTheyDoWhole(t *testing.T) {
	lines := []string{
		"a:", "a:", "a:", "b:", "b: 1", "c: x", "c: x", "'d': [1]", "- e", "- e: 1", "", "# f", "g: |", "g: >+", "g: |2", "h: 'i", "j'", "k: [", "l]", "m: {n: 1}",
		"o: &p", "o: &p 1", "q: *p", "<<: *p", "? r", ": s", "t", "u: !!map", "---", "...", "&p v: 1", "w: \"x\\", "\ty: 1",
	}
	random, taken := rand.New(rand.NewPCG(1, 2)), 0
	for range 40_000 {
		text := "z:\n"
		for range 1 + random.IntN(6) {
			text += strings.Repeat(" ", []int{0, 0, 2, 2, 2, 4, 1}[random.IntN(7)]) + lines[random.IntN(len(lines))] + "\n"
		}
		if inPieces(t, text) {
			taken++
		}
	}
	assert.Greater(t, taken, 1000)
}
