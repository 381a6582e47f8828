package report

import (
	"slices"
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/source"
)

// Hidden stands where a secret would.
const Hidden = "[secret]"

// Secrets are the decrypted values of one compile, and the places that use them.
type Secrets struct {
	// texts holds each secret, as it is and as %q would spell it.
	texts map[string]bool
	// lengths gives, for the way that a text starts, the lengths of the secrets that start so.
	lengths map[string][]int
	places  map[source.Pos]bool
	// anywhere is set if there are secrets whose texts and places are not known.
	anywhere bool
}

// Add records a decrypted text.
func (s *Secrets) Add(text string) {
	text = strings.TrimSpace(text)
	if text != "" {
		quoted := strconv.Quote(text)
		s.addSpelling(text)
		s.addSpelling(quoted[1 : len(quoted)-1])
	}
}

// startLength is how much of a long secret it is indexed by. A shorter one goes by its first byte.
const startLength = 16

func (s *Secrets) addSpelling(text string) {
	if s.texts == nil {
		s.texts, s.lengths = map[string]bool{}, map[string][]int{}
	}
	start := text[:1]
	if len(text) >= startLength {
		start = text[:startLength]
	}
	s.texts[text] = true
	if !slices.Contains(s.lengths[start], len(text)) {
		s.lengths[start] = append(s.lengths[start], len(text))
	}
}

// longestAt returns the length of the longest secret that text starts with, or 0.
func (s *Secrets) longestAt(text string) (longest int) {
	for _, start := range []string{text[:1], text[:min(startLength, len(text))]} {
		for _, n := range s.lengths[start] {
			if longest < n && n <= len(text) && s.texts[text[:n]] {
				longest = n
			}
		}
	}
	return longest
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
	for text := range other.texts {
		s.addSpelling(text)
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

// Hide returns text with every whole secret in it replaced. It looks within those that it
// has found too, since one may hold or overlap another.
func (s *Secrets) Hide(text string) string {
	if len(s.texts) == 0 {
		return text
	}
	var shown strings.Builder
	done := 0
	for start := range len(text) {
		n := s.longestAt(text[start:])
		if n == 0 {
			continue
		}
		if start >= done {
			shown.WriteString(text[done:start] + Hidden)
		}
		done = max(done, start+n)
	}
	return shown.String() + text[done:]
}

// hiding returns how to spell the values of a message. One about a secret may quote just a word of
// it, so there every quoted value goes.
func (s *Secrets) hiding(aboutSecret bool) speller {
	return func(arg any, verb rune, text string) string {
		decl, isDecl := arg.(*source.Decl)
		switch {
		case aboutSecret && isDecl && decl != nil && s.At(decl.Pos):
			return string(decl.Kind) + " " + Hidden
		case aboutSecret && !isDecl && (verb == 'q' || strings.Contains(text, `"`)):
			return Hidden
		}
		return s.Hide(text)
	}
}
