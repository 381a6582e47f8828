package decode

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/release"
	"github.com/nginxgen/nginxgen/source"
)

// A factDefaults is what facts decide: the defaults that tags call $host::NAME.
type factDefaults struct {
	defaults     map[string]*value.Value
	versionKnown bool
}

// A platform is where an operating system's package puts things, and who owns
// them. An empty field has the usual value.
type platform struct {
	confDir, logDir, runDir            string
	user, rootGroup, logUser, logGroup string
	logMode                            string
	noPID, modulesEnabled              bool
}

func platformOf(family, name string) platform {
	switch strings.ToLower(family) {
	case "debian", "":
		return platform{runDir: "/run/nginx", user: "www-data", logUser: "root", logGroup: "adm", logMode: "0755", modulesEnabled: true}
	case "redhat":
		return platform{logGroup: "nginx"}
	case "archlinux":
		return platform{user: "http", logUser: "http", logGroup: "log", noPID: true}
	case "freebsd", "dragonfly":
		return platform{confDir: "/usr/local/etc/nginx", user: "www", rootGroup: "wheel", logUser: "www", logGroup: "wheel"}
	case "openbsd":
		return platform{logDir: "/var/www/logs", runDir: "/var/www", user: "www", rootGroup: "wheel", logUser: "www", logGroup: "wheel"}
	case "aix":
		return platform{confDir: "/opt/freeware/etc/nginx/", logDir: "/opt/freeware/var/log/nginx/", runDir: "/opt/freeware/share/nginx/html", rootGroup: "system", logGroup: "system"}
	case "solaris":
		if strings.EqualFold(name, "SmartOS") {
			return platform{confDir: "/opt/local/etc/nginx", user: "www", logUser: "www"}
		}
		return platform{user: "webservd"}
	}
	return platform{}
}

const (
	// versionWithoutFacts is Debian 12's, whose syntax later versions load too.
	versionWithoutFacts = "1.22.1"
	// versionWithoutNginx is what the module assumes on a host that has no nginx yet.
	versionWithoutNginx = "1.16.0"
)

func factDefaultsOf(facts *value.Value, confDir string, r release.Profile) factDefaults {
	family := cmp.Or(facts.Dig("os", "family").String(), facts.Get("osfamily").String())
	p := platformOf(family, facts.Dig("os", "name").String())
	version := facts.Get("nginx_version").String()
	h := factDefaults{versionKnown: version != "", defaults: map[string]*value.Value{
		"include_modules_enabled": value.NewBool(p.modulesEnabled && includesModules(facts, r), source.Pos{}),
		"mime_types":              DefaultMIMETypes(r),
	}}
	if p.runDir == "/run/nginx" && r.Has(release.VarNginx) {
		p.runDir = ""
	}
	if family != "" && r.Has(release.OldestNginx) {
		version = cmp.Or(version, "1.6.0")
	} else if family != "" {
		version = cmp.Or(version, versionWithoutNginx)
	}
	confDir = cmp.Or(confDir, p.confDir, "/etc/nginx")
	rootGroup := cmp.Or(p.rootGroup, "root")
	for name, text := range map[string]string{
		"nginx_version":         cmp.Or(version, versionWithoutFacts),
		"conf_dir":              confDir,
		"snippets_dir":          confDir + "/snippets",
		"client_body_temp_path": cmp.Or(p.runDir, "/var/nginx") + "/client_body_temp",
		"proxy_temp_path":       cmp.Or(p.runDir, "/var/nginx") + "/proxy_temp",
		"pid":                   "/var/run/nginx.pid",
		"daemon_user":           cmp.Or(p.user, "nginx"),
		"root_group":            rootGroup,
		"global_group":          rootGroup,
		"sites_available_group": rootGroup,
		"log_dir":               cmp.Or(p.logDir, "/var/log/nginx"),
		"log_user":              cmp.Or(p.logUser, "nginx"),
		"log_group":             cmp.Or(p.logGroup, "root"),
		"log_mode":              cmp.Or(p.logMode, "0750"),
	} {
		h.defaults[name] = value.NewString(text, source.Pos{})
	}
	if p.noPID {
		h.defaults["pid"] = value.NewBool(false, source.Pos{})
	}
	return h
}

// includesModules reports whether a release reads modules-enabled on a system of Debian's family.
func includesModules(facts *value.Value, r release.Profile) bool {
	codename := facts.Dig("os", "distro", "codename").String()
	switch {
	case r.Has(release.FewModulesEnabled):
		return codename == "bionic" || slices.Contains([]string{"Debian9", "Debian10"}, facts.Dig("os", "name").String()+facts.Dig("os", "release", "major").String())
	case r.Has(release.NoModulesEnabledOnXenial):
		return codename != "xenial"
	}
	return !r.Has(release.NoModulesEnabled)
}
