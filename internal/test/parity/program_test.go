package parity

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/internal/puppet/facts"
	"github.com/nginxgen/nginxgen/internal/puppet/hiera"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/syntax"
	"github.com/nginxgen/nginxgen/source"
)

var (
	programs     = flag.Uint64("programs", 200, "how many random programs to compare")
	firstProgram = flag.Uint64("first-program", 0, "the seed of the first random program")
)

const programData = `
near: "%{v}/%{w}"
far: "%{::v}/%{::w}"
both: "%{lookup('near')}+%{a::v}"
a::p: "a-%{v}"
b::p: "b-%{::v}"
b::c::p: "c-%{w}-%{title}"
`

// A programmer makes up a manifest. Every type in it has the parameters owner and
// group, and the files and probes that it declares are what is compared.
type programmer struct {
	generator
	serial int
	// declared holds a reference to each resource so far, and configured the classes
	// that have been declared with parameters or included.
	declared   []string
	configured map[string]bool
}

// A body is the class, the defined type, the node or the top scope being written.
type body struct {
	// suffix keeps titles apart where the body runs more than once.
	suffix    string
	types     []string
	variables []string
	// inherited holds the resources of the parent class, and own those of this one.
	inherited, own []string
	used           map[string]bool
}

func (b *body) first(what string) bool {
	defer func() { b.used[what] = true }()
	return !b.used[what]
}

func (p *programmer) fresh(prefix string) string {
	p.serial++
	return fmt.Sprint(prefix, p.serial)
}

func (p *programmer) class() string { return pick(p.generator, "a", "b", "b::c", "d") }

func (p *programmer) tag() string {
	return pick(p.generator, "red", "red", "blue", "blue", "a", "b", "c", "d", "outer", "inner", "node", "class")
}

func (p *programmer) reference() string {
	if len(p.declared) == 0 || p.IntN(3) == 0 {
		return "Class['" + p.class() + "']"
	}
	return pick(p.generator, p.declared...)
}

func (p *programmer) expression(b *body) string {
	switch p.IntN(12) {
	case 0, 1, 2:
		return pick(p.generator, "x", "y", "x", "y", "[x, y]", "undef")
	case 3, 4:
		return "lookup(" + pick(p.generator, "near", "far", "both") + ")"
	case 5:
		return `"${defined(` + pick(p.generator, p.reference(), p.reference(), "'$w'", "'$a::v'") + `)}"`
	case 6:
		return `"<${` + pick(p.generator, "1", "1", "::v", p.class()+"::v", p.class()+"::p") + `}>"`
	case 7:
		return p.fresh("n")
	}
	return `"${` + pick(p.generator, b.variables...) + `}"`
}

func (p *programmer) attributes(b *body, arrows ...string) string {
	var list []string
	for _, name := range pick(p.generator, []string{"owner"}, []string{"group"}, []string{"owner", "group"}, []string{"owner", "tag"}, []string{"tag"}) {
		v := p.expression(b)
		if name == "tag" {
			v = pick(p.generator, "red", "blue", "[red, blue]")
		}
		list = append(list, name+" "+pick(p.generator, append(arrows, "=>", "=>")...)+" "+v)
	}
	return strings.Join(list, ", ")
}

func (p *programmer) query(depth int) string {
	switch n := p.IntN(8); {
	case n < 4:
		return "tag " + pick(p.generator, "==", "==", "==", "==", "!=") + " '" + p.tag() + "'"
	case n < 7 || depth == 0:
		return pick(p.generator, "owner", "group") + pick(p.generator, " == ", " == ", " != ") + pick(p.generator, "x", "y", "undef")
	}
	return "(" + p.query(depth-1) + pick(p.generator, " and ", " or ") + p.query(depth-1) + ")"
}

func capital(typeName string) string { return strings.ToUpper(typeName[:1]) + typeName[1:] }

func (p *programmer) resource(b *body) string {
	typ, title := pick(p.generator, b.types...), `"`+p.fresh("/r")+b.suffix+`"`
	if ref := capital(typ) + "[" + title + "]"; b.suffix == "" {
		p.declared, b.own = append(p.declared, ref), append(b.own, ref)
	}
	early := ""
	if p.IntN(30) == 0 {
		early = capital(typ) + "[" + title + "] { group => early } "
	}
	return early + pick(p.generator, "", "", "", "@") + typ + " { " + title + ": " + p.attributes(b) + " }"
}

