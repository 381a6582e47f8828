package route

import (
	"cmp"
	"net/netip"
	"slices"
	"strconv"

	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/pcre"
	"github.com/nginxgen/nginxgen/routing"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// ClientBits spells a network as its family and its bits, so that those within it have it as a prefix.
func ClientBits(network netip.Prefix) string {
	bits := []byte{'6'}
	if network.Addr().Is4() {
		bits[0] = '4'
	}
	address := network.Addr().AsSlice()
	for i := range network.Bits() {
		bits = append(bits, '0'+address[i/8]>>(7-i%8)&1)
	}
	return string(bits)
}

func clientOf(bits string) netip.Addr {
	address := make([]byte, len(bits)/8)
	for i := range 8 * len(address) {
		address[i/8] = address[i/8]<<1 | bits[i+1]&1
	}
	client, _ := netip.AddrFromSlice(address)
	return client
}

// askClient notes that the walk depends on which networks hold the client.
func (w *walk) askClient(holder *directive.Directive, networks func() []string) {
	if w.trace == nil {
		return
	}
	w.ask(w.varying(Client, w.probe.Values[Client]), questionKey{directive: holder, about: "networks"}, func() *question {
		var patterns []pcre.Pattern
		var examples []string
		for _, text := range networks() {
			if network, ok := model.ParseNetwork(text); ok {
				patterns = append(patterns, pcre.Pattern{Text: "^" + ClientBits(network)})
				examples = append(examples, ClientBits(netip.PrefixFrom(network.Addr().Next(), network.Addr().BitLen())))
			}
		}
		q := newQuestion(patterns...)
		q.examples = examples
		return q
	})
}

// access runs the access phase. It returns the rule that turns the client away, or nil. If
// the client is not known, only a rule that turns every client away counts.
func (w *walk) access() (denial *directive.Directive) {
	if w.isSubrequest {
		return nil
	}
	var passwords []*directive.Directive
	if d := w.block.Effective("auth_basic"); d != nil && w.expand(d.Arg(0)).text != "off" && w.block.Effective("auth_basic_user_file") != nil {
		passwords = append(passwords, w.block.Effective("auth_basic_user_file"))
	}
	if d := w.block.Effective("auth_request"); d != nil && d.Arg(0) != "off" {
		passwords = append(passwords, d)
	}
	rule, either := w.accessRule(), w.block.Effective("satisfy").Arg(0) == "any"
	if rule != nil && (w.client.IsValid() || rule.Name == "deny" && (!either || passwords == nil)) {
		w.took(w.block, rule, "%s", rule.Arg(0))
	}
	if w.trace != nil && rule != nil {
		w.trace.Rule = rule
	}
	switch {
	case rule != nil && rule.Name == "deny" && (!either || passwords == nil):
		return rule
	case rule != nil && rule.Name == "allow" && either:
		return nil
	}
	for _, d := range passwords {
		if w.trace == nil {
			w.asksPassword = true
			continue
		}
		check := w.expand(d.Arg(0)).form()
		if d.Name == "auth_request" {
			answer := w.subrequest(d)
			if isFixed := answer.Kind == routing.Response && !answer.IsStatic; isFixed && answer.Status/100 == 2 {
				continue
			} else if isFixed && answer.Status == 403 && !either {
				return d
			}
			check = strconv.Itoa(answer.Status) + answer.Destination.Form
		}
		w.noteGuard(d)
		w.asksPassword = true
		if !slices.Contains(w.trace.Passwords, check) {
			w.trace.Passwords = append(w.trace.Passwords, check)
		}
	}
	if either && len(passwords) > 1 {
		w.addOpaque("satisfy any")
	}
	return nil
}

// subrequest traces the one with which an auth_request asks whether to let the client in.
func (w *walk) subrequest(d *directive.Directive) *Answer {
	sub := *w
	sub.trace, sub.isSubrequest, sub.forksOnPassword = &Answer{}, true, false
	sub.method, sub.methodFixed = "GET", true
	sub.trace.Outcome = sub.restart(w.expand(d.Arg(0)).cut())
	own, its := w.trace, sub.trace
	w.forks, own.Undecided = sub.forks, cmp.Or(own.Undecided, its.Undecided)
	own.Tests, own.Used = append(own.Tests, its.Tests...), append(own.Used, its.Used...)
	for _, header := range its.Sent { // only the upstream knows what it makes of these
		w.addOpaque("auth_request " + header.Form)
	}
	return its
}

// accessRule returns the first allow or deny that holds for the client, or nil.
func (w *walk) accessRule() *directive.Directive {
	b := w.block.Setter("allow", "deny")
	if b == nil {
		return nil
	}
	if w.accessRules[b] == nil {
		w.accessRules[b] = slices.DeleteFunc(slices.Clone(b.Body), func(d *directive.Directive) bool { return d.Name != "allow" && d.Name != "deny" })
	}
	rules := w.accessRules[b]
	w.askClient(b.Directive, func() (networks []string) {
		for _, d := range rules {
			networks = append(networks, d.Arg(0))
		}
		return networks
	})
	for _, d := range rules {
		switch network, ok := model.ParseNetwork(d.Arg(0)); {
		case d.Arg(0) == "all", ok && network.Contains(w.client):
			return d
		case !w.client.IsValid() && d.Name == "allow":
			return nil
		}
	}
	return nil
}

// located returns the value of a geo's variable, if the client and all of the table are known.
func (w *walk) located(geo *directive.Directive) (text, bool) {
	isPlain := len(geo.Args) == 1 || geo.Arg(0) == "$remote_addr"
	if !isPlain || !w.client.IsValid() || slices.ContainsFunc([]string{"ranges", "proxy", "include", "delete"}, func(name string) bool { return geo.Find(name) != nil }) {
		return text{}, false
	}
	w.askClient(geo, func() (networks []string) {
		for _, entry := range geo.Body {
			networks = append(networks, entry.Name)
		}
		return networks
	})
	best, longest := cmp.Or(geo.Find("default"), &directive.Directive{}), -1
	for _, entry := range geo.Body {
		if network, ok := model.ParseNetwork(entry.Name); ok && network.Contains(w.client) && network.Bits() >= longest {
			best, longest = entry, network.Bits()
		}
	}
	w.noteUse(best)
	return certain(best.Arg(0)), true
}
