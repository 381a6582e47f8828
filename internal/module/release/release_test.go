package release_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nginxgen/nginxgen/internal/module/release"
	"github.com/nginxgen/nginxgen/source"
)

func TestNearest(t *testing.T) {
	for _, c := range []struct {
		version string
		want    release.Release
		exact   bool
	}{
		{"3.3.0", "3.3.0", true},
		{"v2.1.1", "2.1.1", true},
		{"= 4.4.0", "4.4.0", true},
		{"6.0.2-rc0", release.Reference, true},
		{"4.0.0-rc0", "3.3.0", false},
		{"3.10.0", "3.3.0", false},
		{"0.16.0", "1.0.0", false},
		{"7.0.0", "7.0.0", true},
		{"9.0.0", "8.2.0", false},
		{"4.x", release.Reference, false},
		{"master", release.Reference, false},
		{"", release.Reference, false},
	} {
		got, exact := release.Nearest(c.version)
		assert.Equal(t, c.want, got, c.version)
		assert.Equal(t, c.exact, exact, c.version)
	}
}

func TestTraits(t *testing.T) {
	for _, c := range []struct {
		trait       release.Trait
		first, last release.Release
	}{
		{release.BareTLSRedirect, "1.0.0", "1.0.0"},
		{release.NoStreamResolver, "1.0.0", "1.1.0"},
		{release.FewModulesEnabled, "2.0.0", "2.1.1"},
		{release.TempPaths, "1.0.0", "3.3.0"},
		{release.MailProxyAlways, "4.2.0", "5.0.0"},
		{release.HTTP2OnListen, "1.0.0", "5.0.0"},
	} {
		all := release.All()
		want := all[slices.Index(all, c.first) : slices.Index(all, c.last)+1]
		for _, r := range append(release.All(), "") {
			assert.Equal(t, slices.Contains(want, r), r.Profile().Has(c.trait), "trait %d in %q", c.trait, r)
		}
	}
}

func TestDefaults(t *testing.T) {
	for _, c := range []struct {
		release         release.Release
		parameter, want string
	}{
		{"1.1.0", "ssl_session_timeout", "5m"},
		{"2.0.0", "ssl_session_timeout", ""},
		{"3.0.0", "format_log", "combined"},
		{"3.1.0", "format_log", ""},
		{"3.1.0", "ipv6_listen_port", "80"},
		{"3.2.0", "ipv6_listen_port", ""},
		{release.Reference, "format_log", ""},
	} {
		assert.Equal(t, c.want, c.release.Profile().Default(source.Server, c.parameter), "%s in %s", c.parameter, c.release)
	}
}

func TestDifferencesSpanKnownReleases(t *testing.T) {
	all := release.All()
	for _, d := range release.Differences() {
		assert.True(t, d.From == "" || slices.Contains(all, d.From), d.Text)
		assert.True(t, d.Until == "" || slices.Index(all, d.Until) > max(slices.Index(all, d.From), 0), d.Text)
	}
}

func TestARangeHoldsTheReleasesThatPuppetWouldInstall(t *testing.T) {
	for versions, want := range map[string][]release.Release{
		"~> 1.1.0": {"1.1.0"}, "~> 2.0": {"2.0.0", "2.1.0", "2.1.1"}, ">= 6.0.0 < 7.0.0": {"6.0.0", "6.0.1"}, "7.x": {"7.0.0", "7.0.1"},
		">= 9.0.0": {}, "6.0.1": nil, "fix-x": nil,
	} {
		assert.Equal(t, want, release.Within(versions), versions)
	}
}