func (p *programmer) statement(b *body) string {
	typ := pick(p.generator, b.types...)
	switch n := p.IntN(24); {
	case n < 2:
		if name := pick(p.generator, "v", "w"); b.first(name) {
			return "$" + name + " = " + p.fresh(name)
		}
	case n < 5:
		names := []string{p.class(), p.class(), p.class()}[:1+p.IntN(3)]
		for _, name := range names {
			p.configured[name] = true
		}
		return pick(p.generator, "include", "include", "include", "contain", "require") + " " + strings.Join(names, ", ")
	case n < 7:
		if name := p.class(); b.suffix == "" && !p.configured[name] {
			p.configured[name] = true
			return "class { '" + name + "': p => " + p.expression(b) + pick(p.generator, "", ", tag => red") + " }"
		}
	case n < 9:
		if b.first(typ) {
			return capital(typ) + " { " + p.attributes(b) + " }"
		}
	case n < 11:
		return capital(typ) + " <| " + p.query(1) + " |>"
	case n < 13:
		typ = pick(p.generator, "file", "outer", "inner")
		if b.first("collector") {
			return capital(typ) + " <| " + p.query(1) + " |> { " + p.attributes(b, "+>") + " }"
		}
	case n < 14:
		return "tag(" + pick(p.generator, "red", "blue") + ")"
	case n < 16:
		if len(b.inherited) > 0 {
			return pick(p.generator, b.inherited...) + " { " + p.attributes(b, "+>") + " }"
		} else if len(b.own) > 0 && n == 14 {
			return pick(p.generator, b.own...) + pick(p.generator, " { group => "+p.expression(b)+" }", ".realize")
		}
	case n < 17:
		return "ensure_resource(" + typ + ", '/shared-" + typ + "', {owner => x})"
	case n < 18:
		return pick(p.generator, "if", "unless") + " defined(" + p.reference() + ") { " + p.resource(&body{suffix: b.suffix, types: b.types, variables: b.variables}) + " }"
	case n < 19:
		return "if " + p.fresh("m") + " =~ /(\\d+)/ { " + p.statement(b) + " }"
	}
	return p.resource(b)
}

func (p *programmer) statements(b *body, most int) string {
	b.used = map[string]bool{}
	b.variables = append(b.variables, "v", "v", "w")
	if b.types == nil {
		b.types = []string{"file", "file", "probe", "outer", "inner"}
	}
	var text strings.Builder
	for range 1 + p.IntN(most) {
		text.WriteString("  " + p.statement(b) + "\n")
	}
	return text.String()
}

func (p *programmer) program() string {
	text := "$v = top\n" + pick(p.generator, "", "$w = topw\n", "$w = topw\n") + "if true {\n"
	text += strings.NewReplacer("$v =", "$top_v =", "$w =", "$top_w =").Replace(p.statements(&body{}, 3)) + "}\n"
	text += "node " + pick(p.generator, "default", `/^(web)\d+/`, `/^w(\w+)/`, "'web01.example.com'") + " {\n" +
		p.statements(&body{}, 5) + "  include " + p.class() + ", " + p.class() + "\n}\n"
	names, resources := []string{"a", "b", "b::c", "d"}, map[string][]string{}
	for i, name := range names {
		b, inherits := &body{variables: []string{"p", "p", "title"}}, ""
		if parent := names[p.IntN(len(names))]; slices.Index(names, parent) < i {
			inherits, b.inherited = " inherits "+parent, resources[parent]
		}
		text += "class " + name + " ($p = " + pick(p.generator, "none", "$v", "lookup(near)") + ")" + inherits + " {\n" + p.statements(b, 5) + "}\n"
		resources[name] = slices.Concat(b.inherited, b.own)
	}
	for i, name := range []string{"inner", "outer"} {
		b := &body{suffix: "${title}", types: []string{"file", "probe", "inner"}[:2+i], variables: []string{"owner", "group"}}
		text += "define " + name + " ($owner = " + pick(p.generator, "x", "undef", "$v") + ", $group = y) {\n" + p.statements(b, 3) +
			"  file { \"/" + name + "${title}\": owner => $owner, group => $group }\n}\n"
	}
	return text
}

