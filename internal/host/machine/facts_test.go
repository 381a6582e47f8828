package machine

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSystem(t *testing.T) {
	for _, c := range []struct{ goos, release, name, family, major string }{
		{"linux", "ID=debian\nVERSION_ID=\"12\"\n", "Debian", "Debian", "12"},
		{"linux", "ID=ubuntu\nID_LIKE=debian\nVERSION_ID=\"24.04\"\n", "Ubuntu", "Debian", "24.04"},
		{"linux", "ID=\"almalinux\"\nID_LIKE=\"rhel centos fedora\"\nVERSION_ID=\"9.4\"\n", "AlmaLinux", "RedHat", "9"},
		{"linux", "ID='rhel'\r\nVERSION_ID='8.10'\r\n", "RedHat", "RedHat", "8"},
		{"linux", "ID=arch\n", "Archlinux", "Archlinux", ""},
		{"freebsd", "", "FreeBSD", "FreeBSD", ""},
	} {
		var s collector
		s.system(c.goos, []byte(c.release))
		os := s.facts.Dig("os")
		assert.Equal(t, []string{c.name, c.family, c.major},
			[]string{os.Dig("name").String(), os.Dig("family").String(), os.Dig("release", "major").String()}, c.release)
	}
}
