package e2e

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/routing"
	"github.com/nginxgen/nginxgen/schema"
)

// sites has Puppet's defaults, under which a key that nothing reads is only a warning.
func (p *prefix) sites(text string) nginxgen.Input {
	return nginxgen.Input{Sources: []nginxgen.Source{nginxgen.FromBytes("site.yaml", []byte(text)), p.confinement()}, Defaults: schema.PuppetDefaults}
}

func TestARemovalMustBeMeant(t *testing.T) {
	const both, one = "nginx::nginx_servers: {a.example.com: {}, b.example.com: {}}\n", "nginx::nginx_servers: {a.example.com: {}}\n"
	p := newPrefix(t)
	for text, want := range map[string]string{
		one:                                     "",
		one + "nginx::gzpi: on":                 "unknown-parameter warning at site.yaml:2",
		one + "b.example.com: {www_root: /srv}": "unknown-parameter warning at site.yaml:2",
		one + "defaults: &d {www_root: /srv}":   "",
		one + "nginx::gzpi: on\nnginxgen::allow: [unknown-parameter]": "",
		"location: london\nservers: [ntp1]\n" + one:                   "",
		one + "ssl: true":              "unknown-parameter warning at site.yaml:2",
		"servers: {a.example.com: {}}": "unknown-parameter",
		"# Nothing.":                   `the input "site.yaml" is empty`,
		"nginx::nginx_servers:":        "no server would remain",
		"nginx::nginx_servers: {}":     "",
		"nginx::nginx_servers: {a.example.com: {ensure: absent}}": "",
	} {
		p.apply(p.sites(both))
		plan := p.plan(p.sites(text))
		assert.Contains(t, plan.RemovedSites, "b.example.com", text)
		if want == "" {
			assert.Equal(t, plan.RemovedSites, p.apply(p.sites(text)).RemovedSites, text)
			continue
		}
		assert.Contains(t, plan.RemovalRefused, want, text)
		assert.ErrorIs(t, p.refused(p.sites(text)), nginxgen.ErrRemoval, text)
		p.must(nginxgen.Apply(t.Context(), p.sites(text), nginxgen.DeployOptions{AllowRemoval: true}))
		assert.NoFileExists(t, p.path("sites-enabled/b.example.com.conf"))
	}
}

// damage changes one file of a directory of sites as a person might, by accident.
func damage(random *rand.Rand, files map[string]string) (how string) {
	names := slices.Sorted(maps.Keys(files))
	name := names[random.IntN(len(names))]
	lines := strings.SplitAfter(strings.TrimSuffix(files[name], "\n"), "\n")
	i := random.IntN(len(lines))
	key := strings.TrimSpace(strings.SplitN(lines[i], ": ", 2)[0])
	at := strings.Index(lines[i], key) + random.IntN(max(len(key)-1, 1))
	hows := []string{"misspelt", "mistyped", "dedented", "block dedented", "truncated", "emptied", "left out", "added"}
	how = hows[random.IntN(len(hows))]
	switch how {
	case "misspelt":
		lines[i] = lines[i][:at] + lines[i][at+1:]
	case "mistyped":
		lines[i] = lines[i][:at] + lines[i][at+1:at+2] + lines[i][at:at+1] + lines[i][at+2:]
	case "dedented":
		lines[i] = strings.TrimPrefix(lines[i], "  ")
	case "block dedented":
		for ; i < len(lines); i++ {
			lines[i] = strings.TrimPrefix(lines[i], "  ")
		}
	case "truncated":
		lines = []string{files[name][:random.IntN(len(files[name]))]}
	case "emptied":
		lines = nil
	case "left out":
		delete(files, name)
		return how
	case "added": // above the directory, where it hides the others
		files["extra.yaml"] = "nginx::nginx_servers: {new.example.com: {}}"
		return how
	}
	files[name] = strings.Join(lines, "")
	return how
}

