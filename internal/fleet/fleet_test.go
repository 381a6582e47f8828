package fleet

import (
	"fmt"
	"io"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/routing"
	"github.com/nginxgen/nginxgen/source"
)

func TestAMistakeThatDiffersOnlyInItsHostIsToldOnce(t *testing.T) {
	var all Report
	for _, host := range []string{"web2", "web1", "db"} {
		var r report.Report
		r.Errorf(report.Path, source.Whole("site.pp"), "%q is taken", "/srv/"+host)
		r.Errorf(report.Conflict, source.Whole("site.pp"), "%q is shared", "db.example.com")
		all.Add(host, r.List())
	}
	list := all.List()
	require.Len(t, list, 2)
	assert.Equal(t, `"/srv/db" is taken`, list[1].Message)
	for _, d := range list {
		assert.Equal(t, []string{"db", "web1", "web2"}, d.Hosts)
	}
}

func TestHostsThatChangeAlikeAreOneGroup(t *testing.T) {
	var groups Groups
	for host, text := range map[string]string{"web1": "root /srv/web1;", "web2": "root /srv/web2;", "db": "deny all;"} {
		groups.Add(host, &routing.Difference{Directives: []routing.DirectiveChange{{Text: text}}}, nil)
	}
	groups.Add("broken", nil, io.EOF)
	compared, failed := groups.Hosts()
	assert.Equal(t, "3 [broken] [web1 web2] [db]", fmt.Sprint(compared, failed, groups.Changes()[0].Hosts, groups.Changes()[1].Hosts))
}

func TestFilesInNamesWhatItPassesOver(t *testing.T) {
	var r report.Report
	files := FilesIn(fstest.MapFS{"f/a.yaml": {}, "f/a.json": {}, "f/b.txt": {}, "f/site/c.yaml": {}, "f/.keep": {}}, "f", &r)
	assert.Equal(t, []File{{"a", "f/a.json"}}, files)
	assert.Len(t, r.List(), 3)
}
