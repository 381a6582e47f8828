package known

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// current returns the entry for a context in the newest nginx.
func current(t *testing.T, name string, in Context) Directive {
	t.Helper()
	i := slices.IndexFunc(Directives(name), func(d Directive) bool { return d.Until == "" && d.Contexts&in != 0 })
	require.GreaterOrEqual(t, i, 0, "%s in %s", name, in)
	return Directives(name)[i]
}

func TestDirectives(t *testing.T) {
	for _, want := range []struct {
		name        string
		in          Context
		contexts    string
		arity       string
		block, once bool
		value       ValueKind
	}{
		{"root", Server, "http, server, location or if in location", "1 argument", false, true, AnyValue},
		{"location", Server, "server or location", "1 or 2 arguments", true, false, AnyValue},
		{"events", Main, "main", "no arguments", true, true, AnyValue},
		{"sendfile", HTTP, "http, server, location or if in location", "1 argument", false, true, Flag},
		{"try_files", Location, "server or location", "at least 2 arguments", false, true, AnyValue},
		{"listen", MailServer, "mail server", "at least 1 argument", false, false, AnyValue},
		{"stub_status", Location, "server or location", "at most 1 argument", false, false, AnyValue},
		{"proxy_timeout", Stream, "stream or stream server", "1 argument", false, true, Msec},
		{"proxy_buffers", HTTP, "http, server or location", "2 arguments", false, true, Bufs},
		{"client_max_body_size", HTTP, "http, server or location", "1 argument", false, true, Offset},
	} {
		t.Run(want.name, func(t *testing.T) {
			d := current(t, want.name, want.in)
			assert.Equal(t, want.contexts, d.Contexts.String())
			assert.Equal(t, want.arity, d.Arity())
			assert.Equal(t, want.block, d.Block)
			assert.Equal(t, want.once, d.Once)
			assert.Equal(t, want.value, d.Value)
		})
	}
	assert.Empty(t, Directives("www_root"))
	assert.Equal(t, []string{"all", "any"}, current(t, "satisfy", HTTP).Choices)
}

func TestVersions(t *testing.T) {
	assert.Equal(t, "1.25.1", current(t, "http2", Server).Since)
	assert.Empty(t, current(t, "root", Server).Since)
	for _, d := range Directives("ssl") {
		assert.Equal(t, "1.25.1", d.Until)
	}
}

func TestTakesSkipsGaps(t *testing.T) {
	d := parseDirective("example\thttp\t1,3")
	assert.Equal(t, "1 or 3 arguments", d.Arity())
	for n, want := range map[int]bool{-1: false, 0: false, 1: true, 2: false, 3: true, 100: false} {
		assert.Equal(t, want, d.Takes(n), n)
	}
	assert.True(t, current(t, "server_name", Server).Takes(100))
}

func TestExpands(t *testing.T) {
	for _, c := range []struct {
		name     string
		in       Context
		argument int
		want     bool
	}{
		{"add_header", Server, 0, false},
		{"add_header", Server, 1, true},
		{"rewrite", Server, 0, false}, // a regex
		{"rewrite", Server, 1, true},
		{"try_files", Server, 40, true},
		{"server_name", Server, 0, false},
		{"proxy_set_header", Location, 1, true},
		{"proxy_set_header", HTTP, 1, false}, // compiled only if a server inherits it
	} {
		assert.Equal(t, c.want, current(t, c.name, c.in).Expands(c.argument), "%+v", c)
	}
}

func TestModuleDirective(t *testing.T) {
	for name, want := range map[string]string{
		"content_by_lua_block": "Lua",
		"more_set_headers":     "headers-more",
		"health_check":         "NGINX Plus",
		"root":                 "",
	} {
		module, ok := ModuleDirective(name)
		assert.Equal(t, want, module)
		assert.Equal(t, want != "", ok)
	}
}

func TestDirectiveNames(t *testing.T) {
	assert.IsIncreasing(t, DirectiveNames())
	assert.Subset(t, DirectiveNames(), []string{"root", "brotli"})
}

func TestEveryRowIsIndexed(t *testing.T) {
	for r := range rows(directivesTable) {
		d := parseDirective(r)
		require.Contains(t, Directives(d.Name), d)
		require.NotZero(t, d.Contexts, d.Name)
		require.True(t, d.Takes(d.Min), d.Name)
	}
}

func TestUsualLookupsDoNotAllocate(t *testing.T) {
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		Directives("root")
		ModuleDirective("brotli")
		Variable(HTTP, "http_x_request_id")
		Accepts(Msec, "1h 30m")
	}))
}

func BenchmarkParseDirectives(b *testing.B) {
	for b.Loop() {
		parseDirectives(directivesTable)
	}
}