// A site may go only where the damage has left a valid input that lacks it, and then it is named.
func TestDamagedInputsRemoveNoSiteInSilence(t *testing.T) {
	p := livePrefix(t)
	whole := map[string]string{}
	var sites []string
	for _, name := range []string{"shop", "blog", "wiki"} {
		sites = append(sites, name+".example.com", "api."+name+".example.com")
		whole["sites/"+name+".yaml"] = strings.ReplaceAll(`nginx::nginx_upstreams:
  NAME:
    members: {one: {server: 127.0.0.1, port: 3000}}
nginx::nginx_servers:
  NAME.example.com:
    www_root: /srv/NAME
    locations:
      /files/:
        expires: 1h
      /admin/:
        location_deny:
          - all
  api.NAME.example.com:
    proxy: http://NAME
`, "NAME", name)
	}
	input := func(files map[string]string) nginxgen.Input {
		fsys := fstest.MapFS{}
		for name, text := range files {
			fsys[name] = &fstest.MapFile{Data: []byte(text)}
		}
		in := nginxgen.Input{FS: fsys, Facts: nginxgen.FromBytes("facts", []byte("{}")), Sources: []nginxgen.Source{nginxgen.FromFile("sites"), p.confinement()}}
		if files["extra.yaml"] != "" {
			in.Sources = slices.Insert(in.Sources, 0, nginxgen.FromFile("extra.yaml"))
		}
		return in
	}
	p.options.NoReload = true
	p.apply(input(whole))
	random, counts := rand.New(rand.NewPCG(1, 2)), map[string]int{}
	for range 1000 {
		files := maps.Clone(whole)
		how := damage(random, files)
		done, err := nginxgen.Apply(t.Context(), input(files), p.options)
		gone := slices.DeleteFunc(slices.Clone(sites), func(site string) bool {
			_, err := os.Stat(p.path("sites-enabled/" + site + ".conf"))
			return err == nil
		})
		for _, name := range []string{"shop", "blog", "wiki"} {
			site := name + ".example.com"
			text, readErr := os.ReadFile(p.path("sites-enabled/" + site + ".conf"))
			if readErr != nil || regexp.MustCompile(`location /admin/? \{\s*deny all;`).Match(text) {
				continue
			}
			require.NoError(t, err, "%s: %v", how, files)
			require.False(t, slices.ContainsFunc(done.Warnings, func(w diag.Diagnostic) bool { return w.Code != "unused-upstream" }), "%s: %v", how, files)
			isOpened := slices.ContainsFunc(done.Requests, func(r routing.RequestChange) bool {
				return strings.Contains(r.URL, fmt.Sprintf("%s:%d/admin/", site, p.port))
			})
			require.True(t, isOpened, "%s: %v", how, files)
			counts["guards opened and named"]++
		}
		switch {
		case err != nil:
			require.Empty(t, gone, "%s: %v", how, files)
			counts["refused"]++
			continue
		case len(gone) == 0:
			counts["harmless"]++
		default:
			require.ElementsMatch(t, gone, done.RemovedSites, "%s: %v", how, files)
			for _, warning := range done.Warnings { // a removed site may leave its upstream behind
				require.EqualValues(t, "unused-upstream", warning.Code, "%s: %v", how, files)
			}
			// What is left must not hold the site under a key that goes unread.
			for _, site := range gone {
				require.NotRegexp(t, `(?m)^ *`+regexp.QuoteMeta(site)+`:\n.*: `, strings.Join(slices.Collect(maps.Values(files)), "\n\n"), how)
			}
			counts["removed and named"]++
		}
		if len(done.Changes) > 0 {
			p.apply(input(whole))
		}
	}
	t.Log(counts)
	assert.Len(t, counts, 4)
}

func TestAnySignOfLossStopsAnApply(t *testing.T) {
	const guarded = "nginx::nginx_servers:\n  a:\n    www_root: /srv\n    locations:\n      /admin/: {location_deny: [all]}\n"
	p := newPrefix(t)
	for code, text := range map[diag.Code]string{
		"unknown-parameter": strings.Replace(guarded, "location_deny: [all]", "", 1) + "nginx::gzpi: on\n",
		"removal":           strings.Split(guarded, "      /admin/")[0],
	} {
		p.apply(p.sites(guarded))
		in := p.sites(text)
		assert.ErrorIs(t, p.refused(in), nginxgen.ErrRemoval, text)
		in.Allow = []diag.Code{code}
		assert.Len(t, p.apply(in).Requests, 1, text)
	}
}

func TestAReloadCommandThatTimesOutLeavesNoChild(t *testing.T) {
	p := livePrefix(t)
	p.options.ReloadCommand, p.options.ReloadTimeout = "sleep 60 & echo $! > "+p.path("child")+"; wait", 200*time.Millisecond
	_, err := nginxgen.Apply(t.Context(), p.input("new"), p.options)
	require.ErrorIs(t, err, nginxgen.ErrReloadFailed)
	command, _ := os.ReadFile("/proc/" + strings.TrimSpace(p.read("child")) + "/cmdline")
	assert.Empty(t, command)
}

