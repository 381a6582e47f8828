package syntax_test

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/syntax"
	"github.com/nginxgen/nginxgen/source"
)

func parse(text string) (*syntax.Program, diag.List) {
	var r report.Report
	return syntax.Parse(&source.File{Name: "site.pp", Text: text}, &r), r.List()
}

// show writes a tree with each operator first and in brackets, so that grouping is plain.
func show(node any) string {
	switch n := node.(type) {
	case *syntax.Literal:
		if n.Value.Is(value.String) {
			return "'" + n.Value.Text + "'"
		}
		if n.Value.Is(value.Regexp) {
			return "/" + n.Value.Text + "/"
		}
		return n.Value.Inspect()
	case *syntax.Variable:
		return "$" + n.Name
	case *syntax.TypeName:
		return n.Name
	case *syntax.Unary:
		return form(n.Op, n.X)
	case *syntax.Binary:
		return form(n.Op, n.X, n.Y)
	case *syntax.Array:
		return form("array", n.Items)
	case *syntax.Hash:
		return form("hash", n.Keys, n.Values)
	case *syntax.Index:
		return form("index", n.X, n.Keys)
	case *syntax.Interpolation:
		return form("text", slices.DeleteFunc(slices.Clone(n.Parts), func(e syntax.Expr) bool { return show(e) == "''" }))
	case *syntax.Call:
		return form(n.Name, n.Args, n.Lambda)
	case *syntax.Block:
		return "{" + show(n.Statements) + "}"
	case *syntax.If:
		return form("if", n.Test, n.Then, n.Else)
	case *syntax.Case:
		return form(map[bool]string{false: "case", true: "select"}[n.Selector], n.Test, n.Options)
	case syntax.Option:
		return show(n.Matches) + ": " + show(n.Then)
	case *syntax.Resource:
		return form(map[bool]string{false: "resource", true: "exported"}[n.Signs == "@@"], n.Type, n.Bodies)
	case syntax.Body:
		return form(show(n.Title), n.Attributes)
	case syntax.Attribute:
		return n.Name.Text + map[bool]string{false: "=>", true: "+>"}[n.Appends] + show(n.Value)
	case *syntax.Amendment:
		return form("amend", n.Target, n.Attributes)
	case *syntax.Collector:
		return form("collect", n.Type, n.Query, n.Attributes)
	case *syntax.Definition:
		if n != nil {
			return form(cmp.Or(string(n.Keyword), "lambda"), n.Name, n.Parameters, n.Parent, n.Body)
		}
	case syntax.Parameter:
		return form("$"+n.Name, n.Type, n.Default)
	case string:
		return n
	}
	var parts []string
	if list := reflect.ValueOf(node); list.Kind() == reflect.Slice {
		for _, item := range list.Seq2() {
			if text := show(item.Interface()); text != "" {
				parts = append(parts, text)
			}
		}
	}
	return strings.Join(parts, " ")
}

func form(head string, parts ...any) string { return "(" + show(append([]any{head}, parts...)) + ")" }

func TestTrees(t *testing.T) {
	for _, c := range [][2]string{
		{`1 + 2 * 3`, `(+ 1 (* 2 3))`},
		{`1 - 2 - 3`, `(- (- 1 2) 3)`},
		{`$a = $b = 1`, `(= $a (= $b 1))`},
		{`$a or $b and !$c`, `(or $a (and $b (! $c)))`},
		{`$a in $b == true`, `(== (in $a $b) true)`},
		{`$a / 2 / 3`, `(/ (/ $a 2) 3)`},
		{`$a =~ /b\d/`, `(=~ $a /b\d/)`},
		{`$a[1, 2]`, `(index $a 1 2)`},
		{`$a [1]`, `$a (array 1)`},
		{`[*$a, {b => 1},]`, `(array (* $a) (hash 'b' 1))`},
		{"1 # one\n/* two */ + 2", `(+ 1 2)`},

		{`'it\'s \n'`, `'it's \n'`},
		{`"\t\u{e4}\$"`, "(text '\tä$')"},
		{`"a $b ${c[0]} ${$d + 1}"`, `(text 'a ' $b ' ' (index $c 0) ' ' (+ $d 1))`},
		{"@(END)\n  a $b\n  | END\n", "(text 'a $b\n')"},
		{"@(\"END\")\n  a $b\n  |- END\n", `(text 'a ' $b)`},

		{`include a, b`, `(include 'a' 'b')`},
		{`$a.join(',')`, `(join $a ',')`},
		{`Integer('1')`, `(new Integer '1')`},
		{`$a.each |$x| { $x }`, `(each $a (lambda ($x) {$x}))`},
		{`if $a { 1 } elsif $b { 2 } else { 3 }`, `(if $a {1} (if $b {2} {3}))`},
		{`unless $a { 1 }`, `(if (! $a) {1})`},
		{`case $a { 1, 2: { 3 } }`, `(case $a 1 2: {3})`},
		{`$a ? { 1 => 2 }`, `(select $a 1: 2)`},

		{`file { a: mode => 1; b: * => $c }`, `(resource 'file' ('a' mode=>1) ('b' *=>$c))`},
		{`@@file { a: }`, `(exported 'file' ('a'))`},
		{`File { mode => 1 }`, `(amend File mode=>1)`},
		{`File[a] { tag +> b }`, `(amend (index File 'a') tag+>'b')`},
		{`File <| title == a |> { mode => 1 }`, `(collect File (== 'title' 'a') mode=>1)`},
		{`File[a] -> File[b]`, `(-> (index File 'a') (index File 'b'))`},
		{`class a::b (String $c = d) inherits a {}`, `(class a::b ($c String 'd') a {})`},
		{`function f($a) >> String { $a }`, `(function f ($a) {$a})`},
		{`type A::Port = Integer[1]`, `(type a::port (index Integer 1))`},
	} {
		if program, mistakes := parse(c[0]); assert.Empty(t, mistakes, c[0]) {
			assert.Equal(t, c[1], show(program.Body.Statements), c[0])
		}
	}
}

func TestNestedDefinitionsAreListed(t *testing.T) {
	program, _ := parse(`class a { define b {} }`)
	var names []string
	for _, d := range program.Definitions {
		names = append(names, d.Name)
	}
	assert.ElementsMatch(t, []string{"a", "a::b"}, names)
}

func TestRefusals(t *testing.T) {
	for _, c := range [][2]string{
		{`$a = 'b`, `1:6: error: this quote is never closed [syntax]`},
		{`/* a`, `1:1: error: this comment is never closed [syntax]`},
		{"@(END)\na\n", `1:1: error: this heredoc never reaches its end tag, "END" [syntax]`},
		{"file { a:\n  mode => 1\n  owner => b }", `3:3: error: expected ",", ";" or "}", and found "owner" [syntax]`},
		{`$a = [1, 2`, `1:11: error: expected "," or "]", and found the end [syntax]`},
		{`$a = 09`, `1:6: error: "09" is not a number [syntax]`},
		{`1 +`, `1:4: error: expected a value, and found the end [syntax]`},
		{strings.Repeat("[", 10_000), `1:201: error: expressions nest deeper than the limit of 200 levels [limit]`},
	} {
		program, mistakes := parse(c[0])
		assert.Nil(t, program, c[0])
		assert.EqualError(t, mistakes, "site.pp:"+c[1])
	}
}
