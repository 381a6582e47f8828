// Package facts reads what a host says about itself.
package facts

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/ruby"
	"github.com/nginxgen/nginxgen/source"
)

// Facts are the top-scope variables of one host. They have no positions, since
// a mistake is where a fact is used.
type Facts struct {
	// Values is $facts. It is nil if no facts were given.
	Values      *value.Value
	trusted     *value.Value
	environment string
	origin      origin
}

// An origin says who made a file of facts, and so what it can be missing.
type origin uint8

const (
	byHand origin = iota
	// fromFacter lacks the facts of modules, but each fact that it has is whole.
	fromFacter
	// fromPuppet is all that the agent would send.
	fromPuppet
)

// Options are what the caller says about the host, over its own facts.
type Options struct {
	// Overrides are single facts, by dotted name.
	Overrides map[string]string
	// Node is the certname.
	Node        string
	Environment string
	// FileName is the certname if nothing else gives one.
	FileName string
}

// Read returns the facts in the output of facter or of puppet facts, in a file of Puppet's fact cache,
// or in one host's part of an [Inventory]. file may be nil.
func Read(file *source.File, options Options, r *report.Report) *Facts {
	var values *value.Value
	name, from, hidesLegacy := "", byHand, true
	if file != nil {
		values = value.Parse(file, r)
		if !values.Is(value.Hash) && !values.Is(value.Null) {
			r.Errorf(report.WrongType, values.Pos, "a file of facts must hold a hash, not %s", values.Describe())
		}
		if strings.TrimSpace(file.Text) == "" && len(options.Overrides) == 0 { // as a command that failed leaves it
			r.Warnf(report.MissingFact, source.Whole(file.Name), "this file of facts is empty").Hint("For a host without facts, write {} in it.")
		}
		switch version := cmp.Or(values.Get("puppetversion"), values.Get("clientversion")); {
		case values.Get("values").Is(value.Hash) && values.Get("name") != nil:
			name, values, from, hidesLegacy = values.Get("name").Text, values.Get("values"), fromPuppet, false
		case values.Get("facts").Is(value.Hash) && values.Get("certname") != nil:
			name, from, hidesLegacy = values.Get("certname").Text, fromPuppet, false
			values = value.With(values.Get("facts"), []string{"trusted"}, cmp.Or(values.Get("trusted"), values.Dig("facts", "trusted"), &value.Value{}))
		case version != nil: // before 8 the agent sends legacy facts that puppet facts does not print
			from, hidesLegacy = fromPuppet, ruby.CompareVersions(version.Text, "8") < 0
		case values.Get("facterversion") != nil:
			from = fromFacter
		}
		refuseOddNames(values, r)
		values = reported(value.NewHash(values.Pairs(), source.Pos{}))
	}
	for _, key := range slices.Sorted(maps.Keys(options.Overrides)) {
		v := reported(value.Plain(options.Overrides[key]))
		if v.Text == "null" {
			v = &value.Value{}
		}
		values = value.With(values, strings.Split(key, "."), v)
	}
	if hidesLegacy {
		values = withLegacyNames(values)
	}
	f, trusted := &Facts{Values: values, environment: cmp.Or(options.Environment, "production"), origin: from}, values.Get("trusted")
	f.trusted = trustedOf(trusted, cmp.Or(options.Node, trusted.Get("certname").String(), name, values.Get("clientcert").String(), f.FQDN().String(), options.FileName))
	return f
}

// refuseOddNames catches lines that were indented with no-break spaces, which YAML takes for part of a name.
func refuseOddNames(values *value.Value, r *report.Report) {
	values.Find(func(part *value.Value) bool {
		for _, e := range part.Entries {
			if strings.HasPrefix(e.Key.Text, "\u00a0") {
				r.Errorf(report.Syntax, e.Key.Pos, "this line is indented with no-break spaces, which YAML takes for part of the name").Hint("Replace them with plain spaces.")
				return true
			}
		}
		return false
	})
}

// reported returns v without positions, and with its text marked as the host's.
func reported(v *value.Value) *value.Value {
	copied := &value.Value{Kind: v.Kind, Text: v.Text, Taint: cmp.Or(v.Taint, value.FactTaint(v.Text))}
	for _, item := range v.Items {
		copied.Items = append(copied.Items, reported(item))
	}
	for _, e := range v.Entries {
		copied.Entries = append(copied.Entries, value.Entry{Key: reported(e.Key), Value: reported(e.Value)})
	}
	return copied
}

