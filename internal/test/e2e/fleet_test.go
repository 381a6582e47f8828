package e2e

import (
	"fmt"
	"os"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/diag"
)

// fleetTexts returns the text of each host in the directory facts that compiles.
func fleetTexts(t *testing.T, in nginxgen.Input) (map[string]string, error) {
	t.Helper()
	var mu sync.Mutex
	texts := map[string]string{}
	in.Facts = nginxgen.FromFile("facts")
	warnings, err := nginxgen.CompileFleet(t.Context(), in, func(host nginxgen.Host) (err error) {
		mu.Lock()
		defer mu.Unlock()
		if host.Result != nil {
			texts[host.Name], err = host.Result.Text()
		}
		return err
	})
	assert.Empty(t, warnings)
	return texts, err
}

func TestTheControlRepositoryCompiles(t *testing.T) {
	texts, err := fleetTexts(t, nginxgen.Input{
		FS: os.DirFS("../../../fixtures/control-repo"), Sources: []nginxgen.Source{nginxgen.FromFile("manifests/site.pp")},
		Hiera: "hiera.yaml", ModulePath: []string{"site-modules"},
	})
	require.NoError(t, err)
	assert.Contains(t, texts["lb01.example.com"], "server 192.0.2.12:80")
	assert.Contains(t, texts["web01.example.com"], "listen 192.0.2.11:80")
	assert.NotContains(t, texts["web01.example.com"], "client_max_body_size 100m;")
	assert.Contains(t, texts["web02.example.com"], "client_max_body_size 100m;")
}

func TestABadHostDoesNotStopTheFleet(t *testing.T) {
	texts, err := fleetTexts(t, repository(`-- site.yaml --
nginx::nginx_servers: {a: {www_root: "/srv/%{facts.site}"}}
-- facts/good.yaml --
site: shop
-- facts/bad1.yaml --
role: web
-- facts/bad2.json --
{"role": "web"}`))
	require.Len(t, texts, 1)
	assert.Contains(t, texts["good"], "root /srv/shop;")
	var list diag.List
	require.ErrorAs(t, err, &list)
	require.Len(t, list, 1, "a shared mistake is reported once")
	assert.Equal(t, []string{"bad1", "bad2"}, list[0].Hosts)
}

func TestAFleetTellsMistakesApartByPlace(t *testing.T) {
	_, err := fleetTexts(t, repository(`-- hiera.yaml --
version: 5
hierarchy: [{name: all, paths: ["%{facts.name}.yaml", common.yaml]}]
-- data/common.yaml --
nginx::gzip_types: text/css
-- data/db.yaml --
nginx::sendfile: maybe
-- data/gzip.yaml --
nginx::sendfile: maybe
-- facts/db.yaml --
name: db
-- facts/gzip.yaml --
name: gzip`))
	var list diag.List
	require.ErrorAs(t, err, &list)
	var found []string
	for _, d := range list {
		found = append(found, fmt.Sprint(d.File, d.Hosts))
	}
	assert.ElementsMatch(t, []string{"data/common.yaml[db gzip]", "data/db.yaml[db]", "data/gzip.yaml[gzip]"}, found)
}

// BenchmarkFleet compiles and renders 1,000 hosts of 10 servers each.
func BenchmarkFleet(b *testing.B) {
	archive := []byte("-- site.yaml --\nnginx::nginx_servers:\n")
	for i := range 10 {
		archive = fmt.Appendf(archive, "  site%d.example.com: {listen_ip: '%%{facts.networking.ip}', www_root: /srv/%[1]d}\n", i)
	}
	for i := range 1000 {
		archive = fmt.Appendf(archive, "-- facts/host%d.yaml --\nnetworking: {ip: 10.0.%d.%d}\n", i, i/250, i%250+1)
	}
	dir := b.TempDir() // a MapFS takes time in proportion to its size for each missing file
	in := repository(string(archive))
	require.NoError(b, os.CopyFS(dir, in.FS))
	in.FS, in.NoCheck = os.DirFS(dir), false
	for b.Loop() {
		in.Facts = nginxgen.FromFile("facts")
		_, err := nginxgen.CompileFleet(b.Context(), in, func(host nginxgen.Host) (err error) {
			if host.Result != nil {
				_, err = host.Result.Files()
			}
			return err
		})
		require.NoError(b, err)
	}
}
