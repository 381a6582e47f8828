package traffic

import (
	"net/netip"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/route"
)

// A universe is all the texts that a dimension can have, and the plainest of them.
type universe struct{ pattern, example string }

// normalPath matches a path in the form that nginx gives it before any test.
const normalPath = `^(?=/)(?:/(?!\.\.?(?:[/?]|$))[^/?]+)*/?`

func universeOf(dimension route.Dimension, probe route.Probe) universe {
	switch dimension {
	case route.Target:
		return universe{normalPath + `(?:\?[!"$-~]+)?$`, "/"}
	case route.Host:
		return universe{`^[a-z0-9_-]+(?:\.[a-z0-9_-]+)*$`, "other.example"}
	case route.Method: // nginx refuses these two whatever its configuration
		return universe{`^(?!TRACE$|CONNECT$)[A-Z]+$`, "GET"}
	case route.Client:
		if strings.HasPrefix(probe.Listener.Host, "[") {
			return universe{`^6[01]{128}$`, bitsOf("2001:db8::7")}
		}
		return universe{`^4[01]{32}$`, bitsOf("203.0.113.7")}
	}
	return universe{`^(?:[!-~](?:[ -~]*[!-~])?)?$`, ""}
}

// usualTexts returns those that make better examples than the shortest.
func usualTexts(dimension route.Dimension) []string {
	switch dimension {
	case route.Method:
		return []string{"POST", "PUT", "DELETE", "HEAD", "OPTIONS", "PATCH"}
	case route.Client:
		return []string{bitsOf("198.51.100.7"), bitsOf("192.0.2.7"), bitsOf("3fff::7")}
	}
	return nil
}

// polisher returns what makes the shortest text read better: /a.php for /.php, and a host's
// address for that of its network.
func polisher(dimension route.Dimension) func(string) string {
	if dimension == route.Client {
		return func(bits string) string { return bits[:len(bits)-1] + "1" }
	}
	return func(text string) string { return strings.ReplaceAll(text, "/.", "/a.") }
}

func bitsOf(address string) string {
	ip := netip.MustParseAddr(address)
	return route.ClientBits(netip.PrefixFrom(ip, ip.BitLen()))
}
