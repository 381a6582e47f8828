// Package machine gathers the facts of the machine that nginxgen runs on.
package machine

import (
	"bytes"
	"cmp"
	"context"
	"net"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/host/nginx"
	"github.com/nginxgen/nginxgen/source"
)

// A collector collects facts by their paths. One that cannot be found is left out.
type collector struct{ facts *value.Value }

func (s *collector) set(text string, path ...string) {
	if text != "" {
		s.facts = value.With(s.facts, path, value.NewString(text, source.Pos{}))
	}
}

// Facts returns the facts of this machine, under Facter's names.
func Facts(ctx context.Context, nginxPath string) *value.Value {
	var s collector
	release, _ := os.ReadFile("/etc/os-release")
	s.system(runtime.GOOS, release)
	if version, err := os.ReadFile("/etc/debian_version"); err == nil && s.facts.Dig("os", "name").String() == "Debian" {
		s.set(strings.TrimSpace(string(version)), "os", "release", "full") // os-release has only the major number
	}
	s.names(ctx)
	s.addresses()
	s.facts = value.With(s.facts, []string{"processors", "count"}, value.NewInt(int64(runtime.NumCPU()), source.Pos{}))
	if binary, err := nginx.Find(nginxPath); err == nil {
		build, _ := binary.Build(ctx)
		s.set(build.Version, "nginx_version")
	}
	return s.facts
}

// system reads the operating system from Go's name for it and os-release(5).
func (s *collector) system(goos string, release []byte) {
	fields := map[string]string{}
	for line := range bytes.Lines(release) {
		name, setting, _ := strings.Cut(strings.TrimSpace(string(line)), "=")
		fields[name] = strings.Trim(setting, `"'`)
	}
	kernel := facterName(goos)
	name := cmp.Or(facterName(fields["ID"]), kernel)
	family := name
	for like := range strings.FieldsSeq(fields["ID"] + " " + fields["ID_LIKE"]) {
		if known := facterFamily(like); known != "" {
			family = known
			break
		}
	}
	major, _, _ := strings.Cut(fields["VERSION_ID"], ".")
	if name == "Ubuntu" {
		major = fields["VERSION_ID"]
	}
	architecture := map[string]string{"amd64": "x86_64", "arm64": "aarch64"}[runtime.GOARCH]
	if family == "Debian" && runtime.GOARCH == "amd64" {
		architecture = runtime.GOARCH
	}
	s.set(kernel, "kernel")
	s.set(family, "os", "family")
	s.set(name, "os", "name")
	s.set(cmp.Or(architecture, runtime.GOARCH), "os", "architecture")
	s.set(major, "os", "release", "major")
	s.set(fields["VERSION_ID"], "os", "release", "full")
	s.set(fields["VERSION_CODENAME"], "os", "distro", "codename")
}

func facterName(id string) string {
	switch id {
	case "", "windows":
		return id
	case "rhel":
		return "RedHat"
	case "ol":
		return "OracleLinux"
	case "amzn":
		return "Amazon"
	case "arch":
		return "Archlinux"
	}
	for _, name := range []string{"CentOS", "AlmaLinux", "FreeBSD", "OpenBSD", "NetBSD", "DragonFly", "SLES", "AIX"} {
		if strings.EqualFold(name, id) {
			return name
		}
	}
	return strings.ToUpper(id[:1]) + id[1:]
}

func facterFamily(id string) string {
	switch id {
	case "debian", "ubuntu":
		return "Debian"
	case "rhel", "fedora", "centos":
		return "RedHat"
	case "arch":
		return "Archlinux"
	case "suse":
		return "Suse"
	}
	return ""
}

func (s *collector) names(ctx context.Context) {
	fqdn, _ := os.Hostname()
	if !strings.Contains(fqdn, ".") {
		ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
		defer cancel()
		if output, err := exec.CommandContext(ctx, "hostname", "-f").Output(); err == nil && bytes.HasPrefix(output, []byte(fqdn+".")) {
			fqdn = strings.TrimSpace(string(output))
		}
	}
	hostname, domain, _ := strings.Cut(fqdn, ".")
	s.set(fqdn, "networking", "fqdn")
	s.set(hostname, "networking", "hostname")
	s.set(domain, "networking", "domain")
}

// addresses lists each interface. The primary one has the default route.
func (s *collector) addresses() {
	interfaces, _ := net.Interfaces()
	var candidates []string
	for _, in := range interfaces {
		addresses, _ := in.Addrs()
		for _, address := range slices.Backward(addresses) { // the first has the last word
			if network, ok := address.(*net.IPNet); ok && network.IP.To4() != nil {
				s.set(network.IP.String(), "networking", "interfaces", in.Name, "ip")
			} else if ok && (!network.IP.IsLinkLocalUnicast() || s.facts.Dig("networking", "interfaces", in.Name, "ip6") == nil) {
				s.set(network.IP.String(), "networking", "interfaces", in.Name, "ip6")
			}
		}
		if in.Flags&net.FlagLoopback == 0 && in.Flags&net.FlagUp != 0 && len(addresses) > 0 {
			candidates = append(candidates, in.Name)
		}
	}
	routes, _ := os.ReadFile("/proc/net/route")
	for line := range bytes.Lines(routes) {
		if fields := strings.Fields(string(line)); len(fields) > 1 && fields[1] == "00000000" {
			candidates = []string{fields[0]}
			break
		}
	}
	primary := cmp.Or(candidates...)
	s.set(primary, "networking", "primary")
	for _, version := range []string{"ip", "ip6"} {
		s.set(s.facts.Dig("networking", "interfaces", primary, version).String(), "networking", version)
	}
}
