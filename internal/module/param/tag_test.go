package param

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/ptype"
	"github.com/nginxgen/nginxgen/source"
)

// specOf returns the parameter that a tag declares, in a kind that also has ssl and mode.
func specOf(tag string) *Spec {
	opt := reflect.TypeFor[Bound[string]]()
	kind := reflect.StructOf([]reflect.StructField{
		{Name: "SSL", Type: opt, Tag: `param:"ssl" type:"Any"`},
		{Name: "Mode", Type: opt, Tag: `param:"mode" type:"Any"`},
		{Name: "Subject", Type: opt, Tag: reflect.StructTag(`param:"subject" type:"String" ` + tag)},
	})
	return (&kindReader{byStruct: map[reflect.Type]*Kind{}, types: map[string]*ptype.Type{}}).kind(kind, kind).Spec("subject")
}

func TestDefaultTag(t *testing.T) {
	for _, c := range []struct {
		tag  string
		from Basis
		name string
		// named is the value that the default refers to, and want is JSON.
		named *value.Value
		want  string
	}{
		{"", NoDefault, "", nil, `null`},
		{"90s", FromLiteral, "", nil, `"90s"`},
		{"[a b, c]", FromLiteral, "", nil, `["a b", "c"]`},
		{"$name", FromTitle, "", value.Plain("shop"), `"shop"`},
		{"$listen_port", FromSibling, "listen_port", value.Plain("80"), `80`},
		{"${root}/html", FromSibling, "root", value.Plain("/srv"), `"/srv/html"`},
		{"$nginx::http2", FromClass, "http2", value.Plain("true"), `true`},
		{"${nginx::log_dir}/a.log", FromClass, "log_dir", value.Plain("/log"), `"/log/a.log"`},
		{"$host::pid", FromFacts, "pid", value.Plain("/run/pid"), `"/run/pid"`},
	} {
		d := specOf(fmt.Sprintf("default:%q", c.tag)).Default
		assert.Equal(t, c.from, d.From, c.tag)
		assert.Equal(t, c.name, d.Name, c.tag)
		assert.Equal(t, c.tag, d.String())
		assert.JSONEq(t, c.want, string(value.JSON(d.Value(c.named))), c.tag)
	}
}

func TestNeedsTag(t *testing.T) {
	for _, c := range []struct {
		tag, condition string
		needs          []Need
	}{
		{``, "", nil},
		{`needs:"ssl"`, "with ssl", []Need{{Parameter: "ssl"}}},
		{`needs:"!ssl,mode=on"`, "without ssl and with mode: on", []Need{{Parameter: "ssl", Negated: true}, {Parameter: "mode", Value: "on"}}},
		{`needs:"mode=1.1"`, "with mode: 1.1", []Need{{Parameter: "mode", Value: "1.1"}}},
		{`needs:"location.proxy"`, "with a location that has proxy", []Need{{Kind: source.Location, Parameter: "proxy"}}},
		{`when:"a second port"`, "with a second port", nil},
	} {
		s := specOf(c.tag)
		assert.Equal(t, c.needs, s.Needs, c.tag)
		assert.Equal(t, c.condition, s.Condition(), c.tag)
		assert.Equal(t, c.tag != "", s.IsConditional(), c.tag)
	}
}

func TestNeedsAreMet(t *testing.T) {
	for _, c := range []struct {
		needs, siblings string
		want            bool
	}{
		{"", "{}", true},
		{"ssl", "{ssl: true}", true},
		{"ssl", "{ssl: ''}", true},
		{"ssl", "{ssl: false}", false},
		{"ssl", "{ssl: null}", false},
		{"ssl", "{}", false},
		{"!ssl", "{}", true},
		{"!ssl", "{ssl: true}", false},
		{"mode=on", "{mode: 'on'}", true},
		{"mode=on", "{mode: 'off'}", false},
		{"!mode=on", "{mode: 'off'}", true},
		{"!mode=on", "{mode: 'on'}", false},
		{"ssl,mode", "{ssl: true}", false},
		{"ssl,mode", "{ssl: true, mode: a}", true},
		{"location.ssl", "{ssl: false}", true},
		{"no_sibling", "{}", true},
	} {
		siblings := value.Parse(&source.File{Text: c.siblings}, &report.Report{})
		got := specOf(fmt.Sprintf("needs:%q", c.needs)).Unmet(func(s *Spec) *value.Value { return siblings.Get(s.Name) }) == nil
		assert.Equal(t, c.want, got, "%s in %s", c.needs, c.siblings)
	}
}

func TestNginxTag(t *testing.T) {
	for tag, want := range map[string]Spec{
		"root":                    {Directive: "root"},
		"server weight=":          {Directive: "server", Prefix: "weight="},
		"allow,words,each,unique": {Directive: "allow", Quoting: Words, Shape: Each, Unique: true},
		"etag,onoff":              {Directive: "etag", OnOff: true},
		",directives,sort=keys":   {Quoting: Directives, Sort: ByKeys},
	} {
		s := specOf(fmt.Sprintf("nginx:%q", tag))
		assert.Equal(t, want, Spec{Directive: s.Directive, Prefix: s.Prefix, Quoting: s.Quoting, Shape: s.Shape, Sort: s.Sort, Unique: s.Unique, OnOff: s.OnOff}, tag)
	}
	assert.PanicsWithValue(t, `schema: .subject: unknown option "wrods"`, func() { specOf(`nginx:"root,wrods"`) })
}

func TestAParameterIsFoundByItsOldNameAndItsDirective(t *testing.T) {
	s := specOf(`old:"topic" nginx:"root"`)
	assert.Same(t, s, s.Kind.Spec("topic"))
	assert.Equal(t, []*Spec{s}, s.Kind.Writing("root"))
	assert.Equal(t, []string{"ssl", "mode", "subject"}, s.Kind.Names())
}
