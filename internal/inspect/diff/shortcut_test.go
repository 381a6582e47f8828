package diff

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// A site is lines, in which # stands for the number of a server or of a row.
type siteMaker struct{ *rand.Rand }

func (m siteMaker) pick(among ...string) string { return among[m.IntN(len(among))] }

func (m siteMaker) rows(count int, patterns ...string) (lines []string) {
	for i := range count {
		lines = append(lines, strings.ReplaceAll(m.pick(patterns...), "#", fmt.Sprint(i)))
	}
	return lines
}

func (m siteMaker) line() string {
	return m.pick("deny all;", "allow 10.0.3.0/24;", "deny 10.0.0.0/16;", "add_header A $moved;", "add_header B $v1;", "absolute_redirect off;",
		"rewrite ^/r/3$ /r/4;", "rewrite ^/p(.*) /r$1;", `location ~ 7$ { return 403; }`, "location /r/1 { proxy_pass http://u1; }", "location = /r/5 { return 301 /to/5; }",
		"if ($bad) { return 403; }", "if ($moved) { return 301 $moved; }", "if ($moved = /to/9) { return 404; }", "if ($v2) { return 403; }", "set $v1 1;",
		"if ($host = s1.test) { return 403; }", "error_page 301 =200 /p/1/;", "root /srv/s1;", "satisfy any; auth_basic x; auth_basic_user_file /p;")
}

// site returns the lines of an http block, and of a server that it has three of.
func (m siteMaker) site() (http, server []string) {
	const long = 36
	http = slices.Concat(
		[]string{"map $uri $moved {"}, m.rows(long, "/r/# /to/#;", "/r/# /to/#;", "/m/# http://b.test/#;", "~^/m#/(.*) /to/$1;"), []string{"}", "geo $bad {"},
		m.rows(6, "10.0.#.0/24 1;", "10.#.0.0/16 0;", "10.0.#.0/25 0;"), []string{"}", "upstream u1 { server 192.0.2.1; }"})
	server = append(m.rows(3, "if ($http_x# = 1) { set $v# 1; }"), m.line(), m.line(), "location / { proxy_pass http://uN; proxy_set_header V $v0$v1; }")
	return http, append(server, [][]string{
		m.rows(long, "location = /r/# { return 301 /to/#; }", "location /p/#/ { proxy_pass http://u#; }"),
		m.rows(long, "rewrite ^/r/#$ /to/# permanent;", "rewrite ^/r#/(.*) http://b.test/$1;"),
		m.rows(long, "if ($uri = /r/#) { return 301 /to/#; }", "if ($uri ~ ^/p/#/) { return 403; }"),
		m.rows(8, "deny 10.0.#.0/24;", "allow 10.#.0.0/16;"),
	}[m.IntN(4)]...)
}

func (m siteMaker) edit(lines []string, mayAdd bool) []string {
	i, lines := m.IntN(len(lines)), slices.Clone(lines)
	switch isBrace := len(strings.Fields(lines[i])) == 1 || strings.HasSuffix(lines[i], "{"); {
	case mayAdd && m.IntN(2) == 0:
		return slices.Insert(lines, m.IntN(7), m.line())
	case isBrace:
		return append(lines, m.pick("deny 10.0.1.0/24;", "add_header C $bad;", "absolute_redirect off;"))
	case m.IntN(2) == 0:
		return slices.Delete(lines, i, i+1)
	}
	lines[i] = strings.NewReplacer("/to/", "/on/", " 1;", " 0;", "deny", "allow", "192.0.2.1", "192.0.2.2").Replace(lines[i])
	return lines
}

// spell keeps each line of a server on one line number, as a shared line of input would be.
func spell(t *testing.T, http, server []string) Side {
	side := sideOf(t, strings.Join(http, "\n"))
	for n := range 3 {
		text := fmt.Sprintf("server { server_name s%d.test;\n%s }", n, strings.ReplaceAll(strings.Join(server, "\n"), "uN", fmt.Sprint("u", n)))
		side.Body = append(side.Body, sideOf(t, strings.Repeat("\n", 100)+text).Body...)
	}
	return side
}

// effects returns each effect that a comparison finds, with each server that has it.
func effects(t *testing.T, from, to Side, without Shortcuts) (found []string, isDecided bool) {
	c := newComparison(from, to)
	if c == nil {
		return nil, true
	}
	fs := c.compareRequests(t.Context(), Options{Without: without})
	for _, f := range fs.changes {
		for server := range f.servers {
			found = append(found, fmt.Sprint(serverName(server), " ", f.effect))
		}
	}
	slices.Sort(found)
	return slices.Compact(found), c.undecidedBlocks(fs) == nil
}

func TestNoShortcutLosesAChange(t *testing.T) {
	changed := 0
	for seed := range uint64(shortcutSeeds) {
		m := siteMaker{rand.New(rand.NewPCG(seed, 0))}
		http, server := m.site()
		from, to := spell(t, http, server), spell(t, m.edit(http, false), server)
		if m.IntN(3) > 0 {
			to = spell(t, http, m.edit(server, true))
		}
		all, isDecided := effects(t, from, to, 0)
		assert.True(t, isDecided, "seed %d: %v", seed, Directives(from, to))
		changed += min(len(all), 1)
		for _, without := range []Shortcuts{Skipping, Replaying, Sampling, Deferring} {
			found, isDecided := effects(t, from, to, without)
			assert.Subset(t, all, found, "seed %d, without %d: %v", seed, without, Directives(from, to))
			if isDecided { // without a shortcut, the work may be too much
				assert.Subset(t, found, all, "seed %d, without %d: %v", seed, without, Directives(from, to))
			}
		}
	}
	assert.Greater(t, changed, shortcutSeeds/3)
}

const shortcutSeeds = 12
