// Package release knows how the releases of Puppet's nginx module differ in what they write.
package release

import (
	"cmp"
	"maps"
	"strings"

	"github.com/nginxgen/nginxgen/internal/puppet/ruby"
	"github.com/nginxgen/nginxgen/source"
)

// A Release is a version of the module. The zero Release is the reference.
type Release string

// Reference is the release that the rest of nginxgen is written to.
const Reference Release = "6.0.1"

// Unreleased stands for the work that follows the latest release.
const Unreleased Release = "unreleased"

// Before reports whether r is older than other.
func (r Release) Before(other Release) bool {
	return r != Unreleased && (other == Unreleased || ruby.CompareVersions(string(r), string(other)) < 0)
}

// All returns the releases that nginxgen can follow, the oldest first.
func All() []Release {
	return []Release{
		"1.0.0", "1.1.0", "2.0.0", "2.1.0", "2.1.1", "3.0.0", "3.1.0", "3.2.0", "3.2.1", "3.3.0",
		"4.0.0", "4.1.0", "4.2.0", "4.3.0", "4.4.0", "5.0.0", "6.0.0", Reference,
		"7.0.0", "7.0.1", "8.0.0", "8.1.0", "8.1.1", "8.2.0",
	}
}

// Nearest returns the release to follow for a version or a Git tag, and whether it is
// that very one.
func Nearest(version string) (nearest Release, exact bool) {
	version = strings.TrimLeft(version, "vV= ")
	if version == "6.0.2-rc0" { // what the module calls itself just after the reference
		return Reference, true
	}
	number, _, isCandidate := strings.Cut(version, "-")
	if strings.Count(number, ".") != 2 || strings.Trim(number, "0123456789.") != "" {
		return Reference, false
	}
	nearest = All()[0]
	for _, r := range All() {
		if order := ruby.CompareVersions(string(r), number); order < 0 || order == 0 && !isCandidate {
			nearest = r
		}
	}
	return nearest, string(nearest) == version
}

// A Trait is a way in which some releases differ from the reference, beyond a default.
type Trait uint8

// The traits are described by their rows in Differences.
const (
	_ Trait = iota
	BareTLSRedirect
	VarNginx
	NoModulesEnabled
	ServersCarryTLS
	NoStreamResolver
	FewModulesEnabled
	NoModulesEnabledOnXenial
	TempPaths
	OldMIMETypes
	ZoneBeforeLevels
	RepeatedAccessRules
	SingleQuotedLogFormat
	NoMailProxy
	MailProxyAlways
	NoRedirectLogs
	HTTP2OnListen
	OldestNginx
	StreamIPv6NeedsFact
	ModulesForMail
	VerifiesWithTrusted
	MailIPv6TLS
	IPv6LikeIPv4
	IPv6OnlyAdded
)

// A Difference holds for the releases from From, or from the first, up to but not with Until, or up to the latest.
// Those after the reference were read from the module's merged pull requests, and not run.
type Difference struct {
	From, Until Release
	Trait       Trait
	// Defaults has the default of each "kind.parameter", spelled as in a tag of package schema.
	Defaults map[string]string
	Text     string
}

