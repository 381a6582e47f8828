package route

import (
	"crypto/sha256"
	"encoding/binary"

	"github.com/nginxgen/nginxgen/schema/directive"
)

// A Form is the digest of how a text is made. Two texts with one form are equal for every request.
type Form [16]byte

// A digest builds a Form. Each item is tagged, so that no two sequences spell the same bytes.
type digest []byte

func newDigest(kind string) digest { return make(digest, 0, 128).word(kind) }

func (d digest) word(s string) digest { return append(d.number(len(s)), s...) }

func (d digest) number(n int) digest { return binary.AppendVarint(append(d, 'n'), int64(n)) }

func (d digest) form(f Form) digest { return append(append(d, 'f'), f[:]...) }

// directive adds one with all that is within it.
func (d digest) directive(dir *directive.Directive) digest {
	d = d.word(dir.Name)
	for _, arg := range dir.Args {
		d = d.word(arg)
	}
	for _, inner := range dir.Body {
		if inner.Form != directive.Comment {
			d = d.directive(inner)
		}
	}
	return append(d, ';')
}

func (d digest) sum() Form {
	sum := sha256.Sum256(d)
	return Form(sum[:len(Form{})])
}

// plus returns the form of two things whose order does not matter.
func (f Form) plus(other Form) Form {
	for i := 0; i < len(f); i += 8 {
		binary.LittleEndian.PutUint64(f[i:], binary.LittleEndian.Uint64(f[i:])+binary.LittleEndian.Uint64(other[i:]))
	}
	return f
}
