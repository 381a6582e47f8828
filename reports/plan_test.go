package reports

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nginxgen/nginxgen"
)

func TestPlanWarnsOfAnEditByHand(t *testing.T) {
	assert.Equal(t, `a.conf was edited by hand since the last apply; a copy will be kept.
-gzip on;
+gzip off;
Will no longer be served: old.test
Digest: abc
Files: 0 added, 1 changed, 0 removed. nginx needs a reload.
`, Plan(&nginxgen.Deployment{
		Changes:      []nginxgen.Change{{Path: "a.conf", Action: nginxgen.Changed, Edited: true, Diff: "-gzip on;\n+gzip off;\n"}},
		RemovedSites: []string{"old.test"},
		Digest:       "abc",
		Reload:       nginxgen.ReloadNeeded,
	}, false))
}

func TestARenamedFileCountsOnce(t *testing.T) {
	assert.Equal(t, "renamed a.conf to b.conf\nFiles: 0 added, 0 changed, 0 removed, 1 renamed. nginx has reloaded.\n", Applied(&nginxgen.Deployment{
		Changes: []nginxgen.Change{
			{Path: "a.conf", Action: nginxgen.Removed, RenamedTo: "b.conf"},
			{Path: "b.conf", Action: nginxgen.Added, RenamedFrom: "a.conf"},
		},
		Reload: nginxgen.ReloadDone,
	}))
}

func TestTheCommandForACertificateIsQuoted(t *testing.T) {
	awaited := nginxgen.AwaitedCertificate{Path: "/c.pem", Webroot: "/srv/it's $(here)", Names: []string{"a.test", "*.a.test"}}
	assert.Contains(t, Applied(&nginxgen.Deployment{AwaitedCertificates: []nginxgen.AwaitedCertificate{awaited}}),
		`certbot certonly --webroot -w '/srv/it'\''s $(here)' -d a.test -d '*.a.test'`)
}
