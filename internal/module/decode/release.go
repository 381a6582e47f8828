package decode

import (
	"fmt"
	"slices"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/module/release"
	"github.com/nginxgen/nginxgen/internal/puppet/repo"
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
	what := fmt.Sprintf("is at %q", installed.Version)
	switch {
	case !slices.Contains([]string{"", "puppet", "voxpupuli", "jfryman"}, installed.Owner): // jfryman had it first
		what, nearest = fmt.Sprintf("is the one by %q", installed.Owner), release.Reference
	case exact:
		return nearest
	case installed.Version == "":
		what = "is not pinned to a release"
	}
	d.report.Warnf(report.ModuleVersion, installed.Pos, "the nginx module %s, and nginxgen writes what puppet-nginx %s does", what, nearest).
		Hint("To follow one release without this warning, set nginxgen::module_version to any from %s to %s.", release.All()[0], release.Reference)
	return nearest
}
