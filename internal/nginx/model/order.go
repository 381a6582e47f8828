package model

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/pcre"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// An OrderGroup is directives of one block that nginx takes in their written order.
// Two directives of different groups may swap places and mean the same. Most groups
// are the repeats of one directive, and have its name.
type OrderGroup string

// The groups that hold directives of several names.
const (
	Rewrites     OrderGroup = "rewrites"
	AccessRules  OrderGroup = "access rules"
	Regexes      OrderGroup = "regexes"
	Logs         OrderGroup = "logs"
	Balancing    OrderGroup = "ways of balancing"
	Networks     OrderGroup = "networks"
	OtherModules OrderGroup = "directives of other modules"
)

// GroupOf returns the group of d, which stands in a block of the given name.
func GroupOf(block string, d *directive.Directive) OrderGroup {
	switch {
	case block == "map" && KeyMatch(d.Name).Kind == Regex:
		return Regexes
	case block == "geo" && d.Name != "default" && d.Name != "proxy" && len(d.Args) > 0:
		return Networks
	case block == "map", block == "geo":
		return OrderGroup(d.Name)
	case block == "upstream" && d.Name != "server" && d.Name != "zone" && !strings.HasPrefix(d.Name, "keepalive_"):
		return Balancing
	}
	switch d.Name {
	case "set", "rewrite", "return", "if", "break":
		return Rewrites
	case "allow", "deny":
		return AccessRules
	case "location":
		if LocationMatch(d.Args).Kind == Regex {
			return Regexes
		}
		return OrderGroup(d.String())
	case "upstream", "map", "geo":
		return OrderGroup(d.Name + " " + d.Last())
	case "log_format", "access_log":
		return Logs
	case "proxy_redirect": // its default is read from the proxy_pass before it
		if d.Arg(0) == "default" {
			return "proxy_pass"
		}
	}
	if len(known.Directives(d.Name)) == 0 {
		return OtherModules
	}
	return OrderGroup(d.Name)
}

// DecidesRequests reports whether the order within g decides what becomes of a request.
func (g OrderGroup) DecidesRequests() bool { return g == Rewrites || g == AccessRules || g == Regexes }

// IsOrdered reports whether the place of d in its block can mean anything.
func IsOrdered(block, d *directive.Directive) bool {
	switch group := GroupOf(block.Name, d); {
	case group.DecidesRequests() || group == Balancing || block.Name == "split_clients":
		return true
	case block.Name == "upstream": // a hash picks a member by its number
		return d.Name == "server" && (block.Find("hash") != nil || block.Find("ip_hash") != nil)
	case block.Name == "geo": // of two rows for one network, the later wins
		return true
	case block.Name == "map": // hostnames holds only for the rows after it
		return d.Name == "hostnames" || strings.HasPrefix(d.Name, ".") || strings.Contains(d.Name, "*")
	case block.Name == "types":
		return false
	default:
		return group == OtherModules || addsHeader(d) ||
			slices.Contains([]string{"index", "error_page", "proxy_redirect", "proxy_cookie_domain", "proxy_cookie_path", "proxy_cookie_flags", "xslt_stylesheet", "load_module", "server_name"}, d.Name) ||
			d.Name == "include" && !known.IsStock(d.Arg(0))
	}
}

func addsHeader(d *directive.Directive) bool {
	return d.Name == "add_header" || known.RoleOf(d.Name).Effect == known.Followed && (strings.HasSuffix(d.Name, "_param") || strings.HasSuffix(d.Name, "_set_header"))
}

// NetworkOf returns the clients of a row of a geo. Its default is the row for all.
func NetworkOf(row *directive.Directive) netip.Prefix {
	if row.Name == "default" {
		return netip.PrefixFrom(netip.IPv4Unspecified(), 0)
	}
	network, _ := ParseNetwork(row.Name)
	return network
}

// SwapMatters reports whether it can mean anything that two ordered directives of a block swap places.
func SwapMatters(block string, a, b *directive.Directive) bool {
	group := GroupOf(block, a)
	switch {
	case a.Name == "include" || b.Name == "include" || block == "split_clients": // an unread file may hold anything
		return true
	case block == "geo":
		first, second := NetworkOf(a), NetworkOf(b)
		return first == second || a.Name == "delete" || b.Name == "delete"
	case block == "map" && (a.Name == "hostnames" || b.Name == "hostnames"):
		return KeyMatch(a.Name).Kind != Regex && KeyMatch(b.Name).Kind != Regex
	case group != GroupOf(block, b):
		return false
	case addsHeader(a):
		return strings.EqualFold(a.Arg(0), b.Arg(0))
	case group == Regexes:
		first, second := KeyMatch(a.Name), KeyMatch(b.Name)
		if block != "map" {
			first, second = LocationMatch(a.Args), LocationMatch(b.Args)
		}
		return !pcre.Disjoint(first.Pattern, second.Pattern, first.Caseless || second.Caseless)
	case a.Name == "error_page":
		return slices.ContainsFunc(a.Args[:max(len(a.Args)-1, 0)], func(status string) bool { return slices.Contains(b.Args, status) })
	case group == OtherModules:
		return a.Name == b.Name || strings.HasPrefix(a.Name, "set_") || strings.HasPrefix(b.Name, "set_")
	case a.Name == "set" && b.Name == "return", a.Name == "return" && b.Name == "set": // a header may use the variable
		return true
	case a.Name == "set" && b.Name == "set": // one may reach the other through a map
		return strings.Contains(a.Arg(1)+b.Arg(1), "$") || SwapChangesRequests(a, b)
	}
	return !group.DecidesRequests() || SwapChangesRequests(a, b)
}

// SwapChangesRequests reports whether a request may be handled differently when two
// directives of a server or a location swap places.
func SwapChangesRequests(a, b *directive.Directive) bool {
	feeds := func(set, other *directive.Directive) bool {
		return set.Name == "set" && len(set.Args) > 0 && strings.Contains(other.String(), strings.TrimPrefix(set.Args[0], "$"))
	}
	if group := GroupOf("", a); group != GroupOf("", b) || !group.DecidesRequests() {
		return false
	}
	switch a.Name + " " + b.Name {
	case "allow allow", "deny deny":
		return false
	case "set set", "set return", "return set":
		return feeds(a, b) || feeds(b, a)
	}
	return true
}
