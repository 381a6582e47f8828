package pcre

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var patternCount = flag.Int("patterns", 300, "how many random patterns each comparison tries")

func randomText(random *rand.Rand, pieces []string, limit int) string {
	var text strings.Builder
	for range 1 + random.IntN(limit) {
		text.WriteString(pieces[random.IntN(len(pieces))])
	}
	return text.String()
}

// syntaxPieces join into patterns that are mostly invalid.
var syntaxPieces = append(strings.Fields(`
	a b z 1 2 , - - . ^ $ | * + ? ( ( ) ) ) [ [ ] ] [^ { } {2} {1,} {2,1} {,2} \ \ : = ! < > ' # é
	(? (?: (?<n> (?P<n> (?'m' (?< (?= (?<= (?<! (?> (?# (?i) (?x) (?n) (?- P i x
	\d \w \b \A \z \1 \0 \x \x{ \Q \E \h \y \K [: :] [:alpha:] [. .]`), " ", "\n")

func TestNginxConfirmsCheck(t *testing.T) {
	if _, err := exec.LookPath("nginx"); err != nil {
		require.Empty(t, os.Getenv("CI"), "CI must have nginx")
		t.Skipf("needs nginx on the PATH: %v", err)
	}
	patterns := slices.AppendSeq(slices.Clone(validPatterns), maps.Keys(invalidPatterns))
	random := rand.New(rand.NewPCG(1, 1))
	for range *patternCount {
		patterns = append(patterns, randomText(random, syntaxPieces, 7))
	}
	dir := t.TempDir()
	var refused, caught int
	for _, pattern := range patterns {
		complaint := nginxComplaint(t, dir, pattern)
		_, err := parse(pattern, false)
		if complaint != "" {
			refused++
		}
		if Check(pattern) != nil {
			caught++
			assert.NotEmpty(t, complaint, "nginx loads %q, refused with: %v", pattern, err)
		} else if err == nil && !strings.Contains(complaint, "lookbehind") { // whose limits vary by release
			assert.Empty(t, complaint, "%q", pattern)
		}
	}
	t.Logf("of %d patterns nginx refused %d and Check %d", len(patterns), refused, caught)
}

// nginxComplaint ends the configuration with an unknown directive, so that
// nginx stops before it opens a socket or a log.
func nginxComplaint(t *testing.T, dir, pattern string) string {
	t.Helper()
	quoted := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(pattern)
	file := filepath.Join(dir, "nginx.conf")
	require.NoError(t, os.WriteFile(file, []byte(`http { server { location ~ "`+quoted+`" {} end_of_probe;`), 0o600))
	out, _ := exec.Command("nginx", "-t", "-e", "stderr", "-p", dir, "-c", file).CombinedOutput()
	if bytes.Contains(out, []byte("end_of_probe")) {
		return ""
	}
	require.Contains(t, string(out), "pcre")
	return string(out)
}

var (
	atoms       = strings.Fields(`a a b b A / . \n \w \W \s \h \xe9 [ab] [^a] [[:upper:]] [[:^lower:]] \Q.\E \1`)
	assertions  = strings.Fields(`^ ^ $ $ \z \b \B (?i) (?m) (?s) (?U) (?<=a) (?<!b|/a)`)
	openings    = strings.Fields(`( ( ( (?: (?i: (?> (?= (?!`)
	quantifiers = append(strings.Fields(`? * + ?? *? +? ?+ ++ {2} {0,2} {1,}`), make([]string, 14)...)
	subjectText = []string{"a", "a", "b", "b", "A", "/", ".", " ", "\n", "\xe9", "\xc9"}
)

// randomPattern is nearly always valid.
func randomPattern(random *rand.Rand, depth int) string {
	var pattern string
	for range 1 + random.IntN(4) {
		switch roll := random.IntN(10); {
		case roll < 2:
			pattern += randomText(random, assertions, 1)
		case roll < 3:
			pattern += "|"
		case roll < 6 && depth > 0:
			pattern += randomText(random, openings, 1) + randomPattern(random, depth-1) + ")" + randomText(random, quantifiers, 1)
		default:
			pattern += randomText(random, atoms, 1) + randomText(random, quantifiers, 1)
		}
	}
	return pattern
}

func TestPCRE2ConfirmsMatch(t *testing.T) {
	if _, err := exec.LookPath("pcre2test"); err != nil {
		t.Skipf("needs pcre2test on the PATH: %v", err)
	}
	random := rand.New(rand.NewPCG(2, 2))
	var script strings.Builder
	var cases, ours []string
	for range *patternCount {
		pattern := randomPattern(random, 2)
		re, err := Compile(pattern, false)
		if err != nil {
			continue
		}
		fmt.Fprintf(&script, "%%%s%%\n", pattern)
		for range 8 {
			subject := randomText(random, subjectText, 6)
			fmt.Fprintln(&script, `\x`+strings.ReplaceAll(fmt.Sprintf("% x", subject), " ", `\x`))
			cases = append(cases, fmt.Sprintf("%s on %q", pattern, subject))
			ours = append(ours, asPCRE2Prints(groups(t, re, subject)))
		}
		script.WriteString("\n")
	}
	theirs := runPCRE2(t, script.String())
	require.Equal(t, len(ours), len(theirs))
	for i := range ours {
		assert.Equal(t, theirs[i], ours[i], cases[i])
	}
	t.Logf("compared %d matches", len(ours))
}

// asPCRE2Prints gives each group on a line, without empty ones at the end.
func asPCRE2Prints(groups []string) string {
	if groups == nil {
		return "No match"
	}
	escape := strings.NewReplacer("\n", `\x0a`, "\xe9", `\xe9`, "\xc9", `\xc9`)
	var text string
	for _, group := range groups {
		text += escape.Replace(group) + "\n"
	}
	return strings.TrimRight(text, "\n")
}

// runPCRE2 returns one result for each subject of the script.
func runPCRE2(t *testing.T, script string) []string {
	t.Helper()
	cmd := exec.Command("pcre2test", "-q")
	cmd.Stdin = strings.NewReader(script)
	out, err := cmd.Output()
	require.NoError(t, err)
	var results []string
	for line := range strings.Lines(string(out)) {
		label, group, isGroup := strings.Cut(line, ": ")
		if label == " 0" || line == "No match\n" {
			results = append(results, "")
		}
		if line == "No match\n" {
			results[len(results)-1] = line
		} else if isGroup && line[0] != '%' {
			results[len(results)-1] += strings.TrimPrefix(group, "<unset>")
		}
	}
	for i := range results {
		results[i] = strings.TrimRight(results[i], "\n")
	}
	return results
}

func TestDisjointPatternsShareNoMatch(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for range *patternCount {
		frame := randomText(random, []string{"^%s", "%s$", "^%s$"}, 1)
		a, b := fmt.Sprintf(frame, randomPattern(random, 1)), fmt.Sprintf(frame, randomPattern(random, 1))
		first, errA := Compile(a, false)
		second, errB := Compile(b, false)
		if errors.Join(errA, errB) != nil || !Disjoint(a, b, false) {
			continue
		}
		for range 200 {
			s := randomText(random, subjectText, 4)
			require.False(t, groups(t, first, s) != nil && groups(t, second, s) != nil, "%s and %s match %q", a, b, s)
		}
	}
}