// Differences returns every way in which a release differs from the reference.
func Differences() []Difference {
	const headers = "[Host $host, X-Real-IP $remote_addr, X-Forwarded-For $proxy_add_x_forwarded_for, "
	return []Difference{
		{"", "1.1.0", BareTLSRedirect, nil, "`ssl_redirect` writes a bare `return`, and a TLS server keeps its name under `rewrite_non_www_to_www`"},
		{"", "1.1.0", VarNginx, nil, "Temporary files go under `/var/nginx` on Debian too"},
		{"", "2.0.0", NoModulesEnabled, nil, "`modules-enabled` is not included"},
		{"", "2.0.0", ServersCarryTLS, map[string]string{
			"server.ssl_cache": "shared:SSL:10m", "server.ssl_session_timeout": "5m", "server.ssl_protocols": "$nginx::ssl_protocols",
			"server.ssl_ciphers": "$nginx::ssl_ciphers", "server.ssl_prefer_server_ciphers": "$nginx::ssl_prefer_server_ciphers",
			"server.ssl_dhparam": "$nginx::ssl_dhparam",
		}, "Each server has the TLS settings, and the http block has none"},
		{"", "2.0.0", NoStreamResolver, nil, "A stream host's `resolver` is not written"},
		{"2.0.0", "3.0.0", FewModulesEnabled, nil, "`modules-enabled` is included only on Debian 9 and 10, and Ubuntu 18.04"},
		{"3.0.0", "4.0.0", NoModulesEnabledOnXenial, nil, "`modules-enabled` is not included on Ubuntu 16.04"},
		{"", "3.1.0", 0, map[string]string{"server.format_log": "combined"}, "A server's access log has the format `combined`"},
		{"", "3.2.0", 0, map[string]string{"server.ipv6_listen_port": "80", "mailhost.ipv6_listen_port": "80", "streamhost.ipv6_listen_port": "80"}, "`ipv6_listen_port` is 80"},
		{"", "3.3.0", 0, map[string]string{"nginx.proxy_set_header": headers + `Proxy ""]`}, "Neither `X-Forwarded-Proto` nor `X-Forwarded-Host` is sent"},
		{"3.3.0", "4.0.0", 0, map[string]string{"nginx.proxy_set_header": headers + `X-Forwarded-Proto $scheme, Proxy ""]`}, "`X-Forwarded-Host` is not sent"},
		{"", "4.0.0", TempPaths, map[string]string{
			"nginx.client_body_temp_path": "$host::client_body_temp_path", "nginx.proxy_temp_path": "$host::proxy_temp_path",
		}, "`client_body_temp_path` and `proxy_temp_path` are set, under `/run/nginx` or `/var/nginx`"},
		{"", "4.0.0", OldMIMETypes, nil, "`mime.types` lacks seven types, and has `application/font-woff`"},
		{"", "4.0.0", ZoneBeforeLevels, nil, "A hash of `proxy_cache_path` writes `keys_zone` before `levels`"},
		{"", "4.0.0", RepeatedAccessRules, nil, "`location_allow` and `location_deny` keep repeated addresses"},
		{"", "4.0.0", SingleQuotedLogFormat, nil, "`log_format` is put in single quotes, which its text may close and open"},
		{"", "4.2.0", NoMailProxy, nil, "A mail host has no `proxy_protocol` or `proxy_smtp_auth`"},
		{"4.2.0", "6.0.0", MailProxyAlways, nil, "A mail host has those two whatever the version of nginx"},
		{"", "6.0.0", NoRedirectLogs, nil, "A server that only adds or removes `www` has no logs"},
		{"", "6.0.0", HTTP2OnListen, nil, "`http2` goes on `listen` whatever the version of nginx"},
		{"", "6.0.0", OldestNginx, nil, "A host without the fact `nginx_version` is taken to have 1.6.0"},
		{"", "6.0.0", StreamIPv6NeedsFact, nil, "A stream host listens on IPv6 only if the host has such an address"},
		{"7.0.0", "", ModulesForMail, nil, "`modules-enabled` is included wherever `mail` is on"},
		{"8.0.0", "", VerifiesWithTrusted, nil, "A given `ssl_verify_client` is also written with just `ssl_trusted_cert`"},
		{"8.0.0", "", MailIPv6TLS, nil, "A mail host's `ssl_port` has TLS over IPv6 too"},
		{"8.0.0", "", IPv6LikeIPv4, nil, "`ipv6_listen_options` is by default `listen_options`"},
		{"8.0.0", "8.1.1", IPv6OnlyAdded, nil, "That default also has `ipv6only=on`"},
	}
}

// A Profile is how one release differs from the reference. The zero Profile is the reference.
type Profile struct {
	traits   map[Trait]bool
	defaults map[string]string
}

// Profile returns the differences that hold for r.
func (r Release) Profile() Profile {
	if r == "" || r == Reference {
		return Profile{}
	}
	p := Profile{map[Trait]bool{}, map[string]string{}}
	for _, d := range Differences() {
		if !r.Before(d.From) && r.Before(cmp.Or(d.Until, Unreleased)) {
			p.traits[d.Trait] = true
			maps.Copy(p.defaults, d.Defaults)
		}
	}
	return p
}

// Has reports whether the release has a trait.
func (p Profile) Has(t Trait) bool { return p.traits[t] }

// Default returns the default of a parameter, or "" if it is that of the reference.
func (p Profile) Default(kind source.Kind, parameter string) string {
	if p.defaults == nil {
		return ""
	}
	return p.defaults[string(kind)+"."+parameter]
}
