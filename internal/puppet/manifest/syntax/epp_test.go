package syntax_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/puppet/manifest/syntax"
	"github.com/nginxgen/nginxgen/source"
)

func TestEPPKeepsTheLineOfEachPart(t *testing.T) {
	const text = "<%- | $a, Integer $b = 1 | -%>\r\none <%%\n<%# a\nnote -%>\ntwo <%= $a %>\n  <%- $c = 1 -%>\nthree"
	template, problem := syntax.ParseEPP(text, source.Pos{Line: 1, Col: 1})
	require.Nil(t, problem)
	assert.True(t, template.Declares)
	assert.Len(t, template.Parameters, 2)
	var parts []string
	for _, x := range template.Body.Statements {
		switch x := x.(type) {
		case *syntax.Text:
			parts = append(parts, fmt.Sprintf("%d %s", x.Pos.Line, x.Text))
		case *syntax.Print:
			parts = append(parts, fmt.Sprintf("%d =%s", x.Pos.Line, show(x.X)))
		}
	}
	assert.Equal(t, []string{"2 one <%\n", "5 two ", "5 ={$a}", "5 \n", "7 three"}, parts)
}

func TestEPPMistakesAreAtTheirLine(t *testing.T) {
	for lastLine, message := range map[string]string{
		"<%":                  "never closed",
		"<%= 1":               "never closed",
		"<% $a = 1 <%= $a %>": "never closed",
		"<%# note":            "this comment is never closed",
		"<%= %>":              "expected an expression",
		"<%= 1 2 %>":          "expected",
		"<% if true { %>":     `expected "}"`,
		"<% |$a| %>":          "expected",
		"<% class a { } %>":   "cannot define anything",
		"<%# note %>":         "Puppet drops the text",
	} {
		_, problem := syntax.ParseEPP("text\n"+lastLine, source.Pos{Line: 1, Col: 1})
		if assert.NotNil(t, problem, lastLine) {
			assert.EqualValues(t, 2, problem.Pos.Line, lastLine)
			assert.Contains(t, problem.Message.String(), message, lastLine)
		}
	}
}

func FuzzParseEPP(f *testing.F) {
	f.Add("<%- |$a = 1| -%>\n<%% <%#- note %> <% if $a { %><%= \"${a}\" -%>\n<% } %><% else { %>b<% } %>")
	f.Fuzz(func(t *testing.T, text string) {
		template, problem := syntax.ParseEPP(text, source.Pos{Line: 1, Col: 1})
		require.NotEqual(t, template == nil, problem == nil)
		require.True(t, problem == nil || strings.Contains(text, "<%"))
	})
}