func text(s string) *value.Value { return reported(value.NewString(s, source.Pos{})) }

// withLegacyNames adds the flat facts that Puppet gives a manifest, and that
// facter prints only when asked.
func withLegacyNames(values *value.Value) *value.Value {
	if values == nil {
		return nil
	}
	var legacy []value.Entry
	add := func(name string, v *value.Value) {
		if v != nil {
			legacy = append(legacy, value.Entry{Key: text(name), Value: v})
		}
	}
	for _, pair := range []string{
		"fqdn networking.fqdn", "hostname networking.hostname", "domain networking.domain",
		"ipaddress networking.ip", "ipaddress6 networking.ip6", "processorcount processors.count",
		"osfamily os.family", "operatingsystem os.name", "architecture os.architecture",
		"operatingsystemrelease os.release.full", "operatingsystemmajrelease os.release.major",
		"lsbdistcodename os.distro.codename", "lsbdistid os.distro.id",
	} {
		name, path, _ := strings.Cut(pair, " ")
		add(name, values.Dig(strings.Split(path, ".")...))
	}
	for _, e := range values.Dig("networking", "interfaces").Pairs() {
		add("ipaddress_"+e.Key.Text, e.Value.Get("ip"))
		add("ipaddress6_"+e.Key.Text, e.Value.Get("ip6"))
	}
	return value.NewHash(value.Overlay(legacy, values.Entries), source.Pos{})
}

func trustedOf(given *value.Value, certname string) *value.Value {
	trusted := value.NewHash(value.Overlay([]value.Entry{{Key: text("extensions"), Value: value.NewHash(nil, source.Pos{})}}, given.Pairs()), source.Pos{})
	if certname == "" {
		return trusted
	}
	hostname, domain, dotted := strings.Cut(certname, ".")
	trusted = value.With(value.With(trusted, []string{"certname"}, text(certname)), []string{"hostname"}, text(hostname))
	if dotted {
		trusted = value.With(trusted, []string{"domain"}, text(domain))
	}
	return trusted
}

// Certname returns the host's name to Puppet, or "" if nothing gives it.
func (f *Facts) Certname() string { return f.trusted.Get("certname").String() }

// Variable returns a top-scope variable, or nil.
func (f *Facts) Variable(name string) *value.Value {
	name = strings.TrimPrefix(name, "::")
	switch name {
	case "facts":
		return cmp.Or(f.Values, value.NewHash(nil, source.Pos{}))
	case "trusted":
		return f.trusted
	case "environment", "settings::environment":
		return text(f.environment)
	case "server_facts":
		return value.With(nil, []string{"environment"}, text(f.environment))
	case "clientcert":
		return f.trusted.Get("certname")
	}
	return f.Values.Get(name)
}

// FQDN returns that fact, or nil.
func (f *Facts) FQDN() *value.Value {
	return cmp.Or(f.Values.Dig("networking", "fqdn"), f.Values.Get("fqdn"))
}

// LacksIPv6 reports whether facts were given and show no IPv6 address.
func (f *Facts) LacksIPv6() bool {
	return f.Values != nil && f.Values.Get("ipaddress6").Is(value.Null) && f.Values.Dig("networking", "ip6").Is(value.Null)
}

// IsFromPuppet reports whether the facts are all that the agent would send.
func (f *Facts) IsFromPuppet() bool { return f.origin == fromPuppet }

// AnyKey stands in a path for a key that is computed.
const AnyKey = "…"

// MayOmit reports whether the host could have a fact that is missing from those which were given.
// Facts from Puppet are complete. In others, null says that the host lacks one.
func (f *Facts) MayOmit(path ...string) bool {
	if f.Values == nil || f.IsFromPuppet() {
		return false
	}
	v := f.Values
	for depth, key := range path {
		switch v = v.Get(key); {
		case v == nil:
			return depth == 0 || f.origin == byHand && key != AnyKey
		case !v.Is(value.Hash):
			return false
		}
	}
	return false
}

// Omitted returns why it is not known whether the host has the fact of a dotted name.
func Omitted(name string, pos source.Pos) value.Problem {
	return value.Problem{
		Code: report.MissingFact, Pos: pos, Message: report.Textf("the fact %s was not given, and these facts are not Puppet's, so the host may have it", name),
		Hint: "Take the facts from Puppet or PuppetDB, or add this one. If the host lacks it, give it as null.",
	}
}

// In returns the facts of the same host in another environment.
func (f Facts) In(environment string) *Facts {
	f.environment = cmp.Or(environment, f.environment)
	return &f
}
