package nginx

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAMastersOptionsAreReadFromItsTitle(t *testing.T) {
	build := Build{Options: map[string]string{"prefix": "/usr/share/nginx", "conf-path": "/etc/nginx/nginx.conf"}}
	for command, want := range map[string]Master{
		"/usr/sbin/nginx -g daemon on; master_process on;": {ConfFile: "/etc/nginx/nginx.conf", Globals: "daemon on; master_process on;"},
		"nginx -p /srv -q -c etc/my site.conf -e /a.log":   {ConfFile: "/srv/etc/my site.conf", Prefix: "/srv", Log: "/a.log"},
		"nginx -c/a/nginx.conf -g daemon o":                {ConfFile: "/a/nginx.conf"},
	} {
		assert.Equal(t, &want, masterOf(process{title: masterTitle + " " + command}, build), command)
	}
}
