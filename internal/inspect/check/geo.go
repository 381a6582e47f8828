package check

import (
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/schema/directive"
)

func (t *table) geoKey(entry *directive.Directive) {
	key := entry.Name
	t.hasNetworks = t.hasNetworks || !t.ranges && key != "proxy"
	switch key {
	case "default":
		t.assign(key, entry)
		return
	case "delete", "proxy":
		key = entry.Args[0]
	}
	switch wantsRanges := t.ranges && entry.Name != "proxy"; {
	case wantsRanges && !isRange(key):
		t.Reportf(t.block, entry, "%q is not a range such as 192.0.2.0-192.0.2.255", key).Hint("It takes two IPv4 addresses, the lower one first.")
	case !wantsRanges && !isNetwork(key):
		t.Reportf(t.block, entry, "%q is not an address or a network", key)
	case entry.Name == "delete":
		delete(t.keys, canonicalNetwork(key))
	case entry.Name != "proxy":
		t.assign(canonicalNetwork(key), entry)
	}
}

// assign warns when a line takes a network's value away from an earlier one.
func (t *table) assign(network string, entry *directive.Directive) {
	if earlier := t.keys[network]; earlier != nil && earlier.Args[0] != entry.Args[0] {
		t.Warnf(t.block, entry, "this geo gives %q two values, and nginx keeps the last", entry.Name).Also(earlier.Pos, "the other is here")
	}
	t.keys[network] = entry
}

// canonicalNetwork gives one spelling to each network, as nginx drops the bits past its mask.
func canonicalNetwork(text string) string {
	if !strings.Contains(text, "/") {
		if address, err := netip.ParseAddr(text); err == nil {
			return netip.PrefixFrom(address, address.BitLen()).String()
		}
	} else if network, err := netip.ParsePrefix(text); err == nil {
		return network.Masked().String()
	}
	return text
}

func isRange(text string) bool {
	from, to, _ := strings.Cut(text, "-")
	if strings.ContainsAny(text, ":/") || !isNetwork(from) || !isNetwork(to) {
		return false
	}
	return slices.CompareFunc(strings.Split(from, "."), strings.Split(to, "."), func(a, b string) int {
		x, _ := strconv.Atoi(a)
		y, _ := strconv.Atoi(b)
		return x - y
	}) <= 0
}