// probeModule is the nginx module with one more type.
type probeModule struct{ decode.Module }

func (m probeModule) ResourceType(name string) string {
	if name == "probe" {
		return name
	}
	return m.Module.ResourceType(name)
}

// differences returns where nginxgen departs from Puppet's resources and says nothing,
// and how many values it compared. It compares none if there is a diagnostic.
func differences(t *testing.T, site string, host *source.File, puppets string) (found []string, compared int) {
	t.Helper()
	var want map[string]map[string]any
	require.NoError(t, json.Unmarshal([]byte(puppets), &want))

	var r report.Report
	files, data := &hiera.Files{FS: fstest.MapFS{}}, &source.File{Name: "common.yaml", Text: programData}
	known := facts.Read(host, facts.Options{}, &r)
	sources := hiera.Sources{Files: files, Documents: []*hiera.Document{hiera.NewDocument(data.Name, value.Parse(data, &r), data)}}
	code := &manifest.Code{Programs: []*syntax.Program{syntax.Parse(&source.File{Name: "site.pp", Text: site}, &r)}, Modules: &manifest.Modules{Files: files}}
	require.Empty(t, r.List(), site)
	declared := manifest.Evaluate(code, manifest.Node{Module: probeModule{}, Facts: known, Hiera: hiera.New(sources, known.Variable, &r)}, &r)
	if len(r.List()) > 0 {
		return nil, 0
	}
	for _, got := range slices.Concat(declared.Resources, declared.Files) {
		params, inCatalog := want[got.Title.Text]
		delete(want, got.Title.Text)
		if got.Amends || got.Uncertainty != nil {
			continue
		}
		if !inCatalog {
			found = append(found, got.Title.Text+" is not in Puppet's catalog")
			continue
		}
		for _, name := range []string{"owner", "group"} {
			v := got.Param(name)
			if assert.ObjectsAreEqual(params[name], plain(v)) {
				compared++
			} else if v == nil || v.Find(func(v *value.Value) bool { return v.Problem() != nil }) == nil {
				found = append(found, fmt.Sprintf("%s has %s %q, want %q", got.Title.Text, name, plain(v), params[name]))
			}
		}
	}
	for title := range want {
		found = append(found, title+" is missing")
	}
	return found, compared
}

// plain returns undef, a string or an array as encoding/json would.
func plain(v *value.Value) any {
	switch {
	case v.Is(value.Null):
		return nil
	case v.Is(value.Array):
		items := []any{}
		for _, item := range v.Items {
			items = append(items, plain(item))
		}
		return items
	}
	return v.Text
}

func TestRandomProgramsGivePuppetsResources(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, fstest.MapFS{"hiera.yaml": {Data: []byte("version: 5")}, "data/common.yaml": {Data: []byte(programData)}}))
	host, err := os.ReadFile(factsFile)
	require.NoError(t, err)

	questions := make([]question, *programs)
	for i := range questions {
		p := programmer{generator: generator{rand.New(rand.NewPCG(*firstProgram+uint64(i), 0))}, configured: map[string]bool{}}
		questions[i] = question{Site: p.program(), Hiera: filepath.Join(dir, "hiera.yaml")}
	}
	var refused, compared, values int
	for i, want := range askPuppet(t, questions) {
		if want.Error != "" {
			refused++
			continue
		}
		found, n := differences(t, questions[i].Site, &source.File{Text: string(host)}, want.JSON)
		if len(found) > 0 {
			t.Errorf("seed %d:\n%s\n%s", *firstProgram+uint64(i), strings.Join(found, "\n"), questions[i].Site)
		}
		compared, values = compared+min(n, 1), values+n
	}
	assert.Greater(t, compared, len(questions)/2, "too few programs are compared for the test to mean much")
	t.Logf("%d programs, %d that Puppet refuses, %d compared, with %d values", len(questions), refused, compared, values)
}
