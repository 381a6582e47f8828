package decode

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/module/release"
	"github.com/nginxgen/nginxgen/internal/puppet/repo"
	"github.com/nginxgen/nginxgen/source"
)

// release returns the release of the module to follow, and warns if the user has another.
func (d *decoder) release(setting param.Bound[string], installed *repo.Module) release.Release {
	if setting.IsSet() {
		installed = &repo.Module{Version: setting.Get(), Pos: param.Pos(setting)}
	}
	if installed == nil {
		return release.Reference
	}
	nearest, exact := release.Nearest(installed.Version)
	within := release.Within(installed.Version)
	what := fmt.Sprintf("is at %q", installed.Version)
	switch {
	case !slices.Contains([]string{"", "puppet", "voxpupuli", "jfryman"}, installed.Owner): // jfryman had it first
		what, nearest = fmt.Sprintf("is the one by %q", installed.Owner), release.Reference
	case exact:
		d.pin = pin{nearest, installed.Pos}
		return nearest
	case len(within) > 0:
		d.pin = pin{within[len(within)-1], installed.Pos}
		if slices.Contains(within, release.Reference) { // which is the one that has been run
			return release.Reference
		}
		return d.pin.latest
	case installed.Version == "":
		what = "is not pinned to a release"
	}
	d.report.Warnf(report.ModuleVersion, installed.Pos, "the nginx module %s, and nginxgen writes what puppet-nginx %s does", what, nearest).
		Hint("To follow one release without this warning, set nginxgen::module_version to any from %s to %s.", release.All()[0], slices.Max(release.All()))
	return nearest
}

// A pin is the latest release that the user may have, and where they say so. The zero pin allows any.
type pin struct {
	latest release.Release
	pos    source.Pos
}

// isTooNew reports whether a key must be left out, since the pinned release lacks it. Puppet ignores such
// a key in Hiera, and fails on such a parameter.
func (d *decoder) isTooNew(s *param.Spec, decl *source.Decl, key *value.Value) bool {
	if d.pin.latest == "" || s.Since == "" || !d.pin.latest.Before(s.Since) || !key.Pos.Known() {
		return false
	}
	add, outcome := d.report.Waivablef, "so Puppet would fail"
	isIgnored := s.Kind.Name == source.Class && strings.HasPrefix(key.Text, "nginx::")
	if isIgnored {
		add, outcome = d.report.Warnf, "so it is not written"
	}
	e := add(report.ModuleVersion, key.Pos, "release %s of the nginx module has no %s, %s", d.pin.latest, s.Key(), outcome).In(decl).Also(d.pin.pos, "the release is set here")
	if s.Since != release.Unreleased {
		e.Hint("It came with %s.", s.Since)
	}
	return isIgnored
}
