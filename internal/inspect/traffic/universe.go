package traffic

import (
	"regexp"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/route"
)

// A universe is all the texts that a dimension can have, and the plainest of them.
type universe struct{ pattern, example string }

func host() route.Dimension { return route.Dimension{Kind: route.Host} }

func target() route.Dimension { return route.Dimension{Kind: route.Target} }

// normalPath matches a path in the form that nginx gives it before any test.
const normalPath = `^(?=/)(?:/(?!\.\.?(?:[/?]|\z))[^/?]+)*/?`

func patternOf(dimension route.Dimension, r Region) string {
	const query, ipv4, ipv6 = `(?:\?[!"$-~\x80-\xff]+)?\z`, "4[01]{32}", "6[01]{128}"
	oneOf := func(choices ...string) string { return "^(?:" + strings.Join(choices, "|") + `)\z` }
	switch dimension.Kind {
	case route.Target:
		if r.keepsSlashes {
			return `^(?:/(?!\.\.?(?:[/?]|\z))[^/?]*)+` + query
		}
		return normalPath + query
	case route.Spelling:
		return oneOf("", route.Escaped, route.Doubled, route.Winding, route.Verbatim)
	case route.Host:
		const label = `[a-z0-9_!&'()+,;=~-]+`
		return "^" + label + `(?:\.` + label + `)*\z`
	case route.HostSuffix:
		return oneOf(`\.?(?::[1-9][0-9]{0,4})?`, regexp.QuoteMeta(r.probe.Usual(dimension)))
	case route.Method: // nginx refuses these two whatever its configuration
		return `^(?!TRACE\z|CONNECT\z)[A-Z][A-Z_-]*\z`
	case route.Client:
		usual := r.probe.Usual(dimension)
		return oneOf(usual[:1] + strings.Repeat("[01]", len(usual)-1))
	case route.Address:
		return oneOf("", ipv4, ipv6)
	case route.Certificate:
		return oneOf(route.Valid, route.Invalid, route.Missing)
	case route.Share:
		return oneOf("[0-9]{4}")
	}
	return oneOf("", `[!-~\x80-\xff](?:[^\0\r\n]*[!-~\x80-\xff])?`)
}

// usualTexts returns those that make better examples than the shortest.
func usualTexts(kind route.Kind) []string {
	switch kind {
	case route.Method:
		return []string{"POST", "PUT", "DELETE", "HEAD", "OPTIONS", "PATCH"}
	case route.Client, route.Address:
		return []string{route.AddressBits("203.0.113.7"), route.AddressBits("198.51.100.7"), route.AddressBits("192.0.2.7"), route.AddressBits("2001:db8::7"), route.AddressBits("3fff::7")}
	case route.HostSuffix:
		return []string{":80", ":443"}
	case route.Spelling:
		return []string{route.Doubled, route.Escaped}
	}
	return nil
}

// polisher returns what makes the shortest text read better: /a.php for /.php, and a host's
// address for that of its network.
func polisher(kind route.Kind) func(string) string {
	if kind == route.Client || kind == route.Address {
		return func(bits string) string { return strings.TrimSuffix(bits, "0") + "1" }
	}
	return func(text string) string { return strings.ReplaceAll(text, "/.", "/a.") }
}
