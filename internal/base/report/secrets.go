package report

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/nginxgen/nginxgen/internal/base/source"
)

// Hidden stands where a secret would.
const Hidden = "[secret]"

// Secrets are the decrypted values of one compile, and the places that use them.
type Secrets struct {
	texts  []string
	known  map[string]bool
	places map[source.Pos]bool
	// anywhere is set if there are secrets whose texts and places are not known.
	anywhere bool
}

// Add records a decrypted text.
func (s *Secrets) Add(text string) {
	if text = strings.TrimSpace(text); text != "" && !s.known[text] {
		if s.known == nil {
			s.known = map[string]bool{}
		}
		s.known[text] = true
		s.texts = append(s.texts, text)
	}
}

// UsedAt records that the value at pos is, or was made from, a secret.
func (s *Secrets) UsedAt(pos source.Pos) {
	if s.places == nil {
		s.places = map[source.Pos]bool{}
	}
	s.places[pos] = pos.Known()
}

// UsedAnywhere records that any text may hold a secret.
func (s *Secrets) UsedAnywhere() { s.anywhere = true }

func (s *Secrets) merge(other *Secrets) {
	for _, text := range other.texts {
		s.Add(text)
	}
	for pos := range other.places {
		s.UsedAt(pos)
	}
}

// At reports whether the value at pos holds a secret.
func (s *Secrets) At(pos source.Pos) bool { return s.anywhere || s.places[pos] }

// Any reports whether anything was decrypted.
func (s *Secrets) Any() bool { return len(s.texts)+len(s.places) > 0 }

// In reports whether the directive at pos, with a name and arguments, holds a secret.
func (s *Secrets) In(pos source.Pos, name string, args []string) bool {
	if s.At(pos) || len(s.texts) == 0 {
		return s.At(pos)
	}
	text := name + " " + strings.Join(args, " ")
	return s.Hide(text) != text
}

// Hide returns text with every whole secret in it replaced. All are found before
// any goes, since one may hold or overlap another.
func (s *Secrets) Hide(text string) string {
	var ends map[int]int // of the secrets that start at each offset
	for _, secret := range s.texts {
		quoted := strconv.Quote(secret)
		for _, spelling := range []string{secret, quoted[1 : len(quoted)-1]} {
			for start := strings.Index(text, spelling); start >= 0; start = indexFrom(text, spelling, start+len(spelling)) {
				if ends == nil {
					ends = map[int]int{}
				}
				ends[start] = max(ends[start], start+len(spelling))
			}
		}
	}
	if ends == nil {
		return text
	}
	var shown strings.Builder
	done := 0
	for _, start := range slices.Sorted(maps.Keys(ends)) {
		if start >= done {
			shown.WriteString(text[done:start] + Hidden)
		}
		done = max(done, ends[start])
	}
	return shown.String() + text[done:]
}

func indexFrom(text, part string, from int) int {
	if i := strings.Index(text[from:], part); i >= 0 {
		return from + i
	}
	return -1
}

var quotedText = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(\\.|[^"\\])*"`) })

// hideIn is Hide for a message. One about a secret may quote just a word of
// it, so there all quoted text goes.
func (s *Secrets) hideIn(message string, aboutSecret bool) string {
	if aboutSecret {
		message = quotedText().ReplaceAllLiteralString(message, Hidden)
	}
	return s.Hide(message)
}
