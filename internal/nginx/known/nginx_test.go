package known

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

var all = flag.Bool("all", false, "confirm every directive against nginx, not a sample")

func TestNginxConfirmsDirectives(t *testing.T) {
	nginx := newProbe(t)
	for i, name := range DirectiveNames() {
		if !*all && i%60 != 0 && !slices.Contains([]string{"root", "return", "proxy_set_header"}, name) {
			continue
		}
		for _, d := range nginx.entries(name) {
			home := d.Contexts & -d.Contexts // the outermost
			t.Run(name+" in "+home.String(), func(t *testing.T) {
				complaint := nginx.parse(t, home, statement(d, ones(d.Min)))
				if strings.Contains(complaint, "unknown directive") || strings.Contains(complaint, "not allowed here") {
					t.Skip("this nginx is built without it")
				}
				confirmContexts(t, nginx, d)
				confirmArity(t, nginx, home, d)
				confirmOnce(t, nginx, home, d)
				confirmExpands(t, nginx, home, d)
				confirmChoices(t, nginx, home, d)
			})
		}
	}
}

func confirmContexts(t *testing.T, nginx probe, d Directive) {
	var allowed Context
	for _, entry := range nginx.entries(d.Name) {
		allowed |= entry.Contexts
	}
	for _, family := range [][]Context{
		{Main, Events},
		{HTTP, Server, Location, Upstream, ServerIf, LocationIf, LimitExcept},
		{Stream, StreamServer, StreamUpstream},
		{Mail, MailServer},
	} {
		if !slices.ContainsFunc(family, func(c Context) bool { return d.Contexts&c != 0 }) {
			continue
		}
		for _, in := range family {
			complaint := nginx.parse(t, in, statement(d, ones(d.Min)))
			assert.Equal(t, allowed&in == 0, strings.Contains(complaint, "not allowed here"), "in %s: %s", in, complaint)
			if d.Contexts&in != 0 {
				assert.NotRegexp(t, `has no opening|is not terminated`, complaint)
			}
		}
	}
}

func confirmArity(t *testing.T, nginx probe, in Context, d Directive) {
	for n := max(d.Min-1, 0); n <= max(d.Min, d.Max)+1; n++ {
		complaint := nginx.parse(t, in, statement(d, ones(n)))
		refused := strings.Contains(complaint, "invalid number of arguments in")
		assert.Equal(t, !d.Takes(n), refused, "%d arguments: %s", n, complaint)
	}
}

func confirmOnce(t *testing.T, nginx probe, in Context, d Directive) {
	if !d.Once {
		return
	}
	confirmed := false
	for _, args := range plausibleArguments(d) {
		if once := statement(d, args); nginx.parse(t, in, once) == "" {
			assert.Contains(t, nginx.parse(t, in, once+once), "duplicate", once)
			confirmed = true
		}
	}
	if !confirmed {
		t.Log("Once is unconfirmed: found no arguments that nginx takes")
	}
}

func confirmExpands(t *testing.T, nginx probe, in Context, d Directive) {
	for i := range 4 {
		args := plausibleArguments(d)[0]
		if !d.Expands(i) || i >= len(args) {
			continue
		}
		key := strings.IndexByte(args[i], '=') + 1 // kept, as in threads=$nonesuch
		args[i] = args[i][:key] + "$nonesuch"
		text := statement(d, args)
		if in == StreamServer && !slices.Contains([]string{"proxy_pass", "pass", "return"}, d.Name) {
			text += "return 1;"
		}
		if in == Stream && d.Name == "access_log" {
			text = "log_format combined 1;" + text
		}
		// Some arguments take a variable only in certain forms, and refuse it otherwise.
		assert.Regexp(t, `unknown "nonesuch" variable|invalid (value|[a-z ]+ "\$nonesuch")`, nginx.load(t, in, text), text)
	}
}

// confirmChoices asks for one choice only, since a build may lack the others.
func confirmChoices(t *testing.T, nginx probe, in Context, d Directive) {
	if d.Choices != nil {
		assert.Empty(t, nginx.parse(t, in, statement(d, []string{strings.ToUpper(d.Choices[0])})))
		assert.Contains(t, nginx.parse(t, in, statement(d, []string{"nonesuch"})), "invalid value")
	}
}

// exampleArguments are for directives that take neither "1" nor "off".
var exampleArguments = map[string]string{
	"access_log":         "1 combined if=1",
	"aio":                "threads=1",
	"disable_symlinks":   "on from=1",
	"gzip_window":        "4k",
	"limit_conn_status":  "429",
	"limit_req_status":   "429",
	"pass":               "unix:socket",
	"sticky":             "cookie a",
	"auth_request_set":   "$a 1",
	"error_page":         "404 /",
	"expires":            "modified 1h",
	"grpc_pass":          "unix:socket",
	"image_filter":       "rotate 90",
	"limit_conn_zone":    "1 zone=a:1m",
	"limit_except":       "GET",
	"limit_req_zone":     "1 zone=a:1m rate=1r/s",
	"map":                "1 $a",
	"proxy_cookie_flags": "1 secure",
	"set":                "$a 1",
	"split_clients":      "1 $a",
	"use":                "epoll",
}

// plausibleArguments includes "0" and "off", which some setters store as unset.
func plausibleArguments(d Directive) [][]string {
	if example, ok := exampleArguments[d.Name]; ok {
		return [][]string{strings.Fields(example)}
	}
	switch {
	case d.Name == "proxy_pass":
		return [][]string{{"http://unix:socket"}, {"unix:socket"}}
	case strings.HasSuffix(d.Name, "_password_file"):
		return [][]string{{"nginx.conf"}}
	case d.Value == Flag:
		return [][]string{{"off"}}
	case d.Value == Enum:
		return [][]string{{d.Choices[0]}}
	case d.Value == Size:
		return [][]string{{"0"}, {"64k"}}
	case d.Max == 2 && d.Expands(1):
		return [][]string{ones(2)}
	case d.Min == 1 && d.Value == AnyValue:
		return [][]string{{"1"}, {"0"}, {"off"}, {"max=1"}, {"user:rw"}}
	}
	return [][]string{ones(d.Min)}
}

func ones(n int) []string { return slices.Repeat([]string{"1"}, n) }

func statement(d Directive, args []string) string {
	text := d.Name + " " + strings.Join(args, " ")
	if d.Block {
		return text + " {} "
	}
	return text + "; "
}

func TestNginxConfirmsAccepts(t *testing.T) {
	nginx := newProbe(t)
	random := rand.New(rand.NewPCG(1, 1))
	pieces := []string{"1", "30", "9223372036854775", "y", "M", "w", "d", "h", "m", "s", "ms", " ", "k", "G"}
	count := 10
	if *all {
		count = 500
	}
	for _, c := range valueExamples {
		args := slices.Concat(c.good, c.bad)
		for range count {
			arg := ""
			for range 1 + random.IntN(4) {
				arg += pieces[random.IntN(len(pieces))]
			}
			args = append(args, arg)
		}
		for _, arg := range args {
			complaint := nginx.parse(t, HTTP, fmt.Sprintf("%s %q;", c.directive, arg))
			assert.Equal(t, complaint == "", Accepts(c.kind, arg), "%s %q: %s", c.directive, arg, cmp.Or(complaint, "loads"))
		}
	}
}
