// Package mend holds the ways in which nginxgen writes what the declarations say, where Puppet's
// module does not. All are listed in [Table]. Those that depend on what a block inherits are passes
// over the lowered directives, and are here. Decoding and lowering ask a [Set] for the others.
package mend

import (
	"iter"

	"github.com/nginxgen/nginxgen/source"
)

// A Mend is one of those ways.
type Mend uint8

// The mends, in the order of [Table].
const (
	WrittenOrder Mend = iota
	OwnFiles
	GuardsReach
	DenyAdds
	NarrowDenyFirst
	EveryBlock
	CertificateRedirect
	WWWRedirect
	IPv6Default
	IPv6MailTLS
	DefaultsYield
	ProxyHeaders
	CacheOptions
	MediaTypes
	GatewayParams
	FileLimit
	HeadersAdd
	AlwaysFlag
	SafeValues
	CacheKey
	NoHTTPProxy
	GRPCHTTP2
	VerifyClient
	AbsentMember
	NoErrorLog
	PrivateSecrets
	ModesKept

	count
)

// A Set is some mends. The zero Set is none, which gives the module's own output.
type Set uint32

// All is every mend.
const All Set = 1<<count - 1

// Only returns the set of m alone.
func Only(m Mend) Set { return 1 << m }

// Has reports whether m is in s.
func (s Set) Has(m Mend) bool { return s&Only(m) != 0 }

// Without returns s less the mends of other.
func (s Set) Without(other Set) Set { return s &^ other }

// Each returns the mends of s, in order.
func (s Set) Each() iter.Seq[Mend] {
	return func(yield func(Mend) bool) {
		for m := range count {
			if s.Has(m) && !yield(m) {
				return
			}
		}
	}
}

// A Risk is a place where a mend has acted, and might let in a request that Puppet's output keeps
// out. Only following requests through both outputs can tell.
type Risk struct {
	Mend Mend
	Pos  source.Pos
	// Decl is the declaration at Pos. Server is the one whose requests may change, or nil for any.
	Decl, Server *source.Decl
	// Hint is the edit that says what is meant.
	Hint string
}
