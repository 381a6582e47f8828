package lint

import (
	"net/netip"
	"path"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

func tlsRules() []rule.Rule {
	secure := rule.Server("ssl: true\nssl_cert: /etc/ssl/site.crt\nssl_key: /etc/ssl/site.key")
	return []rule.Rule{{
		Code:   "weak-tls",
		Reason: "TLS before 1.2, and ciphers such as RC4 and 3DES, have known attacks. Puppet's defaults allow some.",
		Bad:    rule.AsPuppet + secure,
		Good:   secure,
		In:     known.Server | known.StreamServer | known.MailServer,
		Block:  weakTLS,
	}, {
		Code:   "public-resolver",
		Reason: "nginx's resolver does not check its answers, so anyone on the way to a public name server can send requests elsewhere.",
		Bad:    rule.Server("resolver: [8.8.8.8]"),
		Good:   rule.Server("resolver: [127.0.0.53]"),
		Names:  []string{"resolver"},
		Directive: func(c *rule.Context, b *model.Block, d *directive.Directive) {
			// An answer for stapling is signed, so a wrong address does no harm there.
			// One that nothing is seen to use is left alone too, unless the declarations ask for it.
			if (b.Effective("ssl_stapling").Arg(0) == "on" || !c.Declared) && !passesToVariable(c, b) {
				return
			}
			for _, arg := range d.Args {
				address, _ := model.ParseAddress(arg, false)
				if ip, ok := address.IP(); ok && isOnTheInternet(ip) {
					c.Reportf(b, d, "the resolver %q is across the internet", arg).Hint("Use one on this host or its own network.")
					return
				}
			}
		},
	}}
}

// passesToVariable reports whether a pass within b has a host that may need looking up.
func passesToVariable(c *rule.Context, b *model.Block) bool {
	for inner := range b.Each(model.AnyHTTP) {
		for _, d := range inner.Body {
			if host := model.ParseTarget(d.Arg(0)).Host; strings.HasSuffix(d.Name, "_pass") && strings.Contains(d.Arg(0), "$") &&
				(slices.Contains(hostsOf(c, host), anyHost) || nameToLookUp(c, known.HTTP, host) != "") {
				return true
			}
		}
	}
	return false
}

func isOnTheInternet(ip netip.Addr) bool {
	reserved := func(network string) bool { return netip.MustParsePrefix(network).Contains(ip) }
	return ip.IsGlobalUnicast() && !ip.IsPrivate() &&
		!slices.ContainsFunc([]string{"100.64.0.0/10", "192.0.2.0/24", "198.51.100.0/24", "203.0.113.0/24", "2001:db8::/32"}, reserved)
}

func weakTLS(c *rule.Context, server *model.Block) {
	if server.Setter("ssl_certificate") == nil || !server.UsesTLS() {
		return
	}
	var fromDefaults []string
	for _, name := range []string{"ssl_protocols", "ssl_ciphers"} {
		d := server.Effective(name)
		if d == nil || server.Find(name) == nil && mayIncludeTLSSettings(server) {
			continue
		}
		type weaknessOf *directive.Directive
		switch weak := rule.Remember(c, weaknessOf(d), func() string { return weakness(d) }); {
		case weak == "":
		case d.Pos.Known():
			c.Reportf(server, d, "%s allows %s", name, weak).Hint("Remove that%s.", or(c, "leave the parameter to nginxgen::defaults: safe"))
		default:
			fromDefaults = append(fromDefaults, weak)
		}
	}
	type reported struct{}
	if fromDefaults != nil {
		rule.Remember(c, reported{}, func() bool {
			c.Reportf(server, server.Directive, "the module's defaults allow %s, here and on any other server with TLS", strings.Join(fromDefaults, ", ")).
				Hint("Set nginxgen::defaults: safe, or nginx::ssl_protocols and nginx::ssl_ciphers.")
			return true
		})
	}
}

// mayIncludeTLSSettings reports whether a server has an include that was not read, and is named as Certbot's is.
func mayIncludeTLSSettings(server *model.Block) bool {
	for include := range server.All("include") {
		if name := path.Base(include.Arg(0)); strings.Contains(name, "ssl") || strings.Contains(name, "tls") {
			return true
		}
	}
	return false
}

// weakness returns what d allows that it should not, or "".
func weakness(d *directive.Directive) string {
	var weak []string
	for _, protocol := range []string{"SSLv2", "SSLv3", "TLSv1", "TLSv1.1"} {
		if slices.ContainsFunc(d.Args, func(arg string) bool { return strings.EqualFold(arg, protocol) }) {
			weak = append(weak, protocol)
		}
	}
	ciphers := strings.FieldsFunc(d.Arg(0), func(r rune) bool { return r == ':' || r == ',' || r == ' ' })
	for _, family := range [][2]string{{"RC4", "RC4"}, {"DES-CBC3", "3DES"}, {"3DES", "3DES"}, {"MD5", "MD5"}, {"NULL", "NULL"}, {"EXP", "EXPORT"}} {
		part, name := family[0], family[1]
		adds := func(cipher string) bool {
			return !strings.ContainsAny(cipher[:1], "!-+") && strings.Contains(cipher, part)
		}
		if slices.ContainsFunc(ciphers, adds) && !slices.Contains(ciphers, "!"+name) && !slices.Contains(weak, name) {
			weak = append(weak, name)
		}
	}
	return strings.Join(weak, ", ")
}