func TestPeersAreUnited(t *testing.T) {
	from := func(name, text string) nginxgen.Source { return nginxgen.FromBytes(name, []byte(text)) }
	a := from("a.yaml", "nginx::gzip: on\nnginx::nginx_servers: {a: {}}\nnginxgen::allow: [order]")
	b := nginxgen.FromConfig(schema.Config{Servers: []schema.Server{{Title: "b"}}})
	assert.Regexp(t, "(?s)server_name a;.*server_name b;", textOf(t, unchecked(nginxgen.Unite(a, b, from("c.yaml", "nginxgen::allow: [path]")))))
	for _, again := range []string{"nginx::gzip: on", "nginx::nginx_servers: {a: {}}"} {
		list := refusalOf(t, unchecked(nginxgen.Unite(a, from("c.yaml", again))))
		assert.Equal(t, "c.yaml a.yaml", list[0].File+" "+list[0].Notes[0].File)
	}
}

func TestOnlyTheReviewedChangeIsApplied(t *testing.T) {
	p := newPrefix(t)
	p.apply(p.input("old"))
	p.options.Digest = p.plan(p.input("new")).Digest
	assert.ErrorIs(t, p.refused(p.input("other")), nginxgen.ErrNotReviewed)
	p.apply(p.input("new"))
	assert.ErrorIs(t, p.refused(p.input("old")), nginxgen.ErrNotReviewed)
}

func TestARenumberedFileIsARename(t *testing.T) {
	const written = "nginxgen::order: written\nnginx::nginx_servers: "
	p := newPrefix(t)
	p.apply(p.sites(written + "{b: {}, c: {}}"))
	var added, renamed int
	for _, c := range p.plan(p.sites(written + "{b: {}, c: {}, a: {}}")).Changes {
		if c.RenamedFrom+c.RenamedTo == "" {
			added++
		} else {
			renamed++
			assert.Empty(t, c.Diff)
		}
	}
	assert.Equal(t, [2]int{2, 8}, [2]int{added, renamed})
}

func TestASiteThatLosesAnAddressIsNamed(t *testing.T) {
	const public = "nginx::nginx_servers:\n  public: {server_name: [a], listen_ip: %s}\n"
	p := newPrefix(t)
	one := fmt.Sprintf(public, "127.0.0.1")
	p.apply(p.sites(one + "  inner: {server_name: [a], listen_ip: 127.0.0.2}"))
	dedented := p.sites(one + "inner: {server_name: [a], listen_ip: 127.0.0.2}")
	assert.Equal(t, []string{fmt.Sprint("a on 127.0.0.2:", p.port)}, p.plan(dedented).RemovedSites)
	assert.ErrorIs(t, p.refused(dedented), nginxgen.ErrRemoval)
	assert.Empty(t, p.plan(p.sites(fmt.Sprintf(public, "'*'"))).RemovedSites)
}

func TestSitesAreNamedInADamagedTree(t *testing.T) {
	p := newPrefix(t)
	whole, misspelt := p.sites("nginx::nginx_servers: {a: {}, b: {}}"), p.sites("servers: {a: {}, b: {}}")
	for _, c := range []struct {
		damage func()
		want   []string
	}{
		{func() { require.NoError(t, os.Remove(p.path("nginx.conf"))) }, []string{"a", "b"}},
		{func() { p.write("nginx.conf", "") }, []string{"a", "b"}},
		{func() { p.write("sites-available/a.conf", "}") }, []string{"any site in sites-available/a.conf", "b"}},
	} {
		p.apply(whole)
		c.damage()
		assert.Equal(t, c.want, p.plan(misspelt).RemovedSites)
		assert.ErrorIs(t, p.refused(misspelt), nginxgen.ErrRemoval)
	}
}

func TestADirectoryShowsWhatItHasLost(t *testing.T) {
	p := newPrefix(t)
	p.write("in/a.yaml", "\ufeffnginx::nginx_servers:\r\n  a: {}\r\n")
	p.write("in/more/b.yaml", "nginx::nginx_servers: {b: {}}")
	p.write("in/c.pp", fmt.Sprintf("nginx::resource::server { 'c': listen_ip => '127.0.0.1', listen_port => %d }", p.port))
	in := nginxgen.Input{Sources: []nginxgen.Source{nginxgen.FromFile(p.path("in")), p.confinement()}}
	p.apply(in)
	p.write("in/c.pp", "")
	assert.ErrorContains(t, p.refused(in), `c.pp" is empty`)

	require.NoError(t, os.Rename(p.path("in/more"), p.path("moved")))
	p.link("in/more", "../moved")
	assert.ErrorContains(t, p.refused(in), "this link is not followed")
}
