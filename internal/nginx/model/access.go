package model

import (
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/nginxgen/nginxgen/schema/directive"
)

// ParseNetwork reads an address or a network. It reports whether text is either.
func ParseNetwork(text string) (netip.Prefix, bool) {
	if strings.Contains("."+text, ".0") {
		text = leadingZeros().ReplaceAllString(text, "$1$2")
	}
	if address, err := netip.ParseAddr(text); err == nil {
		return netip.PrefixFrom(address, address.BitLen()), true
	}
	network, err := netip.ParsePrefix(text)
	return network.Masked(), err == nil
}

// leadingZeros finds those of an octet, which nginx reads and Go refuses.
var leadingZeros = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|\.)0+(\d)`) })

// IsAccessRule reports whether d is an allow or a deny.
func IsAccessRule(d *directive.Directive) bool { return d.Name == "allow" || d.Name == "deny" }

// RuleForAll returns the first allow all or deny all among directives, or nil. No later rule acts.
func RuleForAll(directives []*directive.Directive) *directive.Directive {
	for _, d := range directives {
		if IsAccessRule(d) && d.Arg(0) == "all" {
			return d
		}
	}
	return nil
}

// FirstDeny returns the first rule among directives that keeps anyone out, or nil.
func FirstDeny(directives []*directive.Directive) *directive.Directive {
	for _, d := range directives {
		if d.Name == "deny" {
			return d
		}
		if d.Name == "allow" && d.Arg(0) == "all" {
			break
		}
	}
	return nil
}

// EarlierRules holds the access rules of a block so far, by what they name. The first that holds for
// a client decides, so a later rule for part of the same network never acts.
type EarlierRules map[clients]*directive.Directive

// clients are those that a rule names: a network, or else a word such as all or unix:.
type clients struct {
	network netip.Prefix
	word    string
}

func clientsOf(rule *directive.Directive) clients {
	if network, valid := ParseNetwork(rule.Arg(0)); valid {
		return clients{network: network}
	}
	return clients{word: rule.Arg(0)}
}

func (c clients) covers(other clients) bool {
	return c.word == "all" || c == other || c.network.Overlaps(other.network) && c.network.Bits() <= other.network.Bits()
}

// Covering returns an earlier rule that names every client of rule, or nil.
func (e EarlierRules) Covering(rule *directive.Directive) *directive.Directive {
	named, found := clientsOf(rule), e[clients{word: "all"}]
	for bits := 0; found == nil && len(e) > 0 && bits < named.network.Bits(); bits++ {
		found = e[clients{network: netip.PrefixFrom(named.network.Addr(), bits).Masked()}]
	}
	if found == nil {
		return e[named]
	}
	return found
}

// Add notes a rule, unless it can never act. It reports whether it can.
func (e EarlierRules) Add(rule *directive.Directive) bool {
	if e.Covering(rule) != nil {
		return false
	}
	e[clientsOf(rule)] = rule
	return true
}

// NarrowestFirst returns rules in the order that lets each of them act.
func NarrowestFirst(rules []*directive.Directive) []*directive.Directive {
	narrowness := func(rule *directive.Directive) int {
		if rule.Arg(0) == "all" {
			return -2 // a word other than all has -1 bits
		}
		return clientsOf(rule).network.Bits()
	}
	return slices.SortedStableFunc(slices.Values(rules), func(a, b *directive.Directive) int { return narrowness(b) - narrowness(a) })
}

// BothOf returns one list of access rules that lets a client in only if both lists do.
func BothOf(inner, outer []*directive.Directive) (both []*directive.Directive) {
	earlier := EarlierRules{}
	add := func(rule *directive.Directive) {
		if earlier.Add(rule) {
			both = append(both, rule)
		}
	}
	outerClients := make([]clients, len(outer))
	for i, rule := range outer {
		outerClients[i] = clientsOf(rule)
	}
	for _, rule := range inner {
		verdict, named := rule, clientsOf(rule)
		for i := 0; i < len(outer) && rule.Name == "allow"; i++ {
			if outerClients[i].covers(named) {
				verdict = new(*rule)
				verdict.Name = outer[i].Name
				break
			}
			if named.covers(outerClients[i]) {
				add(outer[i])
			}
		}
		add(verdict)
	}
	for _, rule := range outer {
		add(rule)
	}
	return both
}
