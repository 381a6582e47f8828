package directive_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nginxgen/nginxgen/schema/directive"
)

func TestSearching(t *testing.T) {
	first := &directive.Directive{Name: "listen", Args: []string{"443", "ssl"}}
	second := &directive.Directive{Name: "listen", Args: []string{"80"}}
	location := &directive.Directive{Name: "location", Form: directive.Block, Body: []*directive.Directive{{Name: "root"}}}
	server := &directive.Directive{Name: "server", Form: directive.Block, Body: []*directive.Directive{first, location, second}}

	assert.Equal(t, []*directive.Directive{first, second}, slices.Collect(server.All("listen")))
	assert.Equal(t, "443", server.Find("listen").Arg(0))
	assert.Equal(t, "ssl", server.Find("listen").Last())
	assert.Nil(t, server.Find("root"), "Find looks only one level down")
	assert.Empty(t, server.Find("root").Find("any").Arg(0), "a search may go on from nil")

	var names []string
	directive.Walk(server.Body, func(d *directive.Directive) { names = append(names, d.Name) })
	assert.Equal(t, []string{"listen", "location", "root", "listen"}, names)
}

func TestString(t *testing.T) {
	for want, d := range map[string]*directive.Directive{
		`add_header X-Note "a; b"`: {Name: "add_header", Args: []string{"X-Note", "a; b"}},
		`set_by_lua_block $n`:      {Name: "set_by_lua_block", Args: []string{"$n", "return 1"}, Form: directive.Code},
	} {
		assert.Equal(t, want, d.String())
	}
}
