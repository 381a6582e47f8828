package importer

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/nginx/quote"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/internal/puppet/ptype"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// This file is lowering in reverse: it reads a parameter's shape and quoting from
// its declaration, and gives the value that would write a directive.

func str(text string) *value.Value { return value.NewString(text, source.Pos{}) }

// scalar returns text as a person would type it: a number, on and off without quotes.
func scalar(text string) *value.Value {
	if v := value.Plain(text); v.Text == text && (v.Is(value.Int) && text[0] != '0' || text == "0" || text == "on" || text == "off") {
		return v
	}
	return str(text)
}

func array(items ...*value.Value) *value.Value { return value.NewArray(items, source.Pos{}) }
func hash(entries ...value.Entry) *value.Value { return value.NewHash(entries, source.Pos{}) }
func yes() *value.Value                        { return value.NewBool(true, source.Pos{}) }

// word returns the text that stands for one argument. It adds nginx's
// quotes only where they are needed.
func word(arg string) string {
	if read, single := syntax.OneWord(arg); single && read != arg || arg != strings.TrimSpace(arg) || arg == "" || strings.Contains(arg, ";") {
		return quote.Word(arg)
	}
	return arg
}

func words(args []string) string { return string(quote.AppendArgs(nil, args)) }

// textOf returns the text that gives args under the quoting of s.
func textOf(s *param.Spec, args []string) (*value.Value, bool) {
	switch {
	case len(args) == 0:
		return nil, false
	case s.Quoting == param.Words:
		return scalar(words(args)), true
	case len(args) == 2 && args[1] == "if_not_empty" && s.Shape == param.Keyed:
		return str(quote.Word(args[0]) + " " + args[1]), true
	case len(args) > 1:
		return nil, false
	case s.Quoting == param.Text:
		return scalar(args[0]), true
	}
	return scalar(word(args[0])), true
}

func takesList(s *param.Spec) bool {
	t := s.Type.Core()
	return t.Base == ptype.Array || slices.ContainsFunc(t.Params, func(choice *ptype.Type) bool { return choice.Base == ptype.Array || choice.Base == ptype.Tuple })
}

// itemOf returns what d adds to the parameter s: the whole value, an item, or a
// hash of one entry. It is nil if s cannot give d.
func itemOf(s *param.Spec, d *directive.Directive) *value.Value {
	args := d.Args
	var v *value.Value
	switch s.Shape {
	case param.Flag:
		if len(args) == 0 {
			v = yes()
		}
	case param.IfOn:
		v = scalar("on")
		if s.Type.Core().Base == ptype.Boolean {
			v = yes()
		}
		if len(args) != 1 || args[0] != "on" {
			return nil
		}
	case param.Keyed:
		v = entryOf(s, args)
	case param.Each:
		if rest, prefixed := strings.CutPrefix(d.Arg(0), s.Prefix); prefixed && len(args) > 0 {
			v, _ = textOf(s, append([]string{rest}, args[1:]...))
		}
	default:
		v, _ = textOf(s, args)
		if len(args) > 1 && takesList(s) {
			v = array()
			for _, arg := range args {
				v.Items = append(v.Items, scalar(quote.Word(arg)))
			}
		}
	}
	if v == nil {
		return nil
	}
	if _, mismatch := s.Type.Coerce(v); mismatch != nil || v.Is(value.Bool) && s.Type.Matches(v) && s.Shape != param.Flag && s.Shape != param.IfOn {
		return nil
	}
	return v
}

func entryOf(s *param.Spec, args []string) *value.Value {
	if len(args) < 2 {
		return nil
	}
	key, rest := quote.Word(args[0]), args[1:]
	switch {
	case s.Directive == "error_page":
		key, rest = words(args[:len(args)-1]), args[len(args)-1:]
	case s.Directive == "add_header" && len(args) == 3 && args[1] != "":
		return hash(value.Entry{Key: str(args[0]), Value: hash(value.Entry{Key: str(args[1]), Value: str(args[2])})})
	case s.Directive == "add_header":
		key = args[0]
	}
	v, ok := textOf(s, rest)
	if !ok {
		return nil
	}
	return hash(value.Entry{Key: scalar(key), Value: v})
}
