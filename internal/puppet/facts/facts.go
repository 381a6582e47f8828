// Package facts reads what a host says about itself.
package facts

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/source"
)

// Facts are the top-scope variables of one host. They have no positions, since
// a mistake is where a fact is used.
type Facts struct {
	// Values is $facts. It is nil if no facts were given.
	Values      *value.Value
	trusted     *value.Value
	environment string
}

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

// Read returns the facts in the output of facter or of puppet facts, or in a
// file of Puppet's fact cache. file may be nil.
func Read(file *source.File, options Options, r *report.Report) *Facts {
	var values *value.Value
	name := ""
	if file != nil {
		values = value.Parse(file, r)
		if !values.Is(value.Hash) && !values.Is(value.Null) {
			r.Errorf(report.WrongType, values.Pos, "a file of facts must hold a hash, not %s", values.Describe())
		}
		if strings.TrimSpace(file.Text) == "" && len(options.Overrides) == 0 { // as a command that failed leaves it
			r.Warnf(report.MissingFact, source.Whole(file.Name), "this file of facts is empty").Hint("For a host without facts, write {} in it.")
		}
		if values.Get("values").Is(value.Hash) && values.Get("name") != nil {
			name, values = values.Get("name").Text, values.Get("values")
		}
		values = reported(value.NewHash(values.Pairs(), source.Pos{}))
	}
	for _, key := range slices.Sorted(maps.Keys(options.Overrides)) {
		values = value.With(values, strings.Split(key, "."), reported(value.Plain(options.Overrides[key])))
	}
	values = withLegacyNames(values)
	trusted := values.Get("trusted")
	certname := cmp.Or(options.Node, trusted.Get("certname").String(), name, values.Get("clientcert").String(), values.Get("fqdn").String(), options.FileName)
	return &Facts{Values: values, trusted: trustedOf(trusted, certname), environment: cmp.Or(options.Environment, "production")}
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

// LacksIPv6 reports whether facts were given and show no IPv6 address.
func (f *Facts) LacksIPv6() bool { return f.Values != nil && f.Values.Get("ipaddress6") == nil }

// In returns the facts of the same host in another environment.
func (f Facts) In(environment string) *Facts {
	f.environment = cmp.Or(environment, f.environment)
	return &f
}
